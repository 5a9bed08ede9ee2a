//! Whether a trend is there, is too small to matter, or is still open.

use crate::{ALPHA, Trend, holm};

/// A group of fewer people is tiny.
pub const MIN_GROUP: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// There is a trend, and it may be large enough to matter.
    Effect,
    /// Any trend is smaller than the smallest effect of interest, though it may differ from zero.
    Equivalent,
    Inconclusive,
}

impl Verdict {
    pub fn id(self) -> &'static str {
        ["effect", "equivalent", "inconclusive"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Conclusion {
    pub verdict: Verdict,
    /// Of the two one-sided tests. `None` where tau-b has no interval.
    pub equivalence_p: Option<f64>,
    pub equivalence_p_adjusted: Option<f64>,
}

/// A conclusion for each of a family of trends, with Holm's correction of both kinds of test. One that is undefined or
/// [thin](Trend::thin) is inconclusive.
pub fn conclude(family: &[Option<Trend>], smallest_effect: f64) -> Vec<Conclusion> {
    let trend = holm(
        &family
            .iter()
            .map(|trend| Some(trend.as_ref()?.test.p))
            .collect::<Vec<_>>(),
    );
    let equivalence: Vec<_> = family
        .iter()
        .map(|trend| trend.as_ref()?.equivalence_p(smallest_effect).ok())
        .collect();
    let adjusted = holm(&equivalence);
    let rejects = |p: Option<f64>| p.is_some_and(|p| p < ALPHA);
    let conclusion = |index: usize| Conclusion {
        verdict: match family[index] {
            None | Some(Trend { thin: true, .. }) => Verdict::Inconclusive,
            _ if rejects(adjusted[index]) => Verdict::Equivalent,
            _ if rejects(trend[index]) => Verdict::Effect,
            _ => Verdict::Inconclusive,
        },
        equivalence_p: equivalence[index],
        equivalence_p_adjusted: adjusted[index],
    };
    (0..family.len()).map(conclusion).collect()
}
