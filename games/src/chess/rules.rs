//! The game's one setting.

use serde::{Deserialize, Serialize};

use crate::Versioned;
use crate::tetris::{RulesError, within};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Rules {
    max_splits: u8,
}

impl Versioned for Rules {
    const NEWEST_VERSION: u32 = 1;
}

impl Rules {
    /// The highest that the setting goes: a family of nine, which falls together once in 256
    /// captures.
    pub const MOST_SPLITS: u8 = 8;

    pub fn new(max_splits: i64) -> Result<Self, RulesError> {
        within("max_splits", max_splits, 0..=Self::MOST_SPLITS.into())?;
        Ok(Self {
            max_splits: max_splits as u8,
        })
    }

    /// How often each family may split.
    pub fn max_splits(self) -> u8 {
        self.max_splits
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self { max_splits: 3 }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Unchecked {
    max_splits: Option<i64>,
}

impl TryFrom<Unchecked> for Rules {
    type Error = RulesError;

    fn try_from(unchecked: Unchecked) -> Result<Self, RulesError> {
        unchecked.max_splits.map_or(Ok(Self::default()), Self::new)
    }
}
