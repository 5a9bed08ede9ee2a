//! Whether a scale's score changes within people.

use stats::Verdict;

use super::conclusion::{Conclusion, Question, judged, plain_answer, range, untested};
use crate::words::{sentences, signed_rough};
use crate::{Dataset, Outcome, ScaleScores};

/// `None` unless the outcome is a gain that is about no condition.
pub(super) fn conclusion(
    dataset: &Dataset,
    outcome: &Outcome,
    scales: &[ScaleScores],
) -> Option<Conclusion> {
    let scale = scales.iter().find(|it| it.item.id == outcome.id)?;
    let [before, after] = scale.item.sources()[..] else {
        return None;
    };
    let (verdict, opening) = match scale.everyone.change? {
        Err(why) => (Verdict::Untested, untested(why)),
        Ok(test) => {
            let way = if test.effect > 0.0 {
                "It rises"
            } else {
                "It falls"
            };
            judged(test.p, super::tries(dataset, outcome), way, "A change")
        }
    };
    let size = scale.everyone.mean.ok().map(|mean| {
        format!(
            "The mean gain is {}{} ({}).",
            signed_rough(mean.value),
            outcome.unit(),
            range(mean.interval())
        )
    });
    Some(Conclusion {
        question: Question::Gain,
        outcome: outcome.id.clone(),
        primary: dataset.is_primary(outcome, None),
        verdict,
        asked: format!(
            "Does {} differ from {}?",
            dataset.outcome(after)?.noun,
            dataset.outcome(before)?.noun
        ),
        answer: plain_answer(verdict),
        sentence: sentences([Some(opening), size]),
    })
}
