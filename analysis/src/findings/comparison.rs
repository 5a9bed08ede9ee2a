//! Whether an outcome differs between the conditions.

use stats::{Defined, Interval, Signs, Test, Undefined, bootstrap, log_rank};

use super::finding::{Bootstrap, adjust};
use super::people::UsedPeople;
use super::{Caution, Finding, Omitted, TestKind};
use crate::{Condition, Dataset, Outcome, Sample, Value};

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// One for each of the outcome's samples.
    pub medians: Vec<Median>,
    /// The conditions in the overall test: those that one person can have all of.
    pub compared: Vec<Condition>,
    /// Friedman's test, or for censored values the log-rank test.
    pub overall: Finding,
    /// In the protocol's order, without those that nobody was given both of.
    pub pairs: Vec<Pair>,
}

/// For a censored outcome it is Kaplan and Meier's.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Median {
    pub condition: Condition,
    pub n: usize,
    pub value: Defined<f64>,
    /// Its upper end is infinite if the games did not last long enough to show it.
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
    /// Wilcoxon's test, or for censored values the log-rank test.
    pub finding: Finding,
}

impl Comparison {
    pub(super) fn new(dataset: &Dataset, outcome: &Outcome, resampling: Bootstrap) -> Self {
        let compared = outcome.comparable(dataset);
        Self {
            medians: outcome
                .samples
                .iter()
                .map(|sample| Median::new(dataset, outcome, sample, resampling))
                .collect(),
            compared: compared
                .iter()
                .map(|sample| sample.condition.clone())
                .collect(),
            overall: overall(dataset, outcome, &compared, resampling),
            pairs: pairs(dataset, outcome, resampling),
        }
    }

    /// The one test of all conditions, which for two is that of their pair.
    pub fn main(&self) -> &Finding {
        let is_all = |pair: &&Pair| self.compared.iter().eq([&pair.first, &pair.second]);
        self.pairs
            .iter()
            .find(is_all)
            .map_or(&self.overall, |pair| &pair.finding)
    }
}

fn overall(
    dataset: &Dataset,
    outcome: &Outcome,
    samples: &[&Sample],
    resampling: Bootstrap,
) -> Finding {
    let used = UsedPeople::new(dataset, outcome, samples, |_, values| Ok(values.to_vec()));
    let rows: Vec<Vec<f64>> = used.map(|row| row.iter().map(|it| it.value).collect());
    let untied = rows
        .iter()
        .filter(|row| row.iter().any(|value| *value != row[0]))
        .count();
    let (kind, test, interval) = if outcome.is_censored() {
        let times = used.map(|row| row.iter().map(Value::time).collect());
        (
            TestKind::LogRank,
            log_rank::within_people(&times),
            Err(Undefined::Skipped),
        )
    } else if outcome.is_tested_across_conditions() {
        let interval = resampling.interval(|| bootstrap::kendall_w(&rows));
        (TestKind::Friedman, stats::friedman(&rows), interval)
    } else {
        (
            TestKind::Friedman,
            Err(Undefined::RulesAlone),
            Err(Undefined::RulesAlone),
        )
    };
    Finding::new(kind, &used, untied, test, interval)
}

fn pairs(dataset: &Dataset, outcome: &Outcome, resampling: Bootstrap) -> Vec<Pair> {
    let mut pairs = Vec::new();
    if !outcome.is_tested_across_conditions() {
        return pairs;
    }
    for (index, first) in outcome.samples.iter().enumerate() {
        for second in &outcome.samples[index + 1..] {
            let had_both =
                |person| first.condition.applies_to(person) && second.condition.applies_to(person);
            if !dataset.people.iter().any(had_both) {
                continue;
            }
            let used = UsedPeople::new(dataset, outcome, &[first, second], |_, values| {
                Ok([values[0], values[1]])
            });
            pairs.push(Pair {
                first: first.condition.clone(),
                second: second.condition.clone(),
                finding: if outcome.is_censored() {
                    paired_log_rank(&used)
                } else {
                    wilcoxon(&used, resampling)
                },
            });
        }
    }
    adjust(pairs.iter_mut().map(|pair| &mut pair.finding));
    pairs
}

fn wilcoxon(used: &UsedPeople<[Value; 2]>, resampling: Bootstrap) -> Finding {
    let rows = used.map(|[first, second]| (first.value, second.value));
    let pairs = rows.len();
    let tied = stats::zero_differences(&rows);
    let interval = resampling.interval(|| bootstrap::rank_biserial(&rows));
    let mut finding = Finding::new(
        TestKind::Wilcoxon,
        used,
        pairs - tied,
        stats::wilcoxon(&rows),
        interval,
    );
    finding.zero_differences = Some(tied);
    if finding.test.is_ok() && 2 * tied >= pairs {
        finding
            .cautions
            .retain(|caution| !matches!(caution, Caution::MostlyTied(_)));
        finding.cautions.push(Caution::TiedPairs { tied, pairs });
    }
    finding
}

fn paired_log_rank(used: &UsedPeople<[Value; 2]>) -> Finding {
    // A game that reached its limit outlasts one that topped out in the same round.
    let outlasts = |a: &Value, b: &Value| !b.censored && a.time() > b.time();
    let above = used
        .rows
        .iter()
        .filter(|[first, second]| outlasts(first, second))
        .count();
    let below = used
        .rows
        .iter()
        .filter(|[first, second]| outlasts(second, first))
        .count();
    let signs = Signs {
        below,
        at: used.rows.len() - above - below,
        above,
    };
    let times = used.map(|pair| pair.iter().map(Value::time).collect());
    let with_share = |mut test: Test| {
        test.effect = above as f64 / (above + below) as f64;
        test
    };
    let test = log_rank::within_people(&times).map(with_share);
    Finding::new(
        TestKind::LogRankPair,
        used,
        above + below,
        test,
        signs.interval(),
    )
}

impl Median {
    fn new(dataset: &Dataset, outcome: &Outcome, sample: &Sample, resampling: Bootstrap) -> Self {
        let used = UsedPeople::new(dataset, outcome, &[sample], |_, values| Ok(values[0].value));
        let (value, interval) = if outcome.is_censored() && !used.rows.is_empty() {
            let curve = sample.curve();
            let [low, high] = curve.median_interval();
            let high = high.unwrap_or(f64::INFINITY);
            let interval = low.map(|low| Interval { low, high });
            (
                curve.median().ok_or(Undefined::NoEvents),
                interval.ok_or(Undefined::NoEvents),
            )
        } else {
            let median = study::median(used.rows.clone()).ok_or(Undefined::Nobody);
            (
                median,
                resampling.interval(|| bootstrap::median(&used.rows)),
            )
        };
        Self {
            condition: sample.condition.clone(),
            n: used.rows.len(),
            value,
            interval,
            at_limit: sample.values.iter().filter(|value| value.at_limit).count(),
            left_out: used.left_out,
        }
    }
}
