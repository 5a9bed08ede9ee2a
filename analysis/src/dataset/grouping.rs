//! People in groups, by their answers to one question.

use study::protocol::{Domain, Item, Level};

use super::{Condition, Person, Sample, questions};

/// A number with more different answers than this is cut into ranges.
const MAX_NUMBERS: usize = 6;
const RANGES: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grouping {
    /// The item's id.
    pub id: String,
    pub label: String,
    /// What it is called inside a sentence.
    pub noun: String,
    /// In the question's order, empty ones too.
    pub groups: Vec<Group>,
    /// Whether a higher code means more of something.
    pub ordered: bool,
    /// Whether it is about no condition, and is no check of understanding.
    pub background: bool,
    /// Each person's index into `groups`, if they answered.
    pub members: Vec<Option<usize>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Group {
    /// The level's code, or the range's place from 1.
    pub code: i32,
    pub label: String,
}

impl Grouping {
    pub(super) fn new(item: &Item, people: &[Person], conditions: &[Condition]) -> Option<Self> {
        let answers: Vec<_> = people
            .iter()
            .map(|person| person.answers.get(&item.id)?.number())
            .collect();
        let (spans, ordered) = match &item.question.domain {
            Domain::Levels { levels, ordered } => (of_levels(levels), *ordered),
            Domain::Number { .. } => (
                of_numbers(answers.iter().flatten().copied().collect()),
                true,
            ),
            Domain::Text => return None,
        };
        let place = |answer: f64| {
            spans
                .iter()
                .position(|(_, low, high)| (*low..=*high).contains(&answer))
        };
        Some(Self {
            id: item.id.clone(),
            label: questions::full_label(item, conditions),
            noun: questions::noun(item) + &questions::about(item, conditions),
            members: answers.into_iter().map(|answer| place(answer?)).collect(),
            groups: spans.into_iter().map(|(group, ..)| group).collect(),
            ordered,
            background: item.condition.is_none() && item.question.check.is_none(),
        })
    }

    /// Each group with its part of `sample`. Someone who did not answer is in none.
    pub fn split<'a>(&'a self, sample: &'a Sample) -> impl Iterator<Item = (&'a Group, Sample)> {
        self.groups.iter().enumerate().map(|(index, group)| {
            let values = sample
                .values
                .iter()
                .filter(|value| self.members[value.person] == Some(index));
            (
                group,
                Sample {
                    condition: sample.condition.clone(),
                    values: values.copied().collect(),
                },
            )
        })
    }

    /// The person's code less the lowest of the scale, if they answered.
    pub(crate) fn level(&self, person: usize) -> Option<f64> {
        let lowest = self.groups.iter().map(|group| group.code).min()?;
        Some(f64::from(self.groups[self.members[person]?].code) - f64::from(lowest))
    }

    /// Whether the answers, less the outermost twentieth at each end, cover under half of the scale.
    pub(crate) fn is_narrow(&self) -> bool {
        let mut members: Vec<_> = self.members.iter().flatten().collect();
        members.sort_unstable();
        let outer = members.len() / 20;
        let inner = &members[outer..members.len() - outer];
        let ends = inner.first().zip(inner.last());
        ends.is_some_and(|(&low, &high)| 2 * (high - low) + 1 < self.groups.len())
    }

    /// How many people did not answer.
    pub fn unanswered(&self) -> usize {
        self.members
            .iter()
            .filter(|member| member.is_none())
            .count()
    }
}

/// A group with its lowest and highest answer.
type Span = (Group, f64, f64);

fn of_levels(levels: &[Level]) -> Vec<Span> {
    let numbered = levels.iter().any(|level| level.label.is_empty());
    let span = |Level { code, label }: &Level| {
        let label = if numbered {
            format!("{code} {label}").trim_end().to_owned()
        } else {
            label.clone()
        };
        (
            Group { code: *code, label },
            f64::from(*code),
            f64::from(*code),
        )
    };
    levels.iter().map(span).collect()
}

/// Ranges of about equal size that keep equal answers together.
fn of_numbers(mut answers: Vec<f64>) -> Vec<Span> {
    answers.sort_by(f64::total_cmp);
    let mut tops = answers.clone();
    tops.dedup();
    if tops.len() > MAX_NUMBERS {
        tops = (1..=RANGES)
            .map(|range| answers[(range * answers.len()).div_ceil(RANGES) - 1])
            .collect();
        tops.dedup();
    }
    let mut start = 0;
    let span = |(high, code): (f64, i32)| {
        let low = answers[start];
        start = answers.partition_point(|&answer| answer <= high);
        let label = if low == high {
            low.to_string()
        } else {
            format!("{low} to {high}")
        };
        (Group { code, label }, low, high)
    };
    tops.into_iter().zip(1..).map(span).collect()
}
