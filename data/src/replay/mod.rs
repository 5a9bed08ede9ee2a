//! Recorded games, wherever they are kept: in a study, in a player's library or in a `.qtr` file.

mod file;
mod notes;
mod performed;
mod source;

use games::{Game, Tick};
use recorder::{AnyRecording, Recording};

pub use file::EXTENSION;
pub use recorder::qtr::MAX_NAME_CHARS;
pub use source::{Source, SourceKind};

use crate::study::{GameRecord, Note, Session};
use crate::{Id, Study, Time};

/// The game that another was played on from.
pub type Parent = recorder::qtr::Parent<Id>;

/// How a game came by its pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Start {
    /// From a seed that the player did not choose.
    #[default]
    Fresh,
    ChosenSeed,
    PlayedOn(Parent),
}

impl Start {
    pub fn parent(self) -> Option<Parent> {
        if let Self::PlayedOn(parent) = self {
            Some(parent)
        } else {
            None
        }
    }
}

/// One game, with all that there is to show about it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Replay {
    pub game: Id,
    /// Of a damaged file, the sound beginning.
    pub recording: AnyRecording,
    /// What is wrong with it, and where. `None` if it is whole and verifies.
    pub fault: Option<String>,
    pub simulated: bool,
    /// A participant's code, or the name in a file.
    pub player: Option<String>,
    /// What its study calls the game.
    pub name: Option<String>,
    /// The title of its puzzle, if it was played outside a study.
    pub title: Option<String>,
    pub started_at: Option<Time>,
    pub parent: Option<Parent>,
    /// From the game's start to its end.
    pub notes: Vec<Note>,
}

impl Replay {
    /// A game outside any study.
    pub fn new(record: &GameRecord, recording: impl Into<AnyRecording>) -> Self {
        let recording = recording.into();
        let mismatch = recording.verify().err();
        Self {
            game: record.id,
            recording,
            fault: mismatch
                .map(|mismatch| format!("this game does not replay as it was stored: {mismatch}")),
            simulated: false,
            player: None,
            name: None,
            title: record.title.clone(),
            started_at: Some(record.started_at),
            parent: record.start.parent(),
            notes: Vec::new(),
        }
    }

    /// A participant's game.
    pub fn in_study(
        study: &Study,
        session: &Session,
        record: &GameRecord,
        recording: AnyRecording,
    ) -> Self {
        Self {
            simulated: session.origin == crate::study::Origin::Simulated,
            player: Some(session.code.to_string()),
            name: Some(study.game_name(session, record)),
            notes: study
                .notes
                .iter()
                .filter(|note| note.game == record.id)
                .cloned()
                .collect(),
            ..Self::new(record, recording)
        }
    }

    /// Its recording, which must be of a `G`.
    pub fn recording_of<G: Game>(&self) -> crate::Result<Recording<G>> {
        let kind = self.recording.settings.kind().label();
        self.recording.typed().ok_or_else(|| {
            crate::Error::refused(format!(
                "this is a game of {kind}, not of {}",
                G::KIND.label()
            ))
        })
    }

    /// What a game that is played on from `tick` of this one keeps of it.
    pub fn as_parent(&self, tick: Tick) -> Parent {
        let inherited = self
            .parent
            .and_then(|parent| parent.simulated_until)
            .map(|until| until.min(tick));
        Parent {
            game: self.game,
            tick,
            simulated_until: self.simulated.then_some(tick).or(inherited),
        }
    }

    /// What it must say of itself wherever it is shown, if nobody played some or all of it.
    pub fn simulation_label(&self) -> Option<&'static str> {
        let has_simulated_start = self
            .parent
            .is_some_and(|parent| parent.simulated_until.is_some());
        self.simulated
            .then_some("Simulated")
            .or(has_simulated_start.then_some("Partly simulated"))
    }

    /// The same, without who played and when.
    #[must_use]
    pub fn anonymous(self) -> Self {
        Self {
            player: None,
            started_at: None,
            ..self
        }
    }
}
