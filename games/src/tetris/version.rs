//! The presets of the rules: a version and a handling.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// When superpositions collapse, and whether they are entangled. The numbers are the order in
/// which versions sort.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Version {
    Classical = 0,
    MinimalAge = 1,
    FixedAge = 2,
    Entangled = 3,
    MaximalAge = 4,
    EntangledSequential = 5,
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
        match self {
            Self::Classical => "classical",
            Self::MinimalAge => "minimal_age",
            Self::FixedAge => "fixed_age",
            Self::Entangled => "entangled",
            Self::MaximalAge => "maximal_age",
            Self::EntangledSequential => "entangled_sequential",
        }
    }

    /// The name on screen.
    pub fn label(self) -> &'static str {
        match self {
            Self::Classical => "Classical",
            Self::MinimalAge => "Minimal age",
            Self::FixedAge => "Fixed age",
            Self::Entangled => "Entangled",
            Self::MaximalAge => "Maximal age",
            Self::EntangledSequential => "Entangled sequential",
        }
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

/// Text that names no version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the versions are {}", Version::ALL.map(Version::id).join(", "))]
pub struct UnknownVersion;

impl FromStr for Version {
    type Err = UnknownVersion;

    fn from_str(text: &str) -> Result<Self, UnknownVersion> {
        let id = text.to_lowercase().replace(['-', ' '], "_");
        let found = Self::ALL.into_iter().find(|version| version.id() == id);
        found.ok_or(UnknownVersion)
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
        match self {
            Self::Standard => "standard",
            Self::Thesis => "thesis",
        }
    }
}

/// Text that names no handling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the handlings are standard and thesis")]
pub struct UnknownHandling;

impl FromStr for Handling {
    type Err = UnknownHandling;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::ALL
            .into_iter()
            .find(|handling| handling.id() == text)
            .ok_or(UnknownHandling)
    }
}
