//! A recorded game, whether it came from a study, a player's library or a `.qtr` file.

mod file;

mod performed;

pub use file::{EXTENSION, from_file, note_in_file};
use games::{Game, Tick};
pub use recorder::qtr::MAX_NAME_CHARS;
use recorder::{AnyRecording, Recording};

use crate::records::{GameRecord, Note, Parent, Session};
use crate::{Id, Study, Time};

/// One game, with all that there is to show about it.
#[derive(Clone, Debug, PartialEq)]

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
            simulated: session.origin == crate::records::Origin::Simulated,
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
        self.recording
            .typed()
            .ok_or_else(|| crate::Error::OtherGame {
                is: kind,
                wanted: G::KIND.label(),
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
