//! What can be planted in simulated people, to see whether a report finds it.

use std::fmt;
use std::str::FromStr;

use bots::tetris::{Habit, Style};
use games::tetris::Version;

use crate::Error;

/// The default plants nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Plant {
    /// What about half of the people take up in the quantum versions. Just they say that they changed strategy.
    pub strategy: Option<Strategy>,
    /// Whether everyone judges a placement by the heights of the columns alone, and by none of the evaluator's features.
    pub by_skyline: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// Everyone stacks for several rows, and those who change give that up.
    SingleRows,
    Sides,
    Gaps,
    Caution,
}

impl Strategy {
    pub const ALL: [Self; 4] = [Self::SingleRows, Self::Sides, Self::Gaps, Self::Caution];

    pub fn id(self) -> &'static str {
        ["single-rows", "sides", "gaps", "caution"][self as usize]
    }
}

impl FromStr for Strategy {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let unknown = || {
            Error::refused(format!(
                "give one of {}",
                Self::ALL.map(Self::id).join(", ")
            ))
        };
        Self::ALL
            .into_iter()
            .find(|strategy| strategy.id() == text)
            .ok_or_else(unknown)
    }
}

impl Plant {
    /// How someone plays `version`, if they are one who `changes` or not.
    pub fn style(self, version: Version, changes: bool) -> Style {
        let has_changed = changes && version != Version::Classical;
        let habit = self.strategy.and_then(|strategy| match strategy {
            Strategy::SingleRows => (!has_changed).then_some(Habit::Stacking),
            Strategy::Sides => has_changed.then_some(Habit::Sides),
            Strategy::Gaps => has_changed.then_some(Habit::Gaps),
            Strategy::Caution => has_changed.then_some(Habit::Caution),
        });
        Style {
            by_skyline: self.by_skyline,
            habit,
        }
    }
}

/// Clauses for the log, each after a comma.
impl fmt::Display for Plant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.strategy
            .iter()
            .try_for_each(|strategy| write!(f, ", planted strategy {}", strategy.id()))?;
        f.write_str(if self.by_skyline {
            ", judging by the skyline"
        } else {
            ""
        })
    }
}
