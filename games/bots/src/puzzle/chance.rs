//! An exact probability.

use std::fmt;
use std::str::FromStr;

/// A fraction from 0 to 1, in its lowest terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chance {
    wins: u128,
    of: u128,
}

impl Chance {
    pub const NONE: Self = Self { wins: 0, of: 1 };
    pub const CERTAIN: Self = Self { wins: 1, of: 1 };

    /// `None` unless it is from 0 to 1.
    pub fn new(wins: u128, of: u128) -> Option<Self> {
        let mut divisor = of;
        let mut rest = wins;
        while rest > 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        (of > 0 && wins <= of).then(|| Self {
            wins: wins / divisor,
            of: of / divisor,
        })
    }

    pub fn approximately(self) -> f64 {
        self.wins as f64 / self.of as f64
    }
}

/// Such as `0`, `3/4` or `1`.
impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.of == 1 {
            write!(f, "{}", self.wins)
        } else {
            write!(f, "{}/{}", self.wins, self.of)
        }
    }
}

impl FromStr for Chance {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (wins, of) = text.split_once('/').unwrap_or((text, "1"));
        Self::new(
            wins.trim().parse().map_err(drop)?,
            of.trim().parse().map_err(drop)?,
        )
        .ok_or(())
    }
}
