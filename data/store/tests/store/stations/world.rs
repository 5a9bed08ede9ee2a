//! The three laptops, and what is true of the people who come to them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::PathBuf;
use std::sync::LazyLock;

use games::{Random, Seed};
use store::Store;
use study::{Id, ParticipantCode, Progress, Protocol, Session, Study, Time};
use tempfile::TempDir;

/// A person's number. Their answers are `«7»`, or `«7»3` for something that they said only once.
pub(super) type Person = usize;

/// An item and its answer.
pub(super) type Fact = (String, String);

#[derive(Default)]
pub(super) struct Laptop {
    pub(super) path: PathBuf,
    pub(super) clock_error: i64,
    /// What its study has acknowledged, and has not been asked to let go of.
    pub(super) known: BTreeSet<Fact>,
    /// Whether its newest backup should hold all of that.
    pub(super) is_backed_up: bool,
    /// The codes that it has given out.
    pub(super) issued: BTreeSet<String>,
    /// Who it knows to have withdrawn, and the codes that it knows they had.
    pub(super) withdrawn: BTreeMap<Person, BTreeSet<String>>,
    /// The copies, exports and reports that were made on it.
    pub(super) outputs: Vec<PathBuf>,
}

pub(super) struct World {
    seed: Seed,
    random: Random,
    pub(super) folder: TempDir,
    pub(super) laptops: [Laptop; 3],
    /// The code that each person was first told, and whether a station made it.
    pub(super) people: Vec<(ParticipantCode, bool)>,
    pub(super) asked_to_withdraw: BTreeSet<Person>,
    pub(super) imports: BTreeMap<Id, Vec<Fact>>,
    /// What an undo or a correction was asked to take out.
    pub(super) retracted: BTreeSet<Fact>,
    /// The answers that each played session has had at some time, on some laptop.
    pub(super) sittings: BTreeSet<BTreeSet<Fact>>,
    pub(super) story: Vec<String>,
}

pub(super) fn person_in(answer: &str) -> Person {
    answer
        .trim_start_matches('«')
        .split('»')
        .next()
        .unwrap()
        .parse()
        .unwrap()
}

pub(super) fn facts(session: &Session) -> BTreeSet<Fact> {
    session
        .answers
        .iter()
        .map(|(item, answer)| (item.clone(), answer.to_string()))
        .collect()
}

pub(super) fn all_facts(study: &Study) -> BTreeSet<Fact> {
    study.sessions.iter().flat_map(facts).collect()
}

pub(super) fn person_of(session: &Session) -> Person {
    person_in(&session.answers.values().next().unwrap().to_string())
}

/// Runs `work`, and stops it dead at its `step`th report of progress. Returns its result if it had no such step.
pub(super) fn killed_at<T>(step: usize, work: impl FnOnce(&Progress) -> T) -> Option<T> {
    struct Killed;
    let steps = std::sync::atomic::AtomicUsize::new(0);
    let progress = Progress::new(move |_, _| {
        if steps.fetch_add(1, std::sync::atomic::Ordering::Relaxed) == step {
            resume_unwind(Box::new(Killed));
        }
    });
    match catch_unwind(AssertUnwindSafe(|| work(&progress))) {
        Err(panic) if !panic.is::<Killed>() => resume_unwind(panic),
        outcome => outcome.ok(),
    }
}

/// What makes the study an experiment, in which a person's order changes with their arm and they come twice.
const EXPERIMENT: &str = r#"
arm = [{ id = "one", name = "One" }, { id = "two", name = "Two" }]
visit = [{ earliest_day = 0, latest_day = 1 }]
"#;

/// Of a plain study, and of an experiment.
static EMPTY_STUDIES: LazyLock<[[Vec<u8>; 3]; 2]> =
    LazyLock::new(|| ["", EXPERIMENT].map(empty_stations));

