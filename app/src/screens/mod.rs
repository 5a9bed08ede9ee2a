//! The screens. Each draws itself and returns a [`Command`]; the window carries it out.
//!
//! The public modules are screens, which name each other only as a [`Destination`]. The rest are parts that they share.

mod autosave;
pub(crate) mod challenge;
pub(crate) mod check_in;
mod destination;
mod env;
pub(crate) mod facilitate;
mod figures;
mod folder_notice;
pub(crate) mod free_play;
pub(crate) mod full_screen;
mod game_list;
mod game_names;
mod game_table;
pub(crate) mod import;
pub(crate) mod invite;
pub(crate) mod library;
pub(crate) mod locked;
pub(crate) mod more_games;
pub(crate) mod new_study;
mod news;
mod open_file;
mod open_study;
pub(crate) mod opening;
mod pin_entry;
pub(crate) mod protocol;
pub(crate) mod puzzles;
pub(crate) mod replay;
mod rescue;
mod results;
mod save_animation;
mod save_replay;
pub(crate) mod session;
pub(crate) mod start;
mod tab;
pub(crate) mod unsaved_games;
mod version_cards;

pub(crate) use destination::{Beginning, Destination};
use egui::Ui;
pub(crate) use env::Env;

pub(crate) trait Screen {
    fn show(&mut self, ui: &mut Ui, env: &mut Env) -> Option<Command>;

    /// Runs before each frame, and also while the window is hidden.
    fn logic(&mut self, _env: &mut Env) {}

    /// The screen above this one has been left.
    fn resurface(&mut self, _env: &mut Env) {}

    /// Whether a file that is dropped on the window may open, while this screen is on show or under another.
    fn lets_drops_open(&self) -> bool {
        true
    }

    /// Whether it is a participant's session.
    fn is_session(&self) -> bool {
        false
    }

    /// The user has asked to close the window. Returns whether it may close.
    fn may_close(&mut self, _env: &mut Env) -> bool {
        true
    }
}

/// Where to go next.
pub(crate) enum Command {
    /// A screen on top of this one.
    Open(Destination),
    /// A screen in place of this one.
    Replace(Destination),
    /// A screen in place of all but the start screen, for when what they show no longer holds.
    Only(Destination),
    /// What this screen has itself prepared to follow it: the one that it was reading for, or a retry of its game.
    Become(Box<dyn Screen>),
    /// The screen below. If there is none, the window closes.
    Back,
}
