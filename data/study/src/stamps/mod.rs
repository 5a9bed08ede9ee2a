//! Identifiers, times and fresh seeds: real ones, or reproducible ones for simulated people.

mod id;
mod time;

use games::{Random, Seed};
pub use id::Id;
pub use time::Time;
use uuid::Uuid;

/// Fresh seeds stay below this, so that they survive a spreadsheet.
const SEED_LIMIT: u64 = 1_000_000_000_000;

/// A seed from the operating system's randomness.
pub fn fresh_seed() -> Seed {
    Seed(Uuid::new_v4().as_u64_pair().1 % SEED_LIMIT)
}

/// Where a session's identifiers, seeds and times come from.
#[derive(Clone, Debug)]
pub enum Stamps {
    Real,
    /// Reproducible: drawn from a generator, on a clock that moves only when told to.
    Simulated(Box<Random>, Time),
}

impl Stamps {
    pub fn id(&mut self) -> Id {
        match self {
            Self::Real => Id::fresh(),
            Self::Simulated(random, _) => Id::from_bytes(
                (u128::from(random.bits()) << 64 | u128::from(random.bits())).to_be_bytes(),
            ),
        }
    }

    pub fn seed(&mut self) -> Seed {
        match self {
            Self::Real => fresh_seed(),
            Self::Simulated(random, _) => Seed(random.bits() % SEED_LIMIT),
        }
    }

    pub fn now(&self) -> Time {
        match self {
            Self::Real => Time::now(),
            Self::Simulated(_, time) => *time,
        }
    }

    pub(crate) fn pass(&mut self, ms: u32) {
        if let Self::Simulated(_, time) = self {
            *time = time.plus_ms(ms);
        }
    }
}
