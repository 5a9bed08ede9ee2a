//! Log-rank tests, as R's `survival` gives them.

use crate::matrix::Matrix;
use crate::ranks::dot;
use crate::result::at_least;
use crate::{ALPHA, Defined, Interval, Method, Test, Undefined, tails};

/// A time, and whether it was censored: whether the observation ended before the event.
pub type Time = (f64, bool);

/// Each group's events less those expected of it, and their covariance.
struct Excess {
    events: Vec<f64>,
    covariance: Matrix,
}

impl Excess {
    fn new(groups: usize) -> Self {
        Self {
            events: vec![0.0; groups],
            covariance: Matrix::zero(groups),
        }
    }

    fn of_groups(people: &[(usize, Time)]) -> Defined<Self> {
        at_least(1, people.len())?;
        if people.iter().all(|person| person.0 == people[0].0) {
            return Err(Undefined::OneGroup);
        }
        let last = people.iter().map(|person| person.0).max().unwrap_or(0);
        let mut excess = Self::new(last + 1);
        excess.add_stratum(people.to_vec());
        Ok(excess)
    }

    /// Times are set only against the others of their stratum.
    fn add_stratum(&mut self, mut times: Vec<(usize, Time)>) {
        times.sort_by(|(_, a), (_, b)| b.0.total_cmp(&a.0));
        let mut at_risk = vec![0.0; self.events.len()];
        for tied in times.chunk_by(|(_, a), (_, b)| a.0 == b.0) {
            let mut events = 0.0;
            for &(group, (_, censored)) in tied {
                at_risk[group] += 1.0;
                self.events[group] += f64::from(!censored);
                events += f64::from(!censored);
            }
            let all: f64 = at_risk.iter().sum();
            let shares: Vec<f64> = at_risk.iter().map(|count| count / all).collect();
            let weight = events * (all - events) / (all - 1.0).max(1.0);
            self.covariance.add_square(-weight, &shares);
            for (group, share) in shares.iter().enumerate() {
                self.events[group] -= events * share;
                self.covariance[(group, group)] += weight * share;
            }
        }
    }

    fn any_difference(&self) -> Defined<Test> {
        // The excesses sum to zero, so one group adds nothing, and nor does an empty one.
        let groups = self.covariance.independent_columns();
        let precision = self.covariance.select(&groups).inverse();
        let precision = precision
            .filter(|_| !groups.is_empty())
            .ok_or(Undefined::NoEvents)?;
        let events: Vec<f64> = groups.iter().map(|&group| self.events[group]).collect();
        Ok(chi_square(precision.quadratic_form(&events), groups.len()))
    }
}

fn chi_square(statistic: f64, df: usize) -> Test {
    Test {
        statistic,
        df: Some(df),
        p: tails::chi_square(statistic, df),
        effect: 0.0,
        method: Method::Asymptotic,
    }
}

/// `survdiff(Surv(time, !censored) ~ group)`. It has no effect size.
pub fn between_groups(people: &[(usize, Time)]) -> Defined<Test> {
    Excess::of_groups(people)?.any_difference()
}

/// `survdiff(Surv(time, !censored) ~ condition + strata(person))`. A row has one person's time in
/// every condition. It has no effect size.
pub fn within_people(rows: &[Vec<Time>]) -> Defined<Test> {
    at_least(2, rows.len())?;
    if rows[0].len() < 2 {
        return Err(Undefined::OneCondition);
    }
    let mut excess = Excess::new(rows[0].len());
    for row in rows {
        excess.add_stratum(row.iter().copied().enumerate().collect());
    }
    excess.any_difference()
}

/// The test of trend across ordered groups: the score test of `coxph(ties = "exact")`. The effect is
/// Peto's estimate of the hazard ratio for one step, which is below 1 if later groups last longer.
pub fn trend(people: &[(usize, Time)]) -> Defined<(Test, Interval)> {
    let excess = Excess::of_groups(people)?;
    let steps: Vec<f64> = (0..excess.events.len()).map(|step| step as f64).collect();
    let score = dot(&steps, &excess.events);
    let information = excess.covariance.quadratic_form(&steps);
    if information < 1e-9 {
        return Err(Undefined::NoEvents);
    }
    let ratio = (score / information).exp();
    let factor = (tails::normal_quantile(1.0 - ALPHA / 2.0) / information.sqrt()).exp();
    let test = Test {
        effect: ratio,
        ..chi_square(score * score / information, 1)
    };
    let interval = Interval {
        low: ratio / factor,
        high: ratio * factor,
    };
    Ok((test, interval))
}
