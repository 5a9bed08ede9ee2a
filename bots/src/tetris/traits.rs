//! How simulated people differ.

use games::Random;

use crate::noise::{bell, factor};

/// Beyond this many standard deviations, skill changes nothing more.
const MAX_SKILL: f64 = 6.0;

/// What stays the same in all of one person's games. Nothing here depends on the version.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Traits {
    /// The typical ticks from a piece's arrival to the first key.
    pub(super) thinking: f64,
    /// The typical ticks from one press to the next.
    pub(super) tapping: f64,
    /// The standard deviation of the error in judging a placement, in the units of its value.
    pub(super) misjudgement: f64,
    /// The probability that a piece gets one press too many or too few.
    pub(super) slips: f64,
}

impl Traits {
    /// A person from a population whose skill lies `skill_shift` standard deviations above the usual one.
    pub fn draw(random: &mut Random, skill_shift: f64) -> Self {
        let shift = if skill_shift.is_nan() {
            0.0
        } else {
            skill_shift
        };
        let skill = (bell(random) + shift).clamp(-MAX_SKILL, MAX_SKILL);
        let slowness = bell(random);
        Self {
            thinking: 95.0 * factor(0.2 * slowness - 0.1 * skill),
            tapping: 17.0 * factor(0.15 * slowness - 0.05 * skill),
            misjudgement: 2.5 * factor(-0.12 * skill),
            slips: 0.03 * factor(-0.2 * skill),
        }
    }
}
