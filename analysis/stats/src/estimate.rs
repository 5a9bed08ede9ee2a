//! Sizes in an outcome's own units, each with its standard error.

use crate::result::at_least;
use crate::{ALPHA, Defined, Interval, Undefined, tails};

/// A number whose error follows Student's t.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    pub value: f64,
    pub error: f64,
    pub df: f64,
}

impl Estimate {
    pub(crate) fn new(value: f64, error: f64, df: f64) -> Defined<Self> {
        if error.is_finite() && error > 1e-9 * value.abs() {
            Ok(Self { value, error, df })
        } else {
            Err(Undefined::NoSpread)
        }
    }

    /// As R's `t.test` gives it.
    pub fn mean(values: &[f64]) -> Defined<Self> {
        at_least(2, values.len())?;
        let n = values.len() as f64;
        let mean = values.iter().sum::<f64>() / n;
        let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
        Self::new(mean, (squares / (n * (n - 1.0))).sqrt(), n - 1.0)
    }

    /// The least-squares slope of value on group. Its error is MacKinnon and White's HC3, since
    /// groups with higher scores also vary more.
    pub fn slope(people: &[(usize, f64)]) -> Defined<Self> {
        at_least(3, people.len())?;
        let n = people.len() as f64;
        let mean_group = people.iter().map(|person| person.0 as f64).sum::<f64>() / n;
        let mean_value = people.iter().map(|person| person.1).sum::<f64>() / n;
        let centred = || {
            people
                .iter()
                .map(|&(group, value)| (group as f64 - mean_group, value - mean_value))
        };
        let spread: f64 = centred().map(|(group, _)| group * group).sum();
        if spread == 0.0 {
            return Err(Undefined::OneGroup);
        }
        let slope = centred().map(|(group, value)| group * value).sum::<f64>() / spread;
        let mut variance = 0.0;
        for (group, value) in centred() {
            let freedom = 1.0 - 1.0 / n - group * group / spread;
            // The slope rests on one person alone.
            if freedom < 1e-9 {
                return Err(Undefined::NoSpread);
            }
            variance += (group * (value - slope * group) / (freedom * spread)).powi(2);
        }
        Self::new(slope, variance.sqrt(), n - 2.0)
    }

    pub fn t(self) -> f64 {
        self.value / self.error
    }

    /// Two-sided, against zero.
    pub fn p(self) -> f64 {
        tails::f_above(self.t().powi(2), 1.0, self.df)
    }

    /// Against a true value that is within `margin` of zero. With no margin it is [`Self::p`].
    pub fn p_beyond(self, margin: f64) -> f64 {
        let size = self.value.abs();
        (self.error_above(size - margin) + self.error_above(size + margin)).min(1.0)
    }

    /// Against a true value that is `margin` or more from zero: the larger p of two one-sided tests.
    pub fn p_within(self, margin: f64) -> f64 {
        self.error_above(margin - self.value.abs())
    }

    /// The chance of overshooting the true value by more than `amount`.
    fn error_above(self, amount: f64) -> f64 {
        let tail = tails::f_above((amount / self.error).powi(2), 1.0, self.df) / 2.0;
        if amount > 0.0 { tail } else { 1.0 - tail }
    }

    /// This less an estimate from other people, with Welch's degrees of freedom.
    #[must_use]
    pub fn less(self, other: Self) -> Self {
        let error = self.error.hypot(other.error);
        let part = |of: Self| (of.error / error).powi(4) / of.df;
        Self {
            value: self.value - other.value,
            error,
            df: 1.0 / (part(self) + part(other)),
        }
    }

    /// At 95%.
    pub fn interval(self) -> Interval {
        self.interval_among(1)
    }

    /// For one that was picked from `count` estimates: all of their intervals hold together at 95%.
    pub fn interval_among(self, count: usize) -> Interval {
        let reach = self.error * tails::f_quantile(ALPHA / count as f64, 1.0, self.df).sqrt();
        Interval {
            low: self.value - reach,
            high: self.value + reach,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    // Student's data on two sleeping drugs, as R's `sleep` has them.
    const FIRST: [f64; 10] = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0];
    const SECOND: [f64; 10] = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4];

    #[test]
    fn a_mean_has_the_p_and_interval_of_rs_t_test() {
        let gains: Vec<_> = SECOND.iter().zip(FIRST).map(|(a, b)| a - b).collect();
        let gain = Estimate::mean(&gains).unwrap();
        let Interval { low, high } = gain.interval();
        assert!((gain.p_beyond(0.0) - 0.002833).abs() < 1e-6);
        assert!((low - 0.7001142).abs() < 1e-6 && (high - 2.4598858).abs() < 1e-6);
        // A margin at an end of the 95% interval leaves 2.5% on that side.
        assert!((gain.p_within(high) - 0.025).abs() < 1e-6);
        assert!((0.025..0.026).contains(&gain.p_beyond(low)));
    }

    #[test]
    fn a_difference_has_welchs_t() {
        let [first, second] = [FIRST, SECOND].map(|it| Estimate::mean(&it).unwrap());
        let difference = first.less(second);
        assert!((difference.t() + 1.8608).abs() < 1e-4);
        assert!((difference.df - 17.776).abs() < 1e-3);
        assert!((difference.p() - 0.07939).abs() < 1e-5);
    }
}
