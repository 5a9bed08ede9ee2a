//! The state machine of one session. The window and simulated participants both drive it; it does no I/O.

mod by_link;
mod games;
mod placing;
mod plan;
mod preview;
mod questions;
mod resuming;
mod shuffling;
mod timing;
mod wording;

use std::sync::Arc;

pub use plan::{Slot, Step, plan};

use crate::records::{Action, Assignment, DoneStep, Entry, Origin, Places, Session, SessionState};
use crate::{AppendCursor, Change, ParticipantCode, Protocol, Result, Stamps, Study};

/// A session under way. Whatever it does to the session, it also queues as a [`Change`].
#[derive(Debug)]
pub struct Flow {
    /// In the main language.
    protocol: Arc<Protocol>,
    session: Session,
    /// The session's, or the one it will get at consent.
    assignment: Assignment,
    /// Those that the station had given out when the session was opened.
    places: Places,
    plan: Vec<Step>,
    /// The part of the time on the current step that is in no change yet.
    unkept_ms: u32,
    /// Where the game in play is written.
    cursor: Option<AppendCursor>,
    stamps: Stamps,
    changes: Vec<Change>,
    /// The answers and steps that are stored only if the person passes the screening.
    unscreened: Vec<Change>,
    has_stopped_early: bool,
    is_in_browser: bool,
}

impl Flow {
    /// A new participant's session, under the study's current protocol.
    pub fn start(study: &Study, code: ParticipantCode, pilot: bool) -> Result<Self> {
        study.check_code_is_free(&code)?;
        let places = study.places_here(study.protocol(), false, pilot);
        let mut flow = Self::begin(study, code, Origin::Played, places, Stamps::Real);
        if pilot {
            flow.log(Action::Pilot, None, "");
        }
        Ok(flow)
    }

    pub fn begin(
        study: &Study,
        code: ParticipantCode,
        origin: Origin,
        places: Places,
        stamps: Stamps,
    ) -> Self {
        let mut flow = Self::unplaced(study, code, origin, places, stamps);
        flow.log(Action::Start, None, "");
        flow.assign_unless_consent_is_due();
        flow
    }

