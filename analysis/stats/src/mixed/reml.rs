//! Restricted maximum likelihood for one random intercept.
//!
//! With `ratio` the people's variance over the residual one, a person with `m` rows has the
//! covariance `I + ratio · 11ᵀ`. Its inverse leaves their deviations from their own mean alone, and
//! weighs that mean by `1 / (1 + m · ratio)`. So the data is summed once, into cross products within
//! people and between people of each `m`, and no later step depends on the number of people.

use std::collections::BTreeMap;

use crate::matrix::Matrix;
use crate::ranks::dot;
use crate::{Defined, Undefined, tails};

/// Above this share of the variance between people, nothing is left to vary within them.
const MAX_SHARE: f64 = 1.0 - 1e-7;

/// Cross products of rows that hold the predictors and then the value.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Sums {
    within: Matrix,
    /// By a person's number of rows: how many people have it, and their means' cross products.
    between: BTreeMap<usize, (usize, Matrix)>,
}

impl Sums {
    /// From each person's rows, which are `width` long.
    pub(super) fn of(people: &[Vec<Vec<f64>>], width: usize) -> Self {
        let mut within = Matrix::zero(width);
        let mut between = BTreeMap::new();
        for rows in people {
            let size = rows.len() as f64;
            let mean: Vec<f64> = (0..width)
                .map(|column| rows.iter().map(|row| row[column]).sum::<f64>() / size)
                .collect();
            for row in rows {
                let deviation: Vec<f64> = row.iter().zip(&mean).map(|(a, b)| a - b).collect();
                within.add_square(1.0, &deviation);
            }
            let (count, products) = between
                .entry(rows.len())
                .or_insert_with(|| (0, Matrix::zero(width)));
            *count += 1;
            products.add_square(size, &mean);
        }
        Self { within, between }
    }

    /// The cross products of generalised least squares.
    pub(super) fn weighted(&self, ratio: f64) -> Matrix {
        let mut products = self.between_people(|size| 1.0 / (1.0 + size * ratio));
        products.add(1.0, &self.within);
        products
    }

    fn between_people(&self, weight: impl Fn(f64) -> f64) -> Matrix {
        let mut sum = Matrix::zero(self.within.size());
        for (&size, (_, products)) in &self.between {
            sum.add(weight(size as f64), products);
        }
        sum
    }

    fn over_people(&self, term: impl Fn(f64) -> f64) -> f64 {
        self.between
            .iter()
            .map(|(&size, (count, _))| *count as f64 * term(size as f64))
            .sum()
    }
}

/// The coefficients that weighted cross products give, and the inverse of their predictors' part.
pub(super) fn least_squares(products: &Matrix) -> Option<(Vec<f64>, Matrix)> {
    let inverse = products.leading().inverse()?;
    let last = inverse.size();
    Some((inverse.apply(&products.row(last)[..last]), inverse))
}

/// The model at one ratio of the variances.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Fit {
    pub(super) ratio: f64,
    pub(super) coefficients: Vec<f64>,
    pub(super) residual_variance: f64,
    pub(super) residual_df: f64,
    /// The coefficients' covariance, over the residual variance.
    pub(super) unscaled: Matrix,
    /// The derivative of the weighted cross products by the ratio.
    change: Matrix,
    /// The first derivative of the REML deviance by the ratio.
    slope: f64,
    /// Its second derivatives, by the ratio and the residual variance.
    curvature: Matrix,
}

impl Fit {
    /// The fit with the least deviance. As in lme4, the people's variance can be zero.
    pub(super) fn best(sums: &Sums) -> Defined<Self> {
        let at_share = |share: f64| Self::at(sums, share / (1.0 - share));
        let unmixed = at_share(0.0).ok_or(Undefined::NoSpread)?;
        if unmixed.slope >= 0.0 {
            return Ok(unmixed);
        }
        let is_past = |share| at_share(share).is_none_or(|fit| fit.slope > 0.0);
        Some(tails::solve(0.0, 1.0, 45, is_past))
            .filter(|&share| share < MAX_SHARE)
            .and_then(at_share)
            .ok_or(Undefined::NoSpread)
    }

    /// The deviance is `Σ log(1 + m · ratio) + log det(XᵀWX) + squares / σ² + df · log σ²`.
    pub(super) fn at(sums: &Sums, ratio: f64) -> Option<Self> {
        let products = sums.weighted(ratio);
        let (coefficients, unscaled) = least_squares(&products)?;
        let last = coefficients.len();
        let residual: Vec<f64> = coefficients.iter().map(|it| -it).chain([1.0]).collect();
        let squares = products.quadratic_form(&residual);
        let residual_df = sums.over_people(|size| size) - last as f64;
        if residual_df < 1.0 || squares <= 1e-12 * products[(last, last)] {
            return None;
        }
        let variance = squares / residual_df;

        let shrunk = |size: f64| size / (1.0 + size * ratio);
        let change = sums.between_people(|size| -shrunk(size).powi(2) / size);
        let bend = sums.between_people(|size| 2.0 * shrunk(size).powi(3) / size);
        let pull = change.apply(&residual);
        let squares_slope = dot(&residual, &pull);
        let squares_bend =
            bend.quadratic_form(&residual) - 2.0 * unscaled.quadratic_form(&pull[..last]);
        let relative_change = unscaled.times(&change.leading());

        let mut curvature = Matrix::zero(2);
        curvature[(0, 0)] = unscaled.times(&bend.leading()).trace()
            - relative_change.times(&relative_change).trace()
            - sums.over_people(|size| shrunk(size).powi(2))
            + squares_bend / variance;
        curvature[(0, 1)] = -squares_slope / variance.powi(2);
        curvature[(1, 0)] = curvature[(0, 1)];
        curvature[(1, 1)] = residual_df / variance.powi(2);
        Some(Self {
            ratio,
            coefficients,
            residual_variance: variance,
            residual_df,
            unscaled,
            change: change.leading(),
            slope: sums.over_people(shrunk) + relative_change.trace() + squares_slope / variance,
            curvature,
        })
    }

    /// The variance of a weighted sum of the coefficients.
    pub(super) fn variance(&self, weights: &[f64]) -> f64 {
        self.residual_variance * self.unscaled.quadratic_form(weights)
    }

    /// Satterthwaite's degrees of freedom for that sum.
    pub(super) fn df(&self, weights: &[f64]) -> f64 {
        // At a ratio of zero lmerTest treats it as known, which leaves ordinary least squares.
        let Some(uncertainty) = self.curvature.inverse().filter(|_| self.ratio > 0.0) else {
            return self.residual_df;
        };
        let spread = self.unscaled.apply(weights);
        let gradient = [
            -self.residual_variance * self.change.quadratic_form(&spread),
            dot(weights, &spread),
        ];
        self.variance(weights).powi(2) / uncertainty.quadratic_form(&gradient)
    }
}
