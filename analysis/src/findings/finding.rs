//! One test's result.

use std::fmt;

use stats::{ALPHA, Defined, Interval, MIN_GROUP, Test, Undefined};

use super::Omitted;
use super::people::UsedPeople;

/// With fewer people, a test is said to rest on few.
const FEW: usize = 10;

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    pub kind: TestKind,
    /// The people used. With `left_out`, they are all of [`Dataset::people`](crate::Dataset::people).
    pub n: usize,
    pub test: Defined<Test>,
    /// Holm's, across the outcome's conditions or pairs. `None` for Friedman's test and an undefined one.
    pub(crate) p_adjusted: Option<f64>,
    /// 95%, for the test's effect, and not adjusted.
    pub interval: Defined<Interval>,
    /// Empty if the test is undefined.
    pub cautions: Vec<Caution>,
    pub left_out: Vec<Omitted>,
    /// For Wilcoxon's test: how many of the `n` pairs tie, and so are dropped.
    pub zero_differences: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TestKind {
    /// Chi-square and Kendall's W.
    Friedman,
    /// V and the rank-biserial r, which is positive if the first condition is higher.
    Wilcoxon,
    /// H and epsilon squared.
    KruskalWallis,
    /// J and tau-b, which is positive if later groups are higher.
    Jonckheere,

    /// The number above the midpoint, and their share of those not at it.
    Sign,
    /// J and tau-b, which is positive if those who played a condition later are higher.
    Order,
    /// Chi-square for censored values in all conditions, stratified by person.
    LogRank,
    /// The same for two, and the share of people who lasted longer in the first, of those for whom that is known.
    LogRankPair,
    /// Chi-square for censored values in groups.
    LogRankGroups,
    /// The same for ordered groups, and the hazard ratio for one step.
    LogRankTrend,
}

impl TestKind {
    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::Friedman => "friedman",
            Self::Wilcoxon => "wilcoxon",
            Self::KruskalWallis => "kruskal_wallis",
            Self::Jonckheere => "jonckheere",

            Self::Sign => "sign",
            Self::Order => "order",
            Self::LogRank => "log_rank",
            Self::LogRankPair => "log_rank_pair",
            Self::LogRankGroups => "log_rank_groups",
            Self::LogRankTrend => "log_rank_trend",
        }
    }

    /// The name of [`Test::effect`], if the test has one.
    pub(crate) fn effect(self) -> Option<&'static str> {
        Some(match self {
            Self::Friedman => "kendall_w",
            Self::Wilcoxon => "rank_biserial",
            Self::KruskalWallis => "epsilon_squared",
            Self::Jonckheere | Self::Order => "kendall_tau_b",

            Self::Sign => "share_above",
            Self::LogRankPair => "share_longer",
            Self::LogRankTrend => "hazard_ratio",
            Self::LogRank | Self::LogRankGroups => return None,
        })
    }
}

/// A reason to trust a result less. Displays as a clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Caution {
    /// How many people it rests on.
    FewPeople(usize),
    /// How many groups have fewer than [`MIN_GROUP`] people, and the size of the smallest.
    TinyGroups { count: usize, smallest: usize },
    /// How many people are not tied with the rest.
    MostlyTied(usize),
    /// Half or more of the pairs tie.
    TiedPairs { tied: usize, pairs: usize },
    /// How many people reached a game's limit, and might have gone further.
    AtLimit(usize),
}

impl fmt::Display for Caution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let people = |count: usize| {
            if count == 1 {
                "1 person".to_owned()
            } else {
                format!("{count} people")
            }
        };
        match *self {
            Self::FewPeople(n) => write!(f, "it rests on only {}", people(n)),
            Self::TinyGroups { count: 1, smallest } => {
                write!(f, "one group has only {}", people(smallest))
            }
            Self::TinyGroups { count, .. } => {
                write!(f, "{count} groups have fewer than {MIN_GROUP} people")
            }
            Self::MostlyTied(n) => write!(f, "the values are tied for all but {}", people(n)),
            Self::TiedPairs { tied, pairs } => write!(
                f,
                "{tied} of the {pairs} pairs tie, so the test rests on {}",
                people(pairs - tied)
            ),
            Self::AtLimit(n) => write!(f, "{} reached a game’s limit", people(n)),
        }
    }
}

