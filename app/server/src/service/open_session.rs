//! A session that someone is at.

use store::Store;
use study::{Flow, Session, SessionState, Study, Time};

use crate::Result;
use crate::following::FollowedGame;

/// A page reports every few seconds, and from a hidden tab once a minute. After a longer silence it was not open.
const LONGEST_SILENCE_MS: u32 = 70_000;

pub(super) struct OpenSession {
    pub(super) flow: Flow,
    pub(super) game: Option<FollowedGame>,
    /// The number of the step whose page has been loaded, and up to when its time is counted.
    on_screen: Option<(usize, Time)>,
}

impl OpenSession {
    pub(super) fn new(flow: Flow) -> Self {
        Self {
            flow,
            game: None,
            on_screen: None,
        }
    }

    pub(super) fn of(study: &Study, session: &Session) -> Self {
        Self::new(Flow::in_browser(study, session))
    }

    /// Whether the facilitator has said nothing of `stored` that is unknown here.
    pub(super) fn has_marks_of(&self, stored: &Session) -> bool {
        let marks = |it: &Session| {
            let repeated: Vec<_> = it
                .games
                .iter()
                .filter(|game| game.superseded)
                .map(|game| game.id)
                .collect();
            let is_excluded = it.excluded.is_some() && !it.is_excluded_by_rule;
            (
                it.state,
                it.is_idle,
                it.pilot,
                is_excluded,
                it.code.clone(),
                repeated,
            )
        };
        marks(self.flow.session()) == marks(stored)
    }

    /// Whether they or the facilitator have ended it before its end.
    pub(super) fn is_stopped(&self) -> bool {
        let session = self.flow.session();
        session.state == SessionState::Abandoned && !session.is_idle
    }

    pub(super) fn is_on_screen(&self, now: Time) -> bool {
        self.on_screen
            .is_some_and(|(_, since)| now.ms_since(since) <= LONGEST_SILENCE_MS)
    }

    /// Counts the time since the page of the current step was last heard of.
    fn count_time(&mut self, now: Time) {
        let step = self.flow.session().steps.len();
        if let Some((_, since)) = self.on_screen.as_mut().filter(|(shown, _)| *shown == step) {
            let ms = now.ms_since(std::mem::replace(since, now));
            self.flow
                .pass(if ms <= LONGEST_SILENCE_MS { ms } else { 0 });
        }
    }

    /// The page of `step` has been heard of. If the session has been opened anew under it, that page has been silent
    /// for all the time since the step before that is not counted yet.
    pub(super) fn hear_from(&mut self, step: &str, now: Time) {
        let session = self.flow.session();
        let done = session.steps.len();
        if self.on_screen.is_none() && step == done.to_string() {
            let began = session
                .steps
                .last()
                .map_or(session.started_at, |step| step.at);
            self.on_screen = Some((done, began.plus_ms(session.ms_on_step)));
        }
        self.count_time(now);
    }

    pub(super) fn show_step(&mut self, now: Time) {
        self.count_time(now);
        self.on_screen = Some((self.flow.session().steps.len(), now));
    }

    /// Reads the game that is under way, unless that has been done or there is none.
    pub(super) fn take_up_game(&mut self, store: &Store) -> Result<()> {
        if self.game.is_none() && self.flow.interrupted_game().is_some() {
            self.game = FollowedGame::open(&mut self.flow, store)?;
        }
        Ok(())
    }
}
