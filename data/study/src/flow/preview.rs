//! A session that belongs to no study, for looking at a protocol as a participant would.

use std::sync::Arc;

use super::{Flow, Step};
use crate::records::{Assignment, Origin, Session, SessionState};
use crate::{Id, Protocol, Stamps, Time};

impl Flow {
    /// The first participant's session. Its changes must be dropped, not stored.
    pub fn preview(protocol: Arc<Protocol>) -> Self {
        let code = "PREVIEW".parse().expect("a word is a valid code");
        let session = Session::new(
            Id::fresh(),
            code,
            Origin::Played,
            Id::fresh(),
            Id::fresh(),
            Time::now(),
        );
        Self::at(protocol, session, Assignment::default(), Stamps::Real)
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
        self.session.steps_done = index;
        self.session.state = SessionState::InProgress;
        self.cursor = None;
    }
}
