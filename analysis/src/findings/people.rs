//! Whom one result uses, and why it leaves out the others.

use std::fmt;

use crate::{Dataset, Outcome, Sample, Value};

/// Someone who counts in the study, but not in one result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Omitted {
    /// An index into [`Dataset::people`].
    pub person: usize,
    pub reason: Omission,
}

/// The first thing that a person lacks. Displays as a phrase, such as "no answer to group by".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Omission {
    /// Their revision of the protocol had other rules for the condition, or did not have it.
    OtherRules,
    /// Their arm does not play the condition.
    OtherArm,
    /// They played the condition, but the game does not count; with its [`LeftOut::reason`](crate::LeftOut::reason).
    GameLeftOut(&'static str),
    NoGame,
    /// An imported game has a score, and no rounds or place in an order.
    Imported,
    /// Their games give no value for this measure.
    NotMeasured,
    NoAnswer,
    NoGroup,
}

impl fmt::Display for Omission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::OtherRules => "played under other rules",
            Self::OtherArm => "in an arm that does not play it",
            Self::GameLeftOut(reason) => return write!(f, "game {}", reason.to_lowercase()),
            Self::NoGame => "no game",
            Self::Imported => "imported without a recording",
            Self::NotMeasured => "not measurable in their games",
            Self::NoAnswer => "no answer",
            Self::NoGroup => "no answer to group by",
        })
    }
}

pub(crate) struct UsedPeople<T> {
    pub(crate) rows: Vec<T>,
    pub(super) left_out: Vec<Omitted>,
    pub(super) at_limit: usize,
}

impl<T> UsedPeople<T> {
    pub(super) fn map<U>(&self, read: impl Fn(&T) -> U) -> Vec<U> {
        self.rows.iter().map(read).collect()
    }

    /// A row for each person who has a value in all of `samples`, made from their index and those values.
    pub(crate) fn new(
        dataset: &Dataset,
        outcome: &Outcome,
        samples: &[&Sample],
        row: impl Fn(usize, &[Value]) -> Result<T, Omission>,
    ) -> Self {
        let mut used = Self {
            rows: Vec::new(),
            left_out: Vec::new(),
            at_limit: 0,
        };
        let is_censored = outcome.is_censored();
        for person in 0..dataset.people.len() {
            let value = |sample: &&Sample| {
                sample
                    .of(person)
                    .ok_or_else(|| lack(dataset, outcome, sample, person))
            };
            let made = samples
                .iter()
                .map(value)
                .collect::<Result<Vec<_>, _>>()
                .and_then(|values| {
                    // A test of censored values allows for the limit.
                    let at_limit = !is_censored && values.iter().any(|value| value.at_limit);
                    Ok((row(person, &values)?, at_limit))
                });
            match made {
                Ok((row, at_limit)) => {
                    used.rows.push(row);
                    used.at_limit += usize::from(at_limit);
                }
                Err(reason) => used.left_out.push(Omitted { person, reason }),
            }
        }
        used
    }
}

fn lack(
    dataset: &Dataset,
    outcome: &Outcome,
    Sample { condition, .. }: &Sample,
    person: usize,
) -> Omission {
    let person = &dataset.people[person];
    let uncounted = person
        .uncounted
        .iter()
        .rfind(|(id, _)| *id == condition.protocol_id);
    match condition.games(person).next() {
        _ if !condition.applies_to(person) => condition
            .audience_for(person)
            .map_or(Omission::OtherRules, |_| Omission::OtherArm),
        _ if outcome.is_rating() => Omission::NoAnswer,
        Some(game) if game.played.is_none() => Omission::Imported,
        Some(_) => Omission::NotMeasured,
        None => uncounted.map_or(Omission::NoGame, |(_, reason)| {
            Omission::GameLeftOut(reason)
        }),
    }
}
