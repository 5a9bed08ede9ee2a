//! The settings of whichever turn-based game.

use serde_json::Value;

use super::{Kind, Setup};

/// The checked settings of any turn-based game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AnyMatch {
    pub(crate) kind: Kind,
    pub(crate) setup: Setup<Value>,
}

impl AnyMatch {
    pub fn kind(&self) -> Kind {
        self.kind
    }

    pub fn setup(&self) -> &Setup<Value> {
        &self.setup
    }
}
