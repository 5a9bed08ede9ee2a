//! People in groups, by their answers to one question.

use study::Study;
use study::protocol::{Domain, Item, Kind, Level, Part};

use super::session_fields::{LANGUAGE, all_languages, session_field};
use super::{Condition, Person, Sample, questions};
use crate::words::{in_sentence, number};

/// A number with more different answers than this is cut into ranges.
const MAX_NUMBERS: usize = 6;
const RANGES: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grouping {
    /// The item's id, or the name of the sessions' arm or language.
    pub id: String,
    pub label: String,
    /// What it is called inside a sentence.
    pub noun: String,
    /// In the question's order, empty ones too.
    pub groups: Vec<Group>,
    /// Whether a higher code means more of something.
    pub ordered: bool,
    /// Whether it is a question that describes the person, and stands by itself.
    pub background: bool,
    /// Whether it is too small a thing for a menu to offer, such as one item of a quiz.
    pub minor: bool,
    /// Each person's index into `groups`, if they answered.
    pub members: Vec<Option<usize>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Group {
    /// The level's code, or the range's place from 1.
    pub(crate) code: i32,
    pub label: String,
}

impl Grouping {
    pub(super) fn new(
        item: &Item,
        items: &[&Item],
        people: &[Person],
        conditions: &[Condition],
    ) -> Option<Self> {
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
        let minor = item.is_a_test() && item.question.check.is_none()
            || matches!(item.part, Part::Declined(_))
            || questions::is_in_a_scale(item, items);
        let stands_alone = !minor
            && !item.is_a_test()
            && !item.is_derived()
            && item.question.kind != Kind::Several;
        Some(Self {
            id: item.id.clone(),
            label: questions::full_label(item, conditions),
            noun: questions::noun(item) + &questions::about(item, conditions),
            members: answers.into_iter().map(|answer| place(answer?)).collect(),
            groups: spans.into_iter().map(|(group, ..)| group).collect(),
            ordered,
            background: item.condition.is_none() && stands_alone,
            minor,
        })
    }

    /// By something that a session has and nobody is asked.
    pub(super) fn of_sessions<'a>(
        id: String,
        label: &str,
        groups: impl Iterator<Item = &'a str>,
        members: Vec<Option<usize>>,
    ) -> Self {
        let group = |(code, label): (i32, &str)| Group {
            code,
            label: label.to_owned(),
        };
        Self {
            id,
            label: label.to_owned(),
            noun: in_sentence(label),
            groups: (1..).zip(groups).map(group).collect(),
            ordered: false,
            background: false,
            minor: false,
            members,
        }
    }

    /// `None` unless people had several languages.
    pub(super) fn of_languages(study: &Study, people: &[Person]) -> Option<Self> {
        let mut languages = all_languages(study);
        languages.retain(|(tag, _)| people.iter().any(|it| it.language.as_deref() == Some(tag)));
        let place = |person: &Person| {
            languages
                .iter()
                .position(|(tag, _)| person.language.as_deref() == Some(tag))
        };
        (languages.len() > 1).then(|| {
            Self::of_sessions(
                session_field(study, LANGUAGE),
                "Language",
                languages.iter().map(|(_, name)| *name),
                people.iter().map(place).collect(),
            )
        })
    }

    /// How many people are in the group with this index.
    pub(crate) fn size(&self, group: usize) -> usize {
        self.members.iter().filter(|&&it| it == Some(group)).count()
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
            number(low)
        } else {
            format!("{} to {}", number(low), number(high))
        };
        (Group { code, label }, low, high)
    };
    tops.into_iter().zip(1..).map(span).collect()
}
