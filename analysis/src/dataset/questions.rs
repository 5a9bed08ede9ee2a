//! The questions of all revisions as one list, without pooling answers that mean different things.

use std::collections::{BTreeMap, BTreeSet};

use study::Study;
use study::protocol::Item;

use super::{Condition, LeftOut, Person};
use crate::words::in_sentence;

/// Each item in the newest form that anyone was asked. Answers on another scale are taken out of `people`.
pub(super) fn reconcile<'a>(
    study: &'a Study,
    people: &mut [Person],
    left_out: &mut Vec<LeftOut>,
    notes: &mut Vec<String>,
) -> Vec<&'a Item> {
    let mut items = Vec::new();
    let mut newest = BTreeMap::new();
    let mut changes = BTreeSet::new();
    for revision in study.revisions.iter().rev() {
        let mut asked: Vec<_> = people
            .iter_mut()
            .filter(|person| person.revision == revision.id)
            .collect();
        if asked.is_empty() {
            continue;
        }
        let mut rescaled = BTreeSet::new();
        for item in &revision.protocol.items {
            let known: &Item = newest.entry(&item.id).or_insert_with(|| {
                items.push(item);
                item
            });
            let old = &item.question;
            let new = &known.question;
            let is_of_rescaled = item.sources().iter().any(|it| rescaled.contains(it));
            if !is_same_scale(item, known) || is_of_rescaled {
                rescaled.insert(item.id.as_str());
                changes.insert(format!(
                    "The scale of “{}” changed; answers on an earlier scale are left out.",
                    new.label
                ));
                for person in &mut asked {
                    left_out.extend(person.answers.remove(&item.id).map(|_| LeftOut {
                        code: person.code.clone(),
                        arm: person.arm.clone(),
                        part: Some(format!("Answer to {}", item.id)),
                        reason: "Given on an earlier scale",
                        detail: String::new(),
                    }));
                }
            } else if (&old.text, &old.domain) != (&new.text, &new.domain) {
                changes.insert(format!(
                    "The wording of “{}” changed; answers to each wording are pooled.",
                    new.label
                ));
            }
        }
    }
    notes.extend(changes);
    // A question that only a revision without participants has can still be the protocol's grouping.
    items.extend(
        study
            .protocol()
            .items
            .iter()
            .filter(|item| !newest.contains_key(&item.id)),
    );
    items
}

/// Whether a value of one means what it does of the other. A score also needs the same items and key.
pub(crate) fn is_same_scale(first: &Item, second: &Item) -> bool {
    first.question.domain.is_same_scale(&second.question.domain) && first.part == second.part
}

/// Whether it is one of the items of a scale, whose score stands for it.
pub(super) fn is_in_a_scale(item: &Item, items: &[&Item]) -> bool {
    !item.is_derived()
        && items
            .iter()
            .any(|it| it.sources().contains(&item.id.as_str()))
}

/// A short name for an item: its question's label, and its row unless that is a condition.
pub(super) fn label(item: &Item) -> String {
    let mut label = item.question.label.clone();
    // One that was made from the id has no capital, and it begins titles.
    if label == item.question.id.replace('_', " ") {
        label[..1].make_ascii_uppercase();
    }
    match &item.row {
        Some(row) if item.measure != item.question.id => format!("{label}: {}", row.text),
        _ => label,
    }
}

/// The label, with the condition that the item is about.
pub(crate) fn full_label(item: &Item, conditions: &[Condition]) -> String {
    label(item) + &about(item, conditions)
}

/// What an item is called inside a sentence. A grid's row can be a sentence itself, so it is quoted.
pub(super) fn noun(item: &Item) -> String {
    let label = label(item);
    match &item.row {
        Some(row) if item.measure != item.question.id => format!("the rating of “{}”", row.text),
        _ if label.ends_with(['?', '.', '!']) => format!("the answer to “{label}”"),
        _ => in_sentence(&label),
    }
}

/// Such as ` (Entangled)`, or nothing.
pub(super) fn about(item: &Item, conditions: &[Condition]) -> String {
    conditions
        .iter()
        .rfind(|condition| item.condition.as_ref() == Some(&condition.protocol_id))
        .map_or(String::new(), |condition| format!(" ({})", condition.name))
}
