//! A beam search for a game of a given length. The length fixes how many rows it clears, which
//! prunes most positions.

use std::collections::BTreeMap;

use games::tetris::{Deal, Falling, Pick, Piece, Position, Resolution, Rules, Setup};

use super::landings::landings;
use super::{Board, MOST_ROWS};

pub(super) enum BeamResult {
    Game(Vec<Falling>),
    /// Every position was tried.
    Nothing,
    /// Some positions were dropped.
    Unsure,
}

/// Every superposition collapses to its first piece, so to choose the deal is to choose the
/// collapse.
pub(super) struct Beam<'a> {
    rules: &'a Rules,
    board: &'a Board,
    pieces: u32,
    /// The rows that the whole game clears.
    clears: u32,
    deals: Vec<Deal>,
}

#[derive(Clone)]
struct Node {
    position: Position,
    cleared: u32,
    landings: Vec<Falling>,
}

impl<'a> Beam<'a> {
    pub(super) fn new(rules: &'a Rules, board: &'a Board, pieces: u32, clears: u32) -> Self {
        let mut deals = vec![Deal::classical(Piece::I), Deal::classical(Piece::O)];
        for deal in Piece::QUANTUM
            .into_iter()
            .flat_map(|first| Piece::QUANTUM.map(|other| Deal::new(first, other)))
        {
            let is_alike = |it: &Deal| {
                it.shape() == deal.shape() && it.piece(Pick::First) == deal.piece(Pick::First)
            };
            if deal.is_superposition() && !deals.iter().any(is_alike) {
                deals.push(deal);
            }
        }
        Self {
            rules,
            board,
            pieces,
            clears,
            deals,
        }
    }

    pub(super) fn run(&self, beam: usize, is_cancelled: &dyn Fn() -> bool) -> BeamResult {
        let mut layer = vec![Node {
            position: Setup::new(*self.rules).start(),
            cleared: 0,
            landings: Vec::new(),
        }];
        let mut dropped = false;
        for _ in 0..self.pieces {
            let mut best = BTreeMap::new();
            for parent in &layer {
                if is_cancelled() {
                    return BeamResult::Unsure;
                }
                self.each_child(parent, |landing, position, cleared| {
                    let Some(cost) = self.cost(position, cleared) else {
                        return;
                    };
                    let is_too_high =
                        position.field().rows().iter().rev().nth(MOST_ROWS as usize) != Some(&0);
                    if !is_too_high {
                        best.entry((cost, fingerprint(position)))
                            .or_insert((parent, landing));
                    }
                    dropped |= is_too_high || best.len() > beam && best.pop_last().is_some();
                });
            }
            layer = best
                .into_values()
                .map(|(parent, landing)| self.child(parent, landing))
                .collect();
        }
        match layer
            .into_iter()
            .find(|node| Board::of(&node.position).as_ref() == Some(self.board))
        {
            Some(node) => BeamResult::Game(node.landings),
            None if dropped => BeamResult::Unsure,
            None => BeamResult::Nothing,
        }
    }

    fn each_child(&self, parent: &Node, mut each: impl FnMut(Falling, &Position, u32)) {
        let collapses_in_time = parent.position.rounds() + u32::from(self.rules.age) <= self.pieces;
        let mut position = parent.position.clone();
        let mut resolution = Resolution::default();
        for &deal in self
            .deals
            .iter()
            .filter(|deal| collapses_in_time || !deal.is_superposition())
        {
            for landing in landings(self.rules, &parent.position, deal) {
                position.clone_from(&parent.position);
                position.end_round_into(
                    self.rules,
                    landing.placements(),
                    |_| Pick::First,
                    &mut resolution,
                );
                each(
                    landing,
                    &position,
                    parent.cleared + resolution.cleared.len() as u32,
                );
            }
        }
    }

    fn child(&self, parent: &Node, landing: Falling) -> Node {
        let mut node = parent.clone();
        node.cleared += node
            .position
            .end_round(self.rules, landing.placements(), |_| Pick::First)
            .cleared
            .len() as u32;
        node.landings.push(landing);
        node
    }

    /// How awkward the cells that are still missing look, or `None` if the board is out of reach.
    ///
    /// Rows keep their order and their cells until they clear. So each row must still be cleared,
    /// or else be a part of the board's next row. This finds the cheapest way to say which.
    fn cost(&self, position: &Position, cleared: u32) -> Option<u32> {
        let wanted = &self.board.rows;
        let height = self.clears.checked_sub(cleared)? as usize + wanted.len();
        let settled = position.with_all_collapsed(|_| Pick::First);
        let rows = settled.field().rows();
        let full = settled.field().full_row();
        let stack = &rows[rows.iter().take_while(|&&row| row == 0).count()..];
        let above = height.checked_sub(stack.len())?;
        // By how many of the board's rows lie lower than the rows seen so far.
        let mut costs = [None; Board::MOST_ROWS + 2];
        costs[wanted.len().saturating_sub(above)..=wanted.len()].fill(Some(0));
        let mut covered = 0;
        for &row in stack {
            let to_clear = awkwardness(full & !row, covered);
            for lower in 0..=wanted.len() {
                let fits = wanted.get(lower).filter(|&kept| row & !kept == 0);
                let kept = fits
                    .zip(costs[lower + 1])
                    .map(|(kept, cost)| cost + awkwardness(kept & !row, covered));
                costs[lower] = kept
                    .into_iter()
                    .chain(costs[lower].map(|cost| cost + to_clear))
                    .min();
            }
            covered |= row;
        }
        costs[0]
    }
}

/// Missing cells are harder to fill the more gaps they form, and where something lies above them.
fn awkwardness(missing: u32, covered: u32) -> u32 {
    let gaps = missing & !(missing << 1);
    gaps.count_ones() + (missing & covered).count_ones()
}

/// The same for two positions that will play out alike.
fn fingerprint(position: &Position) -> u64 {
    let waiting = position.superpositions().iter().flat_map(|it| {
        let piece = it.placement.only(it.placement.deal.piece(Pick::First));
        it.placement
            .cells()
            .chain(piece.cells())
            .map(|(x, y)| (y * 32 + x) as u32)
            .chain([it.age.into()])
    });
    let mix = |hash: u64, number: u32| {
        (hash.rotate_left(29) ^ u64::from(number)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    };
    position
        .field()
        .rows()
        .iter()
        .copied()
        .chain(waiting)
        .fold(1, mix)
}
