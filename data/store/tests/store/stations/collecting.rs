//! How data comes in: sessions and imports.

use std::fs;

use games::Tick;
use games::tetris::Tetris;
use import::Import;
use store::{SessionStore, Store};
use study::flow::Step;
use study::protocol::Answer;
use study::{Flow, ParticipantCode, Study};

use super::world::{Fact, Person, World, facts, killed_at, person_of};
use crate::lab::{code, drop_piece};

impl World {
    /// Half get a station's code, and half one of the two that every facilitator thinks of.
    fn newcomer(&mut self, at: usize, study: &Study, may_generate: bool) -> Person {
        let is_generated = may_generate && self.below(2) == 0;
        let code = if is_generated {
            study.free_codes("").next().unwrap()
        } else {
            code(["1", "2"][self.below(2)])
        };
        assert!(
            !is_generated || !self.laptops[at].issued.contains(&code.key()),
            "{code} is given out twice"
        );
        self.people.push((code, is_generated));
        self.people.len() - 1
    }

    pub(super) fn run_session(&mut self, at: usize) {
        let (session_store, study) = SessionStore::begin(&self.laptops[at].path).unwrap();
        let person = self.newcomer(at, &study, true);
        let code = self.people[person].0.clone();
        let Ok(flow) = Flow::start(&study, code.clone(), false) else {
            self.people.pop();
            return;
        };
        assert!(
            self.laptops[at].issued.insert(code.key()),
            "{code} is given out twice"
        );
        self.tell(format!("«{person}» begins as {code}"));
        self.play(at, person, &session_store, flow);
    }

    /// Of any station's, so that sessions go on in two copies.
    pub(super) fn resume_session(&mut self, at: usize) {
        let (session_store, study) = SessionStore::begin(&self.laptops[at].path).unwrap();
        if let Some(session) = self.pick_session(&study, |it| it.can_resume()) {
            self.tell(format!("«{}» resumes", person_of(&session)));
            self.play(
                at,
                person_of(&session),
                &session_store,
                Flow::resume_on_any_day(&study, &session).unwrap(),
            );
        }
    }

    fn play(&mut self, at: usize, person: Person, session_store: &SessionStore, mut flow: Flow) {
        for _ in 0..[1, 2, 3, 4, 4][self.below(5)] {
            match flow.step() {
                Step::Game(_) => {
                    let mut recorder = flow.begin_game::<Tetris>(None).unwrap();
                    drop_piece(&mut recorder);
                    recorder.advance_to(Tick::MAX, 60_000);
                    flow.record(recorder.take_unsaved());
                }
                _ => {
                    for (item, text) in [
                        ("who", format!("«{person}»")),
                        ("mood", self.utterance(person)),
                    ] {
                        flow.answer(item, Some(Answer::Text(text))).ok();
                    }
                    flow.proceed();
                }
            }
        }
        session_store.writer().send(flow.take_changes());
        session_store.writer().flush().unwrap();
        let own: std::collections::BTreeSet<_> = facts(flow.session())
            .into_iter()
            .filter(|(item, _)| item != "survey")
            .collect();
        self.sittings.insert(own.clone());
        self.laptops[at].known.extend(own);
        self.laptops[at].is_backed_up = self.below(4) > 0;
        if self.laptops[at].is_backed_up {
            session_store.back_up().unwrap();
        } else {
            self.tell("and is killed before the backup");
        }
    }

    /// A newcomer's survey, or that of someone from any station under the code that they were told.
    pub(super) fn import(&mut self, at: usize) {
        let mut store = self.open(at);
        let person = match self.below(2 * self.people.len() + 1) {
            known if known < self.people.len() => known,
            _ => self.newcomer(at, &store.study().unwrap(), false),
        };
        let (code, is_generated) = self.people[person].clone();
        let survey = if self.below(3) == 0 {
            self.utterance(person)
        } else {
            format!("«{person}»")
        };
        let mut values = vec![("survey".to_owned(), survey)];
        // Nothing could tell two people apart who had one code and no question in common.
        if !is_generated || self.below(2) == 0 {
            values.push(("who".to_owned(), format!("«{person}»")));
        }
        self.tell(format!("{values:?} is imported as {code}"));
        self.run_import(at, &mut store, &code, values, false);
    }

    pub(super) fn correct_import(&mut self, at: usize) {
        let mut store = self.open(at);
        let study = store.study().unwrap();
        let Some(session) = self.pick_session(&study, |it| {
            it.held_back.is_none() && it.answers.contains_key("survey")
        }) else {
            return;
        };
        self.retracted
            .insert(("survey".to_owned(), session.answers["survey"].to_string()));
        let values = vec![
            ("survey".to_owned(), self.utterance(person_of(&session))),
            ("who".to_owned(), format!("«{}»", person_of(&session))),
        ];
        self.tell(format!("{values:?} replaces what {} had", session.code));
        self.run_import(at, &mut store, &session.code, values, true);
    }

    fn run_import(
        &mut self,
        at: usize,
        store: &mut Store,
        code: &ParticipantCode,
        values: Vec<Fact>,
        replace: bool,
    ) {
        let (items, answers): (Vec<_>, Vec<_>) = values.iter().cloned().unzip();
        let table = self.folder.path().join("tables/survey.csv");
        fs::write(
            &table,
            format!(
                "participant,{}\n{code},{}\n",
                items.join(","),
                answers.join(",")
            ),
        )
        .unwrap();
        let import = Import {
            files: vec![table],
            replace,
            ..Import::default()
        };
        let Some(preview) = killed_at(self.below(20), |progress| {
            import.run(store, progress).unwrap()
        }) else {
            return self.tell("and killed");
        };
        assert_eq!(preview.problems, []);
        if preview.changes_something() {
            self.imports.insert(
                store.study().unwrap().find_import(None).unwrap().id,
                values.clone(),
            );
        }
        if preview.tally.withdrawn == 0 {
            self.laptops[at].known.extend(values);
        }
        self.laptops[at].is_backed_up |= preview.changes_something();
    }

    pub(super) fn undo_import(&mut self, at: usize) {
        let mut store = self.open(at);
        if let Ok(import) = store.study().unwrap().find_import(None) {
            self.tell(format!(
                "the import of {:?} is undone",
                self.imports[&import.id]
            ));
            self.retracted.extend(self.imports[&import.id].clone());
            store.undo_import(None).unwrap();
            self.laptops[at].is_backed_up = true;
        }
    }
}
