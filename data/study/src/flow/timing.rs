//! How long the current step has been on screen. It is stored as it grows, so that it outlasts an interruption.

use super::{Flow, Step};
use crate::Change;

const KEEP_EVERY_MS: u32 = 2000;

impl Flow {
    /// Counts time that the current step was on screen. It also moves a simulated session's clock.
    pub fn pass(&mut self, ms: u32) {
        self.stamps.pass(ms);
        // Neither the days until the next visit nor a game that is repeated are time on the next page.
        let step = self.step();
        if step == self.planned_step() && !step.is_last() {
            self.session.ms_on_step = self.session.ms_on_step.saturating_add(ms);
            self.unkept_ms = self.unkept_ms.saturating_add(ms);
        }
    }

    /// How long it is until the participant may go on.
    pub fn ms_to_wait(&self) -> u32 {
        let seconds = match self.step() {
            Step::Questions(occasion) => {
                self.protocol.questionnaires[occasion.questionnaire].seconds
            }
            Step::Break => self.protocol.breaks.as_ref().map_or(0, |it| it.seconds),
            _ => 0,
        };
        (seconds * 1000).saturating_sub(self.session.ms_on_step)
    }

    pub(super) fn keep_time_if_due(&mut self) {
        // A tab that has been forgotten must not write for ever.
        if self.unkept_ms >= KEEP_EVERY_MS && !self.session.is_idle {
            self.keep_time();
        }
    }

    /// Nothing is kept of someone who may yet decline, or be screened out.
    pub(super) fn keep_time(&mut self) {
        if self.unkept_ms == 0 || !self.session.has_consented() || self.is_being_screened() {
            return;
        }
        self.unkept_ms = 0;
        self.changes.push(Change::TimeOnStep {
            session: self.session.id,
            position: self.session.steps.len() as u32 + 1,
            ms: self.session.ms_on_step,
        });
    }

    /// Returns the time on the current step, and starts again for the next.
    pub(super) fn take_time(&mut self) -> u32 {
        self.unkept_ms = 0;
        std::mem::take(&mut self.session.ms_on_step)
    }
}
