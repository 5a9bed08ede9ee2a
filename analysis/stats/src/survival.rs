//! Kaplan and Meier's estimate of survival, as R's `survfit` gives it by default.

use crate::{ALPHA, Interval, tails};

/// Shares closer than this are equal.
const TOLERANCE: f64 = 1e-8;

/// A time at which someone's observation ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SurvivalPoint {
    pub time: f64,
    /// Those who lasted at least until then.
    pub at_risk: usize,
    pub events: usize,
    pub censored: usize,
    /// The share that lasts beyond it.
    pub survival: f64,
    /// 95%, from Greenwood's variance on the log scale. `None` once nobody is left.
    pub interval: Option<Interval>,
}

/// In order of time.
#[derive(Clone, Debug, PartialEq)]
pub struct SurvivalCurve(pub Vec<SurvivalPoint>);

impl SurvivalCurve {
    /// From each time, and whether it was censored: whether the observation ended before the event.
    pub fn of(times: &[(f64, bool)]) -> Self {
        let mut times = times.to_vec();
        times.sort_by(|a, b| a.0.total_cmp(&b.0));
        let z = tails::normal_quantile(1.0 - ALPHA / 2.0);
        let mut left = times.len();
        let mut survival = 1.0;
        let mut variance = 0.0;
        let steps = times.chunk_by(|a, b| a.0 == b.0).map(|same| {
            let at_risk = left;
            let censored = same.iter().filter(|(_, censored)| *censored).count();
            let events = same.len() - censored;
            left -= same.len();
            survival *= (at_risk - events) as f64 / at_risk as f64;
            let interval = (events < at_risk).then(|| {
                variance += events as f64 / (at_risk as f64 * (at_risk - events) as f64);
                let factor = (z * f64::sqrt(variance)).exp();
                Interval {
                    low: survival / factor,
                    high: (survival * factor).min(1.0),
                }
            });
            SurvivalPoint {
                time: same[0].0,
                at_risk,
                events,
                censored,
                survival,
                interval,
            }
        });
        Self(steps.collect())
    }

    /// `None` if the curve never falls to a half.
    pub fn median(&self) -> Option<f64> {
        self.quantile(0.5)
    }

    /// The time by which this share of people had their event, if the curve falls that far.
    pub fn quantile(&self, share: f64) -> Option<f64> {
        self.time_at(1.0 - share, |step| Some(step.survival))
    }

    /// Where the two edges of the curve's interval fall to a half, if they do.
    pub fn median_interval(&self) -> [Option<f64>; 2] {
        [
            self.time_at(0.5, |step| Some(step.interval?.low)),
            self.time_at(0.5, |step| Some(step.interval?.high)),
        ]
    }

    /// Where a line rests at exactly this height, it is the middle of that stretch.
    fn time_at(&self, height: f64, line: impl Fn(&SurvivalPoint) -> Option<f64>) -> Option<f64> {
        let first = |below: f64| {
            self.0
                .iter()
                .find(|step| line(step).is_some_and(|share| share < below))
        };
        let reached = first(height + TOLERANCE)?.time;
        Some(first(height - TOLERANCE).map_or(reached, |passed| reached.midpoint(passed.time)))
    }
}
