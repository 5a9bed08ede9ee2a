//! How simulated people differ.

use games::Random;

use crate::noise::{bell, factor};

/// Beyond this many standard deviations, skill changes nothing more.
const MAX_SKILL: f64 = 4.0;

/// What a person brings to a game. Nothing here depends on the version.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Traits {
    /// In standard deviations of the population, as is `slowness`.
    skill: f64,
    slowness: f64,
}

impl Traits {
    /// The middle of the population.
    pub const TYPICAL: Self = Self {
        skill: 0.0,
        slowness: 0.0,
    };

    /// A person from a population whose skill lies `skill_shift` standard deviations above the
    /// usual one.
    pub fn draw(random: &mut Random, skill_shift: f64) -> Self {
        let skill = bell(random);
        let slowness = bell(random);
        Self { skill, slowness }.with_more_skill(skill_shift)
    }

    /// The same person, better by so many standard deviations.
    #[must_use]
    pub fn with_more_skill(self, gain: f64) -> Self {
        let gain = if gain.is_nan() { 0.0 } else { gain };
        Self {
            skill: self.skill + gain,
            ..self
        }
    }

    /// The typical ticks from a piece's arrival to the first key.
    pub(super) fn thinking(self) -> f64 {
        90.0 * factor(0.2 * self.slowness - 0.1 * self.skill())
    }

    /// The typical ticks from one press to the next.
    pub(super) fn tapping(self) -> f64 {
        14.0 * factor(0.15 * self.slowness - 0.22 * self.skill())
    }

    /// The typical ticks of a last look before the drop.
    pub(super) fn checking(self) -> f64 {
        70.0 * factor(0.2 * self.slowness)
    }

    /// The standard deviation of the error in judging a placement, in the units of its value.
    pub(super) fn misjudgement(self) -> f64 {
        4.1 * factor(-0.56 * self.skill())
    }

    /// The probability that a piece gets one press too many or too few.
    pub(super) fn slips(self) -> f64 {
        0.025 * factor(-0.65 * self.skill())
    }

    fn skill(self) -> f64 {
        self.skill.clamp(-MAX_SKILL, MAX_SKILL)
    }
}
