//! The groups, conditions and ties of a simulated study, from a protocol or from pilot data.

use stats::power::{PersonValues, TieCuts};
use stats::{MIN_GROUP, Undefined};
use study::protocol::{Condition, Domain, Item};
use study::task::Task;
use study::{Protocol, Study};

use super::{Aim, Pilot, Plan};
use crate::dataset::is_of_tetris;
use crate::findings::UsedPeople;
use crate::{Dataset, Error, Filter, Grouping, Omission, Result};

/// For a question whose answers are numbers, or a protocol that groups by none.
const USUAL_GROUPS: usize = 3;

pub(super) struct Design {
    pub(super) outcome: String,
    pub(super) groups: Vec<f64>,
    /// One for each condition.
    pub(super) ties: Vec<TieCuts>,
    pub(super) levels: Option<usize>,
    pub(super) pilot: Option<(PilotSample, Vec<PersonValues>)>,
}

/// The pilot data that was used.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PilotSample {
    pub people: usize,
    pub simulated: bool,
    /// How many more lack a value or a group.
    pub incomplete: usize,
    /// The names of the conditions left out because everyone has the same value.
    pub constant: Vec<String>,
}

impl Design {
    pub(super) fn of_protocol(protocol: &Protocol, plan: &Plan) -> Result<Self> {
        let outcome = outcome_id(protocol, plan);
        let is_asked = |item: &&Item| {
            item.measure == outcome && (item.is_outcome() || item.is_personal_outcome())
        };
        let asked: Vec<&Item> = protocol.items.iter().filter(is_asked).collect();
        let outcomes = protocol.outcomes();
        if outcomes.iter().all(|id| id != outcome) {
            return Err(unknown(outcome, outcomes.iter().map(String::as_str)));
        }
        let conditions = shared_conditions(protocol, outcome, &asked).max(1);
        let by = plan.by.as_ref().or(protocol.group_by.as_ref());
        let groups = match by.filter(|_| plan.aim != Aim::Conditions) {
            _ if plan.aim.is_about_arms() => protocol.arms.len().max(2),
            None => USUAL_GROUPS,
            Some(id) => match protocol.item(id).map(|item| &item.question.domain) {
                Some(Domain::Levels {
                    levels,
                    ordered: true,
                }) => levels.len(),
                Some(Domain::Number { .. }) => USUAL_GROUPS,
                _ => return Err(no_order(id)),
            },
        };

        let scale = asked
            .first()
            .map(|item| item.question.domain.levels().len())
            .filter(|&levels| levels > 1);
        let levels = plan.levels.or(scale).or(possible_shares(protocol, outcome));
        Ok(Self {
            outcome: outcome.to_owned(),
            groups: plan.groups.clone().unwrap_or(vec![1.0; groups]),
            ties: vec![
                levels.map(TieCuts::even).unwrap_or_default();
                plan.conditions.unwrap_or(conditions)
            ],
            levels,
            pilot: None,
        })
    }

