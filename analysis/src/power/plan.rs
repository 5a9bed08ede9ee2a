//! What a power analysis is asked, and the limits of each setting.

use std::fmt::Display;
use std::ops::RangeInclusive;

use games::Seed;
use study::Protocol;

use crate::{Error, Result};

/// The rank-biserial r that is assumed if none is given.
const USUAL_DIFFERENCE: f64 = 0.5;
/// The same for Cohen's d between arms. Between two equal groups it is a tau-b of about 0.16.
const USUAL_LEAD: f64 = 0.4;

/// What the study is to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// That the outcome rises or falls with the groups.
    Trend,
    /// That any such trend is below the smallest effect of interest.
    Equivalence,
    /// That the conditions differ.
    Conditions,
    /// That the arms differ, where the first leads in every condition.
    Arms,
    /// That their gap depends on the condition, where the first arm leads in all but the first condition.
    ArmsByCondition,
}

impl Aim {
    pub const ALL: [Self; 5] = [
        Self::Trend,
        Self::Equivalence,
        Self::Conditions,
        Self::Arms,
        Self::ArmsByCondition,
    ];

    /// The question that a protocol is mainly there to answer.
    pub fn usual(protocol: &Protocol) -> Self {
        if protocol.arms.is_empty() {
            Self::Trend
        } else {
            Self::Arms
        }
    }

    pub fn is_about_arms(self) -> bool {
        matches!(self, Self::Arms | Self::ArmsByCondition)
    }

    pub fn id(self) -> &'static str {
        match self {
            Self::Trend => "trend",
            Self::Equivalence => "equivalence",
            Self::Conditions => "conditions",
            Self::Arms => "arms",
            Self::ArmsByCondition => "arms-by-condition",
        }
    }
}

/// Which of a study's people serve as pilot data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pilot {
    /// The finished sessions that are marked as pilots.
    Pilots,
    /// Those who count in its results.
    Results,
}

impl Pilot {
    pub const ALL: [Self; 2] = [Self::Pilots, Self::Results];

    pub fn id(self) -> &'static str {
        match self {
            Self::Pilots => "pilots",
            Self::Results => "results",
        }
    }
}

/// A setting that is `None` comes from the pilot data, or else from the protocol.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub aim: Aim,
    pub pilot: Option<Pilot>,
    /// The true tau-b, for [`Aim::Conditions`] the rank-biserial r, and for the arms Cohen's d.
    pub effect: Option<f64>,
    /// The groups' relative sizes.
    pub groups: Option<Vec<f64>>,
    pub conditions: Option<usize>,
    /// How many different values the outcome has.
    pub levels: Option<usize>,
    pub smallest_effect: Option<f64>,
    pub participants: Option<usize>,
    /// An outcome's id; by default the first primary one.
    pub outcome: Option<String>,
    /// A grouping's id.
    pub by: Option<String>,
    pub max_participants: usize,
    pub simulations: usize,
    pub seed: Seed,
}

impl Plan {
    pub(crate) const PARTICIPANTS: RangeInclusive<usize> = 2..=2000;
    pub const DEFAULT_MAX_PARTICIPANTS: usize = 500;
    pub const DEFAULT_SIMULATIONS: usize = 2000;

    pub fn new(aim: Aim) -> Self {
        Self {
            aim,
            pilot: None,
            effect: None,
            groups: None,
            conditions: None,
            levels: None,
            smallest_effect: None,
            participants: None,
            outcome: None,
            by: None,
            max_participants: Self::DEFAULT_MAX_PARTICIPANTS,
            simulations: Self::DEFAULT_SIMULATIONS,
            seed: Seed(1),
        }
    }

    /// `None` if the pilot's people are drawn as they are.
    pub fn assumed_effect(&self, protocol: &Protocol) -> Option<f64> {
        self.effect.or(match self.aim {
            Aim::Equivalence => Some(0.0),
            _ if self.pilot.is_some() => None,
            Aim::Trend => Some(self.smallest_effect.unwrap_or(protocol.smallest_effect)),
            Aim::Conditions => Some(USUAL_DIFFERENCE),
            Aim::Arms | Aim::ArmsByCondition => Some(USUAL_LEAD),
        })
    }

    /// Reads relative sizes such as `6:6:4:2:2`.
    pub fn parse_groups(text: &str) -> Result<Vec<f64>> {
        let sizes = text
            .split([':', ' '])
            .filter(|size| !size.is_empty())
            .map(|size| size.parse().ok());
        let unread =
            || Error::Power("Give the groups' sizes as numbers, such as 6:6:4:2:2.".to_owned());
        sizes.collect::<Option<_>>().ok_or_else(unread)
    }

    pub(super) fn check(&self) -> Result<()> {
        let largest = if self.aim.is_about_arms() { 3.0 } else { 0.99 };
        within("The effect", self.effect, -largest..=largest)?;
        within("The smallest effect", self.smallest_effect, 0.01..=0.99)?;
        within("The number of conditions", self.conditions, 1..=12)?;
        within("The number of levels", self.levels, 2..=1000)?;
        within(
            "The number of participants",
            self.participants,
            Self::PARTICIPANTS,
        )?;
        within(
            "The largest number of participants",
            Some(self.max_participants),
            10..=*Self::PARTICIPANTS.end(),
        )?;
        within(
            "The number of simulations",
            Some(self.simulations),
            100..=100_000,
        )?;
        if let Some(sizes) = &self.groups {
            let most = if self.aim.is_about_arms() { 6 } else { 50 };
            within("The number of groups", Some(sizes.len()), 2..=most)?;
            sizes
                .iter()
                .try_for_each(|&size| within("A group's size", Some(size), 0.0..=1e6))?;
        }
        Ok(())
    }
}

fn within<T: PartialOrd + Display>(
    name: &str,
    value: Option<T>,
    range: RangeInclusive<T>,
) -> Result<()> {
    match value.filter(|value| !range.contains(value)) {
        Some(value) => Err(Error::Power(format!(
            "{name} must be from {} to {}, not {value}.",
            range.start(),
            range.end()
        ))),
        None => Ok(()),
    }
}
