//! Whether an outcome depends on people's answers to a question.

use stats::{ALPHA, Conclusion, Defined, Interval, Trend, Undefined, Verdict, bootstrap};

use super::finding::adjust;
use super::people::Used;
use super::{Finding, Kind, Omission};
use crate::{Condition, Dataset, Grouping, Outcome, Sample};

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ByGroup {
    /// The grouping's id.
    pub grouping: String,
    /// Whether the protocol names both the outcome and the grouping. All else is exploratory.
    pub primary: bool,
    /// The protocol's, as a tau-b.
    pub smallest_effect: f64,
    /// One for each of the outcome's samples. They are the family for Holm's correction, so pass the whole outcome.
    pub conditions: Vec<GroupEffect>,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GroupEffect {
    pub condition: Condition,
    pub kruskal_wallis: Finding,
    /// Jonckheere's test. Undefined if the groups have no order.
    pub trend: Finding,
    /// 90%, for tau-b. It lies within the smallest effect just when the unadjusted test of equivalence rejects.
    pub equivalence_interval: Defined<Interval>,
    pub conclusion: Conclusion,
    /// The trend among people of equal [classical score](Dataset::baseline). `None` if the study has none, and for the
    /// classical game's own results. Not on the scale of the smallest effect, so it has no verdict.
    pub adjusted: Option<Finding>,
    ordered: bool,
}

impl GroupEffect {
    /// The test that answers the question: Jonckheere's if the groups have an order, and else Kruskal and Wallis's.
    pub fn main(&self) -> &Finding {
        if self.ordered {
            &self.trend
        } else {
            &self.kruskal_wallis
        }
    }

    /// Groups without an order are never shown to be equivalent.
    pub fn verdict(&self) -> Verdict {
        if !self.ordered && self.kruskal_wallis.is_significant() {
            Verdict::Effect
        } else {
            self.conclusion.verdict
        }
    }
}

impl ByGroup {
    pub fn new(dataset: &Dataset, outcome: &Outcome, grouping: &Grouping) -> Self {
        let smallest_effect = dataset.protocol.smallest_effect;
        let group = |person: usize, values: Vec<f64>| {
            Ok((
                grouping.members[person].ok_or(Omission::NoGroup)?,
                values[0],
            ))
        };
        let used: Vec<_> = outcome
            .samples
            .iter()
            .map(|sample| Used::new(dataset, outcome, &[sample], group))
            .collect();
        let trends: Vec<_> = used
            .iter()
            .map(|used| in_order(grouping).and_then(|()| Trend::of(&used.rows)))
            .collect();
        let conclusions = stats::conclude(
            &trends.iter().map(|trend| trend.ok()).collect::<Vec<_>>(),
            smallest_effect,
        );
        let effect = |(index, sample): (usize, &Sample)| {
            let (used, trend) = (&used[index], trends[index]);
            let (test, interval) = (
                stats::kruskal_wallis(&used.rows),
                bootstrap::epsilon_squared(&used.rows),
            );
            GroupEffect {
                condition: sample.condition.clone(),
                kruskal_wallis: Finding::between(
                    Kind::KruskalWallis,
                    used,
                    &used.rows,
                    test,
                    interval,
                ),
                trend: of_trend(Kind::Jonckheere, used, trend),
                equivalence_interval: trend.and_then(|trend| trend.interval(1.0 - 2.0 * ALPHA)),
                conclusion: conclusions[index],
                adjusted: adjusted(dataset, outcome, sample, grouping),
                ordered: grouping.ordered,
            }
        };
        let mut conditions: Vec<_> = outcome.samples.iter().enumerate().map(effect).collect();
        adjust(
            conditions
                .iter_mut()
                .map(|effect| &mut effect.kruskal_wallis),
        );
        adjust(conditions.iter_mut().map(|effect| &mut effect.trend));
        adjust(
            conditions
                .iter_mut()
                .filter_map(|effect| effect.adjusted.as_mut()),
        );
        let primary = dataset.is_primary(outcome, Some(grouping));
        Self {
            grouping: grouping.id.clone(),
            primary,
            smallest_effect,
            conditions,
        }
    }

    /// An effect if any condition has one, and equivalent only if every condition that anyone has a value in is.
    pub fn verdict(&self) -> Verdict {
        let count = |verdict| {
            self.conditions
                .iter()
                .filter(|it| it.trend.n > 0 && it.verdict() == verdict)
                .count()
        };
        match (
            count(Verdict::Effect),
            count(Verdict::Equivalent),
            count(Verdict::Inconclusive),
        ) {
            (1.., ..) => Verdict::Effect,
            (_, 1.., 0) => Verdict::Equivalent,
            _ => Verdict::Inconclusive,
        }
    }
}

pub(super) fn of_trend(kind: Kind, used: &Used<(usize, f64)>, trend: Defined<Trend>) -> Finding {
    let interval = trend.and_then(|trend| trend.interval(1.0 - ALPHA));
    Finding::between(
        kind,
        used,
        &used.rows,
        trend.map(|trend| trend.test),
        interval,
    )
}

fn in_order(grouping: &Grouping) -> Defined<()> {
    if grouping.ordered {
        Ok(())
    } else {
        Err(Undefined::Unordered)
    }
}

fn adjusted(
    dataset: &Dataset,
    outcome: &Outcome,
    sample: &Sample,
    grouping: &Grouping,
) -> Option<Finding> {
    let baseline = dataset.baseline()?;
    if !outcome.is_rating() && sample.condition.protocol_id == baseline.condition.protocol_id {
        return None;
    }
    let used = Used::new(dataset, outcome, &[sample], |person, values| {
        let group = grouping.members[person].ok_or(Omission::NoGroup)?;
        Ok((
            (group, values[0]),
            baseline.of(person).ok_or(Omission::NoBaseline)?.value,
        ))
    });
    let (people, scores): (Vec<_>, Vec<_>) = used.rows.iter().copied().unzip();
    let found = in_order(grouping).and_then(|()| stats::partial_spearman(&people, &scores));
    Some(Finding::between(
        Kind::AdjustedTrend,
        &used,
        &people,
        found.map(|found| found.0),
        found.map(|found| found.1),
    ))
}
