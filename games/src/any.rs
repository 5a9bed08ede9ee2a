//! The settings of whichever game.

use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::turns::{self, AnyMatch, Kind, TurnBased};
use crate::{Game, GameKind, UnknownRules, tetris, with_turn_based};

/// The checked settings of any game. They are written as that game's own are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AnySettings {
    Tetris(tetris::Setup),
    Turns(AnyMatch),
}

impl AnyMatch {
    /// Refuses rules that the game refuses, and fills in those that are left out.
    pub fn new(kind: Kind, setup: turns::Setup<Value>) -> serde_json::Result<Self> {
        UnknownRules::check(kind.id, setup.rules_version, kind.rules_version)
            .map_err(serde::de::Error::custom)?;
        let rules = with_turn_based!(kind, T => checked::<T>(setup.rules))?;
        Ok(Self {
            kind,
            setup: turns::Setup { rules, ..setup },
        })
    }
}

fn checked<T: TurnBased>(rules: Value) -> serde_json::Result<Value> {
    serde_json::to_value(serde_json::from_value::<T::Rules>(rules)?)
}

impl AnySettings {
    pub fn of<G: Game>(settings: &G::Settings) -> Self {
        let read = serde_json::to_string(settings).and_then(|json| Self::from_json(G::KIND, &json));
        read.expect("a game reads the settings that it writes")
    }

    pub fn from_json(kind: GameKind, json: &str) -> serde_json::Result<Self> {
        match kind {
            GameKind::Tetris => serde_json::from_str(json).map(Self::Tetris),
            GameKind::Turns(kind) => {
                AnyMatch::new(kind, serde_json::from_str(json)?).map(Self::Turns)
            }
        }
    }

    /// The same as `G`'s own, if they are for `G`.
    pub fn typed<G: Game>(&self) -> Option<G::Settings> {
        (self.kind() == G::KIND).then(|| {
            serde_json::to_value(self)
                .and_then(serde_json::from_value)
                .ok()
        })?
    }

    pub fn kind(&self) -> GameKind {
        self.turns()
            .map_or(GameKind::Tetris, |game| GameKind::Turns(game.kind))
    }

    /// The version of the rules that the game is played under.
    pub fn rules_version(&self) -> u32 {
        match self {
            Self::Tetris(setup) => setup.rules().rules_version(),
            Self::Turns(game) => game.setup.rules_version,
        }
    }

    pub fn tetris(&self) -> Option<&tetris::Setup> {
        if let Self::Tetris(setup) = self {
            Some(setup)
        } else {
            None
        }
    }

    pub fn turns(&self) -> Option<&AnyMatch> {
        if let Self::Turns(game) = self {
            Some(game)
        } else {
            None
        }
    }

    /// The name in files of the version of Quantum Tetris, or of the other game.
    pub fn id(&self) -> &'static str {
        self.tetris()
            .map_or(self.kind().id(), |setup| setup.rules().version.id())
    }
}

impl From<tetris::Setup> for AnySettings {
    fn from(setup: tetris::Setup) -> Self {
        Self::Tetris(setup)
    }
}

impl Serialize for AnySettings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Tetris(setup) => setup.serialize(serializer),
            Self::Turns(game) => game.setup.serialize(serializer),
        }
    }
}
