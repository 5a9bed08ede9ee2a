//! A recording of whichever game.

use games::{AnySettings, Game, Seed, with_game};

use crate::{Log, Mismatch, Recording, verify};

/// What a [`Recording`] holds, for code that stores or lists games of every kind.
#[derive(Clone, Debug, PartialEq)]
pub struct AnyRecording {
    pub settings: AnySettings,
    pub seed: Seed,
    pub log: Log,
}

impl AnyRecording {
    /// The same as a recording of `G`, if it is one.
    pub fn typed<G: Game>(&self) -> Option<Recording<G>> {
        Some(Recording {
            settings: self.settings.typed::<G>()?,
            seed: self.seed,
            log: self.log.clone(),
        })
    }

    pub fn verify(&self) -> Result<(), Mismatch> {
        with_game!(self.settings.kind(), G => verify(&self.own::<G>()))
    }

    /// For a `G` that comes from its own kind.
    pub(crate) fn own<G: Game>(&self) -> Recording<G> {
        self.typed()
            .expect("settings are checked when they are made")
    }
}

impl<G: Game> From<Recording<G>> for AnyRecording {
    fn from(
        Recording {
            settings,
            seed,
            log,
        }: Recording<G>,
    ) -> Self {
        Self {
            settings: AnySettings::of::<G>(&settings),
            seed,
            log,
        }
    }
}
