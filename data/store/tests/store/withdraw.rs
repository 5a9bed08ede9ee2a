//! Withdrawal, judged by the bytes that are left on disk.

use std::fs;
use std::path::PathBuf;

use store::{Store, StudyLock, backups};
use study::flow::Step;
use study::protocol::Answer;
use study::{Action, Flow, Mark};

use crate::copies::files_holding;
use crate::lab::{Lab, SHORT, code};

const TRACES: [&str; 4] = ["Zebra-77", "my own words", "a first draft", "seemed tired"];

/// Zebra-77 takes part between two others, and leaves all of [`TRACES`].
fn study_with_zebra() -> Lab {
    let mut lab = Lab::new(SHORT);
    lab.take_part("before");
    let mut flow = lab.start(TRACES[0]);
    while !flow.items().iter().any(|item| item.id.contains("remark")) {
        lab.do_step(&mut flow);
    }
    let item = flow.items().last().unwrap().id.clone();
    // A long answer that is changed stays behind in free pages.
    for text in [TRACES[2].repeat(150), TRACES[1].to_owned()] {
        flow.answer(&item, Some(Answer::Text(text))).unwrap();
        lab.save(&mut flow);
    }
    lab.go_until(&mut flow, |step| step == Step::Debrief);
    lab.put_mark(TRACES[0], Mark::Note, TRACES[3]);
    lab.take_part("after");
    assert!(traces(&lab) >= 3);
    lab
}

fn traces(lab: &Lab) -> usize {
    TRACES
        .iter()
        .map(|text| files_holding(lab.folder.path(), text))
        .sum()
}

fn back_up(lab: &Lab, name: &str) -> PathBuf {
    let path = backups::folder(&lab.path()).join(name);
    fs::create_dir_all(backups::folder(&lab.path())).unwrap();
    fs::copy(lab.path(), &path).unwrap();
    path
}

#[test]
fn nothing_is_left_in_the_file_or_its_backups_but_the_fact_and_the_order_is_free() {
    let mut lab = study_with_zebra();
    let backup = back_up(&lab, "one.sqlite");
    back_up(&lab, ".qtetris-cut-short");
    let zebra = lab.session("Zebra-77");
    let others = ["before", "after"].map(|code| lab.session(code));
    let live = StudyLock::take(&lab.path()).unwrap();
    assert!(
        lab.store
            .withdraw(&zebra.code, &study::Progress::default())
            .is_err()
    );
    drop(live);

    let receipt = lab.withdraw("zebra - 77");
    assert_eq!(
        (
            traces(&lab),
            receipt.cleaning.backups,
            receipt.erasure.held.unwrap().games
        ),
        (0, 2, 3)
    );
    assert!(
        zebra
            .games
            .iter()
            .all(|game| files_holding(lab.folder.path(), &game.id.to_string()) == 0)
    );
    for study in [lab.study(), Store::open(&backup).unwrap().study().unwrap()] {
        assert_eq!(study.sessions, others);
        let entry = study.log.last().unwrap();
        assert_eq!(
            (entry.action, entry.session, entry.detail.as_str()),
            (Action::Withdraw, None, "")
        );
    }
    lab.assert_verifies(6);
    assert!(
        Flow::start(&lab.study(), zebra.code, false)
            .unwrap_err()
            .to_string()
            .contains("withdrew")
    );
    let mut next = lab.start("next");
    next.consent(true);
    assert_eq!(next.session().assignment, zebra.assignment);
}

#[test]
fn the_receipt_lists_what_was_written_since_the_person_began() {
    let mut lab = Lab::new(SHORT);
    lab.write_out(Action::Export, "/early-export");
    lab.take_part("P");
    let station = lab.station("Library");
    for (action, path) in [
        (Action::Report, "/report"),
        (Action::Copy, "/stick"),
        (Action::Report, "/report"),
    ] {
        lab.write_out(action, path);
    }
    let erasure = lab.withdraw("P").erasure;
    let listed: Vec<_> = erasure
        .files
        .iter()
        .map(|file| PathBuf::from(&file.path))
        .collect();
    let expected = [station.path(), "/stick".into(), "/report".into()]
        .map(|path| store::files::resolved(&path));
    assert_eq!(
        (&listed[..], &erasure.stations[..]),
        (&expected[..], &["Library".to_owned()][..])
    );
}

