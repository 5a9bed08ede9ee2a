//! The presets of the rules: a version and a handling.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// When superpositions collapse, and whether they are entangled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Version {
    Classical,
    MinimalAge,
    FixedAge,
    Entangled,
    MaximalAge,
    EntangledSequential,
}

impl Version {
    /// The study's four versions, in the thesis's order.
    pub const STUDY: [Self; 4] = [
        Self::Classical,
        Self::MinimalAge,
        Self::FixedAge,
        Self::Entangled,
    ];
    /// Those, and the two scenarios that the thesis describes but did not build.
    pub const ALL: [Self; 6] = [
        Self::Classical,
        Self::MinimalAge,
        Self::FixedAge,
        Self::Entangled,
        Self::MaximalAge,
        Self::EntangledSequential,
    ];

    /// The name in commands and files.
    pub fn id(self) -> &'static str {
        [
            "classical",
            "minimal_age",
            "fixed_age",
            "entangled",
            "maximal_age",
            "entangled_sequential",
        ][self as usize]
    }

    /// The name on screen.
    pub fn label(self) -> &'static str {
        [
            "Classical",
            "Minimal age",
            "Fixed age",
            "Entangled",
            "Maximal age",
            "Entangled sequential",
        ][self as usize]
    }

    /// Whether `distinct_pairs` and `show_pieces` have a use.
    pub fn has_superpositions(self) -> bool {
        self != Self::Classical
    }

    /// Whether `age`, `random_age`, `max_age` and `hidden_age` have a use.
    pub fn has_ages(self) -> bool {
        self == Self::FixedAge
    }

    /// Whether `once` has a use.
    pub fn has_full_collapse(self) -> bool {
        self == Self::MaximalAge
    }

    /// Whether `all_seven` has a use. Entangled keeps I and O classical.
    pub fn may_have_all_seven(self) -> bool {
        self.has_superpositions() && self != Self::Entangled
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id())
    }
}

impl FromStr for Version {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let id = text.to_lowercase().replace(['-', ' '], "_");
        let found = Self::ALL.into_iter().find(|version| version.id() == id);
        found.ok_or_else(|| format!("the versions are {}", Self::ALL.map(Self::id).join(", ")))
    }
}

/// A preset for every setting that concerns keys, timing and looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Handling {
    /// What players of today's Tetris expect.
    #[default]
    Standard,
    /// As in the game that the thesis was built on.
    Thesis,
}

impl Handling {
    pub const ALL: [Self; 2] = [Self::Standard, Self::Thesis];

    pub fn id(self) -> &'static str {
        ["standard", "thesis"][self as usize]
    }
}

impl FromStr for Handling {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::ALL
            .into_iter()
            .find(|handling| handling.id() == text)
            .ok_or("the handlings are standard and thesis")
    }
}
