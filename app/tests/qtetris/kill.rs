//! The real program is killed at seeded moments of live sessions. `QTETRIS_KILLS` says how often.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use games::{Random, Seed};
use recorder::InterruptionKind;
use serde_json::Value;
use store::{Store, backups};
use study::{Action, Progress, Protocol, SessionState, Study};

use crate::user::study_in;

/// Short, so that kills meet every kind of step, and the backup too.
const PROTOCOL: &str = r#"
format = 1
title = "Simulated, to be killed"
target_participants = 2
consent = { version = "1", title = "Consent", text = "Agree?" }
debrief = { title = "Bye", text = "{code}" }
condition = [
    { id = "a", name = "A", version = "fixed_age", briefing = "One.", limit = { rounds = 4 } },
    { id = "b", name = "B", version = "entangled", briefing = "Two.", limit = { rounds = 3 } },
]
questionnaire = [{ title = "After", when = "after_game", question = [{ id = "fun", text = "Fun?", kind = "scale" }] }]
"#;

fn rehearse(path: &Path, sessions: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_qtetris"));
    command
        .arg("rehearse")
        .arg(path)
        .args(["--speed", "100", "--sessions", sessions])
        .stdout(Stdio::piped());
    command
}

/// Kills the program some microseconds after it has acknowledged so many saves. Returns all that it acknowledged.
fn kill_after(path: &Path, saves: u64, micros: u64) -> Vec<Value> {
    let mut child = rehearse(path, "1000").spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    let mut acknowledged: Vec<_> = lines.by_ref().take(saves as usize).collect();
    std::thread::sleep(Duration::from_micros(micros));
    child.kill().unwrap();
    let status = child.wait().unwrap();
    assert!(
        cfg!(windows) || status.code().is_none(),
        "it ended by itself: {status}"
    );
    acknowledged.extend(lines);
    acknowledged
        .iter()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// The study, once it is known to be sound, with every game verified and every backup whole.
fn sound(path: &Path) -> Study {
    let store = Store::open(path).unwrap();
    store.check_integrity().unwrap();
    assert_eq!(store.verify(&Progress::default()).unwrap().failures, []);
    backups::list(path)
        .unwrap()
        .iter()
        .for_each(|it| Store::open(&it.path).unwrap().check_integrity().unwrap());
    store.study().unwrap()
}

fn assert_holds(study: &Study, acknowledged: &Value) {
    let session = study
        .find(
            &acknowledged["participant"]
                .as_str()
                .unwrap()
                .parse()
                .unwrap(),
        )
        .unwrap();
    let games = || session.games.iter().map(|game| game.progress);
    for (name, stored) in [
        ("steps", session.steps.len() as u32),
        ("answers", session.answers.len() as u32),
        ("rounds", games().map(|game| game.outcome.rounds).sum()),
        ("ticks", games().map(|game| game.tick.0).sum()),
    ] {
        assert!(
            u64::from(stored) >= acknowledged[name].as_u64().unwrap(),
            "{stored} {name} after {acknowledged}"
        );
    }
}

#[test]
fn no_kill_damages_the_study_or_loses_what_was_acknowledged() {
    let kills = std::env::var("QTETRIS_KILLS").map_or(12, |kills| kills.parse().unwrap());
    let folder = tempfile::tempdir().unwrap();
    let path = study_in(folder.path(), &Protocol::parse(PROTOCOL).unwrap());
    let mut random = Random::new(Seed(3), 0);
    let mut acknowledged = Vec::new();
    let mut mid_commit = 0;
    for _ in 0..kills {
        acknowledged.extend(kill_after(
            &path,
            random.bits() % 12,
            random.bits() % 20_000,
        ));
        mid_commit += u32::from(folder.path().join("study.sqlite-journal").exists());
        let study = sound(&path);
        acknowledged.iter().for_each(|it| assert_holds(&study, it));
    }

    assert!(rehearse(&path, "1").output().unwrap().status.success());
    let study = sound(&path);
    assert!(
        study
            .sessions
            .iter()
            .all(|it| it.state == SessionState::Finished && it.games.len() == 2)
    );
    assert!(study.log.iter().any(|entry| entry.action == Action::Resume));
    let games = study.sessions.iter().flat_map(|session| &session.games);
    let restarts = games
        .flat_map(|game| &game.interruptions)
        .filter(|it| **it == InterruptionKind::Restart)
        .count();
    assert!(restarts > 0);
    let files = |folder: &Path| folder.read_dir().unwrap().count();
    assert_eq!(
        (files(folder.path()), files(&backups::folder(&path))),
        // With the side notes.
        (2, backups::list(&path).unwrap().len() + 1)
    );
    let saves = acknowledged.len();
    let sessions = study.sessions.len();
    let summary = format!(
        "{kills} kills, {mid_commit} in a commit; {saves} saves, {sessions} sessions, {restarts} restarts"
    );
    std::env::var_os("QTETRIS_KILLS").map(|_| writeln!(std::io::stderr(), "{summary}"));
}
