//! What a server needs of a session: many run at once, and their people come and go unannounced.

use std::sync::Arc;

use super::{Flow, Step};
use crate::records::{Action, BY_LINK, Flag, Origin, Session, SessionState, Timing};
use crate::{Change, Id, ParticipantCode, Result, Stamps, Study, Time};

impl Flow {
    /// A new participant's session in a browser, in `language` if the protocol has that.
    pub fn start_by_link(study: &Study, code: ParticipantCode, language: &str) -> Result<Self> {
        study.check_code_is_free(&code)?;
        let places = study.places_here(study.protocol(), false, false);
        let mut flow = Self::unplaced(study, code, Origin::Played, places, Stamps::Real);
        flow.is_in_browser = true;
        flow.log(Action::Start, None, BY_LINK);
        if flow.offers_languages() {
            flow.choose_language(language);
        }
        flow.assign_unless_consent_is_due();
        Ok(flow)
    }

    /// A stored session as it stands. Looking at it changes nothing.
    pub fn in_browser(study: &Study, session: &Session) -> Self {
        Self {
            is_in_browser: true,
            ..Self::stored(study, session)
        }
    }

    /// The session without what is held back until the screening is passed.
    pub fn as_stored(&self) -> Session {
        let mut session = self.session.clone();
        if self.is_being_screened() {
            session.ms_on_step = 0;
        }
        for change in &self.unscreened {
            match change {
                Change::Step { .. } => drop(session.steps.pop()),
                Change::Answer { item, .. } => drop(session.answers.remove(item)),
                _ => {}
            }
        }
        session
    }

    /// Takes in the places that others have been given since this session was opened.
    pub fn update_places(&mut self, study: &Study) {
        if !self.is_placed() {
            self.places = study.places_here(&self.protocol, false, self.session.pilot);
        }
    }

    /// Gives up a session that nothing has been heard of, which frees its place, its arm and its order.
    pub fn go_idle(&mut self) {
        if self.session.state == SessionState::InProgress {
            self.log(Action::Idle, None, self.place_for_log());
        }
    }

    /// Someone who was idle takes up their place again, with the arm and the order that they had.
    pub fn come_back(&mut self) {
        if self.session.is_idle {
            self.log(Action::Reopen, None, "");
        }
    }

    /// Whether a visit has ended, and `now` is within the days of the next.
    pub fn is_next_visit_due(&self, now: Time) -> bool {
        let visit = self.session.next_visit(&self.protocol);
        matches!(self.step(), Step::EndOfVisit(_))
            && visit.is_some_and(|it| it.timing(now) == Timing::Due)
    }

    pub fn flag(&mut self, game: Id, flag: Flag) {
        let mut games = self.session.games.iter();
        if games.any(|it| it.id == game && !it.flags.contains(&flag)) {
            self.log(Action::Flag, Some(game), flag.id());
        }
    }

    /// For a facilitator: the step's number, how many its visit has, and its name.
    pub fn whereabouts(study: &Study, session: &Session) -> (usize, usize, String) {
        let protocol = &study.revision_of(session).protocol;
        let places = crate::Places::new(Arc::clone(protocol), 0);
        let flow = Self::at(Arc::clone(protocol), session.clone(), places, Stamps::Real);
        let (step, steps) = flow.progress();
        (step, steps, flow.place_for_log())
    }
}
