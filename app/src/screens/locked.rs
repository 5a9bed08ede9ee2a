//! What covers every other window while a session with a PIN runs on this computer.
//!
//! It covers all of the window, since backups, copies and the PIN's own setting would each lead around a lock on the
//! study alone.

use std::path::PathBuf;
use std::time::Duration;

use egui::Ui;
use store::Scratch;
use study::protocol::Words;

use super::Env;
use super::pin_entry::PinEntry;
use crate::widgets;

/// How seldom a window that draws frame after frame looks for sessions.
const LOOK_INTERVAL: Duration = Duration::from_millis(250);

#[derive(Default)]
pub(crate) struct Locked {
    looked_at: Option<Duration>,
    /// The sessions that were running then.
    live: Vec<PathBuf>,
    /// Those during which the PIN has been entered here. The next participant's locks the window again.
    unlocked: Vec<PathBuf>,
    entry: Option<PinEntry>,
}

impl Locked {
    /// Returns whether it has taken the window.
    pub(crate) fn show(&mut self, ui: &mut Ui, env: &Env) -> bool {
        let now = env.now();
        if self
            .looked_at
            .is_none_or(|then| now >= then + LOOK_INTERVAL)
        {
            self.looked_at = Some(now);
            self.live = Scratch::in_use(&env.home.live_sessions());
        }
        if self
            .live
            .iter()
            .all(|session| self.unlocked.contains(session))
            || !env.pin.is_set()
        {
            self.entry = None;
            return false;
        }
        let entry = self.entry.get_or_insert_with(PinEntry::asked_for);
        let is_right = widgets::page(ui, 520.0, |ui| {
            widgets::title(ui, "A session is running");
            widgets::note(
                ui,
                "This window is locked until the session in the other window is closed.",
            );
            widgets::card(ui, |ui| {
                entry.field(ui, &Words::default(), &env.pin) || entry.unlock_button(ui, &env.pin)
            })
        });
        if is_right {
            self.unlocked.clone_from(&self.live);
        }
        ui.ctx().request_repaint_after(LOOK_INTERVAL);
        true
    }

    /// For the window that runs a session, which asks for the PIN itself. It looks afresh once that is over.
    pub(crate) fn stand_aside(&mut self) {
        *self = Self::default();
    }
}
