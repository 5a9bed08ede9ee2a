//! Setting the people in the files against those in the study.
//!
//! Whatever is new is stored as a record with a random id. The store then joins records by the rule that merges go by
//! too. This only foresees what that will come to, so that the preview can say it and nothing is stored twice.

mod compare;
mod screening;
mod write;

use std::collections::{BTreeMap, BTreeSet};

use compare::Comparison;
use study::protocol::Answer;
use study::{Action, Change, Entry, Origin, Overview, Session, Study, quoted};
use write::RecordWriter;

use crate::Import;
use crate::field::Slot;
use crate::fix::Fix;
use crate::people::{People, Person};
use crate::preview::{Place, Preview, Tally};

/// Who has a code, and who had it until they were renamed.
#[derive(Default)]
struct Holders<'a> {
    present: Vec<&'a Session>,
    former: Vec<&'a Session>,
}

struct Planner<'a> {
    import: &'a Import,
    study: &'a Study,
    /// By the key of their code.
    holders: BTreeMap<String, Holders<'a>>,
    writer: RecordWriter<'a>,
    preview: Preview,
}

/// Fills in the preview's tally, and the problems that only the study shows. Returns the number of changes.
pub(super) fn plan(
    import: &Import,
    study: &Study,
    people: &People,
    preview: &mut Preview,
) -> usize {
    let mut planner = Planner::new(import, study, std::mem::take(preview));

    let mut revisions = BTreeSet::new();
    // The import's own entry in the log is one.
    let mut count = 1 + people.refusers.len();
    for mut person in people.iter() {
        let added = planner.preview.tally.added;
        count += planner.changes(&mut person).len();
        if planner.preview.tally.added > added {
            revisions.extend(person.get(Slot::Revision).map(Answer::to_string));
            let lacks_arm = person.get(Slot::Arm).is_none() && person.state().is_none();
            if lacks_arm && !study.protocol().arms.is_empty() {
                let text = "no arm is given, so until one is imported this person is in no comparison of the arms";
                planner.preview.note(person.place, text);
            }
        }
    }
    *preview = planner.preview;
    warn(study, revisions.len(), preview);
    count
}

/// The changes that [`plan`] came to `tally` with. They are made again as they are stored, since all of them at once
/// would take many times the files' size.
pub(super) fn all<'a>(
    import: &'a Import,
    study: &'a Study,
    mut people: People,
    tally: Tally,
) -> impl Iterator<Item = Change> {
    let mut planner = Planner::new(import, study, Preview::default());
    let id = planner.writer.import;
    let entry = move || {
        Change::Log(Entry {
            id,
            ..Entry::new(Action::Import, tally.to_string())
        })
    };
    let refusers = std::mem::take(&mut people.refusers).into_iter();
    let refusals = refusers.map(move |code_hash| Change::Refusal {
        import: id,
        code_hash,
    });
    people
        .drain()
        .flat_map(move |mut person| planner.changes(&mut person))
        .chain(refusals)
        .chain(std::iter::once_with(entry))
}

fn holders(study: &Study) -> BTreeMap<String, Holders<'_>> {
    let mut holders = BTreeMap::<_, Holders<'_>>::new();
    for session in study.people() {
        let holders = holders.entry(session.code.key()).or_default();
        holders.present.push(session);
    }
    for (session, code) in study.former_codes() {
        let renamed = study
            .session(session)
            .filter(|session| session.code.key() != code.key());
        let holders = holders.entry(code.key()).or_default();
        holders.former.extend(renamed);
    }
    holders
}

impl<'a> Planner<'a> {
    fn new(import: &'a Import, study: &'a Study, preview: Preview) -> Self {
        Self {
            import,
            study,
            holders: holders(study),
            writer: RecordWriter::new(study),
            preview,
        }
    }

    /// What stores the person.
    fn changes(&mut self, person: &mut Person) -> Vec<Change> {
        let code = &person.code.clone();
        let origin = origin(person, self.import.simulated, &mut self.preview);
        let holders = &self.holders.remove(&code.key()).unwrap_or_default();

        if self.study.is_withdrawn(code) {
            // To hold them back would bring the erased data into the file again.
            let text = format!(
                "participant {code} has withdrawn, and is skipped. If this is someone else, give them another code in the file"
            );
            self.preview.note(person.place.clone(), text);
            self.preview.tally.withdrawn += 1;
            return Vec::new();
        }
        compare::check_medians(person, &mut self.preview);
        let is_simulated = origin == Origin::Simulated;
        if holders
            .present
            .iter()
            .any(|session| (session.origin == Origin::Simulated) != is_simulated)
        {
            let [here, there] = if is_simulated {
                ["simulated", "real"]
            } else {
                ["real", "simulated"]
            };
            let text = format!(
                "these are imported as {here} people, but the study has the same code for a {there} one"
            );
            self.preview
                .refuse(person.place.clone().says(text).fixed_by([Fix::skip(code)]));
            return Vec::new();
        }
        if holders.present.iter().any(|session| !session.is_imported()) {
            // A survey's language says nothing of that of their session.
            person.values.remove(&Slot::Language);
        }
        let compared: Vec<_> = holders
            .present
            .iter()
            .map(|&session| (session, Comparison::new(self.study, session, person)))
            .collect();
        let is_known = compared
            .iter()
            .any(|(_, comparison)| comparison.is_nothing_new())
            || holders
                .former
                .iter()
                .any(|session| Comparison::new(self.study, session, person).is_nothing_new());
        if !is_known && let Some(changes) = self.screen(person, origin, &holders.present) {
            return changes;
        }
        let differs = compared
            .iter()
            .any(|(_, comparison)| !comparison.conflicts.is_empty());
        // Records from several stations may be several people, whom a correction must not make one.
        let may_replace = self.import.replace
            && differs
            && match &compared[..] {
                [_] => !is_known,
                several => {
                    holders.former.is_empty()
                        && several
                            .iter()
                            .all(|(it, _)| it.station == self.study.station.id)
                }
            };
        match &compared[..] {
            _ if may_replace => self.complete(person, &compared),
            _ if is_known => {
                self.preview.tally.unchanged += 1;
                Vec::new()
            }
            [] if holders.former.is_empty()
                && (is_simulated || !self.study.refusal_stands(code)) =>
            {
                self.preview.tally.added += 1;
                self.preview.tally.simulated += usize::from(is_simulated);
                self.writer.add(person, origin, &mut self.preview)
            }
            [_] if holders.former.is_empty() && !differs => self.complete(person, &compared),
            _ => {
                self.preview.tally.held_back += 1;
                self.explain_hold(person, &compared, holders);
                self.writer.add(person, origin, &mut self.preview)
            }
        }
    }

