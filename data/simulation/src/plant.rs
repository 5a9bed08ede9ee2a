//! What can be planted in simulated people, to see whether a report finds it.

use std::fmt;
use std::str::FromStr;

use bots::tetris::{Habit, Style};
use games::tetris::Version;

use crate::Error;

/// The default plants nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PlantedEffects {
    /// What about half of the people take up in the quantum versions. Just they say that they changed strategy.
    pub strategy: Option<Strategy>,
    /// Whether everyone judges a placement by the heights of the columns alone, and by none of the evaluator's features.
    pub by_skyline: bool,
    /// Standard deviations of skill gained with each game that a person plays, practice aside.
    pub learning: f64,
    /// Standard deviations of skill that the first arm has more, in the quantum versions only.
    pub arm_effect: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// Everyone stacks for several rows, and those who change take any row that they can.
    SingleRows,
    Sides,
    Gaps,
    Caution,
}

impl Strategy {
    pub const ALL: [Self; 4] = [Self::SingleRows, Self::Sides, Self::Gaps, Self::Caution];

    pub fn id(self) -> &'static str {
        match self {
            Self::SingleRows => "single-rows",
            Self::Sides => "sides",
            Self::Gaps => "gaps",
            Self::Caution => "caution",
        }
    }
}

impl FromStr for Strategy {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let unknown = || Error::UnknownStrategy {
            known: Self::ALL.map(Self::id).join(", "),
        };
        Self::ALL
            .into_iter()
            .find(|strategy| strategy.id() == text)
            .ok_or_else(unknown)
    }
}

impl PlantedEffects {
    /// How someone plays `version`, if they are one who `changes` or not.
    pub(crate) fn style(self, version: Version, changes: bool) -> Style {
        let has_changed = changes && version != Version::Classical;
        let habit = self.strategy.and_then(|strategy| match strategy {
            Strategy::SingleRows if has_changed => Some(Habit::Clearing),
            Strategy::SingleRows => Some(Habit::Stacking),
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
impl fmt::Display for PlantedEffects {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.learning != 0.0 {
            write!(f, ", learning {}", self.learning)?;
        }
        if self.arm_effect != 0.0 {
            write!(f, ", arm effect {}", self.arm_effect)?;
        }
        if let Some(strategy) = self.strategy {
            write!(f, ", planted strategy {}", strategy.id())?;
        }
        if self.by_skyline {
            f.write_str(", judging by the skyline")?;
        }
        Ok(())
    }
}