impl Finding {
    /// The p that conclusions rest on: Holm's where there is one.
    pub fn p(&self) -> Option<f64> {
        self.p_adjusted.or(self.test.ok().map(|test| test.p))
    }

    pub fn is_significant(&self) -> bool {
        self.p().is_some_and(|p| p < ALPHA)
    }

    /// Whether the first condition, or the later group, is higher or lasts longer.
    pub fn is_positive(&self) -> bool {
        self.test.is_ok_and(|test| match self.kind {
            TestKind::Sign | TestKind::LogRankPair => test.effect > 0.5,
            TestKind::LogRankTrend => test.effect < 1.0,
            _ => test.effect > 0.0,
        })
    }

    pub fn effect(&self) -> Option<f64> {
        self.kind
            .effect()
            .and(self.test.ok().map(|test| test.effect))
    }

    /// `untied` is how many people the test can learn from.
    pub(super) fn new<T>(
        kind: TestKind,
        used: &UsedPeople<T>,
        untied: usize,
        test: Defined<Test>,
        interval: Defined<Interval>,
    ) -> Self {
        let n = used.rows.len();
        let cautions = [
            (n < FEW).then_some(Caution::FewPeople(n)),
            (untied < MIN_GROUP && untied + 1 < n).then_some(Caution::MostlyTied(untied)),
            (used.at_limit > 0).then_some(Caution::AtLimit(used.at_limit)),
        ];
        let cautions = cautions
            .into_iter()
            .flatten()
            .filter(|_| test.is_ok())
            .collect();
        Self {
            kind,
            n,
            test,
            p_adjusted: None,
            interval: test.and(interval),
            cautions,
            left_out: used.left_out.clone(),
            zero_differences: None,
        }
    }

    /// For a test between the groups of `people`, who are the rows of `used`.
    pub(super) fn between<T>(
        kind: TestKind,
        used: &UsedPeople<T>,
        people: &[(usize, f64)],
        test: Defined<Test>,
        interval: Defined<Interval>,
    ) -> Self {
        let mut finding = Self::new(
            kind,
            used,
            stats::off_mode(people.iter().map(|person| person.1)),
            test,
            interval,
        );
        let mut groups: Vec<_> = people.iter().map(|person| person.0).collect();
        groups.sort_unstable();
        let tiny: Vec<_> = groups
            .chunk_by(|a, b| a == b)
            .map(<[_]>::len)
            .filter(|&size| size < MIN_GROUP)
            .collect();
        let smallest = tiny.iter().min().filter(|_| test.is_ok());
        finding
            .cautions
            .extend(smallest.map(|&smallest| Caution::TinyGroups {
                count: tiny.len(),
                smallest,
            }));
        finding
    }
}

/// Whether to work out the intervals that need resampling. They take most of the time, and no verdict needs them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bootstrap {
    Run,
    Skip,
}

impl Bootstrap {
    pub(super) fn interval(
        self,
        resample: impl FnOnce() -> Defined<Interval>,
    ) -> Defined<Interval> {
        match self {
            Self::Run => resample(),
            Self::Skip => Err(Undefined::Skipped),
        }
    }
}

/// Applies Holm's correction across `family`.
pub(super) fn adjust<'a>(family: impl Iterator<Item = &'a mut Finding>) {
    let family: Vec<_> = family.collect();
    let adjusted = stats::holm(
        &family
            .iter()
            .map(|finding| Some(finding.test.ok()?.p))
            .collect::<Vec<_>>(),
    );
    family
        .into_iter()
        .zip(adjusted)
        .for_each(|(finding, p)| finding.p_adjusted = p);
}