    /// Adds to the first of `compared` what it lacks, and replaces what differs in any of them.
    fn complete(&mut self, person: &Person, compared: &[(&Session, Comparison)]) -> Vec<Change> {
        let mut slots = BTreeSet::new();
        let mut replaced = Vec::new();

        for (session, comparison) in compared {
            slots.extend(&comparison.news);
            for (slot, obstacle) in &comparison.obstacles {
                self.preview.refuse(person.question(*slot, obstacle));
            }
            for (slot, stored) in &comparison.conflicts {
                let value = &person.values[slot].value;
                let can_be_replaced = self.was_imported(session, *slot)
                    && compare::is_asked_alike(self.study, session, *slot, value);
                match stored {
                    Some(old) if can_be_replaced => {
                        slots.insert(*slot);
                        replaced.push((*session, *slot, old.clone()));
                    }
                    _ => {
                        let text = format!(
                            "participant {} gave this in a session here, or under another revision, so it cannot be replaced",
                            session.code
                        );
                        self.preview.refuse(person.question(*slot, text));
                    }
                }
            }
        }
        let session = compared[0].0;
        if !session.is_imported() {
            self.preview.note(
                person.place.clone(),
                "answers are added to someone who played in this study",
            );
        }
        self.preview.tally.completed += 1;
        self.preview.tally.replaced += replaced.len();
        self.writer.complete(
            person,
            session,
            &Vec::from_iter(slots),
            &replaced,
            &mut self.preview,
        )
    }

    fn was_imported(&self, session: &Session, slot: Slot) -> bool {
        let items = &self.study.protocol().items;
        let is_imported_item = |item: usize| session.imported_items.contains(&items[item].id);
        session.is_imported() || slot.item().is_some_and(is_imported_item)
    }

    fn explain_hold(
        &mut self,
        person: &Person,
        compared: &[(&Session, Comparison)],
        holders: &Holders<'_>,
    ) {
        let code = &person.code;
        let conflict = compared
            .iter()
            .flat_map(|(_, comparison)| &comparison.conflicts)
            .next();
        let why = match (conflict, holders.former.first()) {
            (Some((slot, stored)), _) => {
                let here = quoted(&person.values[slot].value.to_string());
                let there = stored.as_ref().map(|stored| quoted(&stored.to_string()));
                let there = there.as_deref().unwrap_or("no such value");
                format!("participant {code} has {here} here but {there} in the study")
            }
            (None, Some(renamed)) => format!("{code} was the code of {}", renamed.code),
            (None, None) if compared.is_empty() => {
                format!("{code} refused consent in an earlier import")
            }
            (None, None) => format!("several records have the code {code}"),
        };
        let place = conflict.map_or(&person.place, |(slot, _)| &person.values[slot].place);
        let text = format!("{why}, so this is held back until you settle who it is");
        self.preview.note(place.clone(), text);
    }
}

fn origin(person: &Person, simulated: bool, preview: &mut Preview) -> Origin {
    let is_simulated = person
        .get(Slot::Origin)
        .map(|it| it.text() == Some(Origin::Simulated.id()));
    if simulated && is_simulated == Some(false) {
        let text = "this is a real person, but the import is marked as simulated";
        preview.refuse(person.question(Slot::Origin, text));
    }

    if is_simulated.unwrap_or(simulated) {
        Origin::Simulated
    } else {
        Origin::Imported
    }
}

/// What is allowed, but seldom meant.
fn warn(study: &Study, revisions: usize, preview: &mut Preview) {
    if revisions > 1 {
        let text = "these people ran under several revisions, which are now pooled. Check that the rules were alike";
        preview.note(Place::default(), text);
    }
    let tally = preview.tally;
    let has_real = tally.added > tally.simulated
        || study
            .sessions
            .iter()
            .any(|it| it.origin != Origin::Simulated && it.counts());
    if tally.added > 0 && has_real && (tally.simulated > 0 || study.is_simulated()) {
        preview.note(Place::default(), Overview::SIMULATED_LEFT_OUT);
    }
}
