//! Which moves to try first, so that the search can skip the most.

use std::cmp::Reverse;

use games::chess::{Action, Move, Piece, Position, Square};

use super::judge::piece_worth;

/// How often each quiet move or split has refuted another, weighted by depth.
pub(super) struct Refutations(Vec<i32>);

impl Refutations {
    const MOST: i32 = 1 << 20;

    pub(super) fn new() -> Self {
        Self(vec![0; 2 * 2 * Square::NUM * Square::NUM])
    }

    pub(super) fn add(&mut self, position: &Position, chosen: Move, depth: i32) {
        let count = &mut self.0[slot(position, chosen)];
        *count = (*count + 8 * depth * depth).min(Self::MOST);
    }

    /// Captures of big pieces by small ones, promotions, past refutations, then splits of big
    /// pieces.
    pub(super) fn sort(&self, position: &Position, moves: &mut [Move]) {
        let worth = |square| {
            position
                .at(square)
                .map_or(0, |(_, piece)| piece_worth(piece))
        };
        let kings = position.pieces(!position.to_move(), Piece::King);
        moves.sort_by_cached_key(|&chosen| {
            Reverse(match (position.victim(chosen), chosen.action) {
                (Some(victim), _) if kings.has(victim) => 4 * Self::MOST - worth(chosen.from),
                (Some(victim), _) => 2 * Self::MOST + 16 * worth(victim) - worth(chosen.from),
                (None, Action::Promote(Piece::Queen)) => 2 * Self::MOST,
                (None, Action::Split) => self.0[slot(position, chosen)] + worth(chosen.from) / 100,
                (None, _) => self.0[slot(position, chosen)],
            })
        });
    }
}

/// Leaves out the capture of a guarded piece by one that is worth far more, and promotion to less
/// than a queen.
pub(super) fn is_worth_a_look(position: &Position, capture: Move) -> bool {
    let (Some((_, taker)), Some((side, taken))) =
        (position.at(capture.from), position.at(capture.to))
    else {
        return true;
    };
    let is_fair = taken == Piece::King || piece_worth(taker) < piece_worth(taken) * 3 / 2;
    matches!(capture.action, Action::Go | Action::Promote(Piece::Queen))
        && (is_fair || position.attackers(side, capture.to).is_empty())
}

fn slot(position: &Position, chosen: Move) -> usize {
    let kind = 2 * position.to_move() as usize + usize::from(chosen.action == Action::Split);
    (kind * Square::NUM + chosen.from as usize) * Square::NUM + chosen.to as usize
}
