//! The strategies that players describe, read from where they put their pieces. No evaluator is
//! involved.
//!
//! A placement is ranked among those that shifts, turns and a straight drop offered, so that
//! neither a piece's shape nor the state of the field passes for a choice. `docs/measures.md`
//! defines each measure.

use games::tetris::{Pick, Placement, Position, Resolution, Rules};

use super::appraisal::fallen;
use super::offer::Offer;
use super::review::RoundReview;

/// One choice. A percentile is among the places on offer: 50 on average by chance, and `None` if
/// all were alike.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Habits {
    /// Whether it could complete a row. `None` unless some place could complete one, and none more
    /// than one, and while superpositions wait for a full field.
    pub took_single: Option<bool>,
    /// The percentile by the mean distance of its cells from the middle of the field.
    pub outward: Option<f64>,
    /// The percentile by the number of its cells that lie in gaps.
    pub gap_filling: Option<f64>,
}

/// A game's habits in a few figures.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Strategies {
    /// The percentage of the chances of [`Habits::took_single`] that were taken.
    pub single_rows: Option<f64>,
    /// The percentage of the cleared rows that went two or more at once, leaving out those of a
    /// full collapse.
    pub stacking: Option<f64>,
    /// The mean of [`Habits::outward`] for superpositions, less that for classical pieces.
    pub sides: Option<f64>,
    /// The mean of [`Habits::gap_filling`].
    pub gap_filling: Option<f64>,
}

impl Habits {
    /// Of locking `chosen` in `position`.
    pub fn of(rules: &Rules, position: &Position, chosen: &[Placement]) -> Self {
        let offer = Offer::new(rules, position, chosen);
        Tallies::new(rules, position, &offer).habits(offer.chosen())
    }

    /// Of each place on offer.
    pub(super) fn of_each(rules: &Rules, position: &Position, offer: &Offer) -> Vec<Self> {
        let tallies = Tallies::new(rules, position, offer);
        (0..offer.places().count())
            .map(|place| tallies.habits(place))
            .collect()
    }
}

/// What is counted of each place on offer.
struct Tallies {
    distances: Vec<u32>,
    cells_in_gaps: Vec<u32>,
    /// `None` unless the most that any place can complete is one row.
    completed_rows: Option<Vec<usize>>,
}

impl Tallies {
    fn new(rules: &Rules, position: &Position, offer: &Offer) -> Self {
        let field = position.field();
        let gaps: Vec<_> = field
            .rows()
            .iter()
            .map(|&row| gaps(!row & field.full_row()))
            .collect();
        Self {
            distances: sums(offer, |x, _| (2 * x + 1 - field.width()).unsigned_abs()),
            cells_in_gaps: sums(offer, |x, y| gaps[y as usize] >> x & 1),
            completed_rows: completed_rows(rules, position, offer)
                .filter(|rows| rows.iter().max() == Some(&1)),
        }
    }

    fn habits(&self, place: usize) -> Habits {
        Habits {
            took_single: self.completed_rows.as_ref().map(|rows| rows[place] == 1),
            outward: percentile(&self.distances, place),
            gap_filling: percentile(&self.cells_in_gaps, place),
        }
    }
}

/// For each place, a sum over its cells.
fn sums(offer: &Offer, of_cell: impl Fn(i32, i32) -> u32) -> Vec<u32> {
    let sum = |placed: &[Placement]| {
        let cells = placed.iter().flat_map(Placement::cells);
        cells.map(|(x, y)| of_cell(x, y)).sum()
    };
    offer.places().map(sum).collect()
}

/// Of the value at `index` among `all`. `None` if all are alike.
pub(super) fn percentile(all: &[u32], index: usize) -> Option<f64> {
    let own = all[index];
    let below = all.iter().filter(|&&other| other < own).count();
    let tied = all.iter().filter(|&&other| other == own).count();
    (tied < all.len()).then(|| 50.0 * (2 * below + tied) as f64 / all.len() as f64)
}

/// The most rows that each place could complete.
fn completed_rows(rules: &Rules, position: &Position, offer: &Offer) -> Option<Vec<usize>> {
    // What a full collapse will complete is not for a player to see.
    if position.is_ageless(rules) {
        return None;
    }
    let mut after = position.clone();
    let mut resolution = Resolution::default();
    // Every open collapse one way or the other. Rows that wait count as well, so that all versions
    // are alike.
    let mut rows = |placed: Option<&[Placement]>, pick: Pick| {
        after.clone_from(position);
        let at_once = placed.map_or(0, |placed| {
            after.end_round_into(rules, placed, |_| pick, &mut resolution);
            resolution.cleared.len()
        });
        after.collapse_all(rules, |_| pick, &mut resolution);
        at_once + resolution.cleared.len()
    };
    let anyway = Pick::BOTH.map(|pick| (pick, rows(None, pick)));
    let completes = |placed: &[Placement]| {
        if !may_complete(rules, position, placed) {
            return 0;
        }
        let [first, second] =
            anyway.map(|(pick, anyway)| rows(Some(placed), pick).saturating_sub(anyway));
        first.max(second)
    };
    Some(offer.places().map(completes).collect())
}

/// Whether `placed` can make a row full, if uncollapsed cells count. Few can, and the rest need not
/// be played out.
fn may_complete(rules: &Rules, position: &Position, placed: &[Placement]) -> bool {
    let field = position.field();
    let in_row = |at: &Placement, y: i32| {
        let bytes = at
            .shape()
            .rows()
            .checked_shr(8 * (y - at.y - at.shape().span().0).rem_euclid(256) as u32);
        ((bytes.unwrap_or(0) & 0xff) << at.x >> 3) as u32
    };
    Pick::BOTH[..placed[0].deal.pieces().len()]
        .iter()
        .any(|&pick| {
            let landed = &fallen(rules, position, placed, pick)[..placed.len()];
            let is_full = |y| {
                landed
                    .iter()
                    .fold(field.rows()[y as usize], |row, at| row | in_row(at, y))
                    == field.full_row()
            };
            landed.iter().any(|at| {
                let (top, bottom) = at.shape().span();
                (at.y + top..=at.y + bottom).any(is_full)
            })
        })
}

/// Those of a row's `free` cells that are in runs of at most three, between taken cells or walls.
fn gaps(free: u32) -> u32 {
    let fours = free & free >> 1 & free >> 2 & free >> 3;
    free & !(fours | fours << 1 | fours << 2 | fours << 3)
}

impl Strategies {
    /// `habits` has an entry for each of `rounds`.
    pub fn of(rounds: &[RoundReview], habits: &[Habits]) -> Self {
        let outward = |superposition: bool| {
            let alike = rounds
                .iter()
                .zip(habits)
                .filter(|(round, _)| round.deal.is_superposition() == superposition);
            mean(alike.filter_map(|(_, habits)| habits.outward))
        };
        let rows = rounds
            .iter()
            .flat_map(|round| &round.clears)
            .flat_map(|&rows| (0..rows).map(move |_| rows));
        Self {
            single_rows: mean(
                habits
                    .iter()
                    .filter_map(|habits| Some(100.0 * f64::from(habits.took_single?))),
            ),
            stacking: mean(rows.map(|at_once| if at_once > 1 { 100.0 } else { 0.0 })),
            sides: outward(true)
                .zip(outward(false))
                .map(|(superpositions, classical)| superpositions - classical),
            gap_filling: mean(habits.iter().filter_map(|habits| habits.gap_filling)),
        }
    }
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0), |(sum, count), value| (sum + value, count + 1));
    (count > 0).then(|| sum / f64::from(count))
}
