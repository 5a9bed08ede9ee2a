//! A superposition that lies in the field.

use super::Placement;

/// A locked superposition that has not collapsed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Superposition {
    pub placement: Placement,
    /// The round that placed it.
    pub round: u32,
    /// 0, or 1 for the right copy of an entangled pair.
    pub copy: u8,
    /// Round ends until it collapses, or [`Self::AGELESS`].
    pub age: u8,
}

impl Superposition {
    /// The age of one that waits until the field is full.
    pub const AGELESS: u8 = u8::MAX;
}
