//! What a facilitator can say about a session or a game. Each mark is an entry in the log, and can be undone by another.

use super::{Action, Entry, GameRecord, Origin, Session, SessionState, Study};
use crate::{Change, Error, Id, ParticipantCode, Result, Time};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    Pilot,
    NotPilot,
    /// The participant walked out.
    Abandoned,
    NoShow,
    /// Undoes `Abandoned` and `NoShow`.
    Reopened,
    Excluded,
    /// Undoes `Excluded`, and a `Repeat` that has not been played.
    Included,
    /// The game is to be played again, with a fresh seed.
    Repeat,
    /// The warnings about the participant have been looked into, and the overview need not repeat them.
    Checked,
    /// Undoes `Checked`.
    Unchecked,
    Note,
}

impl Mark {
    pub const ALL: [Self; 11] = [
        Self::Pilot,
        Self::NotPilot,
        Self::Abandoned,
        Self::NoShow,
        Self::Reopened,
        Self::Excluded,
        Self::Included,
        Self::Repeat,
        Self::Checked,
        Self::Unchecked,
        Self::Note,
    ];

    /// The name in commands.
    pub fn id(self) -> &'static str {
        match self {
            Self::Pilot => "pilot",
            Self::NotPilot => "not-pilot",
            Self::Abandoned => "abandoned",
            Self::NoShow => "no-show",
            Self::Reopened => "reopened",
            Self::Excluded => "excluded",
            Self::Included => "included",
            Self::Repeat => "repeat",
            Self::Checked => "checked",
            Self::Unchecked => "unchecked",
            Self::Note => "note",
        }
    }

    pub fn action(self) -> Action {
        match self {
            Self::Pilot => Action::Pilot,
            Self::NotPilot => Action::NotPilot,
            Self::Abandoned => Action::Abandon,
            Self::NoShow => Action::NoShow,
            Self::Reopened => Action::Reopen,
            Self::Excluded => Action::Exclude,
            Self::Included => Action::Include,
            Self::Repeat => Action::Repeat,
            Self::Checked => Action::Check,
            Self::Unchecked => Action::Uncheck,
            Self::Note => Action::Note,
        }
    }

    /// Whether it is refused without a reason or a text.
    pub fn needs_text(self) -> bool {
        matches!(self, Self::Excluded | Self::Repeat | Self::Note)
    }

    /// Why the mark makes no sense for `session`, or for its `game`, if so.
    pub fn obstacle(self, session: &Session, game: Option<&GameRecord>) -> Option<&'static str> {
        let unless = |fits: bool, obstacle| (!fits).then_some(obstacle);
        let is_latest = |game: &GameRecord| {
            session
                .last_attempt(game.position, game.practice)
                .is_some_and(|last| last.id == game.id)
        };
        let in_progress = session.state.is_under_way();
        match (self, game) {
            (Self::Note, _) => None,
            (Self::Excluded, Some(game)) => {
                unless(game.excluded.is_none(), "the game is excluded already")
            }
            (Self::Included, Some(game)) => unless(
                game.excluded.is_some() || game.superseded && is_latest(game),
                "the game is not excluded",
            ),
            (Self::Repeat, Some(game)) => unless(
                session.origin == Origin::Played,
                "only a real session can go on",
            )
            .or(unless(!game.superseded, "the game is superseded already")),
            (_, Some(_)) => Some("this mark is for a whole session, not for one game"),
            (Self::Repeat, None) => Some("name the game to be repeated"),
            (Self::Pilot, None) => unless(!session.pilot, "the session is a pilot already"),
            (Self::NotPilot, None) => unless(session.pilot, "the session is no pilot"),
            (Self::Excluded, None) => unless(
                session.excluded.is_none(),
                "the session is excluded already",
            ),
            (Self::Included, None) => {
                unless(session.excluded.is_some(), "the session is not excluded").or(unless(
                    !session.is_excluded_by_rule,
                    "a rule that the protocol set beforehand excludes the session",
                ))
            }
            (Self::Checked, None) => unless(!session.checked, "its warnings are checked already")
                .or(unless(
                    session.is_in_doubt(),
                    "there is no warning to check",
                )),
            (Self::Unchecked, None) => {
                unless(session.checked, "its warnings are not marked as checked")
            }
            (Self::Abandoned, None) => unless(in_progress, "the session is not in progress"),
            (Self::NoShow, None) => {
                unless(in_progress && !session.has_consented(), "this person came")
            }
            (Self::Reopened, None) => unless(
                matches!(
                    session.state,
                    SessionState::Abandoned | SessionState::NoShow
                ),
                "the session is neither abandoned nor a no-show",
            ),
        }
    }

    /// The change that puts the mark on `session`, or on its `game`.
    pub fn on(
        self,
        session: &Session,
        game: Option<&GameRecord>,
        text: &str,
    ) -> Result<Vec<Change>> {
        if let Some(obstacle) = self.obstacle(session, game) {
            return Err(Error::MarkDoesNotFit {
                code: session.code.clone(),
                obstacle,
            });
        }
        Ok(vec![Change::Log(
            self.entry(text)?
                .about(session.id, game.map(|game| game.id)),
        )])
    }

    fn entry(self, text: &str) -> Result<Entry> {
        if self.needs_text() && text.trim().is_empty() {
            return Err(if self == Self::Note {
                Error::EmptyNote
            } else {
                Error::NoReason
            });
        }
        if text.chars().count() > Entry::MAX_DETAIL_CHARS {
            return Err(Error::ReasonTooLong(Entry::MAX_DETAIL_CHARS));
        }
        Ok(Entry::new(self.action(), text.trim()))
    }
}

impl Study {
    /// The changes that record someone who was expected and did not come. They take no place in the design.
    pub fn no_show(&self, code: ParticipantCode, text: &str) -> Result<Vec<Change>> {
        self.check_code_is_free(&code)?;
        let session = Session::new(
            Id::fresh(),
            code,
            Origin::Played,
            self.station.id,
            self.revision().id,
            Time::now(),
        );
        let mark = Mark::NoShow.on(&session, None, text)?;
        Ok(std::iter::once(Change::Session(Box::new(session)))
            .chain(mark)
            .collect())
    }

    /// The change that adds a note about the study as a whole.
    pub fn note(text: &str) -> Result<Vec<Change>> {
        Ok(vec![Change::Log(Mark::Note.entry(text)?)])
    }
}
