//! What comes of a task's game: its numbers, and its result in a word.

use std::cmp::Ordering;

use games::{AnySettings, tetris};
use recorder::{EndReason, Progress};

use super::Task;
use crate::median;

const LOST: &str = "Lost";
const UNDECIDED: &str = "Undecided";
const DRAWN: &str = "Drawn";
const WON: &str = "Won";
const NOT_SOLVED: &str = "Not solved";
const SOLVED: &str = "Solved";

/// What the outcomes of a game are read from.
#[derive(Clone, Copy, Debug)]
pub struct GameFacts<'a> {
    /// An imported game has none.
    pub settings: Option<&'a AnySettings>,
    pub progress: &'a Progress,
}

/// One number that each game of a task gives.
#[derive(Clone, Copy, Debug)]
pub struct Measure {
    /// Its column in the export's `games`, and the start of that in `participants`.
    pub id: &'static str,
    /// A plural, such as `Points`, unless it is a share.
    pub label: &'static str,
    pub meaning: &'static str,
    /// Whether each game gives 1 or 0.
    pub is_share: bool,
    pub read: fn(GameFacts<'_>) -> Option<f64>,
}

impl Measure {
    /// One person's value: the median of their games, or a share, since a median of 0 would hide one success in three.
    pub fn of_person(&self, games: Vec<f64>) -> Option<f64> {
        if self.is_share && !games.is_empty() {
            Some(games.iter().sum::<f64>() / games.len() as f64)
        } else {
            median(games)
        }
    }
}

pub(super) const OF_MATCH: &[Measure] = &[
    // Own points alone would not tell a loss from a game that nobody won.
    Measure {
        id: "lead",
        label: "Points ahead",
        meaning: "The participant's points in a turn-based game less the computer's: negative for a loss.",
        is_share: false,
        read: |game| {
            game.own_half_points()
                .map(|[own, other]| (f64::from(own) - f64::from(other)) / 2.0)
        },
    },
    Measure {
        id: "points",
        label: "Points",
        meaning: "The participant's points in a turn-based game, where a plain win is 1.",
        is_share: false,
        read: |game| Some(f64::from(game.own_half_points()?[0]) / 2.0),
    },
    Measure {
        id: "opponent_points",
        label: "Points conceded",
        meaning: "The computer's points in a turn-based game.",
        is_share: false,
        read: |game| Some(f64::from(game.own_half_points()?[1]) / 2.0),
    },
    Measure {
        id: "moves",
        label: "Moves",
        meaning: "The moves of both sides in a turn-based game.",
        is_share: false,
        read: |game| Some(game.progress.outcome.rounds.into()),
    },
    REAL_SECONDS,
];

pub(super) const OF_PUZZLE: &[Measure] = &[
    Measure {
        id: "solved",
        label: "Success rate",
        meaning: "1 for a puzzle that was solved, and 0 for one that ended otherwise.",
        is_share: true,
        read: |game| {
            Some(f64::from(
                game.progress.end.filter(|end| end.is_complete())? == EndReason::Solved,
            ))
        },
    },
    REAL_SECONDS,
];

const REAL_SECONDS: Measure = Measure {
    id: "real_seconds",
    label: "Seconds",
    meaning: "How long it ran, with interruptions.",
    is_share: false,
    read: |game| Some(f64::from(game.progress.ms) / 1000.0),
};

impl Task {
    /// Each way in which a game can end for the player, worst first.
    pub fn results(self) -> &'static [&'static str] {
        match self {
            Self::Match(_) => &[LOST, UNDECIDED, DRAWN, WON],
            Self::Puzzle => &[NOT_SOLVED, SOLVED],
        }
    }
}

impl<'a> GameFacts<'a> {
    /// The settings, if it is a recorded game of Quantum Tetris.
    pub fn tetris(self) -> Option<&'a tetris::Setup> {
        self.settings?.tetris()
    }

    pub fn task(self) -> Option<Task> {
        Task::of(self.settings?)
    }

    /// The Tetris score. A task has none.
    pub fn score(self) -> Option<u32> {
        self.task().is_none().then_some(self.progress.outcome.score)
    }

    pub(crate) fn result(self) -> Option<&'static str> {
        let end = self.progress.end.filter(|end| end.is_complete())?;
        match self.task()? {
            Task::Puzzle if end == EndReason::Solved => Some(SOLVED),
            Task::Puzzle => Some(NOT_SOLVED),
            Task::Match(_) => {
                let [own, other] = self.own_half_points()?;
                Some(match own.cmp(&other) {
                    _ if end == EndReason::Limit => UNDECIDED,
                    Ordering::Less => LOST,
                    Ordering::Equal => DRAWN,
                    Ordering::Greater => WON,
                })
            }
        }
    }

    /// The person's, and then the computer's.
    pub(crate) fn own_half_points(self) -> Option<[u32; 2]> {
        let seat = self.settings?.turns()?.setup().person()?;
        let halves = self.progress.outcome.half_points?;
        Some([seat, seat.other()].map(|seat| halves[seat.index()]))
    }
}
