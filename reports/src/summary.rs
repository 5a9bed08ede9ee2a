//! What a reader in a hurry must know: who took part, the primary results, and what weakens them.

use analysis::{ByGroup, Comparison, Dataset, GroupEffect, Grouping, Outcome, Undefined, Verdict};
use data::{Protocol, Study};
use serde::Serialize;

use crate::outcome::{comparison, noun, trends};
use crate::words::{counted, in_sentence, sentences, some};

const INCONCLUSIVE: &str = "Inconclusive";
const UNTESTED: &str = "No test";

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// States the filters, if there are any.
    pub filter: Option<String>,
    /// Who took part.
    pub who: String,
    /// For each primary outcome: by condition, and by the protocol's grouping.
    pub answers: Vec<Answer>,
    /// What to bear in mind before trusting the numbers.
    pub cautions: Vec<String>,
}

/// One of the study's questions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Answer {
    pub question: String,
    /// In a few words. Empty if the question is not one of yes or no.
    pub verdict: String,
    /// The numbers behind it, in APA style.
    pub evidence: String,
}

impl Summary {
    pub fn new(study: &Study, dataset: &Dataset) -> Self {
        let mut answers = Vec::new();
        for outcome in dataset.primary_outcomes() {
            answers.push(Answer::by_condition(dataset, outcome));
            let grouping = dataset
                .grouping(None)
                .ok()
                .flatten()
                .filter(|_| outcome.has_values());
            answers.extend(grouping.map(|grouping| Answer::by_group(dataset, outcome, grouping)));
        }
        Self {
            filter: dataset.filtered.clone(),
            who: who(dataset),
            answers,
            cautions: cautions(study, dataset),
        }
    }
}

impl Answer {
    fn by_condition(dataset: &Dataset, outcome: &Outcome) -> Self {
        let (found, what) = (Comparison::new(dataset, outcome), noun(outcome));
        let evidence = match outcome.has_values() {
            true => comparison::told(dataset, outcome, &found),
            false => "Nobody has a value for this.".to_owned(),
        };
        let verdict = match found.main().test {
            Err(Undefined::OneCondition) => {
                return Self {
                    question: format!("What was {what}?"),
                    verdict: String::new(),
                    evidence,
                };
            }
            Err(_) => UNTESTED,
            Ok(_) if found.main().is_significant() => "Yes",
            Ok(_) => INCONCLUSIVE,
        };
        Self {
            question: format!("Does {what} differ between the conditions?"),
            verdict: verdict.to_owned(),
            evidence,
        }
    }

    fn by_group(dataset: &Dataset, outcome: &Outcome, grouping: &Grouping) -> Self {
        let found = ByGroup::new(dataset, outcome, grouping);
        let verdict = match found.verdict() {
            _ if found.conditions.iter().all(|it| it.main().test.is_err()) => UNTESTED.to_owned(),
            Verdict::Effect => effects(&found),
            Verdict::Equivalent => "Too little to matter".to_owned(),
            Verdict::Inconclusive => INCONCLUSIVE.to_owned(),
        };
        let way = if grouping.ordered {
            "rise or fall with"
        } else {
            "differ by"
        };
        let question = format!(
            "Does {} {way} {}?",
            noun(outcome),
            in_sentence(&grouping.label)
        );
        Self {
            question,
            verdict,
            evidence: trends::conclusion(outcome, grouping, &found),
        }
    }
}

/// Such as `It rises in Classical, and falls in Entangled`.
fn effects(found: &ByGroup) -> String {
    let way_of = |effect: &GroupEffect| match effect.trend.test {
        Ok(test) if test.effect > 0.0 => "rises",
        Ok(_) => "falls",
        Err(_) => "differs",
    };
    let ways = ["rises", "falls", "differs"].into_iter().filter_map(|way| {
        let has = found
            .conditions
            .iter()
            .filter(|it| it.verdict() == Verdict::Effect && way_of(it) == way);
        let names: Vec<_> = has.map(|it| &it.condition.name).collect();
        Some(if names.len() == found.conditions.len() {
            way.to_owned()
        } else {
            format!("{way} in {}", some(names)?)
        })
    });
    format!("It {}", ways.collect::<Vec<_>>().join(", and "))
}

fn who(dataset: &Dataset) -> String {
    let (n, target) = (dataset.people.len(), dataset.protocol.target_participants);
    let who = counted(
        n,
        if dataset.simulated {
            "simulated participant"
        } else {
            "participant"
        },
    );
    let left_out = dataset
        .left_out
        .iter()
        .filter(|entry| entry.part.is_none())
        .count()
        + dataset.withdrawn;
    let imported = dataset
        .people
        .iter()
        .filter(|person| person.games.iter().any(|game| game.played.is_none()))
        .count();
    let plan = match dataset.filtered {
        Some(_) => "The protocol did not plan this filter, so every result is exploratory.",
        None => "The protocol names the questions below as primary, and all else is exploratory.",
    };
    sentences([
        Some(match dataset.is_interim() {
            true => format!(
                "These are interim results, from {who} of the {target} planned. They may change, and stopping because \
                 of them would make false findings more likely."
            ),
            false => format!("These results come from {who}."),
        }),
        (left_out > 0).then(|| {
            format!(
                "The results leave out {}.",
                counted(left_out, "other session")
            )
        }),
        (imported > 0).then(|| {
            format!("The scores of {imported} were imported, and have no recordings to check.")
        }),
        Some(plan.to_owned()),
        (dataset.conditions.len() > 1)
            .then(|| "Tests of single conditions or pairs have Holm’s correction.".to_owned()),
    ])
}

/// What the design, or a change to it, means for the results.
fn cautions(study: &Study, dataset: &Dataset) -> Vec<String> {
    let plan = |it: &Protocol| {
        (
            it.primary_outcomes.clone(),
            it.group_by.clone(),
            it.smallest_effect,
        )
    };
    let mut used = study
        .revisions
        .iter()
        .filter(|it| dataset.people.iter().any(|person| person.revision == it.id));
    let replanned = used.any(|revision| plan(&revision.protocol) != plan(&dataset.protocol)).then(|| {
        "The primary outcomes, the grouping question or the smallest effect of interest changed after the first \
         participant. What is called primary here follows the newest revision, and was not all decided beforehand."
            .to_owned()
    });
    replanned
        .into_iter()
        .chain(dataset.notes.clone())
        .chain(dataset.protocol.warnings())
        .collect()
}
