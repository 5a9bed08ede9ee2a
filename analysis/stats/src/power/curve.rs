//! Power against the number of people, with its Monte Carlo error.

use super::PowerGoal;
use crate::{ALPHA, Interval, tails};

/// The power that a study should have.
pub const TARGET: f64 = 0.8;

/// The share of simulated studies of `n` people that succeeded.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rate {
    pub n: usize,
    pub power: f64,
    pub standard_error: f64,
    /// Wilson's, at 95%.
    pub interval: Interval,
}

impl Rate {
    pub(super) fn new(n: usize, successes: usize, studies: usize) -> Self {
        let studies = studies.max(1) as f64;
        let z = tails::normal_quantile(1.0 - ALPHA / 2.0);
        let power = successes as f64 / studies;
        let pull = z * z / studies;
        let standard_error = (power * (1.0 - power) / studies).sqrt();
        let centre = power + pull / 2.0;
        let reach = (z * standard_error).hypot(pull / 2.0);
        let end = |side: f64| ((centre + side * reach) / (1.0 + pull)).clamp(0.0, 1.0);
        Self {
            n,
            power,
            standard_error,
            interval: Interval {
                low: end(-1.0),
                high: end(1.0),
            },
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PowerCurve {
    pub goal: PowerGoal,
    /// By ascending `n`, and never empty.
    pub rates: Vec<Rate>,
}

/// How many people give the [`TARGET`] power, and the range that Monte Carlo error leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Needed {
    pub n: usize,
    pub low: usize,
    /// `None` if it lies past the curve's end.
    pub high: Option<usize>,
}

impl PowerCurve {
    /// `None` if the curve ends below the target.
    pub fn needed(&self) -> Option<Needed> {
        Some(Needed {
            n: self.crossing(|rate| rate.power)?,
            low: self.crossing(|rate| rate.interval.high)?,
            high: self.crossing(|rate| rate.interval.low),
        })
    }

    pub fn at(&self, n: usize) -> Option<&Rate> {
        self.rates.iter().find(|rate| rate.n == n)
    }

    /// Where `height` rises through the target for the last time, since a discrete test's power can
    /// dip.
    fn crossing(&self, height: fn(&Rate) -> f64) -> Option<usize> {
        let Some(last_below) = self.rates.iter().rposition(|rate| height(rate) < TARGET) else {
            return Some(self.rates.first()?.n);
        };
        let below = &self.rates[last_below];
        let above = self.rates.get(last_below + 1)?;
        let part = (TARGET - height(below)) / (height(above) - height(below));
        Some(below.n + (part * (above.n - below.n) as f64).ceil() as usize)
    }
}
