//! The state machine of one session. The window and simulated participants both drive it; it does no I/O.

mod games;
mod plan;
mod preview;
mod questions;
mod wording;

use std::sync::Arc;

pub use plan::{Slot, Step, plan};

use crate::records::{Action, Assignment, Entry, Origin, Session, SessionState};
use crate::{AppendCursor, Change, Error, ParticipantCode, Protocol, Result, Stamps, Study};

/// A session under way. Whatever it does to the session, it also queues as a [`Change`].
#[derive(Debug)]
pub struct Flow {
    protocol: Arc<Protocol>,
    session: Session,
    /// The session's, or the one it will get at consent.
    assignment: Assignment,
    plan: Vec<Step>,
    /// Where the game in play is written.
    cursor: Option<AppendCursor>,
    stamps: Stamps,
    changes: Vec<Change>,
    has_stopped_early: bool,
}

impl Flow {
    /// A new participant's session, under the study's current protocol.
    pub fn start(study: &Study, code: ParticipantCode, pilot: bool) -> Result<Self> {
        study.check_code_is_free(&code)?;
        let assignment = study.places_here(study.protocol(), false, pilot).take();
        let mut flow = Self::begin(study, code, Origin::Played, assignment, Stamps::Real);
        if pilot {
            flow.log(Action::Pilot, None, "");
        }
        Ok(flow)
    }

    pub fn begin(
        study: &Study,
        code: ParticipantCode,
        origin: Origin,
        assignment: Assignment,
        mut stamps: Stamps,
    ) -> Self {
        let session = Session::new(
            stamps.id(),
            code,
            origin,
            study.station.id,
            study.revision().id,
            stamps.now(),
        );
        let mut flow = Self::at(
            Arc::clone(study.protocol()),
            session.clone(),
            assignment,
            stamps,
        );
        flow.changes
            .push(Change::Revision(study.revision().clone()));
        flow.changes.push(Change::Session(Box::new(session)));
        flow.log(Action::Start, None, "");
        flow.assign_unless_consent_is_due();
        flow
    }

    /// Goes on with a stored session, at its step and under its own revision of the protocol.
    pub fn resume(study: &Study, session: &Session) -> Result<Self> {
        if session.is_imported() {
            let code = &session.code;
            return Err(Error::WasImported(code.clone()));
        } else if !session.can_resume() {
            let code = &session.code;
            let state = session.state.label().to_lowercase();
            return Err(Error::CannotResume {
                code: code.clone(),
                state,
            });
        }
        let protocol = &study.revision_of(session).protocol;
        let next = || study.places_here(protocol, false, session.pilot).take();
        let mut flow = Self::at(
            Arc::clone(protocol),
            session.clone(),
            session.assignment.unwrap_or_else(next),
            Stamps::Real,
        );
        if matches!(
            session.state,
            SessionState::Abandoned | SessionState::NoShow
        ) {
            flow.log(Action::Reopen, None, "");
        }
        flow.log(Action::Resume, None, flow.step().label(protocol));
        flow.assign_unless_consent_is_due();
        Ok(flow)
    }

    /// A finished session at its last page, for someone who did not get to read it.
    pub fn debrief_again(study: &Study, session: &Session) -> Result<Self> {
        let assignment = session.assignment.filter(|_| session.can_see_debrief());
        let assignment = assignment.ok_or_else(|| Error::NotAtDebrief(session.code.clone()))?;
        let mut flow = Self::at(
            Arc::clone(&study.revision_of(session).protocol),
            session.clone(),
            assignment,
            Stamps::Real,
        );
        flow.log(Action::Debrief, None, "");
        Ok(flow)
    }

    fn at(
        protocol: Arc<Protocol>,
        session: Session,
        assignment: Assignment,
        stamps: Stamps,
    ) -> Self {
        let plan = plan(&protocol, &assignment.order(&protocol));
        Self {
            protocol,
            session,
            assignment,
            plan,
            cursor: None,
            stamps,
            changes: Vec::new(),
            has_stopped_early: false,
        }
    }

