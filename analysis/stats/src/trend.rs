//! A trend across ordered groups: Jonckheere's test, and Kendall's tau-b with its uncertainty.

use crate::groups::{Grouped, around};
use crate::result::at_least;
use crate::{Defined, Interval, Method, Test, Undefined, tails};

/// A group of fewer people is tiny.
pub const MIN_GROUP: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trend {
    /// Jonckheere's J, and tau-b.
    pub test: Test,
    /// Whether fewer than [`MIN_GROUP`] people are outside the largest group, or differ from the
    /// commonest value.
    pub thin: bool,
    n: usize,
    /// The standard error of tau-b on Fisher's scale.
    error: Defined<f64>,
}

impl Trend {
    /// A person is the index of their group, and their value.
    pub fn of(people: &[(usize, f64)]) -> Defined<Self> {
        let grouped = Grouped::new(people)?;
        let ties: Vec<_> = grouped
            .values
            .chunk_by(|a, b| a == b)
            .map(|tied| tied.len() as f64)
            .collect();
        let each = pairs_of_each(&grouped);
        let all = [0, 1, 2].map(|part| each.iter().map(|pairs| pairs[part]).sum::<f64>() / 2.0);
        let [lead, across_groups, across_values] = all;
        let effect = tau_b(all);
        let spread = null_variance(&grouped.sizes, &ties).sqrt();
        let p = tails::normal(lead / spread);
        // With heavy ties the jackknife can find almost no error, so it is never put below the
        // error of no trend.
        let floor = spread / (across_groups * across_values).sqrt();
        let error = at_least(MIN_GROUP, people.len()).and_then(|()| match effect.abs() < 1.0 {
            true => Ok(floor.max(jackknife(all, &each) / (1.0 - effect * effect))),
            false => Err(Undefined::NoSpread),
        });
        Ok(Self {
            test: Test {
                statistic: (lead + across_groups) / 2.0,
                df: None,
                p,
                effect,
                method: Method::Asymptotic,
            },
            thin: grouped
                .sizes
                .iter()
                .chain(&ties)
                .any(|&size| size as usize + MIN_GROUP > people.len()),
            n: people.len(),
            error,
        })
    }

    /// The interval for tau-b at a `level` such as 0.95.
    pub fn interval(&self, level: f64) -> Defined<Interval> {
        Ok(around(
            self.test.effect,
            self.error? * tails::t_quantile((1.0 - level) / 2.0, self.n - 2),
        ))
    }

    /// The larger p of the two one-sided tests against a tau-b of `-bound` and of `bound`.
    pub(crate) fn equivalence_p(&self, bound: f64) -> Defined<f64> {
        Ok(tails::t_above(
            (bound.atanh() - self.test.effect.abs().atanh()) / self.error?,
            self.n - 2,
        ))
    }
}

/// Concordant less discordant pairs; pairs from different groups; pairs with different values.
type Pairs = [f64; 3];

fn tau_b([lead, across_groups, across_values]: Pairs) -> f64 {
    // Leaving out the only person who differs leaves no trend.
    if across_groups * across_values > 0.0 {
        lead / (across_groups * across_values).sqrt()
    } else {
        0.0
    }
}

/// The pairs that each person is part of, in one sweep up the values.
fn pairs_of_each(
    Grouped {
        groups,
        values,
        sizes,
        ..
    }: &Grouped,
) -> Vec<Pairs> {
    let n = values.len() as f64;
    // For each group, its people above the current value less those below it.
    let mut balance = sizes.clone();
    let mut each = Vec::with_capacity(values.len());
    for tied in values.chunk_by(|a, b| a == b) {
        let members = &groups[each.len()..][..tied.len()];
        members.iter().for_each(|&group| balance[group] -= 1.0);
        each.extend(members.iter().map(|&group| {
            let lead =
                balance[group + 1..].iter().sum::<f64>() - balance[..group].iter().sum::<f64>();
            [lead, n - sizes[group], n - tied.len() as f64]
        }));
        members.iter().for_each(|&group| balance[group] -= 1.0);
    }
    each
}

/// Of concordant less discordant pairs, when values are dealt to people at random.
fn null_variance(sizes: &[f64], ties: &[f64]) -> f64 {
    let n: f64 = sizes.iter().sum();
    let pairs = |t: f64| t * (t - 1.0);
    let triples = |t: f64| t * (t - 1.0) * (t - 2.0);
    // The usual three terms, gathered into two that cannot cancel when nearly everything ties.
    let term = |ways: &dyn Fn(f64) -> f64| {
        let untied = |sets: &[f64]| ways(n) - sets.iter().map(|&size| ways(size)).sum::<f64>();
        untied(sizes) * untied(ties) / ways(n).max(1.0)
    };
    term(&triples) / 9.0 + term(&pairs) / 2.0
}

fn jackknife(all: Pairs, each: &[Pairs]) -> f64 {
    let n = each.len() as f64;
    let without: Vec<_> = each
        .iter()
        .map(|own| tau_b([0, 1, 2].map(|part| all[part] - own[part])))
        .collect();
    let mean = without.iter().sum::<f64>() / n;
    (without.iter().map(|tau| (tau - mean).powi(2)).sum::<f64>() * (n - 1.0) / n).sqrt()
}
