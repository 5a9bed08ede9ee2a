//! What each feature is worth.

use super::Features;

/// A weight for each of the [`Features`], in the order of its fields.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weights(pub [f64; 8]);

impl Weights {
    /// Pierre Dellacherie's, set by hand.
    pub(crate) const DELLACHERIE: Self = Self([-1.0, 1.0, -1.0, -1.0, -4.0, -1.0, 0.0, 0.0]);
    /// Thiery and Scherrer's, from *Building Controllers for Tetris* (2009).
    pub const BCTS: Self = Self([-12.63, 6.60, -9.22, -19.77, -13.08, -10.49, -1.61, -24.04]);

    #[inline]
    pub fn value(&self, features: &Features) -> f64 {
        let Features {
            row_transitions,
            column_transitions,
            holes,
            wells,
            hole_depth,
            rows_with_holes,
            ..
        } = *features;
        let counts = [
            row_transitions,
            column_transitions,
            holes,
            wells,
            hole_depth,
            rows_with_holes,
        ];
        let of_field: f64 = self.0[2..]
            .iter()
            .zip(counts)
            .map(|(weight, count)| weight * f64::from(count))
            .sum();
        self.value_of_move(features) + of_field
    }

    /// Whether more of a feature of the field is never better.
    pub(super) fn are_costs(&self) -> bool {
        self.0[2..].iter().all(|&weight| weight <= 0.0)
    }

    /// The part of the value that a later field does not show: how high the piece landed, and what
    /// it cleared.
    #[inline]
    pub(super) fn value_of_move(&self, features: &Features) -> f64 {
        self.0[0] * features.landing_height + self.0[1] * f64::from(features.eroded_cells)
    }
}
