//! Ways of playing that can be planted in a simulated person, to see whether the measures find
//! them.
//!
//! Each is a liking that is added to a placement's value. None is worded as the measure that should
//! find it.

use games::tetris::{Field, Pick, Placement, Position, Rules};

use super::appraisal::fallen;
use super::judge::expected_value;

/// What a person goes by in choosing a placement. The default is Dellacherie's heuristic and no
/// habit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    /// Whether they see only the heights of the columns, and so none of the evaluator's features.
    pub by_skyline: bool,
    pub habit: Option<Habit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    /// Keeps the last column free until several rows can go at once, or the stack is half as tall
    /// as the field.
    Stacking,
    /// Likes any place at which a row may clear.
    Clearing,
    /// Likes superpositions near a wall, and classical pieces far from one.
    Sides,
    /// Likes a piece to sink into a dip, below the columns on both sides of it.
    Gaps,
    /// Dislikes a superposition whose two pieces would leave very different fields.
    Caution,
}

impl Style {
    pub(super) fn value(self, rules: &Rules, position: &Position, placed: &[Placement]) -> f64 {
        // Every open collapse one way, and then every one the other.
        let outcomes = || {
            Pick::BOTH.map(|pick| {
                let mut after = position.clone();
                let cleared = after.end_round(rules, placed, |_| pick).cleared.len();
                (
                    skyline(after.with_all_collapsed(|_| pick).field(), cleared),
                    cleared,
                )
            })
        };
        let judged = if self.by_skyline {
            outcomes().iter().map(|(value, _)| value / 2.0).sum()
        } else {
            expected_value(rules, position, placed)
        };
        let field = position.field();
        let cells = || placed.iter().flat_map(Placement::cells);
        let liking = match self.habit {
            None => return judged,
            Some(Habit::Stacking) => {
                let is_low = field.rows()[field.rows().len() / 2] == 0;
                let blocks = is_low && cells().any(|(x, _)| x == field.width() - 1);
                if blocks && outcomes().iter().all(|(_, cleared)| *cleared < 2) {
                    -60.0
                } else {
                    0.0
                }
            }
            Some(Habit::Clearing) => {
                30.0 * f64::from(outcomes().iter().any(|(_, cleared)| *cleared > 0))
            }
            Some(Habit::Sides) => {
                let from_wall = f64::from(placed[0].x.min(field.width() - 1 - placed[0].x));
                from_wall
                    * if placed[0].deal.is_superposition() {
                        -5.0
                    } else {
                        5.0
                    }
            }
            Some(Habit::Gaps) => {
                let sunk = |placement: &Placement| {
                    let columns = || placement.cells().map(|(x, _)| x);
                    let left = columns().min().unwrap_or(0) - 1;
                    let right = columns().max().unwrap_or(0) + 1;
                    let rim = height(field, left).min(height(field, right));
                    placement
                        .cells()
                        .filter(|(_, y)| field.height() - y <= rim)
                        .count()
                };
                25.0 * placed.iter().map(sunk).sum::<usize>() as f64
            }
            Some(Habit::Caution) => {
                let own = |pick| {
                    expected_value(
                        rules,
                        position,
                        &fallen(rules, position, placed, pick)[..placed.len()],
                    )
                };
                let [first, second] = Pick::BOTH.map(own);
                -1.5 * (first - second).abs()
            }
        };
        judged + liking
    }
}

/// Of a column. A wall is as tall as the field.
fn height(field: &Field, x: i32) -> i32 {
    let is_wall = !(0..field.width()).contains(&x);
    (0..field.height())
        .find(|&y| is_wall || field.is_taken(x, y))
        .map_or(0, |y| field.height() - y)
}

/// Low and level is good. The weights put it on about the scale of a person's errors of judgement.
fn skyline(field: &Field, cleared: usize) -> f64 {
    let heights: Vec<i32> = (0..field.width()).map(|x| height(field, x)).collect();
    let steps: i32 = heights
        .windows(2)
        .map(|pair| (pair[0] - pair[1]).abs())
        .sum();
    // Cleared rows are added back, or every clear would outweigh any habit.
    let area = heights.iter().sum::<i32>() + cleared as i32 * (field.width() - 1);
    let tallest = heights.iter().copied().max().unwrap_or(0);
    -f64::from(8 * area + 2 * steps + tallest)
}
