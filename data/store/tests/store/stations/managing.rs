//! What facilitators do to the data. They know who is who, and decide rightly when they are asked.

use std::collections::BTreeSet;
use std::fs;

use store::backups::{self, Occasion};
use store::{Scratch, Store};
use study::{Action, Hold, Id, Progress, Session};

use super::world::{Person, World, all_facts, facts, killed_at, person_of};
use crate::lab::code;

impl World {
    pub(super) fn merge(&mut self, at: usize) {
        let from = (at + 1 + self.below(2)) % 3;
        self.tell(format!("laptop {from} is merged in"));
        let source = self.laptops[from].path.clone();
        let kill = self.below(12);
        let merged = killed_at(kill, |progress| {
            self.open(at).merge(&[&source], progress).unwrap()
        });
        let Some(merged) = merged else {
            self.tell("and killed");
            self.laptops[at].is_backed_up = false;
            // It is all or nothing, so the facilitator does it again.
            self.check(at);
            self.open(at)
                .merge(&[&source], &Progress::default())
                .unwrap();
            return self.learn(at, from);
        };
        self.laptops[at].is_backed_up |= merged.files[0].changed;
        self.learn(at, from);
    }

    fn learn(&mut self, at: usize, from: usize) {
        let known = self.laptops[from].known.clone();
        self.laptops[at].known.extend(known);
        for (person, codes) in self.laptops[from].withdrawn.clone() {
            self.laptops[at]
                .withdrawn
                .entry(person)
                .or_default()
                .extend(codes);
        }
    }

    fn own_code(&mut self, store: &mut Store, session: &Session) {
        let new = code(&format!("N{}", person_of(session)));
        let study = store.study().unwrap();
        match study
            .people()
            .find(|it| it.code == new && it.id != session.id)
        {
            Some(same) => self.join(store, same, session),
            None => _ = store.rename(&session.id.into(), &new),
        }
    }

    fn join(&mut self, store: &mut Store, first: &Session, second: &Session) {
        if first.answers.contains_key("survey") {
            self.retracted.extend(
                facts(second)
                    .into_iter()
                    .filter(|(item, _)| item == "survey"),
            );
        }
        store.join(&first.id.into(), &second.id.into()).unwrap();
    }

    pub(super) fn rename(&mut self, at: usize) {
        let mut store = self.open(at);
        if let Some(session) =
            self.pick_session(&store.study().unwrap(), |it| it.held_back.is_none())
        {
            self.tell(format!(
                "«{}» is renamed from {}",
                person_of(&session),
                session.code
            ));
            self.own_code(&mut store, &session);
        }
    }

    /// Settles one who is held back.
    pub(super) fn settle(&mut self, at: usize) {
        let mut store = self.open(at);
        let study = store.study().unwrap();
        let Some(session) = self.pick_session(&study, |it| it.held_back.is_some()) else {
            return;
        };
        let person = person_of(&session);
        self.tell(format!(
            "«{person}», held back as {} for {:?},",
            session.code, session.held_back
        ));
        if self.laptops[at].withdrawn.contains_key(&person) {
            self.withdraw_person(at, person);
        } else if let Some(same) =
            self.pick_session(&study, |it| it.id != session.id && person_of(it) == person)
        {
            self.tell(format!("is joined to {}", same.code));
            self.join(&mut store, &same, &session);
        } else if session.held_back != Some(Hold::SharedCode) && self.below(2) == 0 {
            self.tell("keeps the code");
            store.rename(&session.id.into(), &session.code).unwrap();
        } else {
            self.tell("is renamed");
            self.own_code(&mut store, &session);
        }
    }

    pub(super) fn restore(&mut self, at: usize) {
        let path = self.laptops[at].path.clone();
        let listed = backups::list(&path).unwrap();
        let Some(index) = self.pick(0..listed.len().min(4)) else {
            return;
        };
        // A lost file tells nothing of backups under an earlier name.
        let is_lost = self.below(4) == 0
            && listed
                .iter()
                .all(|it| it.path.starts_with(backups::folder(&path)));
        self.tell(format!(
            "backup {} is restored, and the file was lost: {is_lost}",
            index + 1
        ));
        if is_lost {
            fs::remove_file(&path).unwrap();
        }
        let restored = backups::restore(&path, &listed[index].path).unwrap();
        if let Some(kept) = restored.kept {
            self.check_nothing_is_lost(at, &Store::open(&kept).unwrap().study().unwrap());
        }
        if index == 0 && self.laptops[at].is_backed_up && listed[0].occasion != Occasion::Restore {
            self.check_nothing_is_lost(at, &restored.study);
        }
        self.laptops[at].known = all_facts(&restored.study);
        self.laptops[at].is_backed_up = false;
    }

