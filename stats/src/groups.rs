//! Tests between groups of people. A person is the index of their group, and their value.

use crate::ranks::{self, Ties, dot};
use crate::result::at_least;
use crate::{ALPHA, Defined, Interval, Method, Test, Undefined, tails};

/// People by ascending value, in at least two groups and with at least two values.
pub(crate) struct Grouped {
    pub(crate) groups: Vec<usize>,
    pub(crate) values: Vec<f64>,
    /// By group index, empty groups too.
    pub(crate) sizes: Vec<f64>,
    ties: Ties,
}

impl Grouped {
    pub(crate) fn new(people: &[(usize, f64)]) -> Defined<Self> {
        at_least(1, people.len())?;
        let mut people = people.to_vec();
        people.sort_unstable_by(|a, b| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0)));
        let (groups, values): (Vec<_>, Vec<_>) = people.into_iter().unzip();
        let mut sizes = vec![0.0; groups.iter().max().map_or(0, |last| last + 1)];
        groups.iter().for_each(|&group| sizes[group] += 1.0);
        if sizes.contains(&(groups.len() as f64)) {
            Err(Undefined::OneGroup)
        } else if values.first() == values.last() {
            Err(Undefined::AllTied)
        } else {
            Ok(Self {
                ties: Ties::of(&values),
                groups,
                values,
                sizes,
            })
        }
    }

    /// The groups' mean centred ranks, scaled so that their squares sum to epsilon squared. Each person occurs
    /// `counts` times.
    pub(crate) fn separation(&self, counts: &[u8]) -> Option<Vec<f64>> {
        let (mut groups, mut squares) = (vec![(0, 0); self.sizes.len()], 0);
        for ((rank, &count), &group) in self
            .ties
            .doubled_ranks(counts)
            .zip(counts)
            .zip(&self.groups)
        {
            let (centred, count) = (rank - (counts.len() as i64 + 1), i64::from(count));
            groups[group].0 += count * centred;
            groups[group].1 += count;
            squares += i128::from(count * centred * centred);
        }
        let scaled =
            |&(sum, size): &(i64, i64)| sum as f64 / (size.max(1) as f64 * squares as f64).sqrt();
        (squares > 0).then(|| groups.iter().map(scaled).collect())
    }
}

/// Kruskal and Wallis's H across the groups that have people, and epsilon squared.
pub fn kruskal_wallis(people: &[(usize, f64)]) -> Defined<Test> {
    let grouped = Grouped::new(people)?;
    let separation = grouped
        .separation(&vec![1; people.len()])
        .ok_or(Undefined::AllTied)?;
    let effect = dot(&separation, &separation).min(1.0);
    let statistic = effect * (people.len() - 1) as f64;
    let df = grouped.sizes.iter().filter(|&&size| size > 0.0).count() - 1;
    Ok(Test {
        statistic,
        df: Some(df),
        p: tails::chi_square(statistic, df),
        effect,
        method: Method::Asymptotic,
    })
}

/// Spearman's correlation of group and value with each person's `baseline` held constant: its t test and interval.
pub fn partial_spearman(people: &[(usize, f64)], baseline: &[f64]) -> Defined<(Test, Interval)> {
    Grouped::new(people)?;
    at_least(5, people.len())?;
    let baseline = ranks::centred(baseline);
    let spread = dot(&baseline, &baseline);
    let unexplained = |values: Vec<f64>| {
        let ranks = ranks::centred(&values);
        let slope = if spread > 0.0 {
            dot(&ranks, &baseline) / spread
        } else {
            0.0
        };
        let rest: Vec<_> = ranks
            .iter()
            .zip(&baseline)
            .map(|(rank, baseline)| rank - slope * baseline)
            .collect();
        if dot(&rest, &rest) > 1e-9 {
            Ok(rest)
        } else {
            Err(Undefined::Collinear)
        }
    };
    let groups = unexplained(people.iter().map(|person| person.0 as f64).collect())?;
    let values = unexplained(people.iter().map(|person| person.1).collect())?;
    let effect = dot(&groups, &values) / (dot(&groups, &groups) * dot(&values, &values)).sqrt();
    if effect.abs() > 1.0 - 1e-12 {
        return Err(Undefined::NoSpread);
    }
    let df = people.len() - if spread > 0.0 { 3 } else { 2 };
    let statistic = effect * (df as f64 / (1.0 - effect * effect)).sqrt();
    let p = 2.0 * tails::t_above(statistic.abs(), df);
    // Bonett and Wright's standard error on Fisher's scale.
    let reach = tails::normal_quantile(1.0 - ALPHA / 2.0)
        * ((1.0 + effect * effect / 2.0) / (df - 1) as f64).sqrt();
    Ok((
        Test {
            statistic,
            df: Some(df),
            p,
            effect,
            method: Method::Asymptotic,
        },
        around(effect, reach),
    ))
}

/// A correlation, give or take `reach` on Fisher's scale.
pub(crate) fn around(correlation: f64, reach: f64) -> Interval {
    Interval {
        low: (correlation.atanh() - reach).tanh(),
        high: (correlation.atanh() + reach).tanh(),
    }
}
