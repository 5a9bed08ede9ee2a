//! What can be written to a study. Applying a change twice is harmless, so a failed commit can simply be retried.

use recorder::Log;

use super::{
    Assignment, DoneStep, Entry, GameRecord, ImportedRecord, Link, Note, PlatformId, Revision,
    Session,
};
use crate::protocol::Answer;
use crate::{Id, Time};

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// The revision that a session is about to start under, in case an edit has just replaced it.
    Revision(Revision),
    /// A session begins.
    Session(Box<Session>),
    Assign {
        session: Id,
        assignment: Assignment,
        arm: Option<String>,
        language: Option<String>,
        consent_version: Option<String>,
    },
    /// The step at `position`, from 1, is done.
    Step {
        session: Id,
        position: u32,
        step: DoneStep,
    },
    /// The step at `position` is not done yet, and has been on screen for `ms`.
    TimeOnStep {
        session: Id,
        position: u32,
        ms: u32,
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
    /// A private link is made, or begins to lead to a session.
    Link(Link),
    PlatformId(Id, PlatformId),
    /// A game begins.
    Game(Box<GameRecord>),
    /// A stretch of a game, which goes where the cursor stood.
    Play(AppendCursor, Log),
    /// A game of free play goes, with its notes.
    Delete(Id),
    Pin(Note),
    /// The note with this id goes.
    Unpin(Id),
    Log(Entry),
    Import(Box<ImportedRecord>),
    /// Someone refused consent in the import with this id. Nothing else is kept of them.
    Refusal {
        import: Id,
        code_hash: String,
    },
}

/// The place at which a game's next rows go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AppendCursor {
    game: Id,
    pub inputs: u32,
    pub interruptions: u32,
}

impl AppendCursor {
    /// The cursor of `game`, of which `saved` is stored.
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
