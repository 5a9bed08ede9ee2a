//! A question, and the answers that it allows.

use std::collections::BTreeSet;
use std::fmt;

use super::keys::{Check, Consequence, Expect, Kind, ShowIf};

/// An answer: the code of a level, a number, or free text.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Number(f64),
    Text(String),
}

impl Answer {
    pub const MAX_CHARS: usize = 10_000;

    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Text(_) => None,
        }
    }

    /// What was written, unless that is nothing.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text.trim()).filter(|text| !text.is_empty()),
            Self::Number(_) => None,
        }
    }

    /// Whether this is the level with `code`.
    pub fn is(&self, code: i32) -> bool {
        self.number() == Some(code.into())
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => f.write_str(text),
        }
    }
}

/// An option of a choice, or a point of a scale. Inner points may have an empty label.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub code: i32,
    pub label: String,
}

/// The answers that a question allows.
#[derive(Clone, Debug, PartialEq)]
pub enum Domain {
    /// In the order shown. `ordered` says that a higher code means more of something.
    Levels {
        levels: Vec<Level>,
        ordered: bool,
    },
    Number {
        min: f64,
        max: f64,
        whole: bool,
    },
    Text,
}

impl Domain {
    /// That of a box which is ticked or not.
    pub(super) fn yes_or_no() -> Self {
        let level = |(code, label): (i32, &str)| Level {
            code,
            label: label.to_owned(),
        };
        Self::Levels {
            levels: [(0, "No"), (1, "Yes")].map(level).to_vec(),
            ordered: false,
        }
    }

    /// The lowest and the highest answer, if a higher one means more of something.
    pub fn range(&self) -> Option<(f64, f64)> {
        match self {
            Self::Levels {
                levels,
                ordered: true,
            } => {
                let codes = || levels.iter().map(|level| level.code);
                Some((codes().min()?.into(), codes().max()?.into()))
            }
            &Self::Number { min, max, .. } => Some((min, max)),
            Self::Levels { .. } | Self::Text => None,
        }
    }
    /// Empty unless the answers are levels.
    pub fn levels(&self) -> &[Level] {
        match self {
            Self::Levels { levels, .. } => levels,
            Self::Number { .. } | Self::Text => &[],
        }
    }

    /// Whether the codes are the same, and no label has moved to another code.
    pub fn is_same_scale(&self, other: &Self) -> bool {
        let (Self::Levels { levels: old, .. }, Self::Levels { levels: new, .. }) = (self, other)
        else {
            return self == other;
        };
        let codes = |levels: &[Level]| {
            levels
                .iter()
                .map(|level| level.code)
                .collect::<BTreeSet<_>>()
        };
        let has_moved = |old: &Level| {
            !old.label.is_empty()
                && new
                    .iter()
                    .any(|new| new.label == old.label && new.code != old.code)
        };
        codes(old) == codes(new) && !old.iter().any(has_moved)
    }

    /// The number that someone has typed, with a point or a comma, if it is allowed.
    pub fn typed_number(&self, typed: &str) -> Option<Answer> {
        let number = typed.trim().replace(',', ".").parse().ok()?;
        Some(Answer::Number(number)).filter(|answer| self.allows(answer))
    }

    pub fn allows(&self, answer: &Answer) -> bool {
        match (self, answer) {
            (Self::Levels { levels, .. }, _) => levels.iter().any(|level| answer.is(level.code)),
            (Self::Number { min, max, whole }, Answer::Number(number)) => {
                (min..=max).contains(&number) && (!whole || number.fract() == 0.0)
            }
            (Self::Text, Answer::Text(text)) => text.chars().count() <= Answer::MAX_CHARS,
            _ => false,
        }
    }
}

/// A line of a grid, or an option of which several can be ticked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub id: String,
    pub text: String,
    /// Whether `id` is a condition's.
    pub is_condition: bool,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Question {
    /// With its page's suffix.
    pub id: String,
    /// The id by which other settings name it.
    pub written_id: String,
    pub text: String,
    /// A short name for figures and tables.
    pub label: String,
    pub kind: Kind,
    pub required: bool,
    /// Whether it offers “prefer not to say”.
    pub may_decline: bool,
    /// Of each of its rows, if it has any.
    pub domain: Domain,
    /// The number on the first point of a rating. The others count on, whatever their codes.
    pub first_point: i32,
    /// The labels at the two ends of a slider.
    pub ends: [String; 2],
    /// Empty unless it is a grid, or several of its options can be ticked.
    pub rows: Vec<Row>,
    /// Whether a grid shows a picture of each condition.
    pub pictures: bool,
    /// The code of the option that asks for words of one's own.
    pub other: Option<i32>,
    /// Whether its options or rows come in a random order.
    pub shuffle: bool,
    pub show_if: Option<ShowIf>,
    pub check: Option<Check>,
    /// The code of the right answer, which the participant is not told.
    pub correct: Option<i32>,
    pub expect: Option<Expect>,
    /// Whether de-identified data may have its answers, if they are numbers.
    pub safe_to_share: bool,
}

impl Question {
    /// One that needs no answer and has no setting.
    pub(super) fn plain(id: String, label: String, kind: Kind, domain: Domain) -> Self {
        Self {
            written_id: id.clone(),
            id,
            text: label.clone(),
            label,
            kind,
            required: false,
            may_decline: false,
            domain,
            first_point: 1,
            ends: Default::default(),
            rows: Vec::new(),
            pictures: false,
            other: None,
            shuffle: false,
            show_if: None,
            check: None,
            correct: None,
            expect: None,
            safe_to_share: false,
        }
    }

    /// The code of the right answer, whether the participant is told it or not.
    pub fn right_answer(&self) -> Option<i32> {
        self.correct
            .or(self.check.as_ref().map(|check| check.correct))
    }

    /// What follows from an answer that it does not expect.
    pub fn consequence(&self) -> Option<Consequence> {
        self.expect.as_ref().map(|expect| expect.otherwise)
    }

    pub fn expects(&self, answer: &Answer) -> bool {
        let Some(expect) = &self.expect else {
            return true;
        };
        if let Some(codes) = &expect.answers {
            return codes.iter().any(|&code| answer.is(code));
        }
        let allowed = expect.min.unwrap_or(f64::MIN)..=expect.max.unwrap_or(f64::MAX);
        answer
            .number()
            .is_some_and(|number| allowed.contains(&number))
    }
}
