//! A live session's file fails in each way that it can, and nothing is lost.

use std::fs;
use std::time::Duration;

use store::{Error, FileProblem, SessionStore, Store, StudyLock, backups};
use study::flow::Step;
use study::{Action, Flow, Progress, SessionState};

use crate::lab::{Lab, SHORT, code};

/// Participant 1 has finished, and participant 2 has consented in a live session.
fn live() -> (Lab, SessionStore, Flow) {
    let mut lab = Lab::new(SHORT);
    lab.finish(&mut lab.start("1"));
    let (session_store, study) = SessionStore::begin(&lab.path()).unwrap();
    let mut flow = Flow::start(&study, code("2"), false).unwrap();
    flow.consent(true);
    save(&session_store, &mut flow).unwrap();
    (lab, session_store, flow)
}

fn save(session_store: &SessionStore, flow: &mut Flow) -> Result<(), String> {
    session_store.writer().send(flow.take_changes());
    session_store
        .writer()
        .flush()
        .map_err(|error| error.to_string())
}

fn go_until(lab: &Lab, flow: &mut Flow, is_there: impl Fn(Step) -> bool) {
    while !is_there(flow.step()) {
        lab.do_step(flow);
    }
}

fn assert_both_finished(store: &Store) {
    let states: Vec<_> = store
        .study()
        .unwrap()
        .sessions
        .iter()
        .map(|session| session.state)
        .collect();
    let verdict = store.verify(&Progress::default()).unwrap();
    assert_eq!(
        (states, verdict.games, verdict.failures),
        (vec![SessionState::Finished; 2], 6, Vec::new())
    );
}

#[test]
fn a_live_session_keeps_out_a_second_one_and_whatever_erases_or_replaces() {
    let (mut lab, session_store, _) = live();
    let backup = session_store.back_up().unwrap();
    let refusals = [
        SessionStore::begin(&lab.folder.path().join("./study.sqlite")).err(),
        lab.store
            .withdraw(&code("1"), &study::Progress::default())
            .err(),
        backups::restore(&lab.path(), &backup).err(),
    ];
    assert!(refusals.iter().all(|it| matches!(
        it,
        Some(Error::File {
            problem: FileProblem::InUse,
            ..
        })
    )));
    drop(session_store);
    drop(StudyLock::take(&lab.path()).unwrap());
    let mut left: Vec<_> = fs::read_dir(lab.folder.path())
        .unwrap()
        .map(|file| file.unwrap().file_name())
        .collect();
    left.sort();
    assert_eq!(left, ["study.sqlite", "study.sqlite.backups"]);
}

#[test]
fn checking_a_study_changes_no_byte_and_finds_damage_in_its_middle() {
    let mut lab = Lab::new(SHORT);
    lab.finish(&mut lab.start("1"));
    let mut bytes = fs::read(lab.path()).unwrap();
    drop(SessionStore::begin(&lab.path()).unwrap());
    assert!(fs::read(lab.path()).unwrap() == bytes);

    let sql = "SELECT rootpage FROM sqlite_schema WHERE name = 'inputs'";
    let page: u32 = lab.sql().query_row(sql, [], |row| row.get(0)).unwrap();
    bytes[(page as usize - 1) * 4096..][..4096].fill(0xff);
    fs::write(lab.path(), bytes).unwrap();
    assert!(matches!(
        SessionStore::begin(&lab.path()),
        Err(Error::File {
            problem: FileProblem::Damaged(_),
            ..
        })
    ));
    assert!(
        Store::open(&lab.path())
            .unwrap()
            .save_copy(&lab.folder.path().join("copy"), &study::Progress::default())
            .is_err()
    );
}

