//! Tests within people.

use crate::ranks::{self, TiedRuns, dot};
use crate::result::at_least;
use crate::{ALPHA, Defined, Interval, Method, Test, Undefined, tails};

/// Wilcoxon's test is exact up to this many non-zero differences.
pub const MAX_EXACT: usize = 50;

/// Friedman's chi-square and Kendall's W. Each row is one person's value in every condition.
pub fn friedman(rows: &[Vec<f64>]) -> Defined<Test> {
    at_least(2, rows.len())?;
    let df = rows[0].len().saturating_sub(1);
    if df == 0 {
        return Err(Undefined::OneCondition);
    }
    let ranks: Vec<_> = rows.iter().map(|row| ranks::centred(row)).collect();
    let agreement = agreement(&ranks, &vec![1; rows.len()]).ok_or(Undefined::AllTied)?;
    let effect = dot(&agreement, &agreement).min(1.0);
    let statistic = effect * (rows.len() * df) as f64;
    Ok(Test {
        statistic,
        df: Some(df),
        p: tails::chi_square(statistic, df),
        effect,
        method: Method::Asymptotic,
    })
}

/// The conditions' mean centred ranks, scaled so that their squares sum to W. Each row occurs
/// `counts` times.
pub(crate) fn agreement(ranks: &[Vec<f64>], counts: &[u8]) -> Option<Vec<f64>> {
    let mut sums = vec![0.0; ranks.first()?.len()];
    let mut squares = 0.0;
    for (row, count) in ranks
        .iter()
        .zip(counts.iter().map(|&count| f64::from(count)))
    {
        squares += count * dot(row, row);
        sums.iter_mut()
            .zip(row)
            .for_each(|(sum, rank)| *sum += count * rank);
    }
    let scale = (squares * ranks.len() as f64).sqrt();
    (squares > 0.0).then(|| sums.iter().map(|sum| sum / scale).collect())
}

/// Wilcoxon's signed-rank V for first minus second, and the rank-biserial correlation. Zeros are
/// dropped.
pub fn wilcoxon(pairs: &[(f64, f64)]) -> Defined<Test> {
    at_least(1, pairs.len())?;
    let mut differences = differences(pairs);
    differences.retain(|&difference| difference != 0.0);
    if differences.is_empty() {
        return Err(Undefined::NoDifference);
    }
    let sizes: Vec<_> = differences
        .iter()
        .map(|difference| difference.abs())
        .collect();
    let ranks: Vec<_> = TiedRuns::of(&sizes)
        .doubled_ranks(&vec![1; sizes.len()])
        .map(|rank| rank as f64 / 2.0)
        .collect();
    let total: f64 = ranks.iter().sum();
    let statistic = ranks
        .iter()
        .zip(&differences)
        .filter(|(_, d)| **d > 0.0)
        .fold(0.0, |sum, (rank, _)| sum + rank);
    let (p, method) = if ranks.len() <= MAX_EXACT {
        (
            exact(&ranks, statistic.min(total - statistic)),
            Method::Exact,
        )
    } else {
        (
            tails::normal((2.0 * statistic - total) / dot(&ranks, &ranks).sqrt()),
            Method::Asymptotic,
        )
    };
    Ok(Test {
        statistic,
        df: None,
        p,
        effect: 2.0 * statistic / total - 1.0,
        method,
    })
}

/// How many pairs Wilcoxon's test drops.
pub fn zero_differences(pairs: &[(f64, f64)]) -> usize {
    differences(pairs).partition_point(|&difference| difference == 0.0)
}

/// By ascending size, in units of the values' twelfth digit, so that 0.3 - 0.2 ties with 0.2 - 0.1.
pub(crate) fn differences(pairs: &[(f64, f64)]) -> Vec<f64> {
    let largest = pairs.iter().fold(1e-100_f64, |largest, (a, b)| {
        largest.max(a.abs()).max(b.abs())
    });
    let unit = 10_f64.powi(largest.log10().floor() as i32 - 11);
    let mut differences: Vec<_> = pairs
        .iter()
        .map(|(a, b)| (a / unit - b / unit).round())
        .collect();
    differences.sort_unstable_by(|a, b| a.abs().total_cmp(&b.abs()).then(a.total_cmp(b)));
    differences
}

/// Twice the share of the ways to sign `ranks` whose sum is at most `smaller`. Doubled midranks are
/// whole.
fn exact(ranks: &[f64], smaller: f64) -> f64 {
    let mut ways = vec![0_u64; (2.0 * smaller) as usize + 1];
    ways[0] = 1;
    for rank in ranks.iter().map(|rank| (2.0 * rank) as usize) {
        for sum in (rank..ways.len()).rev() {
            ways[sum] += ways[sum - rank];
        }
    }
    (2.0 * ways.iter().sum::<u64>() as f64 / (1_u64 << ranks.len()) as f64).min(1.0)
}

/// How many values lie on each side of a midpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signs {
    pub below: usize,
    pub at: usize,
    pub above: usize,
}

impl Signs {
    pub fn count(values: &[f64], midpoint: f64) -> Self {
        let below = values.iter().filter(|&&value| value < midpoint).count();
        let above = values.iter().filter(|&&value| value > midpoint).count();
        Self {
            below,
            at: values.len() - below - above,
            above,
        }
    }

    /// The exact sign test. The statistic is `above`, and the effect its share of those not at the
    /// midpoint.
    pub fn test(self) -> Defined<Test> {
        let sided = self.sided()?;
        let p = (2.0 * tails::binomial(self.above.min(self.below), sided, 0.5)).min(1.0);
        let statistic = self.above as f64;
        Ok(Test {
            statistic,
            df: None,
            p,
            effect: statistic / sided as f64,
            method: Method::Exact,
        })
    }

    /// Clopper and Pearson's interval for that share.
    pub fn interval(self) -> Defined<Interval> {
        let sided = self.sided()?;
        let highest = |count| match count == sided {
            true => 1.0,
            false => tails::solve(0.0, 1.0, 45, |share| {
                tails::binomial(count, sided, share) < ALPHA / 2.0
            }),
        };
        Ok(Interval {
            low: 1.0 - highest(self.below),
            high: highest(self.above),
        })
    }

    fn sided(self) -> Defined<usize> {
        at_least(1, self.below + self.at + self.above)?;
        Some(self.below + self.above)
            .filter(|&sided| sided > 0)
            .ok_or(Undefined::AllAtMidpoint)
    }
}
