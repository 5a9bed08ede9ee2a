//! The one answer to whether people played the quantum versions differently.

use stats::{MIN_GROUP, Verdict};

use super::{Departure, StrategyChanges, TendencyTest};
use crate::Dataset;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StrategyConclusion {
    pub verdict: Verdict,
    pub sentence: String,
}

/// It claims an effect in at most 5% of studies in which nobody changes their way of choosing, as
/// long as the twins err by no more than their margins.
pub fn conclusion(dataset: &Dataset) -> StrategyConclusion {
    StrategyChanges::new(dataset).conclusion()
}

impl StrategyChanges {
    pub fn conclusion(&self) -> StrategyConclusion {
        let overall = || self.departures.iter().map(|it| &it.test);
        let by_answer = self.changed.iter().flat_map(|it| &it.contrasts);
        let (verdict, sentence) = if let Some((deed, size)) = clearest(overall()) {
            let sentence = format!(
                "In the quantum versions, people {deed} than their own classical play predicts, \
                 {size}."
            );
            (Verdict::Effect, sentence)
        } else if let Some((deed, size)) = clearest(by_answer) {
            let sentence = format!(
                "In the quantum versions, those who said that they changed strategy {deed} than \
                 the others, {size}, allowing for each person’s classical play."
            );
            (Verdict::Effect, sentence)
        } else if overall().all(|test| test.estimate.is_err()) {
            let sentence = format!(
                "Strategy was not tested: that takes {MIN_GROUP} people with recorded games of \
                 both classical Tetris and a quantum version."
            );
            (Verdict::Untested, sentence)
        } else if self.departures.iter().all(Departure::is_within_margin) {
            // All four must hold, so these tests need no correction.
            let sentence = "On average, people went for single rows, the sides, gaps and risk in \
                            the quantum versions much as their own classical play predicts.";
            (Verdict::Equivalent, sentence.to_owned())
        } else {
            let sentence = "The games neither show nor rule out that people changed their \
                            strategy in the quantum versions.";
            (Verdict::Inconclusive, sentence.to_owned())
        };
        StrategyConclusion { verdict, sentence }
    }
}

/// What people did by the established test that is the most margins from zero, and by how much.
/// One change of strategy often moves other tendencies too, but less.
fn clearest<'a>(tests: impl Iterator<Item = &'a TendencyTest>) -> Option<(&'static str, String)> {
    let found = tests.filter_map(|test| Some((test.tendency, test.established()?)));
    let (tendency, estimate) = found.max_by(|a, b| {
        let [a, b] = [a, b].map(|(tendency, estimate)| estimate.value.abs() / tendency.margin());
        a.total_cmp(&b)
    })?;
    let interval = estimate.interval();
    let ends = [interval.low.abs(), interval.high.abs()];
    let size = format!(
        "by {:.1} points (95% CI {:.1} to {:.1})",
        estimate.value.abs(),
        ends[0].min(ends[1]),
        ends[0].max(ends[1])
    );
    Some((tendency.deed(estimate.value), size))
}
