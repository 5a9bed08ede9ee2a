//! What a reader in a hurry must know: who took part, the primary results, and what weakens them.

use analysis::{Conclusion, Dataset, Dropouts, Question};
use serde::Serialize;
use study::{Protocol, Revision, Study};

use crate::words::{counted, sentences};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// States the filters, if there are any.
    pub filter: Option<String>,
    /// Who took part.
    pub who: String,
    /// One for each row of `conclusions.csv`, by topic.
    pub answers: Vec<Headline>,
    /// What to bear in mind before trusting the numbers.
    pub cautions: Vec<String>,
}

/// One of the study's questions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Headline {
    /// The wider question that it belongs to.
    pub topic: String,
    pub question: String,
    /// In a few words. Empty if the question is not one of yes or no.
    pub verdict: String,
    /// What was found, and how large it is.
    pub evidence: String,
    pub primary: bool,
}

impl Summary {
    pub(crate) fn new(
        study: &Study,
        dataset: &Dataset,
        conclusions: &[Conclusion],
        dropouts: &Dropouts,
    ) -> Self {
        let by = dataset
            .planned_grouping()
            .map_or("", |grouping| &grouping.noun);
        let topics: [(&str, &[Question]); 5] = [
            (
                "What the arm changes",
                &[Question::Arms, Question::ArmsByCondition],
            ),
            (
                "How the conditions compare",
                &[Question::Conditions, Question::Strategy],
            ),
            (
                &format!("Whether {by} matters"),
                &[Question::Trend, Question::Interaction],
            ),
            ("Change on the scales", &[Question::Gain]),
            ("Learning", &[Question::Learning]),
        ];
        let mut answers = Vec::new();
        for (topic, questions) in topics {
            let own = conclusions
                .iter()
                .filter(|it| questions.contains(&it.question));
            answers.extend(own.map(|conclusion| Headline::new(topic, conclusion)));
        }
        let changed = dropouts.changes(conclusions).len();
        let changed = (changed > 0).then(|| {
            format!(
                "Including those who dropped out changes {}. The chapter on participants says how.",
                counted(changed, "conclusion")
            )
        });
        Self {
            filter: dataset.filtered.clone(),
            who: who(dataset),
            answers,
            cautions: changed
                .into_iter()
                .chain(cautions(study, dataset))
                .collect(),
        }
    }
}

impl Headline {
    fn new(topic: &str, conclusion: &Conclusion) -> Self {
        Self {
            topic: topic.to_owned(),
            question: conclusion.asked.clone(),
            verdict: conclusion.answer.clone(),
            evidence: conclusion.sentence.clone(),
            primary: conclusion.primary,
        }
    }
}

fn who(dataset: &Dataset) -> String {
    let n = dataset.people.len();
    let target = dataset.planned_participants;
    let who = counted(
        n,
        match (dataset.simulated, dataset.pilots) {
            (true, true) => "simulated pilot",
            (true, false) => "simulated participant",
            (false, true) => "pilot",
            (false, false) => "participant",
        },
    );
    let left_out = dataset
        .left_out
        .iter()
        .filter(|entry| entry.part.is_none())
        .count()
        + dataset.withdrawn
        + dataset.unshared;
    let imported = dataset
        .people
        .iter()
        .filter(|person| person.games.iter().any(|game| game.played.is_none()))
        .count();
    let assigned = dataset.as_assigned().people.iter();
    let unfinished = assigned
        .filter(|it| !it.finished && it.arm.is_some())
        .count();
    let plan = match dataset.filtered {
        Some(_) if dataset.pilots => "Pilots try the study out, so every result is exploratory.",
        Some(_) => "The protocol did not plan this filter, so every result is exploratory.",
        None => "The protocol named the questions marked as primary. The others are exploratory.",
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
        (unfinished > 0).then(|| format!("The comparison of the arms also takes the {unfinished} among them who stopped after being given an arm.")),
(imported > 0).then(|| { format!("The scores of {imported} were imported, and have no recordings to check.")
        }),
        Some(plan.to_owned()),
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
    let used = || {
        study
            .revisions
            .iter()
            .filter(|it| dataset.people.iter().any(|person| person.revision == it.id))
    };
    let replanned = used().any(|revision| plan(&revision.protocol) != plan(&dataset.protocol)).then(|| {
        "The primary outcomes, the grouping question or the smallest effect of interest changed after the first \
         participant. What is called primary here follows the newest revision, and was not all decided beforehand."
            .to_owned()
    });
    let target = dataset.protocol.target_participants;
    let lowered = (target < dataset.planned_participants).then(|| {
        format!(
            "The planned number of participants was lowered from {} to {target} after the first had taken part.",
            dataset.planned_participants
        )
    });
    let rules = |it: &Protocol| {
        let expected = it
            .items
            .iter()
            .filter_map(|item| Some((item.id.clone(), item.question.expect.clone()?)));
        (it.exclusions.clone(), expected.collect::<Vec<_>>())
    };
    let has_other_rules = |it: &Revision| rules(&it.protocol) != rules(&dataset.protocol);
    let reruled = used().any(has_other_rules).then(|| {
        "The rules for screening or exclusion changed after the first participant. Each session is judged by those that it began under.".to_owned()
    });
    replanned
        .into_iter()
        .chain(reruled)
        .chain(study.hold_warning())
        .chain(study.fault_warning())
        .chain(lowered)
        .chain(dataset.notes.clone())
        .chain(dataset.protocol.warnings())
        .collect()
}
