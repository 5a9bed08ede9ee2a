//! What can be written to a study. Applying a change twice is harmless, so a failed commit can simply be retried.

use recorder::Log;
use rusqlite::Connection;

use super::{games, log, notes, recordings, revisions, sessions};
use crate::protocol::Answer;
use crate::study::{Assignment, Entry, GameRecord, Note, Revision, Session};
use crate::{Id, Time};

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Change {
    /// The revision that a session is about to start under, in case an edit has just replaced it.
    Revision(Revision),
    /// A session begins.
    Session(Box<Session>),
    Assign {
        session: Id,
        assignment: Assignment,
        consent_version: Option<String>,
    },
    /// The step at `position`, from 1, is done.
    Step {
        session: Id,
        position: u32,
        step: String,
        at: Time,
    },
    Answer {
        session: Id,
        item: String,
        answer: Option<Answer>,
        at: Time,
    },
    Finish {
        session: Id,
        at: Time,
    },
    /// A game begins.
    Game(Box<GameRecord>),
    /// A stretch of a game, which goes where the tape stood.
    Play(Tape, Log),
    /// A game of free play goes, with its notes.
    Delete(Id),
    Pin(Note),
    /// The note with this id goes.
    Unpin(Id),
    Log(Entry),
}

impl Change {
    pub(super) fn apply(&self, connection: &Connection) -> rusqlite::Result<()> {
        match self {
            Self::Revision(revision) => revisions::keep(connection, revision),
            Self::Session(session) => sessions::insert(connection, session),
            Self::Assign {
                session,
                assignment,
                consent_version,
            } => sessions::assign(
                connection,
                *session,
                *assignment,
                consent_version.as_deref(),
            ),
            Self::Step {
                session,
                position,
                step,
                at,
            } => sessions::finish_step(connection, *session, *position, step, *at),
            Self::Answer {
                session,
                item,
                answer,
                at,
            } => sessions::answer(connection, *session, item, answer.as_ref(), *at),
            Self::Finish { session, at } => sessions::finish(connection, *session, *at),
            Self::Game(game) => games::insert(connection, game),
            Self::Play(tape, stretch) => recordings::append(connection, tape, stretch),
            Self::Delete(game) => games::delete(connection, *game),
            Self::Pin(note) => notes::insert(connection, note),
            Self::Unpin(note) => notes::remove(connection, *note),
            Self::Log(entry) => log::insert(connection, entry),
        }
    }
}

/// The place at which a game's next rows go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tape {
    game: Id,
    pub(super) inputs: u32,
    pub(super) interruptions: u32,
}

impl Tape {
    /// The tape of `game`, of which `saved` is stored.
    pub fn after(game: Id, saved: &Log) -> Self {
        Self {
            game,
            inputs: saved.inputs.len() as u32,
            interruptions: saved.interruptions.len() as u32,
        }
    }

    pub fn game(&self) -> Id {
        self.game
    }

    /// The change that stores the next stretch.
    pub fn append(&mut self, stretch: Log) -> Change {
        let before = *self;
        self.inputs += stretch.inputs.len() as u32;
        self.interruptions += stretch.interruptions.len() as u32;
        Change::Play(before, stretch)
    }
}
