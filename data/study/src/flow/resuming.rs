//! Going on with a stored session: after an interruption, at a later visit, or to see the debrief again.

use std::sync::Arc;

use super::{Flow, Step};
use crate::records::{Action, NextVisit, Session, SessionState, Timing};
use crate::{Error, Result, Stamps, Study};

impl Flow {
    /// Goes on at the session's step and under its own revision of the protocol. A later visit must be due.
    pub fn resume(study: &Study, session: &Session) -> Result<Self> {
        let mut flow = Self::reopened(study, session)?;
        if let Some(visit) = flow.visit_outside_window() {
            return Err(Error::OutsideWindow {
                code: session.code.clone(),
                visit,
            });
        }
        flow.begin_next_visit();
        Ok(flow)
    }

    /// The same for someone who comes before or after the days of their visit. The log then says so.
    pub fn resume_on_any_day(study: &Study, session: &Session) -> Result<Self> {
        let mut flow = Self::reopened(study, session)?;
        flow.begin_next_visit();
        Ok(flow)
    }

    /// Does nothing unless a visit has ended.
    pub fn begin_next_visit(&mut self) {
        if !matches!(self.step(), Step::EndOfVisit(_)) {
            return;
        }
        if let Some(NextVisit {
            number,
            opens,
            closes,
        }) = self.visit_outside_window()
        {
            self.log(
                Action::OutsideWindow,
                None,
                format!("visit {number}, due from {opens} to {closes}"),
            );
        }
        self.finish_step();
    }

    fn visit_outside_window(&self) -> Option<NextVisit> {
        let visit = self.session.next_visit(&self.protocol)?;
        let is_next = matches!(self.step(), Step::EndOfVisit(_));
        (is_next && visit.timing(self.stamps.now()) != Timing::Due).then_some(visit)
    }

    fn reopened(study: &Study, session: &Session) -> Result<Self> {
        let code = session.code.clone();
        if session.is_imported() {
            return Err(Error::WasImported(code));
        } else if !session.can_resume() {
            let state = match session.state {
                SessionState::ScreenedOut => "been screened out".to_owned(),
                state => state.label().to_lowercase(),
            };
            return Err(Error::CannotResume { code, state });
        }
        let mut flow = Self::stored(study, session);
        if matches!(
            session.state,
            SessionState::Abandoned | SessionState::NoShow
        ) {
            flow.log(Action::Reopen, None, "");
            flow.session.settle_waiting();
        }
        flow.log(Action::Resume, None, flow.place_for_log());
        flow.assign_unless_consent_is_due();
        Ok(flow)
    }

    /// A finished session at its last page, for someone who did not get to read it.
    pub fn debrief_again(study: &Study, session: &Session) -> Result<Self> {
        if session.assignment.is_none() || !session.can_see_debrief() {
            return Err(Error::NotAtDebrief(session.code.clone()));
        }
        let mut flow = Self::stored(study, session);
        flow.log(Action::Debrief, None, "");
        Ok(flow)
    }

    pub(super) fn stored(study: &Study, session: &Session) -> Self {
        let protocol = &study.revision_of(session).protocol;
        let is_simulated = session.origin == crate::Origin::Simulated;
        let places = study.places_here(protocol, is_simulated, session.pilot);
        Self::at(Arc::clone(protocol), session.clone(), places, Stamps::Real)
    }

    /// The current step, in words that do not tell the arm.
    pub(super) fn place_for_log(&self) -> String {
        match self.step() {
            Step::Questions(it)
                if !self.protocol.questionnaires[it.questionnaire]
                    .audience
                    .arms
                    .is_empty() =>
            {
                "A page of their arm".to_owned()
            }
            step => step.label(&self.protocol),
        }
    }
}