    fn unplaced(
        study: &Study,
        code: ParticipantCode,
        origin: Origin,
        places: Places,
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
            places,
            stamps,
        );
        flow.changes
            .push(Change::Revision(study.revision().clone()));
        flow.changes.push(Change::Session(Box::new(session)));
        flow
    }

    fn at(protocol: Arc<Protocol>, session: Session, places: Places, stamps: Stamps) -> Self {
        let assignment = session
            .assignment
            .unwrap_or_else(|| places.next(session.arm_or_first(&protocol)));
        let mut flow = Self {
            protocol,
            session,
            assignment,
            places,
            plan: Vec::new(),
            unkept_ms: 0,
            cursor: None,
            stamps,
            changes: Vec::new(),
            unscreened: Vec::new(),
            has_stopped_early: false,
            is_in_browser: false,
        };
        flow.replan();
        flow
    }

    /// As the participant sees it, in their language.
    pub fn protocol(&self) -> &Arc<Protocol> {
        self.protocol.shown_in(self.session.language.as_deref())
    }

    /// As the facilitator wrote it.
    pub fn main_protocol(&self) -> &Arc<Protocol> {
        &self.protocol
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    /// What the participant is to do now. A game that is to be repeated comes before all else.
    pub fn step(&self) -> Step {
        match self.session.state {
            SessionState::Declined => return Step::Declined,
            SessionState::ScreenedOut => return Step::ScreenedOut,
            _ if self.has_stopped_early => return Step::Debrief,
            _ => {}
        }
        let is_open = |step: &&Step| matches!(step, Step::Game(slot) if self.session.has_open_game(slot.position, slot.practice));
        self.plan
            .iter()
            .take(self.session.steps.len())
            .find(is_open)
            .copied()
            .unwrap_or(self.planned_step())
    }

    /// The number of the current step within its visit, from 1, and how many the visit has. That is as many as in the
    /// longest arm, or the count would tell the arm.
    pub fn progress(&self) -> (usize, usize) {
        let visit = self.session.visit() as usize - 1;
        let lengths = |plan: &[Step]| -> Vec<usize> {
            let visits = plan.split_inclusive(|step| matches!(step, Step::EndOfVisit(_)));
            visits.map(<[Step]>::len).collect()
        };
        let protocol = &self.protocol;
        let length = |arm| {
            lengths(&plan(protocol, arm, &self.assignment.order(protocol, arm)))
                .get(visit)
                .copied()
        };
        let longest = protocol.arm_ids().filter_map(length).max().unwrap_or(1);
        if self.planned_step().is_last() {
            return (longest, longest);
        }
        let earlier: usize = lengths(&self.plan).iter().take(visit).sum();
        (
            self.session.steps.len().saturating_sub(earlier) + 1,
            longest,
        )
    }

    /// What has happened since the last call, to be stored in one transaction.
    pub fn take_changes(&mut self) -> Vec<Change> {
        self.keep_time_if_due();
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

    /// Leaves a briefing, a break, or a page that lacks no required answer, once its least time is over. Returns
    /// whether it did.
    pub fn proceed(&mut self) -> bool {
        match self.step() {
            _ if self.ms_to_wait() > 0 => return false,
            Step::Briefing(_) | Step::Break => self.finish_step(),
            Step::Questions(_) if self.missing().is_empty() => self.hand_in_page(),
            _ => return false,
        }
        true
    }

    /// Notes that the facilitator is closing the session, for now or, if `walked_out`, for good.
    pub fn leave(&mut self, walked_out: bool) {
        if self.session.state == SessionState::InProgress {
            self.keep_time();
            let at = self.place_for_log();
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
        if !self.step().is_last() {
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

    /// Whether the person may yet be screened out, so that nothing of theirs is being stored.
    pub fn is_being_screened(&self) -> bool {
        let screens = |step: &Step| matches!(step, Step::Questions(it) if self.protocol.questionnaires[it.questionnaire].screens());
        self.planned_step() != Step::Consent
            && self.plan.iter().skip(self.session.steps.len()).any(screens)
    }

    fn planned_step(&self) -> Step {
        self.plan
            .get(self.session.steps.len())
            .copied()
            .unwrap_or(Step::Debrief)
    }

    /// Queues an answer or a step.
    fn keep(&mut self, change: Change) {
        if self.is_being_screened() {
            self.unscreened.push(change);
        } else {
            self.changes.push(change);
        }
    }

    fn finish_step(&mut self) {
        let session = self.session.id;
        let at = self.stamps.now();
        let step = DoneStep {
            id: self.planned_step().id(&self.protocol),
            at,
            ms: Some(self.take_time()),
            shown: self.shown(),
        };
        let position = self.session.steps.len() as u32 + 1;
        self.keep(Change::Step {
            session,
            position,
            step: step.clone(),
        });
        self.session.steps.push(step);
        if !self.is_being_screened() {
            self.changes.append(&mut self.unscreened);
        }
        self.assign_arm_if_due();
        self.note_an_end();
    }

    /// If the session has come to the end of a visit, or of all.
    fn note_an_end(&mut self) {
        match self.planned_step() {
            Step::Debrief => {
                let at = self.stamps.now();
                self.session.finished_at = Some(at);
                self.session.state = SessionState::Finished;
                self.changes.push(Change::Finish {
                    session: self.session.id,
                    at,
                });
                self.log(Action::Finish, None, "");
            }
            Step::EndOfVisit(visit) => self.log(Action::EndVisit, None, visit.to_string()),
            _ => {}
        }
        self.session.settle_waiting();
    }

    fn log(&mut self, action: Action, game: Option<crate::Id>, detail: impl Into<String>) {
        let entry = Entry::stamped(&mut self.stamps, action, detail).about(self.session.id, game);
        self.session.mark(&entry);
        self.changes.push(Change::Log(entry));
    }
}
