//! Everything that a study file holds at one moment, apart from the rows of its recordings.

mod assignment;
mod code;
mod erasure;
mod game;
mod log;
mod mark;
mod marked;
mod notes;
mod overview;
mod roster;
mod session;
mod share;
mod station;
mod tags;

use std::sync::Arc;

pub(crate) use assignment::games_before;
pub use assignment::{Assignment, orders};
pub use code::ParticipantCode;
pub use erasure::{Erasure, Held, Receipt, Trail};
pub use game::{GameRecord, median};
pub use log::{Action, Entry};
pub use mark::Mark;
pub use notes::Note;
pub(crate) use notes::printable;
pub use overview::{Concern, Overview};
pub use roster::Clash;
pub use session::{Origin, Preferences, Session, SessionState};
pub use share::Shared;
pub use station::Station;
pub use tags::{Tags, Theme};

use crate::{Id, Protocol, Time};

/// One state of the protocol.
#[derive(Clone, Debug, PartialEq)]
pub struct Revision {
    pub id: Id,
    pub number: u32,
    /// The number, with a letter if stations revised the protocol apart: `2a`, `2b`.
    pub label: String,
    pub created_at: Time,
    pub protocol: Arc<Protocol>,
}

/// What remains of a withdrawn participant: enough to keep a merge or an import from bringing them back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Withdrawal {
    pub session: Id,
    /// See [`Study::code_hash`].
    pub code_hash: String,
    pub at: Time,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Study {
    /// The same in every station's copy.
    pub id: Id,
    /// Whether this came from [`Study::share`], so that its ids, times and station mean nothing and are not shown.
    pub shared: bool,
    /// The station that this file belongs to.
    pub station: Station,
    pub stations: Vec<Station>,
    /// Oldest first, and never empty.
    pub revisions: Vec<Revision>,
    /// In the order in which they started.
    pub sessions: Vec<Session>,
    pub withdrawals: Vec<Withdrawal>,
    /// By game, and then from its start to its end.
    pub notes: Vec<Note>,
    /// Oldest first.
    pub log: Vec<Entry>,
    /// Empty, unless this came from [`Store::measured_study`](crate::Store::measured_study).
    pub measures: crate::measures::Summaries,
}

impl Study {
    /// The revision that new sessions run under.
    pub fn revision(&self) -> &Revision {
        &self.revisions[self.revisions.len() - 1]
    }

    pub fn protocol(&self) -> &Arc<Protocol> {
        &self.revision().protocol
    }

    /// The revision that `session` ran under.
    pub fn revision_of(&self, session: &Session) -> &Revision {
        self.revisions
            .iter()
            .find(|revision| revision.id == session.revision)
            .unwrap_or(self.revision())
    }

    /// Such as `Entangled, game 2` or `Classical, practice`.
    pub fn game_name(&self, session: &Session, game: &GameRecord) -> String {
        let protocol = &self.revision_of(session).protocol;
        let mut name = protocol
            .condition(&game.condition)
            .map_or(&game.condition, |condition| &condition.name)
            .clone();
        if game.practice {
            name += ", practice";
        } else if let Some(number) = session.game_number(protocol, game) {
            name += &format!(", game {number}");
        }
        if game.attempt > 1 {
            name += &format!(", attempt {}", game.attempt);
        }
        name
    }

    pub fn station_name(&self, id: Id) -> &str {
        self.stations
            .iter()
            .find(|station| station.id == id)
            .map_or("", |station| &station.name)
    }

    pub fn session(&self, id: Id) -> Option<&Session> {
        self.sessions.iter().find(|session| session.id == id)
    }

    /// Whether results come from simulated people: there are some, and no real person has begun.
    pub fn is_simulated(&self) -> bool {
        let is_real = |session: &Session| {
            session.origin != Origin::Simulated && !session.pilot && session.has_consented()
        };
        self.sessions
            .iter()
            .any(|session| session.origin == Origin::Simulated)
            && !self.sessions.iter().any(is_real)
    }
}
