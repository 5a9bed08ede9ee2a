//! Whether an effect is there, is too small to matter, or is still open.

use crate::{ALPHA, Trend, holm};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It differs from zero, and may be large enough to matter.
    Effect,
    /// It differs from zero, and is within the smallest effect of interest.
    Small,
    /// It is within the smallest effect of interest, and is not shown to differ from zero.
    Equivalent,
    Inconclusive,
    /// The data allow no test.
    Untested,
}

impl Verdict {
    pub fn id(self) -> &'static str {
        match self {
            Self::Effect => "effect",
            Self::Small => "small",
            Self::Equivalent => "equivalent",
            Self::Inconclusive => "inconclusive",
            Self::Untested => "untested",
        }
    }

    /// Whether it is shown to differ from zero.
    pub fn is_detected(self) -> bool {
        matches!(self, Self::Effect | Self::Small)
    }

    /// Whether it is shown to be within the smallest effect of interest.
    pub fn is_bounded(self) -> bool {
        matches!(self, Self::Small | Self::Equivalent)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TrendVerdict {
    pub verdict: Verdict,
    /// Of the two one-sided tests. `None` where equivalence is not tested.
    pub equivalence_p: Option<f64>,
    pub equivalence_p_adjusted: Option<f64>,
}

/// A verdict for each of a family of trends, with Holm's correction of both kinds of test. One that
/// is undefined or [thin](Trend::thin) is inconclusive. Without a smallest effect, none is bounded.
pub fn conclude(family: &[Option<Trend>], smallest_effect: Option<f64>) -> Vec<TrendVerdict> {
    let against_zero: Vec<_> = family
        .iter()
        .map(|trend| Some(trend.as_ref()?.test.p))
        .collect();
    let against_bound: Vec<_> = family
        .iter()
        .map(|trend| trend.as_ref()?.equivalence_p(smallest_effect?).ok())
        .collect();
    let differs = holm(&against_zero);
    let is_within = holm(&against_bound);
    let rejects = |p: Option<f64>| p.is_some_and(|p| p < ALPHA);
    let conclusion = |index: usize| TrendVerdict {
        verdict: match (rejects(differs[index]), rejects(is_within[index])) {
            _ if family[index].is_none_or(|trend| trend.thin) => Verdict::Inconclusive,
            (true, false) => Verdict::Effect,
            (true, true) => Verdict::Small,
            (false, true) => Verdict::Equivalent,
            (false, false) => Verdict::Inconclusive,
        },
        equivalence_p: against_bound[index],
        equivalence_p_adjusted: is_within[index],
    };
    (0..family.len()).map(conclusion).collect()
}