    pub(super) fn of_pilot(study: &Study, pilot: Pilot, plan: &Plan) -> Result<Self> {
        if plan.conditions.is_some() || plan.levels.is_some() {
            return Err(Error::Power(
                "Pilot data brings its own conditions and levels, so leave those out.".to_owned(),
            ));
        }
        let filters = Vec::from_iter((pilot == Pilot::Pilots).then(Filter::pilots));
        let dataset = Dataset::filtered(study, &Default::default(), &filters)?;
        let id = outcome_id(&dataset.protocol, plan);
        let outcome = dataset
            .outcome(id)
            .ok_or_else(|| unknown(id, dataset.outcomes.iter().map(|it| &*it.id)))?;
        let grouping = grouping(&dataset, plan)?;
        let samples = outcome.comparable(&dataset);
        // The rank tests take values as they are, and the model of the arms may take their logarithms.
        let taken = |value| {
            if plan.aim.is_about_arms() {
                outcome.modelled(value)
            } else {
                value
            }
        };

        let mut used = UsedPeople::new(&dataset, outcome, &samples, |person, values| {
            Ok(PersonValues {
                group: grouping
                    .map_or(Some(0), |by| by.members[person])
                    .ok_or(Omission::NoGroup)?,
                values: values.iter().map(|value| taken(value.value)).collect(),
            })
        });
        let people = &mut used.rows;
        let mut constant = Vec::new();
        if people.len() < MIN_GROUP {
            let found = people.len();
            return Err(Error::Power(format!(
                "Pilot data needs at least {MIN_GROUP} people with every value, and this has {found}. Assume an effect \
                 without it."
            )));
        }
        // No test by group is defined in such a condition, however many people are drawn.
        for (index, sample) in samples
            .iter()
            .enumerate()
            .rev()
            .filter(|_| grouping.is_some())
        {
            if people
                .iter()
                .all(|person| person.values[index] == people[0].values[index])
            {
                people
                    .iter_mut()
                    .for_each(|person| _ = person.values.remove(index));
                constant.insert(0, sample.condition.name.clone());
            }
        }
        let everything = || {
            people
                .iter()
                .flat_map(|person| person.values.iter().copied())
        };
        if stats::off_mode(everything()) == 0 {
            return Err(Error::Power(format!(
                "The pilot data cannot be used, because {}.",
                Undefined::AllTied
            )));
        }
        let ties = |index: usize| match grouping {
            Some(_) => TieCuts::like(people.iter().map(|person| person.values[index])),
            None => TieCuts::like(everything()),
        };
        let size =
            |group: usize| people.iter().filter(|person| person.group == group).count() as f64;
        let sizes = (0..grouping.map_or(1, |grouping| grouping.groups.len()))
            .map(size)
            .collect();
        let incomplete = dataset.people.len() - people.len();
        let sampled = PilotSample {
            people: people.len(),
            simulated: dataset.simulated,
            incomplete,
            constant,
        };
        Ok(Self {
            outcome: id.to_owned(),
            groups: plan.groups.clone().unwrap_or(sizes),
            ties: (0..people[0].values.len()).map(ties).collect(),
            levels: None,
            pilot: Some((sampled, used.rows)),
        })
    }
}

/// In how many of the conditions that every arm plays the outcome is measured. `asked` are its items.
fn shared_conditions(protocol: &Protocol, outcome: &str, asked: &[&Item]) -> usize {
    let gives_it = |condition: &Condition| match condition.task() {
        _ if !asked.is_empty() => asked
            .iter()
            .any(|item| item.condition.as_ref() == Some(&condition.id)),
        None => is_of_tetris(outcome),
        Some(task) => task
            .measures()
            .iter()
            .any(|it| task.outcome_id(it) == outcome),
    };
    let conditions = protocol.compared().map(|(_, condition)| condition);
    conditions
        .filter(|it| it.audience.arms.is_empty() && gives_it(it))
        .count()
}

/// How many values a success rate can take, in the condition with the fewest tries.
fn possible_shares(protocol: &Protocol, outcome: &str) -> Option<usize> {
    let is_share = |task: Task| {
        task.measures()
            .iter()
            .any(|it| it.is_share && task.outcome_id(it) == outcome)
    };
    let conditions = protocol
        .compared()
        .filter(|(_, condition)| condition.task().is_some_and(is_share));
    conditions
        .map(|(_, condition)| condition.games as usize + 1)
        .min()
}

/// What the pilot's people are grouped by. Comparing conditions needs no groups.
fn grouping<'a>(dataset: &'a Dataset, plan: &Plan) -> Result<Option<&'a Grouping>> {
    let refuse = |why: &str| Err(Error::Power(why.to_owned()));
    match (dataset.grouping(plan.by.as_deref())?, &dataset.arms) {
        _ if plan.aim == Aim::Conditions => Ok(None),
        (_, Some(arms)) if plan.aim.is_about_arms() => Ok(Some(&arms.grouping)),
        (_, None) if plan.aim.is_about_arms() => {
            refuse("The pilot data has no arms. Assume an effect without it.")
        }
        (None, _) => refuse("The protocol has no `group_by`, so name a question to group by."),
        (Some(grouping), _) if !grouping.ordered => Err(no_order(&grouping.id)),
        (grouping, _) => Ok(grouping),
    }
}

fn outcome_id<'a>(protocol: &'a Protocol, plan: &'a Plan) -> &'a str {
    plan.outcome
        .as_ref()
        .or(protocol.primary_outcomes.first())
        .map_or("score", String::as_str)
}

fn unknown<'a>(asked: &str, known: impl Iterator<Item = &'a str>) -> Error {
    let known: Vec<_> = known
        .collect::<std::collections::BTreeSet<_>>()
        .into_iter()
        .collect();
    Error::Power(format!(
        "There is no outcome `{asked}`. The outcomes are: {}.",
        known.join(", ")
    ))
}

fn no_order(id: &str) -> Error {
    Error::Power(format!(
        "A trend needs a question with ordered answers, and `{id}` is not one."
    ))
}
