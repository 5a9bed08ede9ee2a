//! Everything that a study file holds at one moment, apart from the rows of its recordings.

mod assignment;
mod change;
mod disclosure;
mod done_step;
mod erasure;
mod exclusions;
mod game;
mod game_outcome;
mod holding;
mod imported;
mod invitation;
pub mod joining;
mod log;
mod mark;
mod marked;
mod mode;
mod notes;
mod overview;
mod places;
mod retired;
mod revising;
mod roster;
mod session;
mod share;
mod station;
mod tags;
mod taking_part;
mod told_apart;
mod visits;
mod withdrawing;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub(crate) use assignment::with_primers;
pub use assignment::{Assignment, orders};
pub use change::{AppendCursor, Change};
pub use done_step::{DoneStep, Shown};
pub(crate) use done_step::{END_OF_VISIT, GAME, PRACTICE};
pub use erasure::{Cleaning, Erasure, Held, Receipt, Trail};
pub use game::{GameRecord, Parent, Start};
pub use log::{Action, Entry};
pub use mark::Mark;
pub(crate) use mode::BY_LINK;
pub use mode::{Flag, Mode};
pub use notes::Note;
pub use places::Places;
pub use visits::{NextVisit, Timing};

pub use disclosure::{BackgroundQuestion, Disclosure, Sharing};
pub use holding::{Clash, Difference};
pub use imported::{Field, ImportedRecord};
pub use invitation::{CompletionCodes, Invitation, Link, Platform, PlatformId};
use joining::agree;
pub use overview::{Concern, Overview};
pub use retired::{RetiredCodes, code_hash};
pub use session::{Hold, Origin, Preferences, Session, SessionState, games_before};
pub use share::Shared;
pub use station::Station;
pub use tags::{Tags, Theme};
pub use told_apart::ToldApart;
pub use withdrawing::Holding;

use crate::{Id, Protocol, Time, first_few};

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
    /// See [`code_hash`].
    pub code_hash: String,
    pub at: Time,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Study {
    /// The same in every station's copy.
    pub id: Id,
    /// Whether this came from [`Study::share`], so that its ids, times and station mean nothing and are not shown.
    pub shared: bool,
    /// What [`Study::share`] left out or changed. Empty otherwise.
    pub disclosure: Disclosure,
    /// The station that this file belongs to.
    pub station: Station,
    pub stations: Vec<Station>,
    /// Oldest first, and never empty.
    pub revisions: Vec<Revision>,
    /// In the order in which they started.
    pub sessions: Vec<Session>,
    pub withdrawals: Vec<Withdrawal>,
    /// Whether the file or a backup may still hold the bytes of someone who withdrew.
    pub withdrawal_unfinished: bool,
    pub retired: RetiredCodes,
    /// The ids of the imports that still have records or refusals.
    pub imports: BTreeSet<Id>,
    /// By game, and then from its start to its end.
    pub notes: Vec<Note>,
    /// Oldest first.
    pub log: Vec<Entry>,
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

    /// Works out the scores of the scales and the planned exclusions, each by the session's own revision. The store does
    /// this once it has read the sessions and their marks.
    pub fn apply_protocols(&mut self) {
        for index in 0..self.sessions.len() {
            self.apply_protocol(index);
        }
    }

    /// Puts a live session in the place of its stored state, or adds it.
    pub fn keep(&mut self, session: Session) {
        let known = self.sessions.iter().position(|it| it.id == session.id);
        match known {
            Some(index) => self.sessions[index] = session,
            None => self.sessions.push(session),
        }
        self.apply_protocol(known.unwrap_or(self.sessions.len() - 1));
    }

    fn apply_protocol(&mut self, index: usize) {
        let protocol = Arc::clone(&self.revision_of(&self.sessions[index]).protocol);
        let session = &mut self.sessions[index];
        protocol.add_scores(&mut session.answers);
        if session.excluded.is_none() {
            session.excluded = session.planned_exclusion(&protocol);
            session.is_excluded_by_rule = session.excluded.is_some();
        }
    }

    /// Takes the games that fail verification out of the results.
    pub fn mark_faults(&mut self, faults: &BTreeMap<Id, String>) {
        for game in self
            .sessions
            .iter_mut()
            .flat_map(|session| &mut session.games)
        {
            game.fault = faults.get(&game.id).cloned();
        }
    }

    /// A sentence that names the games which fail verification, if any do.
    pub fn fault_warning(&self) -> Option<String> {
        let mut names = Vec::new();
        for session in &self.sessions {
            let faulty = session.games.iter().filter(|game| game.fault.is_some());
            names.extend(
                faulty.map(|game| format!("{} ({})", session.code, self.game_name(session, game))),
            );
        }
        (!names.is_empty()).then(|| format!("Not counted, because the stored game is not what its keys give: {}. `qtetris verify` says more.", first_few(names.into_iter()).join("; ")))
    }

    /// A sentence that names those who are held back, if anyone is.
    pub fn hold_warning(&self) -> Option<String> {
        let held = self
            .sessions
            .iter()
            .filter(|it| it.held_back.is_some() && it.excluded.is_none());
        let codes: BTreeSet<_> = held.map(|session| session.code.to_string()).collect();
        (!codes.is_empty()).then(|| {
            format!(
                "Held back and not counted, until it is settled who they are: {}.",
                first_few(codes.into_iter()).join(", ")
            )
        })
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
