//! Every setting of the rules, and its value in the presets.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Handling, PieceSet, Version};
use crate::Versioned;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Turning {
    Clockwise,
    Both,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SoftDrop {
    /// While the key is down.
    Held,
    /// From one press until the piece locks.
    Latched,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Colours {
    ByPiece,
    Random,
}

/// Every setting of the rules, not yet checked. Times are in ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Options {
    pub version: Version,
    /// The preset that the settings from `turning` on started from.
    pub handling: Handling,
    pub width: u8,
    pub height: u8,
    /// A superposition's age in `fixed_age`; with `random_age`, the least.
    pub age: u8,
    /// Gravity, in percent.
    pub speed: u16,
    /// Whether first pieces come from a shuffled bag of the whole set.
    pub bag: bool,
    /// How many coming rounds are shown.
    pub preview: u8,
    pub turning: Turning,
    pub kicks: bool,
    /// Whether holding left or right repeats.
    pub repeat: bool,
    pub repeat_delay: u8,
    pub repeat_interval: u8,
    pub soft_drop: SoftDrop,
    pub soft_drop_interval: u8,
    pub hard_drop: bool,
    pub ghost: bool,
    /// How long a piece rests before it locks. At 0 it locks at the first blocked fall.
    pub lock_delay: u8,
    pub lock_restarts: u8,
    pub collapse_pause: u8,
    pub clear_pause: u8,
    /// Whether `clear_pause` counts once for each cleared row.
    pub clear_pause_per_row: bool,
    pub colours: Colours,
    /// Whether the two pieces of the falling superposition are shown.
    pub show_pieces: bool,
    /// Whether `maximal_age` goes on as `minimal_age` after its first full collapse.
    #[serde(default)]
    pub once: bool,
    /// Whether each superposition draws its age, from `age` to `max_age`.
    #[serde(default)]
    pub random_age: bool,
    #[serde(default = "max_age")]
    pub max_age: u8,
    #[serde(default)]
    pub hidden_age: bool,
    /// Whether the field settles after each collapse and each clear.
    #[serde(default)]
    pub cascade: bool,
    /// Whether the second piece is never the first.
    #[serde(default)]
    pub distinct_pairs: bool,
    /// Whether I and O take part in superpositions.
    #[serde(default)]
    pub all_seven: bool,
    #[serde(default)]
    pub pieces: PieceSet,
    #[serde(default = "rotation")]
    pub rotation: bool,
    /// No one chooses this. A [`Setup`](super::Setup) stores it, and puts it here for the rules to
    /// ask.
    #[serde(skip, default = "newest_version")]
    pub(super) rules_version: u32,
}

impl Versioned for Options {
    const NEWEST_VERSION: u32 = 1;
}

fn newest_version() -> u32 {
    Options::NEWEST_VERSION
}

fn max_age() -> u8 {
    5
}

fn rotation() -> bool {
    true
}

impl Options {
    pub(super) const AGES: RangeInclusive<u8> = 1..=20;

    /// The settings that have a default, at which recordings leave them out.
    pub(super) const OPTIONAL: [&str; 9] = [
        "once",
        "random_age",
        "max_age",
        "hidden_age",
        "cascade",
        "distinct_pairs",
        "all_seven",
        "pieces",
        "rotation",
    ];

    /// The version of the rules that the game is played under.
    pub(crate) fn rules_version(&self) -> u32 {
        self.rules_version
    }

    pub(super) fn preset(version: Version, handling: Handling) -> Self {
        let standard = handling == Handling::Standard;
        Self {
            version,
            handling,
            width: 10,
            height: 20,
            age: 3,
            speed: 100,
            bag: false,
            preview: 1,
            turning: if standard {
                Turning::Both
            } else {
                Turning::Clockwise
            },
            kicks: standard,
            repeat: standard,
            repeat_delay: 10,
            repeat_interval: 2,
            soft_drop: if standard {
                SoftDrop::Held
            } else {
                SoftDrop::Latched
            },
            soft_drop_interval: 2,
            hard_drop: standard,
            ghost: standard,
            lock_delay: if standard { 30 } else { 0 },
            lock_restarts: 15,
            collapse_pause: if standard { 12 } else { 0 },
            clear_pause: 12,
            clear_pause_per_row: !standard,
            colours: if standard {
                Colours::ByPiece
            } else {
                Colours::Random
            },
            show_pieces: standard,
            once: false,
            random_age: false,
            max_age: max_age(),
            hidden_age: false,
            cascade: false,
            distinct_pairs: false,
            all_seven: false,
            pieces: PieceSet::STANDARD,
            rotation: rotation(),
            rules_version: newest_version(),
        }
    }
}
