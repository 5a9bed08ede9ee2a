//! Tests between groups of people. A person is the index of their group, and their value.

use crate::ranks::{TiedRuns, dot};
use crate::result::at_least;
use crate::{Defined, Interval, Method, Test, Undefined, tails};

/// People by ascending value, in at least two groups and with at least two values.
pub(crate) struct Grouped {
    pub(crate) groups: Vec<usize>,
    pub(crate) values: Vec<f64>,
    /// By group index, empty groups too.
    pub(crate) sizes: Vec<f64>,
    ties: TiedRuns,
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
                ties: TiedRuns::of(&values),
                groups,
                values,
                sizes,
            })
        }
    }

    /// The groups' mean centred ranks, scaled so that their squares sum to epsilon squared. Each
    /// person occurs `counts` times.
    pub(crate) fn separation(&self, counts: &[u8]) -> Option<Vec<f64>> {
        let mut groups = vec![(0, 0); self.sizes.len()];
        let mut squares = 0;
        for ((rank, &count), &group) in self
            .ties
            .doubled_ranks(counts)
            .zip(counts)
            .zip(&self.groups)
        {
            let centred = rank - (counts.len() as i64 + 1);
            let count = i64::from(count);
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

/// A correlation, give or take `reach` on Fisher's scale.
pub(crate) fn around(correlation: f64, reach: f64) -> Interval {
    Interval {
        low: (correlation.atanh() - reach).tanh(),
        high: (correlation.atanh() + reach).tanh(),
    }
}
