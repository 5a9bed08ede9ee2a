//! Coarsening: the answers to one question, merged into two or three bands.

use std::cmp::Reverse;

use crate::protocol::{Domain, Level};

/// The fewest people in a band. Five is the usual least cell of a published table.
pub(super) const MIN_BAND: usize = 5;

/// An answer, and how many people gave it.
#[derive(Clone, Copy)]
struct Tally {
    answer: f64,
    people: usize,
}

pub(super) struct Bands {
    /// The answers in each band.
    members: Vec<Vec<f64>>,
    /// Has a level for each band.
    pub(super) domain: Domain,
}

impl Bands {
    /// `None` if the answers that were `given` make no fewer bands that are all large enough.
    pub(super) fn new(domain: &Domain, given: &[f64]) -> Option<Self> {
        let tallies = tallies(domain, given);
        let different = tallies.iter().filter(|tally| tally.people > 0).count();
        let bands = [3, 2]
            .into_iter()
            .filter(|&count| count < different)
            .find_map(|count| split(&tallies, count))?;
        let members: Vec<Vec<_>> = bands
            .iter()
            .map(|band| band.iter().map(|tally| tally.answer).collect())
            .collect();
        let levels = (1..).zip(0..members.len()).map(|(code, index)| Level {
            code,
            label: label(domain, &members, index),
        });
        let domain = Domain::Levels {
            levels: levels.collect(),
            ordered: !matches!(domain, Domain::Levels { ordered: false, .. }),
        };
        Some(Self { members, domain })
    }

    /// The code of the band that has `answer`.
    pub(super) fn code(&self, answer: f64) -> Option<i32> {
        let index = self
            .members
            .iter()
            .position(|band| band.contains(&answer))?;
        Some(self.domain.levels()[index].code)
    }
}

/// In the order in which neighbours are merged.
fn tallies(domain: &Domain, given: &[f64]) -> Vec<Tally> {
    let mut answers: Vec<_> = match domain {
        Domain::Levels { levels, .. } => levels.iter().map(|level| level.code.into()).collect(),
        Domain::Number { .. } | Domain::Text => given.to_vec(),
    };
    answers.sort_by(f64::total_cmp);
    answers.dedup();
    let tally = |answer| Tally {
        answer,
        people: given.iter().filter(|&&other| other == answer).count(),
    };
    let mut tallies: Vec<_> = answers.into_iter().map(tally).collect();
    // Options in no order have no neighbours, so the rare ones go together.
    if matches!(domain, Domain::Levels { ordered: false, .. }) {
        tallies.sort_by_key(|tally| Reverse(tally.people));
    }
    tallies
}

/// Cuts where the bands come nearest to an equal size.
fn split(tallies: &[Tally], count: usize) -> Option<Vec<&[Tally]>> {
    let people = |band: &[Tally]| band.iter().map(|tally| tally.people).sum::<usize>();
    let mut bands = Vec::new();
    let mut rest = tallies;
    for left in (2..=count).rev() {
        let all = people(rest);
        let cut = (1..rest.len()).min_by_key(|&cut| (people(&rest[..cut]) * left).abs_diff(all))?;
        bands.push(&rest[..cut]);
        rest = &rest[cut..];
    }
    bands.push(rest);
    bands
        .iter()
        .all(|band| people(band) >= MIN_BAND)
        .then_some(bands)
}

fn label(domain: &Domain, members: &[Vec<f64>], index: usize) -> String {
    let Domain::Levels { levels, ordered } = domain else {
        return range_label(members, index);
    };
    let name = |answer: &f64| {
        let level = levels.iter().find(|level| f64::from(level.code) == *answer);
        let label = level
            .map(|level| &level.label)
            .filter(|label| !label.is_empty());
        label.cloned().unwrap_or_else(|| answer.to_string())
    };
    let names: Vec<_> = members[index].iter().map(name).collect();
    match &names[..] {
        [first, .., last] if *ordered => format!("{first} to {last}"),
        _ => names.join(" / "),
    }
}

/// The outer bands are open, as the lowest and the highest answer are the most telling ones.
fn range_label(members: &[Vec<f64>], index: usize) -> String {
    let top = |index: usize| members[index].iter().copied().fold(f64::MIN, f64::max);
    if index == 0 {
        format!("Up to {}", top(index))
    } else if index + 1 == members.len() {
        format!("Over {}", top(index - 1))
    } else {
        format!("Over {}, up to {}", top(index - 1), top(index))
    }
}
