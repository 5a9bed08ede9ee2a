//! When the records under one code are one person. Imports and merges both go by this, and it depends only on which
//! records there are, so the order in which they came makes no difference.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Field, games_before};
use crate::protocol::Answer;
use crate::{Id, Protocol, tidy};

/// A played session or an imported record.
#[derive(Clone, Debug)]
pub struct Record {
    pub id: Id,
    pub simulated: bool,
    pub protocol: Arc<Protocol>,
    /// What an import or the facilitator said that it belongs with.
    pub joined_to: Option<Id>,
    /// Of a played session, only the answers, the arm and the language.
    pub values: BTreeMap<Field, Answer>,
    /// Of a played session, the condition and score of each game that was played to its end.
    pub played: Option<Vec<(String, u32)>>,
}

/// Whether two values say the same. Spreadsheets change line breaks and trim cells.
pub fn agree(a: &Answer, b: &Answer) -> bool {
    match (a, b) {
        (Answer::Text(a), Answer::Text(b)) => tidy(a) == tidy(b),
        _ => a == b,
    }
}

/// Where an imported score is filed, if the protocol has such a game. A file does not say in what order the games were
/// played, so it is the protocol's.
pub fn imported_position(protocol: &Protocol, condition: &str, game: u32) -> Option<u32> {
    let known = protocol.condition(condition)?;
    (game <= known.games && known.task().is_none())
        .then(|| games_before(protocol, None, condition) + game.max(1))
}

impl Record {
    /// Whether a value that was imported under `other` can stand in this record's session.
    fn admits(&self, field: &Field, value: &Answer, other: &Protocol) -> bool {
        match (field, &self.played) {
            (Field::Answer(item), _) => {
                let domain =
                    |protocol| Protocol::item(protocol, item).map(|item| &item.question.domain);
                domain(&self.protocol) == domain(other)
            }
            // Someone who played was given their arm here, or has none yet.
            (Field::Arm, Some(_)) => self.values.contains_key(field),
            (Field::Arm, None) => value
                .text()
                .is_some_and(|id| self.protocol.arm(id).is_some()),
            (Field::Language, _) => true,
            // The scores of someone who played come from their recordings alone.
            (Field::Score { condition, .. }, Some(scores)) => {
                scores.iter().any(|(played, score)| {
                    **played == **condition && value.number() == Some((*score).into())
                })
            }
            (Field::Score { condition, game }, None) => {
                imported_position(&self.protocol, condition, *game).is_some()
            }
        }
    }
}

/// The values that cannot stand beside those of an earlier one of `records`. A played session must come first.
pub fn conflicts<'a>(records: &[&'a Record]) -> Vec<(Id, &'a Field, &'a Answer)> {
    let Some((first, rest)) = records.split_first() else {
        return Vec::new();
    };
    let mut known: BTreeMap<_, _> = first.values.iter().collect();
    let mut conflicts = Vec::new();
    for record in rest {
        for (field, value) in &record.values {
            // A survey's language says nothing of that of the session.
            if *field == Field::Language && first.played.is_some() {
                continue;
            }
            if !first.admits(field, value, &record.protocol)
                || !agree(known.entry(field).or_insert(value), value)
            {
                conflicts.push((record.id, field, value));
            }
        }
    }
    conflicts
}

fn can_be_one(records: &[&Record]) -> bool {
    records
        .iter()
        .filter(|record| record.played.is_some())
        .count()
        <= 1
        && records
            .iter()
            .all(|record| record.simulated == records[0].simulated)
        && conflicts(records).is_empty()
}

/// The people that `records` come to, each as indices in ascending order. Played sessions must come first.
///
/// They are all one if nothing speaks against it. Otherwise only those are that were said to be. `is_contested` tells
/// that the code is also that of someone who withdrew or was renamed, and to whom any of these may belong.
pub fn people_among(records: &[Record], is_contested: bool) -> Vec<Vec<usize>> {
    let is_one = |indices: &[usize]| {
        can_be_one(
            &indices
                .iter()
                .map(|&index| &records[index])
                .collect::<Vec<_>>(),
        )
    };
    let all: Vec<_> = (0..records.len()).collect();
    if !is_contested && is_one(&all) {
        return vec![all];
    }
    let mut people: Vec<_> = all.into_iter().map(|index| vec![index]).collect();
    for record in records {
        let holder = |id| {
            people
                .iter()
                .position(|person| person.iter().any(|&index| records[index].id == id))
        };
        // Two that were joined to the same record stay together when that has gone to another code.
        let fellow = |leader| {
            records
                .iter()
                .find(|other| other.joined_to == Some(leader))
                .and_then(|other| holder(other.id))
        };
        let leader = record
            .joined_to
            .and_then(|leader| holder(leader).or_else(|| fellow(leader)));
        let Some((own, other)) = holder(record.id).zip(leader) else {
            continue;
        };
        let mut both = [people[own].as_slice(), &people[other]].concat();
        both.sort_unstable();
        if own != other && is_one(&both) {
            people[other] = both;
            people.remove(own);
        }
    }
    people
}
