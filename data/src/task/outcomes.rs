//! What comes of a task's game: its numbers, and its result in a word.

use games::turns::points;
use recorder::EndReason;

use super::Task;
use crate::study::{GameRecord, median};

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
    pub read: fn(&GameRecord) -> Option<f64>,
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

impl GameRecord {
    /// One of its task's [results](Task::results), once the rules have ended it. A game between two people has none.
    pub fn result(&self) -> Option<&'static str> {
        let end = self.progress.end.filter(|end| end.is_complete())?;
        match self.task()? {
            Task::Puzzle => Some(if end == EndReason::Solved {
                "Solved"
            } else {
                "Not solved"
            }),
            Task::Match(_) => self
                .own_half_points()
                .map(|[own, other]| match own.cmp(&other) {
                    _ if end == EndReason::Limit => "Undecided",
                    std::cmp::Ordering::Less => "Lost",
                    std::cmp::Ordering::Equal => "Drawn",
                    std::cmp::Ordering::Greater => "Won",
                }),
        }
    }

    /// What a list shows where a score would stand, such as `1200`, `Won 1–½`, or between two people `0–1`.
    pub fn outcome_text(&self) -> String {
        let halves = self.own_half_points().or(self.progress.outcome.half_points);
        let halves = halves.filter(|_| self.progress.end == Some(EndReason::PlayedOut));
        let parts = [
            self.score().map(|score| score.to_string()),
            self.result().map(str::to_owned),
            halves.map(|halves| halves.map(points).join("–")),
        ];
        parts
            .into_iter()
            .flatten()
            .reduce(|all, part| format!("{all} {part}"))
            .unwrap_or("–".to_owned())
    }

    /// The person's, and then the computer's.
    fn own_half_points(&self) -> Option<[u32; 2]> {
        let (seat, halves) = (
            self.settings()?.turns()?.setup().person()?,
            self.progress.outcome.half_points?,
        );
        Some([seat, seat.other()].map(|seat| halves[seat.index()]))
    }
}
