//! One test's result.

use std::fmt;

use stats::{ALPHA, Defined, Interval, MIN_GROUP, Test};

use super::Omitted;
use super::people::Used;

/// With fewer people, a test is said to rest on few.
const FEW: usize = 10;

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    pub kind: Kind,
    /// The people used. With `left_out`, they are all of [`Dataset::people`](crate::Dataset::people).
    pub n: usize,
    pub test: Defined<Test>,
    /// Holm's, across the outcome's conditions or pairs. `None` for Friedman's test and an undefined one.
    pub p_adjusted: Option<f64>,
    /// 95%, for the test's effect, and not adjusted.
    pub interval: Defined<Interval>,
    /// Empty if the test is undefined.
    pub cautions: Vec<Caution>,
    pub left_out: Vec<Omitted>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// Chi-square and Kendall's W.
    Friedman,
    /// V and the rank-biserial r, which is positive if the first condition is higher.
    Wilcoxon,
    /// H and epsilon squared.
    KruskalWallis,
    /// J and tau-b, which is positive if later groups are higher.
    Jonckheere,
    /// t and the partial Spearman correlation.
    AdjustedTrend,
    /// The number above the midpoint, and their share of those not at it.
    Sign,
    /// J and tau-b, which is positive if those who played a condition later are higher.
    Order,
}

impl Kind {
    pub fn id(self) -> &'static str {
        [
            "friedman",
            "wilcoxon",
            "kruskal_wallis",
            "jonckheere",
            "adjusted_trend",
            "sign",
            "order",
        ][self as usize]
    }

    /// The name of [`Test::effect`].
    pub fn effect(self) -> &'static str {
        match self {
            Self::Friedman => "kendall_w",
            Self::Wilcoxon => "rank_biserial",
            Self::KruskalWallis => "epsilon_squared",
            Self::Jonckheere | Self::Order => "kendall_tau_b",
            Self::AdjustedTrend => "partial_spearman",
            Self::Sign => "share_above",
        }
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

    /// Whether the effect is above zero. [`Kind`] says what that means for each test.
    pub fn is_positive(&self) -> bool {
        self.test.is_ok_and(|test| test.effect > 0.0)
    }

    /// `untied` is how many people the test can learn from.
    pub(super) fn new<T>(
        kind: Kind,
        used: &Used<T>,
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
        }
    }

    /// For a test between the groups of `people`, who are the rows of `used`.
    pub(super) fn between<T>(
        kind: Kind,
        used: &Used<T>,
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
