//! The page that announces a game.

use egui::Ui;
use games::{GameKind, with_turn_based};
use recorder::AnyRecording;
use store::Store;
use study::flow::Slot;

use super::playing::Playing;
use super::visit::Visit;
use super::{pages, tetris, turns};
use crate::background::Background;
use crate::screens::Env;
use crate::widgets::{self, Tone};

pub(super) struct Introduction {
    slot: Slot,
    /// Reads the game that was interrupted, if one was.
    reading: Option<Background<anyhow::Result<AnyRecording>>>,
    saved: Option<AnyRecording>,
    has_failed: bool,
}

impl Introduction {
    pub(super) fn new(visit: &Visit, slot: Slot, env: &Env) -> Self {
        let path = visit.path.clone();
        let read =
            |game| Background::spawn(&env.ctx, move || Ok(Store::open(&path)?.recording(game)?));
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
        let (title, text) = self
            .slot
            .announcement(visit.flow.protocol(), visit.flow.session().arm.as_deref());
        let start = pages::text_page(ui, visit, (&title, &text), |ui| {
            if self.has_failed {
                widgets::banner(ui, Tone::Danger, visit.words.get("session_problem"));
                return false;
            }
            if self.saved.is_some() {
                widgets::banner(ui, Tone::Info, visit.words.get("counted_restored"));
            }
            self.reading.is_none()
                && visit.is_pressed(&widgets::default_button(
                    ui,
                    visit.words.get("counted_start"),
                ))
        });
        let saved = self.saved.as_ref();
        let kind = self.slot.settings(visit.flow.protocol()).kind();
        let begun = start.then(|| match kind {
            GameKind::Tetris => tetris::begin(visit, title, saved, env),
            GameKind::Turns(kind) => {
                with_turn_based!(kind, G => turns::begin::<G>(visit, self.slot, title, saved, env))
            }
        })?;
        begun.inspect_err(|error| self.fail(visit, error)).ok()
    }

    fn fail(&mut self, visit: &mut Visit, error: &anyhow::Error) {
        self.has_failed = true;
        visit.problem = Some(error.to_string());
    }
}