#[test]
fn a_brief_lock_is_waited_out_in_silence() {
    let (lab, session_store, mut flow) = live();
    let other = lab.sql();
    other.execute_batch("BEGIN EXCLUSIVE").unwrap();
    go_until(&lab, &mut flow, |step| step == Step::Debrief);
    session_store.writer().send(flow.take_changes());
    std::thread::sleep(Duration::from_millis(20));
    assert!(session_store.writer().lag() >= Duration::from_millis(20));
    other.execute_batch("COMMIT").unwrap();
    session_store.writer().flush().unwrap();
    assert_eq!(session_store.writer().lag(), Duration::ZERO);
    assert_both_finished(&lab.store);
}

#[test]
#[cfg(unix)]
fn a_game_whose_file_is_deleted_goes_on_in_a_rescue_that_merges_back() {
    let (lab, session_store, mut flow) = live();
    let old = lab.folder.path().join("old.sqlite");
    let rescue = lab.folder.path().join("stick/rescue.sqlite");
    go_until(
        &lab,
        &mut flow,
        |step| matches!(step, Step::Game(slot) if !slot.practice),
    );
    let mut recorder = lab.begin_game(&mut flow);
    let mut play = |flow: &mut Flow| {
        crate::lab::drop_piece(&mut recorder);
        flow.record(recorder.take_unsaved());
    };
    play(&mut flow);
    save(&session_store, &mut flow).unwrap();
    fs::rename(lab.path(), &old).unwrap();
    play(&mut flow);
    assert!(
        save(&session_store, &mut flow)
            .unwrap_err()
            .contains("no such file")
    );

    assert!(session_store.save_elsewhere(&old).is_err());
    let moved = session_store.save_elsewhere(&rescue).unwrap();
    drop(session_store);
    while flow.interrupted_game().is_some() {
        play(&mut flow);
    }
    go_until(&lab, &mut flow, |step| step == Step::Debrief);
    save(&moved, &mut flow).unwrap();
    assert_both_finished(&Store::open(&rescue).unwrap());

    let mut old = Store::open(&old).unwrap();
    old.merge(&[&rescue], &Progress::default()).unwrap();
    assert_both_finished(&old);
    assert!(
        old.study()
            .unwrap()
            .log
            .iter()
            .any(|it| it.action == Action::Copy && it.detail.ends_with("rescue.sqlite"))
    );
}

#[test]
fn a_copy_from_earlier_in_the_sitting_is_caught_up_and_an_older_one_is_refused() {
    let mut lab = Lab::new(SHORT);
    lab.finish(&mut lab.start("1"));
    let before = fs::read(lab.path()).unwrap();
    let (session_store, study) = SessionStore::begin(&lab.path()).unwrap();
    let mut flow = Flow::start(&study, code("2"), false).unwrap();
    save(&session_store, &mut flow).unwrap();
    let during = fs::read(lab.path()).unwrap();
    go_until(&lab, &mut flow, |step| step == Step::Break);
    save(&session_store, &mut flow).unwrap();

    fs::write(lab.path(), during).unwrap();
    go_until(&lab, &mut flow, |step| step == Step::Debrief);
    save(&session_store, &mut flow).unwrap();
    assert_both_finished(&Store::open(&lab.path()).unwrap());

    fs::write(lab.path(), &before).unwrap();
    assert!(matches!(
        session_store.back_up(),
        Err(Error::File {
            problem: FileProblem::Replaced,
            ..
        })
    ));
    assert!(fs::read(lab.path()).unwrap() == before);
}

#[test]
fn a_copy_that_is_made_while_the_study_is_busy_is_on_the_receipt() {
    let mut lab = Lab::new(SHORT);
    lab.take_part("P");
    let other = lab.sql();
    let out = lab.folder.path().join("report");
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    lab.write_out(Action::Report, &out);
    other.execute_batch("COMMIT").unwrap();
    let files = lab.withdraw("P").erasure.files;
    assert_eq!(
        files.iter().map(|file| file.action).collect::<Vec<_>>(),
        [Action::Report]
    );
    let log = Store::open(&lab.path()).unwrap().study().unwrap().log;
    assert_eq!(
        log.iter()
            .filter(|entry| entry.action == Action::Report)
            .count(),
        1
    );
}
