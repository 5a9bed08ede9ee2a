//! The places that a player could have taken without any dexterity.

use games::tetris::{Falling, Placement, Position, Rules};

use super::steering::{Routes, ready_to_turn};

/// The places that shifts, turns and a straight drop reach from the spawn, and the chosen one.
pub(super) struct Offer<'a> {
    drops: Vec<Falling>,
    /// The chosen place, if no drop reaches it: it was slid under an overhang, say.
    extra: Option<&'a [Placement]>,
    chosen: usize,
}

impl<'a> Offer<'a> {
    pub(super) fn new(rules: &Rules, position: &Position, chosen: &'a [Placement]) -> Self {
        let field = position.field();
        let start = ready_to_turn(rules, field, chosen[0].deal);
        let routes = start.map(|start| Routes::new(rules, field, start));
        let drops: Vec<_> = routes.iter().flat_map(Routes::ends).collect();
        let found = drops.iter().position(|it| it.placements() == chosen);
        Self {
            extra: found.is_none().then_some(chosen),
            chosen: found.unwrap_or(drops.len()),
            drops,
        }
    }

    pub(super) fn places(&self) -> impl Iterator<Item = &[Placement]> {
        self.drops.iter().map(Falling::placements).chain(self.extra)
    }

    /// Its index among [`Self::places`].
    pub(super) fn chosen(&self) -> usize {
        self.chosen
    }
}
