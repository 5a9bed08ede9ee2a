//! 95% intervals from resampling people. They depend on the values alone: not on their order, the
//! run or the threads.

use std::sync::{Arc, Mutex, PoisonError};

use games::{Random, Seed};
use rayon::prelude::*;

use crate::groups::Grouped;
use crate::ranks::{self, TiedRuns, dot};
use crate::result::at_least;
use crate::{ALPHA, Defined, Interval, Test, Undefined, kruskal_wallis, paired};

pub const RESAMPLES: usize = 2000;
pub const SEED: Seed = Seed(1);
/// With fewer, even the whole range of the values holds the median less than 95% of the time.
const MIN_PEOPLE: usize = 6;
/// The most bytes of draws that are kept for later intervals.
const KEPT_BYTES: usize = 64 << 20;

/// The percentile interval. Where most values tie, both ends can be that value.
pub fn median(values: &[f64]) -> Defined<Interval> {
    let mut values = values.to_vec();
    values.sort_unstable_by(f64::total_cmp);
    let n = values.len();
    let medians = resample(n, |counts| {
        let at = |place: usize| {
            let mut seen = counts.iter().scan(0, |seen, &count| {
                *seen += usize::from(count);
                Some(*seen)
            });
            Some(values[seen.position(|seen| seen > place)?])
        };
        Some(at((n - 1) / 2)?.midpoint(at(n / 2)?))
    })?;
    Ok(middle(&medians))
}

/// The percentile interval for the effect of [`wilcoxon`](crate::wilcoxon).
pub fn rank_biserial(pairs: &[(f64, f64)]) -> Defined<Interval> {
    let differences = paired::differences(pairs);
    let zeros = differences.partition_point(|&difference| difference == 0.0);
    let (sizes, signs): (Vec<_>, Vec<_>) = differences[zeros..]
        .iter()
        .map(|d| (d.abs(), d.signum() as i64))
        .unzip();
    let ties = TiedRuns::of(&sizes);
    let effects = resample(pairs.len(), |counts| {
        let counts = &counts[zeros..];
        let ranks = ties
            .doubled_ranks(counts)
            .zip(counts)
            .map(|(rank, &count)| rank * i64::from(count));
        let (signed, total) = ranks
            .zip(&signs)
            .fold((0, 0), |(signed, total), (it, sign)| {
                (signed + it * sign, total + it)
            });
        (total > 0).then(|| signed as f64 / total as f64)
    })?;
    with_width(middle(&effects))
}

/// For the effect of [`friedman`](crate::friedman).
pub fn kendall_w(rows: &[Vec<f64>]) -> Defined<Interval> {
    let mut ranks: Vec<_> = rows.iter().map(|row| ranks::centred(row)).collect();
    ranks.sort_by_cached_key(|row| row.iter().map(|rank| rank.to_bits()).collect::<Vec<_>>());
    squared_length(rows.len(), paired::friedman(rows)?, |counts| {
        paired::agreement(&ranks, counts)
    })
}

/// For the effect of [`kruskal_wallis`](crate::kruskal_wallis).
pub fn epsilon_squared(people: &[(usize, f64)]) -> Defined<Interval> {
    let grouped = Grouped::new(people)?;
    squared_length(people.len(), kruskal_wallis(people)?, |counts| {
        grouped.separation(counts)
    })
}

/// Resampling only adds to a sum of squares, so its percentile interval would never reach zero.
/// This one takes the ball around the vector that holds 95% of the resampled vectors, and squares
/// its least and greatest length.
fn squared_length(
    n: usize,
    test: Test,
    vector: impl Fn(&[u8]) -> Option<Vec<f64>> + Sync,
) -> Defined<Interval> {
    let seen = vector(&vec![1; n]).ok_or(Undefined::AllTied)?;
    let distance = |other: Vec<f64>| {
        other
            .iter()
            .zip(&seen)
            .map(|(a, b)| (a - b).powi(2))
            .sum::<f64>()
            .sqrt()
    };
    let radius = quantile(
        &resample(n, |counts| vector(counts).map(distance))?,
        1.0 - ALPHA,
    );
    let length = dot(&seen, &seen).sqrt();
    // Tiny groups vary too little when resampled, so zero is ruled out only if the test rules it
    // out too.
    let low = if test.p < ALPHA {
        (length - radius).max(0.0).powi(2)
    } else {
        0.0
    };
    with_width(Interval {
        low,
        high: (length + radius).min(1.0).powi(2),
    })
}

/// The defined values of `statistic`, ascending. It gets how often each person was drawn.
fn resample(n: usize, statistic: impl Fn(&[u8]) -> Option<f64> + Sync) -> Defined<Vec<f64>> {
    at_least(MIN_PEOPLE, n)?;
    let kept = kept_draws(n);
    let one = |stream: usize| {
        kept.as_ref().map_or_else(
            || statistic(&draw(n, stream)),
            |kept| statistic(&kept[stream]),
        )
    };
    let mut values: Vec<_> = (0..RESAMPLES).into_par_iter().filter_map(one).collect();
    values.sort_unstable_by(f64::total_cmp);
    // More undefined resamples than the interval leaves out could hide anything.
    if (values.len() as f64) < RESAMPLES as f64 * (1.0 - ALPHA) {
        Err(Undefined::NoSpread)
    } else {
        Ok(values)
    }
}

/// How often each of `n` people is drawn. The odds of passing a byte are below one in 10^500.
fn draw(n: usize, stream: usize) -> Vec<u8> {
    let mut random = Random::new(SEED, stream as u64);
    let mut counts = vec![0; n];
    (0..n).for_each(|_| counts[random.below(n)] += 1);
    counts
}

/// Every draw for `n` people, unless they are too large. A report makes hundreds of intervals from
/// a few sizes.
fn kept_draws(n: usize) -> Option<Arc<[Vec<u8>]>> {
    static KEPT: Mutex<Vec<Arc<[Vec<u8>]>>> = Mutex::new(Vec::new());
    let lock = || KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let bytes = |n: usize| RESAMPLES * (n + size_of::<Vec<u8>>());
    let found = lock().iter().find(|draws| draws[0].len() == n).cloned();
    if found.is_some() || bytes(n) > KEPT_BYTES {
        return found;
    }
    let draws: Arc<[_]> = (0..RESAMPLES)
        .into_par_iter()
        .map(|stream| draw(n, stream))
        .collect();
    let mut kept = lock();
    kept.push(Arc::clone(&draws));
    while kept
        .iter()
        .map(|draws| bytes(draws[0].len()))
        .sum::<usize>()
        > KEPT_BYTES
    {
        kept.remove(0);
    }
    Some(draws)
}

fn middle(ascending: &[f64]) -> Interval {
    Interval {
        low: quantile(ascending, ALPHA / 2.0),
        high: quantile(ascending, 1.0 - ALPHA / 2.0),
    }
}

/// As R's `quantile(type = 1)`, so always a value that occurred.
fn quantile(ascending: &[f64], share: f64) -> f64 {
    ascending[(share * ascending.len() as f64).ceil() as usize - 1]
}

fn with_width(interval: Interval) -> Defined<Interval> {
    if interval.high - interval.low > 1e-9 {
        Ok(interval)
    } else {
        Err(Undefined::NoSpread)
    }
}