#[test]
fn repeating_completes_a_withdrawal_that_was_cut_short() {
    let mut lab = study_with_zebra();
    let backup = back_up(&lab, "one.sqlite");
    let sound = fs::read(&backup).unwrap();
    fs::write(&backup, &sound[..sound.len() - 100]).unwrap();
    // As after a kill between the commit and the vacuum.
    let hash = study::code_hash(lab.study().id, &code("Zebra-77"));
    let id = lab.session("Zebra-77").id;
    lab.sql()
        .execute_batch(&format!(
            "PRAGMA foreign_keys = ON; DELETE FROM sessions WHERE uuid = '{id}';
             INSERT INTO withdrawals VALUES ('{id}', '{hash}', '2030-01-01T00:00:00.000Z');
             INSERT INTO erased VALUES ('{id}', 1)"
        ))
        .unwrap();
    assert_eq!(files_holding(lab.folder.path(), TRACES[1]), 3);

    let receipt = lab.withdraw("Zebra-77");
    assert!(
        receipt.to_string().contains("NOT CLEANED")
            && receipt.cleaning.failures[0].contains("one.sqlite")
    );
    assert_eq!(files_holding(lab.folder.path(), TRACES[1]), 1);
    fs::write(&backup, sound).unwrap();
    assert_eq!(
        (
            lab.withdraw("Zebra-77").cleaning.failures.len(),
            traces(&lab)
        ),
        (0, 0)
    );
    assert_eq!(
        lab.study()
            .log
            .iter()
            .filter(|entry| entry.action == Action::Withdraw)
            .count(),
        1
    );
}

#[test]
fn a_merge_carries_a_withdrawal_both_ways() {
    let mut main = study_with_zebra();
    let mut station = main.station("Library");
    back_up(&station, "one.sqlite");
    main.withdraw("Zebra-77");
    assert!(
        main.merge(&[&station]).all_warnings()[0].contains("still holds 1 withdrawn participant")
    );
    assert_eq!(station.merge(&[&main]).erased, 1);
    assert_eq!(
        (traces(&main), traces(&station), station.codes().len()),
        (0, 0, 2)
    );
}

#[test]
fn a_withdrawal_spares_another_person_who_got_the_same_code_on_another_copy() {
    let mut main = Lab::new(SHORT);
    let mut copy = main.plain_copy();
    main.take_part("A001");
    copy.take_part("A001");
    let other = copy.session("A001");
    main.withdraw("A001");
    assert!(copy.merge(&[&main]).warnings[0].contains("also the code of someone who withdrew"));
    main.merge(&[&copy]);
    assert!(
        main.store
            .withdraw(&code("A001"), &study::Progress::default())
            .unwrap_err()
            .to_string()
            .contains(&other.id.short())
    );
    let mut held = other;
    held.held_back = Some(study::Hold::WithdrawnCode);
    assert_eq!(
        [main.session("A001"), copy.session("A001")],
        [held.clone(), held]
    );
}

#[test]
fn a_file_that_was_switched_to_wal_is_not_called_clean_while_another_program_has_it_open() {
    let mut lab = study_with_zebra();
    let other = lab.sql();
    other
        .execute_batch("PRAGMA journal_mode = WAL; BEGIN; SELECT count(*) FROM answers")
        .unwrap();
    assert!(lab.withdraw("Zebra-77").to_string().contains("NOT CLEANED"));
    assert!(
        lab.study()
            .overview()
            .warnings
            .iter()
            .any(|warning| warning.contains("not complete"))
    );
    drop(other);
    lab.store = Store::library(&lab.folder.path().join("unrelated")).unwrap();
    let study = Store::open(&lab.folder.path().join("study.sqlite"))
        .unwrap()
        .study()
        .unwrap();
    assert_eq!((study.withdrawal_unfinished, traces(&lab)), (false, 0));
}

#[test]
fn backups_are_cleaned_after_the_study_has_been_moved_away_from_them() {
    let mut lab = study_with_zebra();
    let elsewhere = tempfile::tempdir().unwrap();
    let moved = elsewhere.path().join("final.sqlite");
    let old = lab.path();
    fs::copy(&old, &moved).unwrap();
    lab.store = Store::open(&moved).unwrap();
    fs::remove_file(old).unwrap();
    assert_eq!(
        (lab.withdraw("Zebra-77").cleaning.backups, traces(&lab)),
        (1, 0)
    );
}

#[test]
fn a_merge_that_brings_no_withdrawal_rewrites_no_backup() {
    let mut main = study_with_zebra();
    let station = main.station("Library");
    main.withdraw("Zebra-77");
    main.merge(&[&station]);
    let contents = |lab: &Lab| -> Vec<_> {
        backups::list(&lab.path())
            .unwrap()
            .iter()
            .map(|it| fs::read(&it.path).unwrap())
            .collect()
    };
    let before = contents(&main);
    assert_eq!(main.merge(&[&station]).cleaning.backups, 0);
    assert!(contents(&main) == before);
}
