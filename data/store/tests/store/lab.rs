//! A study in a scratch folder, and a participant who does whatever is asked.

use std::path::PathBuf;

use games::tetris::{Input, Key, Tetris};
use games::{Seed, Tick};
use recorder::Recorder;
use rusqlite::Connection;
use simulation::Simulation;
use store::Store;
use study::flow::Step;
use study::protocol::{Answer, Domain};
use study::{Flow, ParticipantCode, Progress, Protocol, Session, Study};
use tempfile::TempDir;

pub(crate) const SHORT: &str = include_str!("short.toml");

/// The short protocol with the first `from` replaced.
pub(crate) fn edited(from: &str, to: &str) -> String {
    assert!(SHORT.contains(from), "{from}");
    SHORT.replacen(from, to, 1)
}

pub(crate) fn code(text: &str) -> ParticipantCode {
    text.parse().unwrap()
}

pub(crate) struct Lab {
    pub(crate) store: Store,
    pub(crate) folder: TempDir,
}

impl Lab {
    pub(crate) fn new(protocol: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::create(
            &folder.path().join("study.sqlite"),
            &Protocol::parse(protocol).unwrap(),
        )
        .unwrap();
        Self { store, folder }
    }

    pub(crate) fn path(&self) -> PathBuf {
        self.store.path().to_owned()
    }

    pub(crate) fn sql(&self) -> Connection {
        Connection::open(self.path()).unwrap()
    }

    pub(crate) fn study(&self) -> Study {
        self.store.study().unwrap()
    }

    pub(crate) fn session(&self, text: &str) -> Session {
        self.study().find(&code(text)).unwrap().clone()
    }

    pub(crate) fn start(&self, text: &str) -> Flow {
        Flow::start(&self.study(), code(text), false).unwrap()
    }

    pub(crate) fn save(&mut self, flow: &mut Flow) {
        self.store.apply(&flow.take_changes()).unwrap();
    }

    /// Saves the session, and takes it up again from the file alone.
    pub(crate) fn restart(&mut self, flow: &mut Flow) {
        self.save(flow);
        let study = Store::open(&self.path()).unwrap().study().unwrap();
        *flow = Flow::resume(&study, study.session(flow.session().id).unwrap()).unwrap();
    }

    pub(crate) fn begin_game(&self, flow: &mut Flow) -> Recorder<Tetris> {
        let saved = flow
            .interrupted_game()
            .map(|game| self.store.recording_of(game).unwrap());
        flow.begin_game(saved.as_ref()).unwrap()
    }

    pub(crate) fn do_step(&self, flow: &mut Flow) {
        match flow.step() {
            Step::Consent => flow.consent(true),
            Step::Game(_) => {
                let mut recorder = self.begin_game(flow);
                drop_piece(&mut recorder);
                recorder.advance_to(Tick::MAX, 60_000);
                flow.record(recorder.take_unsaved());
            }
            _ => {
                while let Some(item) = flow.missing().first().map(|&item| item.clone()) {
                    let number = match &item.question.domain {
                        Domain::Number { min, .. } => *min,
                        domain => domain.levels()[1].code.into(),
                    };
                    flow.answer(&item.id, Some(Answer::Number(number))).unwrap();
                }
                flow.pass(flow.ms_to_wait());
                assert!(flow.proceed());
            }
        }
    }

    pub(crate) fn go_until(&mut self, flow: &mut Flow, is_there: impl Fn(Step) -> bool) {
        while !is_there(flow.step()) {
            self.do_step(flow);
        }
        self.save(flow);
    }

    pub(crate) fn finish(&mut self, flow: &mut Flow) {
        self.go_until(flow, |step| step == Step::Debrief);
    }

    pub(crate) fn simulate(&mut self, participants: usize, seed: u64, familiarity_effect: f64) {
        Simulation {
            participants,
            seed: Seed(seed),
            familiarity_effect,
        }
        .run(&mut self.store, &Progress::default())
        .unwrap();
    }

    pub(crate) fn assert_verifies(&self, games: usize) {
        let verdict = self.store.verify(&Progress::default()).unwrap();
        assert_eq!((verdict.games, verdict.failures), (games, Vec::new()));
    }
}

/// Presses the hard drop and lets a second pass.
pub(crate) fn drop_piece(recorder: &mut Recorder<Tetris>) {
    let ms = recorder.recording().log.progress.ms;
    for pressed in [true, false] {
        // The press may have ended the game.
        let _ = recorder.input(
            Input {
                key: Key::HardDrop,
                pressed,
            },
            ms,
        );
    }
    recorder.advance_to(recorder.tick().plus(Tick::PER_SECOND), ms + 1000);
}
