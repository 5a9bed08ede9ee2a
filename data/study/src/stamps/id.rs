//! Identifiers that stay apart without the laptops agreeing on them.

use std::fmt;
use std::str::FromStr;

use sha2::{Digest, Sha256};
use uuid::Uuid;

/// Names a study, station, revision, session, game or log entry, on every laptop alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Id(Uuid);

impl Id {
    /// An id whose short form is `number`, to stand for one that must not be shared.
    pub fn numbered(number: usize) -> Self {
        Self::from_bytes(((number as u128) << 96).to_be_bytes())
    }

    pub fn fresh() -> Self {
        Self(Uuid::new_v4())
    }

    pub(crate) fn from_bytes(bytes: [u8; 16]) -> Self {
        Self(uuid::Builder::from_random_bytes(bytes).into_uuid())
    }

    /// The same id for the same text, on every laptop.
    pub fn of_text(text: &str) -> Self {
        let hash = Sha256::digest(text);
        Self::from_bytes(std::array::from_fn(|index| hash[index]))
    }

    /// The id of what `name` stands for within this one, alike on every laptop.
    #[must_use]
    pub fn child(self, name: &str) -> Self {
        Self::of_text(&format!("import:{self}:{name}"))
    }

    /// Moves an id from among those that belong to `from` to those of `to`. Moving it back gives the first id again.
    #[must_use]
    pub fn moved(self, from: Self, to: Self) -> Self {
        Self(Uuid::from_u128(
            self.0.as_u128() ^ from.0.as_u128() ^ to.0.as_u128(),
        ))
    }

    /// The id that [`Id::to_bytes`] gave.
    pub(crate) fn exactly(bytes: [u8; 16]) -> Self {
        Self(Uuid::from_bytes(bytes))
    }

    pub(crate) fn to_bytes(self) -> [u8; 16] {
        self.0.into_bytes()
    }

    /// The first eight digits, which commands accept in place of the whole.
    pub fn short(self) -> String {
        format!("{:08x}", self.0.as_fields().0)
    }

    /// Whether `text` is the id, or its start and too long to be so by chance.
    pub(crate) fn is_named_by(self, text: &str) -> bool {
        text.len() >= 8 && self.to_string().starts_with(&text.to_ascii_lowercase())
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Id {
    type Err = uuid::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self)
    }
}
