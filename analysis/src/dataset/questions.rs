//! The questions of all revisions as one list, without pooling answers that mean different things.

use std::collections::{BTreeMap, BTreeSet};

use data::Study;
use data::protocol::{Domain, Item};

use super::{Condition, LeftOut, Person};

/// Each item in the newest form that anyone was asked. Answers on another scale are taken out of `people`.
pub(super) fn reconcile<'a>(
    study: &'a Study,
    people: &mut [Person],
    left_out: &mut Vec<LeftOut>,
    notes: &mut Vec<String>,
) -> Vec<&'a Item> {
    let (mut items, mut newest) = (Vec::new(), BTreeMap::new());
    let mut changes = BTreeSet::new();
    for revision in study.revisions.iter().rev() {
        let mut asked: Vec<_> = people
            .iter_mut()
            .filter(|person| person.revision == revision.id)
            .collect();
        if asked.is_empty() {
            continue;
        }
        for item in &revision.protocol.items {
            let known: &Item = newest.entry(&item.id).or_insert_with(|| {
                items.push(item);
                item
            });
            let (old, new) = (&item.question, &known.question);
            if !same_scale(&old.domain, &new.domain) {
                changes.insert(format!(
                    "The scale of “{}” changed; answers on an earlier scale are left out.",
                    new.label
                ));
                for person in &mut asked {
                    left_out.extend(person.answers.remove(&item.id).map(|_| LeftOut {
                        code: person.code.clone(),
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

/// Whether the codes are the same, and no label has moved to another code.
pub(crate) fn same_scale(old: &Domain, new: &Domain) -> bool {
    let (Domain::Levels { levels: old, .. }, Domain::Levels { levels: new, .. }) = (old, new)
    else {
        return old == new;
    };
    let codes = |levels: &[data::protocol::Level]| {
        levels
            .iter()
            .map(|level| level.code)
            .collect::<BTreeSet<_>>()
    };
    let mut labelled = old.iter().filter(|level| !level.label.is_empty());
    codes(old) == codes(new)
        && !labelled.any(|old| {
            new.iter()
                .any(|new| new.label == old.label && new.code != old.code)
        })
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

/// The same, with the condition that the item is about.
pub(super) fn full_label(item: &Item, conditions: &[Condition]) -> String {
    let about = conditions
        .iter()
        .rfind(|condition| item.condition.as_ref() == Some(&condition.protocol_id));
    about.map_or(label(item), |condition| {
        format!("{} ({})", label(item), condition.name)
    })
}
