//! What a game asks of its player when that is not a Tetris score, and what comes of it.
//!
//! Protocols, exports and reports know such games only through [`Task`], so a new sort needs only a variant here.

mod outcomes;

use games::turns::{Kind, Seat};
use games::{AnyMatch, AnySettings};
pub use outcomes::{GameFacts, Measure};
use outcomes::{OF_MATCH, OF_PUZZLE};
use serde_json::Value;

/// Games whose outcomes can be set side by side. They are never pooled with another task's, or with scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// To win a turn-based game.
    Match(Kind),
    /// To solve a puzzle of Quantum Tetris.
    Puzzle,
}

impl Task {
    /// `None` for a game that is played for a Tetris score.
    pub fn of(settings: &AnySettings) -> Option<Self> {
        match settings {
            AnySettings::Tetris(setup) => setup.challenge().map(|_| Self::Puzzle),
            AnySettings::Turns(game) => Some(Self::Match(game.kind())),
        }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        Kind::ALL
            .iter()
            .copied()
            .map(Self::Match)
            .chain([Self::Puzzle])
    }

    /// The name in files.
    pub fn id(self) -> &'static str {
        match self {
            Self::Match(kind) => kind.id,
            Self::Puzzle => "puzzle",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Match(kind) => kind.label,
            Self::Puzzle => "Puzzles",
        }
    }

    /// The first is the one that reports test.
    pub fn measures(self) -> &'static [Measure] {
        match self {
            Self::Match(_) => OF_MATCH,
            Self::Puzzle => OF_PUZZLE,
        }
    }

    /// The id of one of its measures among a protocol's outcomes: its own id, and then the measure's.
    pub fn outcome_id(self, measure: &Measure) -> String {
        format!("{}_{}", self.id(), measure.id)
    }

    /// How to read its results and measures.
    pub fn explanation(self) -> &'static str {
        match self {
            Self::Match(_) => {
                "Each game was played against the computer. The side with more points won, and a plain win is 1 to 0. \
                 A game that reached its limit of moves is undecided. Points ahead are the participant’s less the \
                 computer’s. Moves and seconds are those of both sides."
            }
            Self::Puzzle => {
                "A puzzle is solved if its goal holds after its last piece. A participant’s success rate is the share \
                 of their tries that were solved. Where a puzzle has superpositions, even the best play may need luck."
            }
        }
    }
}

/// Who plays, such as `X against the computer (Easy)` or `two people`.
pub fn sides(game: &AnyMatch) -> String {
    let kind = game.kind();
    let setup = game.setup();
    match setup.person().zip(setup.opponent()) {
        Some((seat, id)) => {
            let level = bots::levels(kind)
                .iter()
                .find(|level| level.id == id)
                .map_or(id, |level| level.label);
            format!("{} against the computer ({level})", kind.seat(seat))
        }
        None if setup.player(Seat::First).level().is_some() => {
            "the computer against itself".to_owned()
        }
        None => "two people".to_owned(),
    }
}

/// Each setting of the rules, such as `max splits: 3`.
pub fn rules(game: &AnyMatch) -> Vec<String> {
    fn listed(name: &str, value: &Value) -> Vec<String> {
        match value {
            Value::Object(all) => all
                .iter()
                .flat_map(|(key, value)| listed(&format!("{name} {key}"), value))
                .collect(),
            Value::Null => Vec::new(),
            _ => vec![format!(
                "{}: {}",
                name.trim().replace('_', " "),
                value.to_string().trim_matches('"')
            )],
        }
    }
    listed("", &game.setup().rules)
}
