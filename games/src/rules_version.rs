//! Which version of its rules a game is played under. `docs/recording.md` says how to add one.

/// Settings that name no version are of this one, and so it is never written.
pub(crate) const FIRST: u32 = 1;

/// The rules of a game, of which every version from 1 on can still be played.
pub trait Versioned {
    /// What new games are played under. Raised whenever some recording would play out differently.
    const NEWEST_VERSION: u32;
}

/// A recording needs rules that this release lacks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "it needs version {version} of the rules of {game:?}, which this qtetris lacks. \
     Update qtetris to open it."
)]
pub struct UnknownRules {
    /// The game's name in files.
    pub game: String,
    pub version: u32,
}

impl UnknownRules {
    /// Accepts every version from the first to `newest`.
    pub fn check(game: &str, version: u32, newest: u32) -> Result<(), Self> {
        if (FIRST..=newest).contains(&version) {
            return Ok(());
        }
        Err(Self::new(game, version))
    }

    /// `game` may come from a file, so only its start is kept.
    pub(crate) fn new(game: &str, version: u32) -> Self {
        Self {
            game: game.chars().take(40).collect(),
            version,
        }
    }
}

pub(crate) fn first() -> u32 {
    FIRST
}

pub(crate) fn is_first(version: &u32) -> bool {
    *version == FIRST
}
