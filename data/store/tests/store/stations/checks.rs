//! The promises.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use store::Store;
use study::{Progress, Study};

use super::world::{Person, World, all_facts, facts, person_in, person_of};
use crate::copies::files_holding;

impl World {
    pub(super) fn check(&self, at: usize) {
        let study = self.open(at).study().unwrap();
        self.check_nothing_is_lost(at, &study);
        self.check_people(&study);
        assert!(
            !study.withdrawal_unfinished,
            "a withdrawal was left unfinished"
        );
        // Under a code that no withdrawal here knew of, nothing could tell that it is the same person.
        for session in study.people().filter(|session| session.counts()) {
            let codes = self.laptops[at].withdrawn.get(&person_of(session));
            let is_known = codes.is_some_and(|codes| codes.contains(&session.code.key()));
            assert!(
                !is_known || session.told_apart != Default::default(),
                "{} withdrew, and counts",
                session.code
            );
        }
    }

    fn check_people(&self, study: &Study) {
        let mut counted = BTreeMap::new();
        for session in &study.sessions {
            let facts = facts(session);
            let people: BTreeSet<_> = facts.iter().map(|(_, answer)| person_in(answer)).collect();
            assert_eq!(
                people.len(),
                1,
                "{} is spliced from {facts:?}",
                session.code
            );
            let own: BTreeSet<_> = facts
                .into_iter()
                .filter(|(item, _)| !session.imported_items.contains(item))
                .collect();
            assert!(
                session.is_imported() || self.sittings.contains(&own),
                "{} never gave {own:?}",
                session.code
            );
            if session.counts()
                && let Some(other) = counted.insert(person_of(session), session)
            {
                // Two facilitators can each say, apart, that a record is not the one that was renamed or withdrew.
                let was_decided = [session, other]
                    .iter()
                    .any(|it| it.told_apart != Default::default());
                assert!(
                    was_decided,
                    "{} and {} are one person, counted twice",
                    session.code, other.code
                );
            }
        }
    }

    pub(super) fn check_nothing_is_lost(&self, at: usize, study: &Study) {
        let stored = all_facts(study);
        for fact in self.laptops[at].known.difference(&stored) {
            let is_asked_for = self.asked_to_withdraw.contains(&person_in(&fact.1))
                || self.retracted.contains(fact);
            assert!(is_asked_for, "{fact:?} is lost");
        }
    }

    /// By the bytes of the laptop's folder, and of all that it ever wrote elsewhere.
    pub(super) fn check_is_gone(&self, at: usize, person: Person, receipts: &BTreeSet<PathBuf>) {
        let name = format!("«{person}»");
        let laptop = &self.laptops[at];
        assert_eq!(
            files_holding(laptop.path.parent().unwrap(), &name),
            0,
            "{name} is still on the laptop"
        );
        for output in &laptop.outputs {
            let is_listed = receipts.contains(&store::files::resolved(output));
            let allowed = usize::from(is_listed && output.exists());
            let holding = files_holding(output.parent().unwrap(), &name);
            assert!(
                holding <= allowed,
                "{name} is at {}, beyond the receipt",
                output.display()
            );
        }
    }

    pub(super) fn merge_in_two_orders(&mut self) {
        self.story
            .push("Everything is merged in two orders.".to_owned());
        let [one, other] = [[0, 1, 2], [2, 1, 0]].map(|order| {
            let path = self
                .folder
                .path()
                .join(format!("merged-{}.sqlite", order[0]));
            fs::copy(&self.laptops[order[0]].path, &path).unwrap();
            let mut store = Store::open(&path).unwrap();
            store
                .merge(
                    &[order[1], order[2]].map(|at| &self.laptops[at].path),
                    &Progress::default(),
                )
                .unwrap();
            let study = store.study().unwrap();
            self.check_people(&study);
            (0..3).for_each(|at| self.check_nothing_is_lost(at, &study));
            let mut people: Vec<_> = study
                .sessions
                .iter()
                .map(|it| (it.code.clone(), facts(it), it.steps.len(), it.counts()))
                .collect();
            people.sort();
            people
        });
        assert_eq!(one, other);
    }
}