fn empty_stations(design: &str) -> [Vec<u8>; 3] {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["a", "b", "c"].map(|name| folder.path().join(name));
    let protocol = Protocol::parse(&format!("{design}{}", include_str!("protocol.toml"))).unwrap();

    let mut first = Store::create(&paths[0], &protocol).unwrap();
    first.add_station(&paths[1], "B", None).unwrap();
    first.add_station(&paths[2], "C", None).unwrap();
    paths.map(|path| fs::read(path).unwrap())
}

impl World {
    pub(super) fn new(seed: Seed) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let laptops = ["a", "b", "c"].map(|name| Laptop {
            path: folder.path().join(name).join("study.sqlite"),
            ..Laptop::default()
        });
        for (laptop, bytes) in laptops
            .iter()
            .zip(&EMPTY_STUDIES[usize::from(seed.0 % 3 == 2)])
        {
            fs::create_dir(laptop.path.parent().unwrap()).unwrap();
            fs::write(&laptop.path, bytes).unwrap();
        }
        fs::create_dir(folder.path().join("tables")).unwrap();
        Self {
            seed,
            random: Random::new(seed, 0),
            folder,
            laptops,
            people: Vec::new(),
            asked_to_withdraw: BTreeSet::new(),
            imports: BTreeMap::new(),
            retracted: BTreeSet::new(),
            sittings: BTreeSet::new(),
            story: Vec::new(),
        }
    }

    pub(super) fn below(&mut self, bound: usize) -> usize {
        (self.random.bits() % bound as u64) as usize
    }

    pub(super) fn pick<T>(&mut self, things: impl IntoIterator<Item = T>) -> Option<T> {
        let mut things: Vec<_> = things.into_iter().collect();
        (!things.is_empty()).then(|| things.swap_remove(self.below(things.len())))
    }

    /// In an order that does not depend on ids, which are random.
    pub(super) fn pick_session(
        &mut self,
        study: &Study,
        fits: impl Fn(&Session) -> bool,
    ) -> Option<Session> {
        let mut sessions: Vec<_> = study
            .people()
            .filter(|session| fits(session))
            .cloned()
            .collect();
        sessions.sort_by_key(|session| (facts(session), session.steps.len()));
        self.pick(sessions)
    }

    pub(super) fn open(&self, at: usize) -> Store {
        Store::open(&self.laptops[at].path).unwrap()
    }

    /// Something that `person` says only this once.
    pub(super) fn utterance(&self, person: Person) -> String {
        format!("«{person}»{}", self.story.len())
    }

    pub(super) fn tell(&mut self, what: impl AsRef<str>) {
        if let Some(line) = self.story.last_mut() {
            *line += &format!(" {}", what.as_ref());
        }
    }

    pub(super) fn step(&mut self) {
        let at = self.below(3);
        self.story.push(format!("On laptop {at}:"));
        if self.below(8) == 0 {
            self.laptops[at].clock_error += self.below(801) as i64 - 400;
            self.tell("(the clock jumps)");
        }
        Time::set_clock_error(self.laptops[at].clock_error);
        match self.below(29) {
            0..4 => self.run_session(at),
            4..7 => self.resume_session(at),
            7..11 => self.import(at),
            11 => self.correct_import(at),
            12 => self.undo_import(at),
            13..19 => self.merge(at),
            19 | 20 => self.settle(at),
            21 => self.rename(at),
            22 | 23 => self.restore(at),
            24 | 25 => self.withdraw(at),
            26 | 27 => self.write_output(at),
            _ => self.rename_file(at),
        }
        // A step may have found nothing to do.
        if self.story.last().is_some_and(|line| !line.ends_with(':')) {
            self.check(at);
        }
    }
}

impl Drop for World {
    fn drop(&mut self) {
        Time::set_clock_error(0);
        if std::thread::panicking() {
            eprintln!("Seed {}:\n{}", self.seed, self.story.join("\n"));
        }
    }
}
