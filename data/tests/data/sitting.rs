//! A live session's file fails in each way that it can, and nothing is lost.

use std::fs;
use std::time::Duration;

use data::flow::Step;
use data::store::{Claim, Sitting};
use data::study::{Action, SessionState};
use data::{Error, FileProblem, Flow, Progress, Store, backups};

use crate::lab::{Lab, SHORT, code, drop_piece};

/// Participant 1 has finished, and participant 2 has consented in a live sitting.
fn live() -> (Lab, Sitting, Flow) {
    let mut lab = Lab::new(SHORT);
    lab.finish(&mut lab.start("1"));
    let (sitting, study) = Sitting::begin(&lab.path()).unwrap();
    let mut flow = Flow::start(&study, code("2"), false).unwrap();
    flow.consent(true);
    save(&sitting, &mut flow).unwrap();
    (lab, sitting, flow)
}

fn save(sitting: &Sitting, flow: &mut Flow) -> Result<(), String> {
    sitting.writer().send(flow.take_changes());
    sitting.writer().flush()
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
    let (mut lab, sitting, _) = live();
    let backup = sitting.back_up().unwrap();
    let refusals = [
        Sitting::begin(&lab.folder.path().join("./study.sqlite")).err(),
        lab.store.withdraw(&code("1")).err(),
        backups::restore(&lab.path(), &backup).err(),
    ];
    assert!(refusals.iter().all(|it| matches!(
        it,
        Some(Error::File {
            problem: FileProblem::InUse,
            ..
        })
    )));
    drop(sitting);
    drop(Claim::take(&lab.path()).unwrap());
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
    drop(Sitting::begin(&lab.path()).unwrap());
    assert!(fs::read(lab.path()).unwrap() == bytes);

    let sql = "SELECT rootpage FROM sqlite_schema WHERE name = 'inputs'";
    let page: u32 = lab.sql().query_row(sql, [], |row| row.get(0)).unwrap();
    bytes[(page as usize - 1) * 4096..][..4096].fill(0xff);
    fs::write(lab.path(), bytes).unwrap();
    assert!(matches!(
        Sitting::begin(&lab.path()),
        Err(Error::File {
            problem: FileProblem::Damaged(_),
            ..
        })
    ));
    assert!(
        Store::open(&lab.path())
            .unwrap()
            .copy_to(&lab.folder.path().join("copy"))
            .is_err()
    );
}

#[test]
fn a_brief_lock_is_waited_out_in_silence() {
    let (lab, sitting, mut flow) = live();
    let other = lab.sql();
    other.execute_batch("BEGIN EXCLUSIVE").unwrap();
    go_until(&lab, &mut flow, |step| step == Step::Debrief);
    sitting.writer().send(flow.take_changes());
    std::thread::sleep(Duration::from_millis(20));
    assert!(sitting.writer().lag() >= Duration::from_millis(20));
    other.execute_batch("COMMIT").unwrap();
    assert_eq!(
        (sitting.writer().flush(), sitting.writer().lag()),
        (Ok(()), Duration::ZERO)
    );
    assert_both_finished(&lab.store);
}

#[test]
#[cfg(unix)]
fn a_game_whose_file_is_deleted_goes_on_in_a_rescue_that_merges_back() {
    let (lab, sitting, mut flow) = live();
    let (old, rescue) = (
        lab.folder.path().join("old.sqlite"),
        lab.folder.path().join("stick/rescue.sqlite"),
    );
    go_until(
        &lab,
        &mut flow,
        |step| matches!(step, Step::Game(slot) if !slot.practice),
    );
    let mut recorder = lab.begin_game(&mut flow);
    let mut play = |flow: &mut Flow| {
        drop_piece(&mut recorder);
        flow.record(recorder.take_unsaved());
    };
    play(&mut flow);
    save(&sitting, &mut flow).unwrap();
    fs::rename(lab.path(), &old).unwrap();
    play(&mut flow);
    assert!(
        save(&sitting, &mut flow)
            .unwrap_err()
            .contains("no such file")
    );

    assert!(sitting.save_elsewhere(&old).is_err());
    let moved = sitting.save_elsewhere(&rescue).unwrap();
    drop(sitting);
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
    let (sitting, study) = Sitting::begin(&lab.path()).unwrap();
    let mut flow = Flow::start(&study, code("2"), false).unwrap();
    save(&sitting, &mut flow).unwrap();
    let during = fs::read(lab.path()).unwrap();
    go_until(&lab, &mut flow, |step| step == Step::Break);
    save(&sitting, &mut flow).unwrap();

    fs::write(lab.path(), during).unwrap();
    go_until(&lab, &mut flow, |step| step == Step::Debrief);
    save(&sitting, &mut flow).unwrap();
    assert_both_finished(&Store::open(&lab.path()).unwrap());

    fs::write(lab.path(), &before).unwrap();
    assert!(matches!(
        sitting.back_up(),
        Err(Error::File {
            problem: FileProblem::Replaced,
            ..
        })
    ));
    assert!(fs::read(lab.path()).unwrap() == before);
}

#[test]
fn a_note_passes_over_a_busy_study() {
    let mut lab = Lab::new(SHORT);
    let (other, out) = (lab.sql(), lab.folder.path().join("report"));
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    assert!(!lab.store.note(Action::Report, &out));
    other.execute_batch("COMMIT").unwrap();
    assert!(lab.store.note(Action::Report, &out));
    assert_eq!(
        lab.study()
            .log
            .iter()
            .filter(|entry| entry.action == Action::Report)
            .count(),
        1
    );
}
