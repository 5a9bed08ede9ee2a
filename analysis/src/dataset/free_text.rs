//! What people wrote, and how common each theme is.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use study::protocol::{Domain, Item, Part};
use study::{Id, ParticipantCode, Study, Theme};

use super::{Condition, Person, questions};

/// One free-text question, with the answers of those who count.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FreeText {
    /// The item's id.
    pub id: String,
    pub label: String,
    /// The question as it was asked.
    pub text: String,
    /// Whether it only spells out the option “other” of a list.
    pub is_other: bool,
    /// In the order of the people. Blank answers are none.
    pub answers: Vec<WrittenAnswer>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WrittenAnswer {
    pub session: Id,
    pub code: ParticipantCode,
    pub text: String,
    pub themes: Vec<Theme>,
}

/// How many answers have a theme. An answer may have several, so shares need not add up to 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ThemeShare {
    pub theme: Theme,
    pub count: usize,
    /// The denominator: those who answered the question, tagged or not.
    pub(crate) answered: usize,
}

impl ThemeShare {
    /// From 0 to 1.
    pub fn share(&self) -> f64 {
        self.count as f64 / self.answered as f64
    }
}

impl FreeText {
    /// The commonest first.
    pub fn shares(&self) -> Vec<ThemeShare> {
        let mut counts = BTreeMap::<_, usize>::new();
        for theme in self.answers.iter().flat_map(|answer| &answer.themes) {
            *counts.entry(theme).or_default() += 1;
        }
        let share = |(theme, count): (&Theme, _)| ThemeShare {
            theme: theme.clone(),
            count,
            answered: self.answers.len(),
        };
        let mut shares: Vec<_> = counts.into_iter().map(share).collect();
        shares.sort_by_key(|share| Reverse(share.count));
        shares
    }

    /// How many answers have no theme.
    pub fn untagged(&self) -> usize {
        self.answers
            .iter()
            .filter(|answer| answer.themes.is_empty())
            .count()
    }
}

pub(super) fn all(
    study: &Study,
    people: &[Person],
    conditions: &[Condition],
    items: &[&Item],
) -> Vec<FreeText> {
    let tags = study.tags();
    let question = |item: &&Item| {
        let answer = |person: &Person| {
            Some(WrittenAnswer {
                session: person.session,
                code: person.code.clone(),
                text: person.answers.get(&item.id)?.text()?.to_owned(),
                themes: tags.of(person.session, &item.id).to_vec(),
            })
        };
        FreeText {
            id: item.id.clone(),
            label: questions::full_label(item, conditions),
            text: item.question.text.clone(),
            is_other: matches!(item.part, Part::Other(_)),
            answers: people.iter().filter_map(answer).collect(),
        }
    };
    items
        .iter()
        .filter(|item| item.question.domain == Domain::Text)
        .map(question)
        .collect()
}
