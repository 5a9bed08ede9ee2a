//! The scale of a review: the chance that a typical player lasts some more rounds. The example
//! `playouts` fits it and checks it.

use games::tetris::{Field, Version};

use super::StackMeasures;
use crate::noise::factor;
use crate::tetris::{Features, Weights};

/// Of the evaluator's units for each cell of the field. It makes that term about as large as the others.
const UNITS_A_CELL: f64 = 10.0;
/// What a unit of loss takes from the log odds. One version's play-outs say little about it, so this
/// is the median over all versions but `maximal_age`.
const SLOPE: f64 = 0.0041;
/// There the play-outs find that one placement hardly matters.
const SLOPE_IN_MAXIMAL_AGE: f64 = 0.0006;

/// How many more rounds the chance is about. From an empty field a typical player mostly lasts so long.
pub fn horizon(version: Version) -> u32 {
    Scale::of(version).horizon
}

/// What the chance depends on, each as a share of the field, so that it suits any size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing([f64; Self::TERMS]);

impl Standing {
    pub const TERMS: usize = 5;

    /// `value` is the evaluator's for the best placement on `field`.
    pub(super) fn of(field: &Field, value: f64) -> Self {
        let stack = StackMeasures::of(field);
        let area = f64::from(field.width() * field.height());
        let taken: u32 = field.rows().iter().map(|row| row.count_ones()).sum();
        let empty = Weights::BCTS.value(&Features {
            row_transitions: 2 * field.height() as u32,
            column_transitions: field.width() as u32,
            ..Features::default()
        });
        Self([
            1.0,
            f64::from(stack.height) / f64::from(field.height()),
            f64::from(taken) / area,
            f64::from(stack.holes) / area,
            (empty - value) / (UNITS_A_CELL * area),
        ])
    }

    /// A constant, the height, the taken cells, the holes, and how much worse than empty the field
    /// is after the best placement.
    pub fn terms(&self) -> [f64; Self::TERMS] {
        self.0
    }

    /// After a placement that is `loss` worse than the best.
    pub(super) fn chance(&self, version: Version, loss: f64) -> f64 {
        let scale = Scale::of(version);
        let slope = match version {
            Version::MaximalAge => SLOPE_IN_MAXIMAL_AGE,
            _ => SLOPE,
        };
        let terms = scale.weights.iter().zip(self.0);
        let log_odds = terms.map(|(weight, term)| weight * term).sum::<f64>() - slope * loss;
        let unlikelier = 1.0 / (1.0 + factor(log_odds.abs()));
        if log_odds < 0.0 {
            unlikelier
        } else {
            1.0 - unlikelier
        }
    }
}

struct Scale {
    horizon: u32,
    /// Of each term of a [`Standing`], in the log odds.
    weights: [f64; Standing::TERMS],
}

impl Scale {
    fn of(version: Version) -> Self {
        let (horizon, weights) = match version {
            Version::Classical => (60, [3.11, 0.38, -5.73, -3.26, -3.66]),
            Version::FixedAge => (30, [3.87, -1.16, -8.15, -1.86, -4.69]),
            Version::Entangled => (15, [3.55, -3.08, -3.43, -0.44, -4.19]),
            Version::MaximalAge => (25, [2.99, -2.29, -0.06, -1.63, -5.71]),
            Version::EntangledSequential => (40, [3.49, -0.32, -6.29, -2.34, -4.61]),
            // Those of `minimal_age`, which also serve a version that has not been fitted.
            _ => (40, [2.92, -0.21, -6.00, -1.44, -4.97]),
        };
        Self { horizon, weights }
    }
}
