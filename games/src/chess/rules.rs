//! The game's one setting.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Rules {
    max_splits: u8,
}

impl Rules {
    /// The highest that the setting goes: a family of nine, which falls together once in 256 captures.
    pub const MOST_SPLITS: u8 = 8;

    pub fn new(max_splits: i64) -> Result<Self, String> {
        match u8::try_from(max_splits) {
            Ok(max_splits) if max_splits <= Self::MOST_SPLITS => Ok(Self { max_splits }),
            _ => Err(format!(
                "`max_splits` is {max_splits}, but must be from 0 to {}",
                Self::MOST_SPLITS
            )),
        }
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
    type Error = String;

    fn try_from(unchecked: Unchecked) -> Result<Self, String> {
        unchecked.max_splits.map_or(Ok(Self::default()), Self::new)
    }
}
