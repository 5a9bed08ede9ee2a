//! Setting the people in the files against those in the study.

mod compare;
mod write;

use std::collections::{BTreeMap, BTreeSet};

use super::Preview;
use super::field::Slot;
use super::people::{People, Person};
use super::preview::Place;
use crate::protocol::Answer;
use crate::study::{Action, Entry, Origin, Overview, Session};
use crate::{Change, Id, Study};
use write::Writer;

/// Fills in the preview's changes and tally, and the problems that only the study shows.
pub(super) fn plan(study: &Study, people: &People, simulated: bool, preview: &mut Preview) {
    let mut by_key = BTreeMap::<_, Vec<_>>::new();
    for session in &study.sessions {
        by_key.entry(session.code.key()).or_default().push(session);
    }
    let by_id: BTreeMap<_, _> = study
        .sessions
        .iter()
        .map(|session| (session.id, session))
        .collect();
    let mut added = Vec::new();
    for (key, person) in people {
        let origin = origin(person, simulated, preview);
        // With the origin, or a merge would make one person of a real and a simulated one.
        let id = derived(study.id, &format!("{}:{key}", origin.id()));
        // The id finds someone who has been renamed since an earlier import.
        let known = by_key
            .get(key)
            .cloned()
            .unwrap_or_else(|| by_id.get(&id).copied().into_iter().collect());
        let is_erased = known.is_empty()
            && study
                .withdrawals
                .iter()
                .any(|withdrawal| withdrawal.session == id);
        if is_erased || study.is_withdrawn(&person.code) {
            preview.note(
                person.place.clone(),
                format!("participant {} has withdrawn, and is skipped", person.code),
            );
            preview.tally.withdrawn += 1;
            continue;
        }
        compare::check_medians(person, preview);
        match known[..] {
            [] => {
                let session = Session::new(
                    id,
                    person.code.clone(),
                    origin,
                    study.station.id,
                    study.revision().id,
                    crate::Time::now(),
                );
                Writer::new(study, &session, person, preview).add();
                added.push(person);
            }
            [session] => match &compare::news(study, session, person, origin, preview)[..] {
                [] => preview.tally.unchanged += 1,
                slots => Writer::new(study, session, person, preview).complete(slots),
            },
            _ => preview.problem(
                person.place.clone(),
                format!(
                    "several people in the study have the code {}. Rename all but one",
                    person.code
                ),
            ),
        }
    }
    warn(study, people, &added, preview);
    if preview.changes_something() {
        let entries = preview.changes.iter().filter_map(|change| {
            if let Change::Log(it) = change {
                Some(it.id.to_string())
            } else {
                None
            }
        });
        let id = derived(study.id, &entries.collect::<String>());
        preview.changes.push(Change::Log(Entry {
            id,
            ..Entry::new(Action::Import, preview.tally.to_string())
        }));
    }
}

/// The same on every station, so that what two of them import merges into one.
fn derived(parent: Id, name: &str) -> Id {
    Id::of_text(&format!("import:{parent}:{name}"))
}

fn origin(person: &Person, simulated: bool, preview: &mut Preview) -> Origin {
    let stated = person.values.get(&Slot::Origin);
    let is_simulated =
        stated.map(|given| given.value == Answer::Text(Origin::Simulated.id().to_owned()));
    if let Some(given) = stated.filter(|_| simulated && is_simulated == Some(false)) {
        preview.problem(
            given.place.clone(),
            "this is a real person, but the import is marked as simulated",
        );
    }
    if is_simulated.unwrap_or(simulated) {
        Origin::Simulated
    } else {
        Origin::Imported
    }
}

/// What is allowed, but seldom meant.
fn warn(study: &Study, people: &People, added: &[&Person], preview: &mut Preview) {
    let bare = |key: &str| {
        key.trim_start_matches('0')
            .trim_end_matches(".0")
            .to_owned()
    };
    let mut alike = BTreeMap::<_, BTreeSet<_>>::new();
    for key in people
        .keys()
        .cloned()
        .chain(study.sessions.iter().map(|session| session.code.key()))
    {
        alike.entry(bare(&key)).or_default().insert(key);
    }
    let twins = added.iter().filter_map(|person| {
        Some((
            person,
            alike
                .get(&bare(&person.code.key()))
                .filter(|it| it.len() > 1)?,
        ))
    });
    if let Some((person, keys)) = twins.into_iter().next() {
        let keys = keys.iter().cloned().collect::<Vec<_>>().join(" and ");
        preview.note(
            person.place.clone(),
            format!("codes such as {keys} are different people. Did a spreadsheet drop the zeros?"),
        );
    }
    let revisions: BTreeSet<_> = added
        .iter()
        .filter_map(|person| person.get(Slot::Revision))
        .map(Answer::to_string)
        .collect();
    if revisions.len() > 1 {
        let text = "these people ran under several revisions, which are now pooled. Check that the rules were alike";
        preview.note(Place::default(), text);
    }
    let has_real = added.len() > preview.tally.simulated
        || study
            .sessions
            .iter()
            .any(|it| it.origin != Origin::Simulated && it.counts());
    if !added.is_empty() && has_real && (preview.tally.simulated > 0 || study.is_simulated()) {
        preview.note(Place::default(), Overview::SIMULATED_LEFT_OUT);
    }
}
