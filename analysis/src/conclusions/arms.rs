//! Whether the arm changes an outcome, with people taken as they were assigned.

use stats::{Undefined, Verdict};

use super::conclusion::{Conclusion, Question, judged, plain_answer, range, untested};
use crate::models::{ArmDifference, ArmEffect, ArmModel, ContrastPlace};
use crate::words::{sentences, signed_rough};
use crate::{Arms, Dataset, Outcome};

/// `effects` are those of `dataset`.
pub(crate) fn conclusions(dataset: &Dataset, effects: &[ArmEffect]) -> Vec<Conclusion> {
    let mut all = Vec::new();
    for effect in effects {
        let Some((arms, outcome)) = dataset.arms.as_ref().zip(dataset.outcome(&effect.outcome))
        else {
            continue;
        };
        let subject = ArmQuestions {
            arms,
            outcome,
            effect,
            tries: super::tries(dataset, outcome),
        };
        all.push(subject.of_arm());
        if dataset.is_planned(outcome, None) && outcome.samples.len() > 1 {
            all.push(subject.by_condition());
        }
    }
    all
}

struct ArmQuestions<'a> {
    arms: &'a Arms,
    outcome: &'a Outcome,
    effect: &'a ArmEffect,
    tries: usize,
}

impl ArmQuestions<'_> {
    fn of_arm(&self) -> Conclusion {
        let model = self.effect.model.as_ref().map_err(|why| *why);
        let (verdict, sentence) = match model.and_then(|it| Ok((it, it.effect?))) {
            Err(why) => (Verdict::Untested, untested(why)),
            Ok((model, test)) => {
                let (verdict, opening) = judged(
                    test.p,
                    self.tries,
                    "The arms differ",
                    "A difference between the arms",
                );
                let dropouts = (self.effect.primary && model.dropouts > 0).then(|| {
                    format!(
                        "This takes {} people as they were assigned, {} of whom did not finish.",
                        model.people, model.dropouts
                    )
                });
                (
                    verdict,
                    sentences([Some(opening), self.sizes(model, verdict), dropouts]),
                )
            }
        };
        let asked = format!("Does the arm change {}?", self.outcome.noun);
        self.conclusion(Question::Arms, asked, verdict, sentence)
    }

    /// The clearest difference where one is established, and the overall difference of the same two arms.
    fn sizes(&self, model: &ArmModel, verdict: Verdict) -> Option<String> {
        let is_overall = |it: &&ArmDifference| {
            it.place == ContrastPlace::Average
                || model
                    .differences
                    .iter()
                    .filter(|other| other.arms == it.arms)
                    .count()
                    == 1
        };
        let overall = || model.differences.iter().filter(is_overall);
        if verdict != Verdict::Effect {
            let nearest = clearest(overall())?;
            return Some(format!("{}.", self.told(nearest, overall().count())));
        }
        let found = clearest(
            model
                .differences
                .iter()
                .filter(|it| it.place != ContrastPlace::Average),
        )?;
        let average =
            overall().find(|it| it.arms == found.arms && it.place == ContrastPlace::Average);
        Some(match average {
            None => format!("{}.", self.told(found, 1)),
            Some(average) => format!(
                "{}, where it is clearest, and {}{}.",
                self.told(found, 1),
                self.size(average, 1),
                average.place.phrase()
            ),
        })
    }

    fn by_condition(&self) -> Conclusion {
        let model = self.effect.model.as_ref().map_err(|why| *why);
        let (verdict, sentence) = match model.and_then(|it| Ok((it, it.interaction?))) {
            Err(Undefined::OneCondition) => (
                Verdict::Untested,
                "This could not be tested, because the arms can be compared in only one way."
                    .to_owned(),
            ),
            Err(why) => (Verdict::Untested, untested(why)),
            Ok((model, test)) => {
                let (verdict, opening) = judged(
                    test.p,
                    self.tries,
                    "The gap between the arms depends on the condition",
                    "A gap between the arms that depends on the condition",
                );
                (
                    verdict,
                    sentences([Some(opening), self.shift(model, verdict)]),
                )
            }
        };
        let asked = format!(
            "Does the arm’s effect on {} differ between the conditions?",
            self.outcome.noun
        );
        self.conclusion(Question::ArmsByCondition, asked, verdict, sentence)
    }

    fn shift(&self, model: &ArmModel, verdict: Verdict) -> Option<String> {
        let shifts = model.shifts.iter();
        let (shift, first) = shifts.min_by(|a, b| a.0.estimate.p().total_cmp(&b.0.estimate.p()))?;
        let picked_from = if verdict == Verdict::Effect {
            1
        } else {
            model.shifts.len()
        };
        let [ahead, behind] = shift.arms.map(|arm| self.arms.name(arm));
        Some(format!(
            "The gap of {ahead} minus {behind}{} departs by {} from what the gap{} predicts.",
            shift.place.phrase(),
            self.size(shift, picked_from),
            first.phrase()
        ))
    }

    /// Such as `Primer minus Control is +420 points (95% CI 150 to 760) in Entangled`.
    fn told(&self, difference: &ArmDifference, picked_from: usize) -> String {
        let [first, second] = difference.arms.map(|arm| self.arms.name(arm));
        format!(
            "{first} minus {second} is {}{}",
            self.size(difference, picked_from),
            difference.place.phrase()
        )
    }

    fn size(&self, difference: &ArmDifference, picked_from: usize) -> String {
        let (size, interval) = difference.size_among(picked_from);
        format!(
            "{}{} ({})",
            signed_rough(size),
            self.outcome.unit(),
            range(interval)
        )
    }

    fn conclusion(
        &self,
        question: Question,
        asked: String,
        verdict: Verdict,
        sentence: String,
    ) -> Conclusion {
        Conclusion {
            question,
            outcome: self.outcome.id.clone(),
            primary: self.effect.primary,
            verdict,
            asked,
            answer: plain_answer(verdict),
            sentence,
        }
    }
}

fn clearest<'a>(all: impl Iterator<Item = &'a ArmDifference>) -> Option<&'a ArmDifference> {
    all.min_by(|a, b| a.estimate.p().total_cmp(&b.estimate.p()))
}