    /// The person may never have been on this laptop, or be only in its backups.
    pub(super) fn withdraw(&mut self, at: usize) {
        if let Some(person) = self.pick(0..self.people.len()) {
            self.withdraw_person(at, person);
        }
    }

    fn withdraw_person(&mut self, at: usize, person: Person) {
        let mut receipts = BTreeSet::new();
        let mut codes = BTreeSet::new();
        let mut records = self.records_of(at, person);
        if records.is_empty() {
            return;
        }
        self.tell(format!("«{person}» withdraws"));
        self.asked_to_withdraw.insert(person);
        // By the code that they were told, where that is certain to be theirs. It must then never erase another.
        let (told, is_generated) = self.people[person].clone();
        let mut by_code = (is_generated && self.open(at).erasure(&told).is_ok()).then_some(told);
        while let Some(record) = records.pop() {
            let who = by_code.take().unwrap_or(record.into());
            let erasure = self.open(at).erasure(&who).unwrap();
            receipts.extend(erasure.files.into_iter().map(|file| file.path.into()));
            codes.extend(erasure.codes.iter().map(|code| code.key()));
            let kill = self.below(6);
            match killed_at(kill, |progress| {
                self.open(at).withdraw(&who, progress).unwrap()
            }) {
                Some(receipt) => assert_eq!(receipt.cleaning.failures, [""; 0]),
                None => self.tell("and is killed"),
            }
            drop(self.open(at));
            let left = self.records_of(at, person);
            assert!(
                left.len() <= records.len() || who != record.into(),
                "the withdrawal left {left:?}"
            );
            records = left;
        }
        self.laptops[at]
            .withdrawn
            .entry(person)
            .or_default()
            .extend(codes);
        self.check_is_gone(at, person, &receipts);
    }

    /// In the study and in any file beside it, the study's last.
    fn records_of(&self, at: usize, person: Person) -> Vec<Id> {
        let mut ids = Vec::new();
        let study = &self.laptops[at].path;
        let folders = fs::read_dir(study.parent().unwrap())
            .unwrap()
            .map(|entry| entry.unwrap().path());
        let folders = folders.filter(|folder| folder.extension().is_some_and(|it| it == "backups"));
        let files = folders.flat_map(|folder| {
            fs::read_dir(folder)
                .unwrap()
                .map(|entry| entry.unwrap().path())
        });
        for file in files
            .filter(|file| file.extension().is_some_and(|it| it == "sqlite"))
            .chain([study.clone()])
        {
            if crate::copies::file_holds(&file, &format!("«{person}»")) {
                let sessions = Store::inspect(&file).unwrap().study().unwrap().sessions;
                ids.extend(
                    sessions
                        .iter()
                        .filter(|it| person_of(it) == person)
                        .map(Session::first_record),
                );
            }
        }
        ids
    }

    /// It is sometimes made while the study is busy, and sometimes killed.
    pub(super) fn write_output(&mut self, at: usize) {
        let out = self.folder.path().join(format!("out-{}", self.story.len()));
        let file = out.join("data");
        fs::create_dir(&out).unwrap();
        self.laptops[at].outputs.push(file.clone());
        let mut store = self.open(at);
        let other = rusqlite::Connection::open(&self.laptops[at].path).unwrap();
        if self.below(25) == 0 {
            self.tell("while the study is busy,");
            other.execute_batch("BEGIN IMMEDIATE").unwrap();
        }
        self.tell(format!("{} is written", file.display()));
        if self.below(2) == 0 {
            return store.save_copy(&file, &Progress::default()).unwrap();
        }
        killed_at(self.below(3), |progress| {
            let export = |store: &mut Store| {
                let text = format!("{:?}", all_facts(&store.study()?));
                let draft = Scratch::inside(&out).unwrap();
                // A kill drops nothing, but lifts the draft's lock.
                let left = draft.path().to_owned();
                drop(draft);
                fs::create_dir(&left).unwrap();
                fs::write(left.join("in-use"), "").unwrap();
                fs::write(left.join("data"), text).unwrap();
                progress.step(0, 1)?;
                fs::rename(left.join("data"), &file).unwrap();
                Ok::<_, store::Error>(())
            };
            store.write_out(Action::Export, &file, export).unwrap();
        });
    }

    /// Without its folder of backups, and sometimes with a new study under the old name.
    pub(super) fn rename_file(&mut self, at: usize) {
        let old = self.laptops[at].path.clone();
        self.laptops[at].path = old.with_file_name(format!("study-{}.sqlite", self.story.len()));
        self.tell("the file is renamed");
        fs::rename(&old, &self.laptops[at].path).unwrap();
        if self.below(2) == 0 {
            let protocol = self.open(at).study().unwrap().protocol().clone();
            Store::create(&old, &protocol)
                .unwrap()
                .apply(&study::Study::note("new").unwrap())
                .unwrap();
        }
    }
}