    pub fn protocol(&self) -> &Arc<Protocol> {
        &self.protocol
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    /// What the participant is to do now. A game that is to be repeated comes before all else.
    pub fn step(&self) -> Step {
        if self.session.state == SessionState::Declined {
            return Step::Declined;
        }
        if self.has_stopped_early {
            return Step::Debrief;
        }
        let is_open = |step: &&Step| matches!(step, Step::Game(slot) if self.session.has_open_game(slot.position, slot.practice));
        self.plan
            .iter()
            .take(self.session.steps_done)
            .find(is_open)
            .copied()
            .unwrap_or(self.planned_step())
    }

    /// The number of the current step, from 1, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        (
            (self.session.steps_done + 1).min(self.plan.len()),
            self.plan.len(),
        )
    }

    /// What has happened since the last call, to be stored in one transaction.
    pub fn take_changes(&mut self) -> Vec<Change> {
        std::mem::take(&mut self.changes)
    }

    /// Answers the consent screen.
    pub fn consent(&mut self, agrees: bool) {
        let (Step::Consent, Some(consent)) = (self.step(), self.protocol.consent.clone()) else {
            return;
        };
        let detail = format!("version {}", consent.version);
        if agrees {
            self.session.consent_version = Some(consent.version);
            self.assign();
            self.log(Action::Consent, None, detail);
            self.finish_step();
        } else {
            self.log(Action::Decline, None, detail);
        }
    }

    /// Leaves a briefing, a break, or a questionnaire that lacks no required answer. Returns whether it did.
    pub fn proceed(&mut self) -> bool {
        match self.step() {
            Step::Briefing(_) | Step::Break => {}
            Step::Questions(_) if self.missing().is_empty() => {}
            _ => return false,
        }
        self.finish_step();
        true
    }

    /// Notes that the facilitator is closing the session, for now or, if `walked_out`, for good.
    pub fn leave(&mut self, walked_out: bool) {
        if self.session.state == SessionState::InProgress {
            let at = self.step().label(&self.protocol);
            self.log(
                if walked_out {
                    Action::Abandon
                } else {
                    Action::Leave
                },
                None,
                at,
            );
        }
    }

    /// As [`Self::leave`], but someone who has consented then gets the debrief, which has the code that they need to withdraw.
    /// The stored session stays at its step.
    pub fn stop_early(&mut self, walked_out: bool) {
        if self.step() != Step::Debrief {
            self.leave(walked_out);
            self.has_stopped_early = self.session.has_consented();
        }
    }

    pub fn has_stopped_early(&self) -> bool {
        self.has_stopped_early
    }

    /// Keeps the participant's keys for when the session resumes.
    pub fn keep_keys(&mut self, keys: String) {
        self.log(Action::Keys, None, keys);
    }

    /// Keeps the participant's text size for when the session resumes.
    pub fn keep_text_size(&mut self, size: String) {
        self.log(Action::TextSize, None, size);
    }

    /// Moves a simulated session's clock.
    pub fn pass(&mut self, ms: u32) {
        self.stamps.pass(ms);
    }

    fn planned_step(&self) -> Step {
        self.plan
            .get(self.session.steps_done)
            .copied()
            .unwrap_or(Step::Debrief)
    }

    fn assign_unless_consent_is_due(&mut self) {
        if self.session.assignment.is_none() && self.step() != Step::Consent {
            self.assign();
        }
    }

    fn assign(&mut self) {
        self.session.assignment = Some(self.assignment);
        let session = self.session.id;
        let consent_version = self.session.consent_version.clone();
        self.changes.push(Change::Assign {
            session,
            assignment: self.assignment,
            consent_version,
        });
    }

    fn finish_step(&mut self) {
        let session = self.session.id;
        let at = self.stamps.now();
        let step = self.planned_step().id(&self.protocol);
        self.session.steps_done += 1;
        self.changes.push(Change::Step {
            session,
            position: self.session.steps_done as u32,
            step,
            at,
        });
        if self.planned_step() == Step::Debrief {
            self.session.finished_at = Some(at);
            self.session.state = SessionState::Finished;
            self.changes.push(Change::Finish { session, at });
            self.log(Action::Finish, None, "");
        }
    }

    fn log(&mut self, action: Action, game: Option<crate::Id>, detail: impl Into<String>) {
        let entry = Entry::stamped(&mut self.stamps, action, detail).about(self.session.id, game);
        self.session.mark(&entry);
        self.changes.push(Change::Log(entry));
    }
}
