//! The mean of each arm in each condition, and tests of any contrasts between those means.

use super::{JointTest, MixedModel, Observation};
use crate::matrix::Matrix;
use crate::ranks::dot;
use crate::{Defined, Estimate, Undefined};

/// One person's value in one condition.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CellValue {
    pub person: usize,
    /// The index of their arm's cell for that condition. Every index up to the highest has values.
    pub cell: usize,
    /// The index of the stratum within which they were assigned.
    pub stratum: usize,
    pub value: f64,
}

/// The covariance is the jackknife's over people, so it assumes nothing about how conditions vary or go together.
#[derive(Clone, Debug, PartialEq)]
pub struct CellMeans {
    means: Vec<f64>,
    covariance: Matrix,
    /// The people, less the arms and strata.
    df: f64,
}

impl CellMeans {
    /// `lmer(value ~ 0 + cell + stratum + (1 | person))`, or `lm` where each person has one value.
    pub fn fit(values: &[CellValue], arms: usize) -> Defined<Self> {
        let count = |index: fn(&CellValue) -> usize| values.iter().map(index).max();
        let cells = 1 + count(|it| it.cell).ok_or(Undefined::Nobody)?;
        let last_stratum = count(|it| it.stratum).unwrap_or(0);
        let observe = |it: &CellValue| {
            let of_cells = (0..cells).map(|cell| cell == it.cell);
            let of_strata = (1..=last_stratum).map(|stratum| stratum == it.stratum);
            Observation {
                person: it.person,
                predictors: of_cells.chain(of_strata).map(f64::from).collect(),
                value: it.value,
            }
        };
        let model = MixedModel::fit_any(&values.iter().map(observe).collect::<Vec<_>>())?;
        let strata = model.kept.len() - cells;
        Ok(Self {
            means: model.fit.coefficients[..cells].to_vec(),
            covariance: model
                .jackknife()
                .covariance
                .select(&Vec::from_iter(0..cells)),
            df: model.people() as f64 - (arms + strata) as f64,
        })
    }

    /// The same with no strata and no gaps, where nothing needs fitting. Each arm has at least two rows, which are one
    /// person's values in every condition. The cells are those of the first arm, then those of the second, and so on.
    pub fn of_complete(arms: &[Vec<&[f64]>]) -> Self {
        let conditions = arms[0][0].len();
        let people = arms.iter().map(Vec::len).sum::<usize>() as f64;
        let mut means = Vec::new();
        let mut covariance = Matrix::zero(arms.len() * conditions);
        for rows in arms {
            let size = rows.len() as f64;
            let start = means.len();
            means.extend(
                (0..conditions).map(|at| rows.iter().map(|row| row[at]).sum::<f64>() / size),
            );
            let mut shift = vec![0.0; covariance.size()];
            for row in rows {
                for (cell, value) in (start..).zip(*row) {
                    shift[cell] = (means[cell] - value) / (size - 1.0);
                }
                covariance.add_square((people - 1.0) / people, &shift);
            }
        }
        Self {
            means,
            covariance,
            df: people - arms.len() as f64,
        }
    }

    /// Of the sum of the means with these weights.
    pub fn estimate(&self, weights: &[f64]) -> Defined<Estimate> {
        if self.df < 1.0 || !self.varies(weights) {
            return Err(Undefined::NoSpread);
        }
        let error = self.covariance.quadratic_form(weights).sqrt();
        Estimate::new(dot(weights, &self.means), error, self.df)
    }

    /// Hotelling's test that all of these sums are zero. One that follows from the others adds nothing.
    pub fn test(&self, contrasts: &[Vec<f64>]) -> Defined<JointTest> {
        let contrasts: Vec<_> = contrasts.iter().filter(|it| self.varies(it)).collect();
        let spread: Vec<_> = contrasts
            .iter()
            .map(|it| self.covariance.apply(it))
            .collect();
        let all = Matrix::from_fn(contrasts.len(), |row, column| {
            dot(contrasts[row], &spread[column])
        });
        let kept = all.independent_columns();
        let count = kept.len() as f64;
        let df = self.df - count + 1.0;
        let precision = all
            .select(&kept)
            .inverse()
            .filter(|_| count > 0.0 && df >= 1.0);
        let values: Vec<f64> = kept
            .iter()
            .map(|&it| dot(contrasts[it], &self.means))
            .collect();
        let distance = precision
            .ok_or(Undefined::NoSpread)?
            .quadratic_form(&values);
        Ok(JointTest::new(
            distance * df / (count * self.df),
            kept.len(),
            df,
        ))
    }

    /// Where everyone has the same value, rounding alone leaves a trace of variance.
    fn varies(&self, weights: &[f64]) -> bool {
        self.covariance.quadratic_form(weights) > 1e-12 * self.covariance.trace()
    }
}
