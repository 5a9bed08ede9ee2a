//! A session that belongs to no study, for looking at a protocol as a participant would.

use std::sync::Arc;

use super::{Flow, Step};
use crate::records::{DoneStep, Origin, Places, Session, SessionState};
use crate::{Id, Protocol, Stamps, Time};

impl Flow {
    /// The first participant's session in `arm`, or else in the first. Its changes must be dropped, not stored.
    pub fn preview(protocol: Arc<Protocol>, arm: Option<&str>) -> Self {
        let code = "PREVIEW".parse().expect("a word is a valid code");
        let mut session = Session::new(
            Id::fresh(),
            code,
            Origin::Played,
            Id::fresh(),
            Id::fresh(),
            Time::now(),
        );
        session.arm = arm.or(session.arm_or_first(&protocol)).map(str::to_owned);
        let places = Places::new(Arc::clone(&protocol), 0);
        Self::at(protocol, session, places, Stamps::Real)
    }

    pub fn steps(&self) -> &[Step] {
        &self.plan
    }

    /// Takes a preview to the step at `index`. It forgets the games, and the answers from that step on.
    pub fn jump(&mut self, index: usize) {
        let index = index.min(self.plan.len() - 1);
        let is_earlier = |occasion| self.plan[..index].contains(&Step::Questions(occasion));
        self.session.answers.retain(|id, _| {
            self.protocol
                .item(id)
                .is_some_and(|item| is_earlier(item.occasion))
        });
        self.session.games.clear();
        let done = |step: &Step| DoneStep {
            id: step.id(&self.protocol),
            at: Time::now(),
            ms: None,
            shown: Vec::new(),
        };
        self.session.steps = self.plan[..index].iter().map(done).collect();
        self.session.state = match self.plan[index] {
            Step::EndOfVisit(_) => SessionState::Waiting,
            _ => SessionState::InProgress,
        };
        self.session.ended_visit = 0;
        self.take_time();
        self.cursor = None;
    }
}
