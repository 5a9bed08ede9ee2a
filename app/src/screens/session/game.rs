//! A game of the session, and the page that announces it.

use data::Store;
use data::flow::Slot;
use egui::Ui;
use games::{GameKind, with_turn_based};
use recorder::{AnyRecording, Log};

use super::stage::Visit;
use super::{pages, tetris, turns};
use crate::background::Background;
use crate::screens::Env;
use crate::widgets::{self, Tone};

/// The game in play, whichever it is.
pub(super) trait Playing {
    /// `blocked` is the id of the words for why it may not go on.
    fn show(
        &mut self,
        ui: &mut Ui,
        visit: &Visit,
        env: &Env,
        blocked: Option<&str>,
    ) -> Option<Event>;
    fn logic(&mut self, env: &Env);
    /// The next stretch to save, if it is time for one.
    fn due(&mut self, env: &Env) -> Option<Log>;
    /// The next stretch, due or not.
    fn take_unsaved(&mut self) -> Log;
    fn stop(&mut self);
    fn is_over(&self) -> bool;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Event {
    /// The participant asks for the facilitator.
    Facilitator,
    /// The game is over and the participant moves on.
    Dismissed,
}

pub(super) struct Introduction {
    slot: Slot,
    /// Reads the game that was interrupted, if one was.
    reading: Option<Background<data::Result<AnyRecording>>>,
    saved: Option<AnyRecording>,
    has_failed: bool,
}

impl Introduction {
    pub(super) fn new(visit: &Visit, slot: Slot, env: &Env) -> Self {
        let path = visit.path.clone();
        let read = |game| Background::spawn(&env.ctx, move || Store::open(&path)?.recording(game));
        Self {
            slot,
            reading: visit.flow.interrupted_game().map(read),
            saved: None,
            has_failed: false,
        }
    }

    /// Returns the game once the participant is ready for it.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        visit: &mut Visit,
        env: &Env,
    ) -> Option<Box<dyn Playing>> {
        match Background::finish(&mut self.reading) {
            Some(Ok(recording)) => self.saved = Some(recording),
            Some(Err(error)) => self.fail(visit, &error),
            None => {}
        }
        let (title, text) = self.slot.announcement(visit.flow.protocol());
        let start = pages::text_page(ui, visit, (&title, &text), |ui| {
            if self.has_failed {
                widgets::banner(ui, Tone::Danger, visit.words.get("session_problem"));
                return false;
            }
            if self.saved.is_some() {
                widgets::banner(ui, Tone::Info, visit.words.get("counted_restored"));
            }
            self.reading.is_none()
                && widgets::default_button(ui, visit.words.get("counted_start")).clicked()
        });
        let (saved, kind) = (
            self.saved.as_ref(),
            self.slot.settings(visit.flow.protocol()).kind(),
        );
        let begun = start.then(|| match kind {
            GameKind::Tetris => tetris::begin(visit, title, saved, env),
            GameKind::Turns(kind) => {
                with_turn_based!(kind, G => turns::begin::<G>(visit, title, saved, env))
            }
        })?;
        begun.inspect_err(|error| self.fail(visit, error)).ok()
    }

    fn fail(&mut self, visit: &mut Visit, error: &data::Error) {
        (self.has_failed, visit.problem) = (true, Some(error.to_string()));
    }
}
