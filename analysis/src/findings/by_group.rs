//! Whether an outcome depends on people's answers to a question.

use stats::{
    ALPHA, Defined, Estimate, Interval, Trend, TrendVerdict, Undefined, Verdict, bootstrap,
    log_rank,
};

use super::finding::{Bootstrap, adjust};
use super::people::UsedPeople;
use super::{Finding, Omission, TestKind};
use crate::{Condition, Dataset, Grouping, Outcome, Sample};

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ByGroup {
    /// The grouping's id.
    pub(crate) grouping: String,
    /// Whether the protocol names both the outcome and the grouping. All else is exploratory.
    pub primary: bool,
    /// The protocol's, as a tau-b, or why trends are not tested against it.
    pub smallest_effect: Result<f64, NoEquivalence>,
    /// One for each of the outcome's samples. They are the family for Holm's correction, so pass the whole outcome.
    pub conditions: Vec<GroupEffect>,
}

/// Why no trend can be shown to be small. Displays as a clause that can follow "because".
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoEquivalence {
    #[error("the filter narrows the range, which weakens any trend")]
    Filtered,
    #[error("nearly everyone is within a narrow part of the scale")]
    NarrowRange,
    #[error("games reached their limit")]
    Censored,
    #[error("the groups have no order")]
    Unordered,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GroupEffect {
    pub condition: Condition,
    /// Of any difference between the groups: Kruskal and Wallis's test, or for censored values the log-rank test.
    pub difference: Finding,
    /// Jonckheere's test, or for censored values the log-rank test of trend. Undefined if the groups have no order.
    pub trend: Finding,
    /// The mean change from one group to the next, in the outcome's units. Undefined for censored values.
    pub(crate) slope: Defined<Estimate>,
    /// 90%, for tau-b. It lies within the smallest effect just when the unadjusted test of equivalence rejects.
    pub equivalence_interval: Defined<Interval>,
    pub conclusion: TrendVerdict,
    ordered: bool,
    /// Of the values as observed.
    ranks: Defined<Trend>,
}

impl GroupEffect {
    fn new(
        dataset: &Dataset,
        outcome: &Outcome,
        sample: &Sample,
        grouping: &Grouping,
        resampling: Bootstrap,
    ) -> Self {
        let used = UsedPeople::new(dataset, outcome, &[sample], |person, values| {
            Ok((
                grouping.members[person].ok_or(Omission::NoGroup)?,
                values[0],
            ))
        });
        let rows = used.map(|&(group, value)| (group, value.value));
        let finding = |kind, test, interval| Finding::between(kind, &used, &rows, test, interval);
        let order = grouping.ordered.then_some(()).ok_or(Undefined::Unordered);
        let ranks = order.and_then(|()| Trend::of(&rows));
        let skipped = Err(Undefined::Skipped);
        let (difference, trend, slope, equivalence_interval);
        if outcome.is_censored() {
            let times = used.map(|(group, value)| (*group, value.time()));
            let found = order.and_then(|()| log_rank::trend(&times));
            difference = finding(
                TestKind::LogRankGroups,
                log_rank::between_groups(&times),
                skipped,
            );
            trend = finding(
                TestKind::LogRankTrend,
                found.map(|it| it.0),
                found.map(|it| it.1),
            );
            slope = Err(Undefined::Skipped);
            equivalence_interval = skipped;
        } else {
            let spread = resampling.interval(|| bootstrap::epsilon_squared(&rows));
            let interval = |level| ranks.and_then(|trend| trend.interval(level));
            difference = finding(
                TestKind::KruskalWallis,
                stats::kruskal_wallis(&rows),
                spread,
            );
            trend = finding(
                TestKind::Jonckheere,
                ranks.map(|it| it.test),
                interval(1.0 - ALPHA),
            );
            slope = order.and_then(|()| Estimate::slope(&rows));
            equivalence_interval = interval(1.0 - 2.0 * ALPHA);
        }
        Self {
            condition: sample.condition.clone(),
            difference,
            trend,
            slope,
            equivalence_interval,
            // Until the whole family is known.
            conclusion: TrendVerdict {
                verdict: Verdict::Inconclusive,
                equivalence_p: None,
                equivalence_p_adjusted: None,
            },
            ordered: grouping.ordered,
            ranks,
        }
    }

    /// The test that answers the question: that of trend if the groups have an order, and else that of any difference.
    pub fn main(&self) -> &Finding {
        if self.ordered {
            &self.trend
        } else {
            &self.difference
        }
    }

    /// Groups without an order are never shown to be equivalent.
    pub fn verdict(&self) -> Verdict {
        if self.main().test.is_err() {
            Verdict::Untested
        } else if !self.ordered && self.difference.is_significant() {
            Verdict::Effect
        } else {
            self.conclusion.verdict
        }
    }

    /// The trend that a verdict rests on: the test in use, held back if the values are thin.
    fn judged(&self) -> Option<Trend> {
        let mut trend = self.ranks.ok()?;
        trend.test = self.trend.test.ok()?;
        Some(trend)
    }
}

impl ByGroup {
    pub(super) fn new(
        dataset: &Dataset,
        outcome: &Outcome,
        grouping: &Grouping,
        resampling: Bootstrap,
    ) -> Self {
        let mut conditions: Vec<_> = outcome
            .samples
            .iter()
            .map(|sample| GroupEffect::new(dataset, outcome, sample, grouping, resampling))
            .collect();
        adjust(conditions.iter_mut().map(|effect| &mut effect.difference));
        adjust(conditions.iter_mut().map(|effect| &mut effect.trend));
        let smallest_effect = Self::smallest_effect(dataset, outcome, grouping);
        let trends: Vec<_> = conditions.iter().map(GroupEffect::judged).collect();
        let conclusions = stats::conclude(&trends, smallest_effect.ok());
        for (effect, conclusion) in conditions.iter_mut().zip(conclusions) {
            effect.conclusion = conclusion;
        }
        Self {
            grouping: grouping.id.clone(),
            primary: dataset.is_primary(outcome, Some(grouping)),
            smallest_effect,
            conditions,
        }
    }

    /// The smallest effect is a correlation over the whole scale, and any correlation shrinks within a part of it.
    pub(crate) fn smallest_effect(
        dataset: &Dataset,
        outcome: &Outcome,
        grouping: &Grouping,
    ) -> Result<f64, NoEquivalence> {
        if !grouping.ordered {
            Err(NoEquivalence::Unordered)
        } else if outcome.is_censored() {
            Err(NoEquivalence::Censored)
        } else if dataset.narrowed {
            Err(NoEquivalence::Filtered)
        } else if grouping.is_narrow() {
            Err(NoEquivalence::NarrowRange)
        } else {
            Ok(dataset.protocol.smallest_effect)
        }
    }

    /// A trend is detected if it is in any condition, and bounded only if it is in all that anyone has a value in.
    pub fn verdict(&self) -> Verdict {
        let verdicts = || {
            self.conditions
                .iter()
                .filter(|it| it.trend.n > 0)
                .map(GroupEffect::verdict)
        };
        match (
            verdicts().any(Verdict::is_detected),
            verdicts().all(Verdict::is_bounded),
        ) {
            _ if verdicts().all(|verdict| verdict == Verdict::Untested) => Verdict::Untested,
            (true, false) => Verdict::Effect,
            (true, true) => Verdict::Small,
            (false, true) => Verdict::Equivalent,
            (false, false) => Verdict::Inconclusive,
        }
    }
}
