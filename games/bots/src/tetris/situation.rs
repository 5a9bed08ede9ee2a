//! What a choice of placement may depend on.

use games::tetris::{Deal, Falling, Field, Pick, Position, Resolution, Rules, Version, View};

/// What a player sees when a piece arrives. It has no seed, so nothing made from it can know a
/// collapse.
#[derive(Clone, Copy, Debug)]
pub struct Situation<'a> {
    pub rules: &'a Rules,
    pub position: &'a Position,
    pub falling: Falling,
    /// The next round's deal, if the rules show it. It is passed over where the collapse decides
    /// the next piece.
    pub next: Option<Deal>,
    /// The rows cleared so far, which set gravity.
    pub rows: u32,
}

impl<'a> Situation<'a> {
    /// `None` while no piece is in play.
    pub fn of(view: &'a View) -> Option<Self> {
        let (falling, _) = view.falling?;
        let next = view.preview.first().map(|dealt| dealt.deal);
        Some(Self {
            rules: &view.rules,
            position: &view.position,
            falling,
            next,
            rows: view.outcome.rows,
        })
    }

    pub(crate) fn field(&self) -> &'a Field {
        self.position.field()
    }

    /// What the round after this one deals if this one leaves `after`, as far as the player can
    /// tell.
    pub(super) fn due(&self, after: &Position) -> Option<Deal> {
        after.partner().map(Deal::classical).or(self.next)
    }

    /// A deal that has all the cells of any that [`Self::due`] can give.
    pub(super) fn foreseen(&self) -> Option<Deal> {
        let deal = self.falling.deal();
        if self.rules.version == Version::EntangledSequential && deal.is_superposition() {
            Some(deal)
        } else {
            self.next
        }
    }

    /// Whether a round that leaves `after` ends the game, as far as the player can tell.
    pub(super) fn tops_out(&self, after: &Position) -> bool {
        let field = after.field();
        field.rows()[0] != 0
            || self
                .due(after)
                .is_some_and(|due| Falling::spawn(self.rules, field, due).is_none())
    }

    /// The position if the waiting superpositions all collapsed before the piece in play has
    /// locked.
    pub(super) fn settled(&self, pick: impl Fn(u32) -> Pick) -> Position {
        let mut settled = self.position.clone();
        settled.collapse_all(self.rules, pick, &mut Resolution::default());
        settled
    }
}
