//! The odds of a measurement, from whole numbers alone, so that every machine draws the same
//! result.

use crate::Random;

/// The binary places of the series below. Its error stays far under the last place of [`Odds`].
const PLACES: u32 = 62;
/// π times 2^62.
const PI: u128 = 0xc90f_daa2_2168_c235;

/// A probability, as a whole number of parts in 2^48.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Odds(u64);

impl Odds {
    const BITS: u32 = 48;
    pub const CERTAIN: Self = Self(1 << Self::BITS);

    /// cos²(π `angle` / `half_turn`), rounded to the nearest part. So 0, 1/4, 1/2, 3/4 and 1 are
    /// exact.
    pub(super) fn cosine_squared(angle: u16, half_turn: u16) -> Self {
        let angle = angle % half_turn;
        let angle = angle.min(half_turn - angle);
        // Either team's odds come from the same sum, so rounding favours neither.
        if angle <= half_turn / 4 {
            Self::sine_squared(angle, half_turn).against()
        } else {
            Self::sine_squared(half_turn / 2 - angle, half_turn)
        }
    }

    /// By Taylor's series, for an angle of at most π/4.
    fn sine_squared(angle: u16, half_turn: u16) -> Self {
        let x = PI * u128::from(angle) / u128::from(half_turn);
        let x_squared = (x * x) >> PLACES;
        let mut sine = x;
        let mut term = x;
        for n in 1..=9 {
            term = ((term * x_squared) >> PLACES) / (2 * n * (2 * n + 1));
            sine = if n % 2 == 1 { sine - term } else { sine + term };
        }
        let dropped = 2 * PLACES - Self::BITS;
        Self(((sine * sine + (1 << (dropped - 1))) >> dropped) as u64)
    }

    /// The odds that it does not happen.
    #[must_use]
    pub(crate) fn against(self) -> Self {
        Self(Self::CERTAIN.0 - self.0)
    }

    pub fn parts(self) -> u64 {
        self.0
    }

    /// The nearest whole percentage, but 0 and 100 only for what is certain.
    pub fn percent(self) -> u8 {
        let nearest = ((self.0 * 100 + Self::CERTAIN.0 / 2) >> Self::BITS) as u8;
        if self.0 == 0 || self == Self::CERTAIN {
            nearest
        } else {
            nearest.clamp(1, 99)
        }
    }

    pub(super) fn happens(self, random: &mut Random) -> bool {
        random.bits() >> (u64::BITS - Self::BITS) < self.0
    }
}
