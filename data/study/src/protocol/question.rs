//! A question, and the answers that it allows.

use std::collections::BTreeSet;
use std::fmt;

use super::keys::{Check, Kind, ShowIf};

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

/// A line of a grid.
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
    pub id: String,
    pub text: String,
    /// A short name for figures and tables.
    pub label: String,
    pub kind: Kind,
    pub required: bool,
    pub domain: Domain,
    /// Empty unless it is a grid.
    pub rows: Vec<Row>,
    /// Whether a grid shows a picture of each condition.
    pub pictures: bool,
    pub show_if: Option<ShowIf>,
    pub check: Option<Check>,
    /// Whether de-identified data may have its answers, if they are numbers.
    pub safe_to_share: bool,
}
