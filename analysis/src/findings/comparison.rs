//! Whether an outcome differs between the conditions.

use stats::{Defined, Interval, Undefined, bootstrap};

use super::finding::adjust;
use super::people::Used;
use super::{Finding, Kind, Omitted};
use crate::{Condition, Dataset, Descriptives, Outcome, Sample};

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// One for each of the outcome's samples.
    pub medians: Vec<Median>,
    /// The conditions in Friedman's test: those that one person can have all of.
    pub compared: Vec<Condition>,
    pub friedman: Finding,
    /// In the protocol's order, without those that nobody was given both of.
    pub pairs: Vec<Pair>,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Median {
    pub condition: Condition,
    pub n: usize,
    pub value: Defined<f64>,
    pub interval: Defined<Interval>,
    /// How many people reached a game's limit.
    pub at_limit: usize,
    pub left_out: Vec<Omitted>,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pair {
    pub first: Condition,
    pub second: Condition,
    pub wilcoxon: Finding,
}

impl Comparison {
    pub fn new(dataset: &Dataset, outcome: &Outcome) -> Self {
        let mut pairs = Vec::new();
        for (index, first) in outcome
            .samples
            .iter()
            .enumerate()
            .filter(|_| outcome.compares_conditions())
        {
            let shared = |second: &&Sample| {
                dataset
                    .people
                    .iter()
                    .any(|who| first.condition.applies_to(who) && second.condition.applies_to(who))
            };
            let later = outcome.samples[index + 1..].iter().filter(shared);
            pairs.extend(later.map(|second| Pair::new(dataset, outcome, first, second)));
        }
        adjust(pairs.iter_mut().map(|pair| &mut pair.wilcoxon));
        let compared = outcome.comparable(dataset);
        let used = Used::new(dataset, outcome, &compared, |_, values| Ok(values));
        let untied = used
            .rows
            .iter()
            .filter(|row| row.iter().any(|value| *value != row[0]))
            .count();
        let (test, interval) = if outcome.compares_conditions() {
            (
                stats::friedman(&used.rows),
                bootstrap::kendall_w(&used.rows),
            )
        } else {
            (Err(Undefined::OwnScales), Err(Undefined::OwnScales))
        };
        Self {
            medians: outcome
                .samples
                .iter()
                .map(|sample| Median::new(dataset, outcome, sample))
                .collect(),
            compared: compared
                .iter()
                .map(|sample| sample.condition.clone())
                .collect(),
            friedman: Finding::new(Kind::Friedman, &used, untied, test, interval),
            pairs,
        }
    }

    /// The one test of all conditions: Wilcoxon's for two, and Friedman's for more.
    pub fn main(&self) -> &Finding {
        if let [pair] = &self.pairs[..] {
            &pair.wilcoxon
        } else {
            &self.friedman
        }
    }
}

impl Median {
    fn new(dataset: &Dataset, outcome: &Outcome, sample: &Sample) -> Self {
        let Used {
            rows,
            left_out,
            at_limit,
        } = Used::new(dataset, outcome, &[sample], |_, values| Ok(values[0]));
        Self {
            condition: sample.condition.clone(),
            n: rows.len(),
            interval: bootstrap::median(&rows),
            value: Descriptives::of(rows)
                .map(|numbers| numbers.median)
                .ok_or(Undefined::Nobody),
            at_limit,
            left_out,
        }
    }
}

impl Pair {
    fn new(dataset: &Dataset, outcome: &Outcome, first: &Sample, second: &Sample) -> Self {
        let used = Used::new(dataset, outcome, &[first, second], |_, values| {
            Ok((values[0], values[1]))
        });
        let untied = used.rows.iter().filter(|(a, b)| a != b).count();
        let (test, interval) = (
            stats::wilcoxon(&used.rows),
            bootstrap::rank_biserial(&used.rows),
        );
        Self {
            first: first.condition.clone(),
            second: second.condition.clone(),
            wilcoxon: Finding::new(Kind::Wilcoxon, &used, untied, test, interval),
        }
    }
}
