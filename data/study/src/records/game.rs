//! What is known of one game.

use std::collections::BTreeSet;

use games::{AnySettings, Game, Seed, Tick, tetris};
use recorder::{EndReason, InterruptionKind, Progress, Recording};

use super::Flag;
use crate::task::{GameFacts, Task};
use crate::{Id, Time};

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

/// One game, without the rows of its recording.
#[derive(Clone, Debug, PartialEq)]
pub struct GameRecord {
    pub id: Id,
    /// `None` for free play.
    pub session: Option<Id>,
    /// The condition's id, or in free play that of the version or the other game.
    pub condition: String,
    /// Its place among the session's counted games, from 1. A practice has that of the game it prepares for.
    pub position: u32,
    /// 1, and one more for each repeat.
    pub attempt: u32,
    pub practice: bool,
    pub started_at: Time,
    /// What it was played with. An imported game has a score and none of this.
    pub played: Option<(AnySettings, Seed)>,
    pub start: Start,
    /// In free play, the title of its puzzle.
    pub title: Option<String>,
    pub progress: Progress,
    pub inputs: u32,
    pub interruptions: Vec<InterruptionKind>,
    /// Whether it was begun in a browser.
    pub is_by_link: bool,
    pub flags: BTreeSet<Flag>,
    /// The reason, if the game is excluded.
    pub excluded: Option<String>,
    /// Why it fails verification, if it has been verified and does.
    pub fault: Option<String>,
    /// Whether a repeat takes its place, played or still to come.
    pub superseded: bool,
}

impl GameRecord {
    /// A game outside any session that has just begun.
    pub fn free_play<G: Game>(id: Id, started_at: Time, recording: &Recording<G>) -> Self {
        let settings = AnySettings::of::<G>(&recording.settings);
        Self {
            id,
            session: None,
            condition: settings.id().to_owned(),
            position: 1,
            attempt: 1,
            practice: false,
            started_at,
            played: Some((settings, recording.seed)),
            start: Start::Fresh,
            title: None,
            progress: recording.log.progress,
            inputs: 0,
            interruptions: Vec::new(),
            is_by_link: false,
            flags: BTreeSet::new(),
            excluded: None,
            fault: None,
            superseded: false,
        }
    }

    pub fn settings(&self) -> Option<&AnySettings> {
        self.played.as_ref().map(|(settings, _)| settings)
    }

    pub(super) fn facts(&self) -> GameFacts<'_> {
        GameFacts {
            settings: self.settings(),
            progress: &self.progress,
        }
    }

    /// The settings, if it is a recorded game of Quantum Tetris.
    pub fn tetris(&self) -> Option<&tetris::Setup> {
        self.facts().tetris()
    }

    pub fn task(&self) -> Option<Task> {
        self.facts().task()
    }

    /// The Tetris score. A task has none.
    pub fn score(&self) -> Option<u32> {
        self.facts().score()
    }

    /// How long it was played. A game of turns counts moves as its ticks, so its time is the real one.
    pub fn seconds(&self) -> f64 {
        match self.tetris() {
            Some(_) => f64::from(self.progress.tick.0) / f64::from(Tick::PER_SECOND),
            None => f64::from(self.progress.ms) / 1000.0,
        }
    }

    /// Frames in a second of Quantum Tetris, if any were counted.
    pub fn frame_rate(&self) -> Option<f64> {
        let frames = self.progress.frames.count;
        (self.tetris().is_some() && frames > 0 && self.progress.tick.0 > 0)
            .then(|| f64::from(frames) / self.seconds())
    }

    /// Whether play can go on, if need be after its abandoned session is reopened.
    pub fn is_unfinished(&self) -> bool {
        matches!(self.progress.end, None | Some(EndReason::Abandoned))
    }

    /// Whether its outcome is a result: no practice, not excluded, superseded or faulty, and ended by the rules.
    pub fn counts(&self) -> bool {
        let complete = self.progress.end.is_some_and(EndReason::is_complete);
        complete
            && !self.practice
            && self.excluded.is_none()
            && !self.superseded
            && self.fault.is_none()
    }
}
