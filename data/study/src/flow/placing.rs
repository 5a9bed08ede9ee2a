//! A session's order, arm and language.

use super::{Flow, Step, plan};
use crate::Change;

impl Flow {
    /// Whether the participant can still choose a language: there are several, and they have yet to do anything.
    pub fn offers_languages(&self) -> bool {
        !self.protocol.translations.is_empty()
            && self.session.steps.is_empty()
            && self.session.answers.is_empty()
            && self.step() == self.planned_step()
    }

    /// A session keeps the language that it has when its first page is left.
    pub fn choose_language(&mut self, tag: &str) {
        if self
            .protocol
            .languages()
            .iter()
            .any(|(known, _)| *known == tag)
        {
            self.session.language = Some(tag.to_owned());
            if self.session.assignment.is_some() {
                self.assign();
            }
        }
    }

    /// Whether its order and its arm are settled.
    pub fn is_placed(&self) -> bool {
        self.session.assignment.is_some()
            && (self.session.arm.is_some() || self.protocol.arms.is_empty())
    }

    pub(super) fn replan(&mut self) {
        let arm = self.session.arm_or_first(&self.protocol);
        self.plan = plan(
            &self.protocol,
            arm,
            &self.assignment.order(&self.protocol, arm),
        );
    }

    pub(super) fn assign_unless_consent_is_due(&mut self) {
        if self.session.assignment.is_none() && self.step() != Step::Consent {
            self.assign();
            self.assign_arm_if_due();
            self.note_an_end();
        }
    }

    /// As late as can be, so that screening and the answers on the first pages cannot depend on it.
    pub(super) fn assign_arm_if_due(&mut self) {
        let opening =
            usize::from(self.protocol.consent.is_some()) + self.protocol.opening_pages().count();
        let lacks_one = self.session.arm.is_none() && !self.protocol.arms.is_empty();
        if lacks_one && self.session.steps.len() >= opening {
            let (arm, assignment) = self.places.draw_arm(&self.session, self.stamps.seed());
            self.session.arm = Some(arm);
            self.assignment = assignment;
            self.assign();
            self.replan();
        }
    }

    pub(super) fn assign(&mut self) {
        let protocol = &self.protocol;
        let is_known = protocol.language.is_some() || !protocol.translations.is_empty();
        if is_known && self.session.language.is_none() {
            self.session.language = Some(protocol.main_language().to_owned());
        }
        self.session.assignment = Some(self.assignment);
        self.changes.push(Change::Assign {
            session: self.session.id,
            assignment: self.assignment,
            arm: self.session.arm.clone(),
            language: self.session.language.clone(),
            consent_version: self.session.consent_version.clone(),
        });
    }
}
