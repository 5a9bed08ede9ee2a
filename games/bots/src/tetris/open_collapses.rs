//! Averaging over collapses that have not happened, at a cost that does not grow with their number.

use games::tetris::{Pick, Placement, Position};

/// The most collapses whose every combination is tried.
const MAX_APART: usize = 4;

/// Some open collapses, and the combinations of their outcomes that are averaged over.
#[derive(Clone, Copy, Debug)]
pub(super) struct OpenCollapses {
    /// The rounds that placed them, as a bit for each round back from `newest`.
    rounds: u128,
    outcomes: u32,
    /// How many of them go their own way. It is a power of two.
    apart: usize,
    newest: u32,
}

impl OpenCollapses {
    pub(super) fn new(newest: u32, rounds: impl Iterator<Item = u32>) -> Self {
        let rounds = rounds.fold(0, |bits: u128, round| bits | Self::bit(newest, round));
        Self {
            rounds,
            outcomes: 1 << (rounds.count_ones() as usize).min(MAX_APART),
            apart: MAX_APART,
            newest,
        }
    }

    /// Those that are open once `placed` has locked.
    pub(super) fn after(position: &Position, placed: &[Placement]) -> Self {
        Self::new(position.rounds() + 1, Self::rounds(position, placed))
    }

    /// The rounds that placed them.
    pub(super) fn rounds(position: &Position, placed: &[Placement]) -> impl Iterator<Item = u32> {
        let waiting = position
            .superpositions()
            .iter()
            .map(|superposition| superposition.round);
        waiting.chain(
            placed[0]
                .deal
                .is_superposition()
                .then_some(position.rounds() + 1),
        )
    }

    fn bit(newest: u32, round: u32) -> u128 {
        1 << (newest - round).min(127)
    }

    /// Only two combinations: every collapse one way, and every one the other.
    pub(super) fn in_step(self) -> Self {
        Self {
            outcomes: self.outcomes.min(2),
            apart: 1,
            ..self
        }
    }

    #[inline]
    pub(super) fn outcomes(self) -> std::ops::Range<u32> {
        0..self.outcomes
    }

    /// Older collapses share their outcome with a newer one, which keeps each at even odds.
    pub(super) fn pick(self, outcome: u32, round: u32) -> Pick {
        let newer = (self.rounds & (Self::bit(self.newest, round) - 1)).count_ones() as usize;
        Pick::of_lowest_bit(outcome >> (newer & (self.apart - 1)))
    }

    #[inline]
    pub(super) fn mean(self, of: impl FnMut(u32) -> f64) -> f64 {
        self.outcomes().map(of).sum::<f64>() / f64::from(self.outcomes)
    }
}
