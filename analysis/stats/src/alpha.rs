//! How consistent the items of a scale are.

use crate::result::at_least;
use crate::{ALPHA, Defined, Interval, Undefined, tails};

/// Cronbach's alpha, as `raw_alpha` of R's `psych::alpha`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Alpha {
    pub value: f64,
    /// Feldt's, at 95%.
    pub interval: Interval,
    /// Without those on which everyone agrees, which say nothing about consistency.
    pub items: usize,
}

impl Alpha {
    /// A row has one person's value on each item. Each covariance takes those who have both values.
    pub fn of(rows: &[Vec<Option<f64>>]) -> Defined<Self> {
        at_least(3, rows.len())?;
        let varies = |&item: &usize| covariance(rows, item, item).is_some_and(|it| it > 1e-12);
        let items: Vec<usize> = (0..rows[0].len()).filter(varies).collect();
        let mut own = 0.0;
        let mut total = 0.0;
        for &first in &items {
            for &second in &items {
                let part = covariance(rows, first, second).ok_or(Undefined::NoSpread)?;
                total += part;
                if first == second {
                    own += part;
                }
            }
        }
        if items.len() < 2 || total <= 1e-9 * own {
            return Err(Undefined::NoSpread);
        }
        let count = items.len() as f64;
        let value = count / (count - 1.0) * (1.0 - own / total);
        let df = rows.len() as f64 - 1.0;
        let end = |tail| 1.0 - (1.0 - value) * tails::f_quantile(tail, df, df * (count - 1.0));
        Ok(Self {
            value,
            interval: Interval {
                low: end(ALPHA / 2.0),
                high: end(1.0 - ALPHA / 2.0),
            },
            items: items.len(),
        })
    }
}

fn covariance(rows: &[Vec<Option<f64>>], first: usize, second: usize) -> Option<f64> {
    let pairs: Vec<_> = rows
        .iter()
        .filter_map(|row| row[first].zip(row[second]))
        .collect();
    let n = pairs.len() as f64;
    let first_mean = pairs.iter().map(|pair| pair.0).sum::<f64>() / n;
    let second_mean = pairs.iter().map(|pair| pair.1).sum::<f64>() / n;
    let products = pairs
        .iter()
        .map(|(a, b)| (a - first_mean) * (b - second_mean));
    (pairs.len() > 1).then(|| products.sum::<f64>() / (n - 1.0))
}
