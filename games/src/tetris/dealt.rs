//! A deal as a player sees it coming.

use super::{Colour, Deal};

/// A deal as it is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dealt {
    pub deal: Deal,
    /// The colour of a classical piece. Of a superposition it tells nothing.
    pub colour: Colour,
    /// In `entangled_sequential`: this round is one classical piece, whichever of the two in `deal`
    /// the round before does not become.
    pub is_partner: bool,
}
