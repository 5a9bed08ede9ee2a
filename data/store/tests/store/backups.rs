//! Backups are thinned by their rule, and a restore loses nothing and brings nobody back.

use std::fs;
use std::path::{Path, PathBuf};

use chrono::TimeDelta;
use store::backups::{self, Backup, Occasion};
use store::{SessionStore, Store};
use study::{Action, Time};

use crate::lab::{Lab, SHORT, code};

fn run(lab: &mut Lab, name: &str) -> PathBuf {
    lab.finish(&mut lab.start(name));
    SessionStore::begin(&lab.path())
        .unwrap()
        .0
        .back_up()
        .unwrap()
}

fn codes(path: &Path) -> Vec<String> {
    Store::open(path)
        .unwrap()
        .study()
        .unwrap()
        .sessions
        .iter()
        .map(|session| session.code.to_string())
        .collect()
}

#[test]
fn the_latest_ten_stay_with_the_last_of_fourteen_days_and_of_every_month() {
    // Three a day, at 22:00, 14:00 and 06:00, from 20 March back to 1 January.
    let newest: Time = "2025-03-20T22:00:00Z".parse().unwrap();
    let backup = |age: i64| Backup {
        path: age.to_string().into(),
        number: 1000 - age as u64,
        at: Time(newest.0 - TimeDelta::hours(8 * age)),
        occasion: if age == 200 {
            Occasion::Restore
        } else {
            Occasion::Session
        },
    };
    let all: Vec<_> = (0..79 * 3).map(backup).collect();
    let surplus = backups::surplus(&all);
    let kept: Vec<_> = (0..all.len())
        .filter(|&age| !surplus.contains(&&all[age]))
        .collect();
    let expected: Vec<_> = (0..10)
        .chain((4..14).map(|day| 3 * day))
        .chain([3 * 20, 3 * 48, 200])
        .collect();
    assert_eq!(kept, expected);
}

#[test]
fn thinning_deletes_only_our_own_backups_and_never_the_new_one() {
    let mut lab = Lab::new(SHORT);
    let folder = backups::folder(&lab.path());
    fs::create_dir(&folder).unwrap();
    let future = (10..22).map(|hour| format!("2999-01-01_{hour}0000.000Z_after-session.sqlite"));
    future
        .chain(["mine.sqlite", ".qtetris-cut"].map(String::from))
        .for_each(|it| fs::write(folder.join(it), "").unwrap());
    assert_eq!(codes(&run(&mut lab, "1")), ["1"]);
    assert!(folder.join("mine.sqlite").exists());
    assert_eq!(fs::read_dir(folder).unwrap().count(), 10 + 1);
}

#[test]
fn a_restore_keeps_what_it_replaces_and_the_list_of_copies() {
    let mut lab = Lab::new(SHORT);
    let first = run(&mut lab, "1");
    run(&mut lab, "2");
    lab.write_out(Action::Export, Path::new("tables"));
    let path = lab.path();
    drop(lab.store);
    let restored = backups::restore(&path, &first).unwrap();
    assert_eq!(codes(&path), ["1"]);
    let actions: Vec<_> = restored
        .study
        .log
        .iter()
        .rev()
        .take(2)
        .map(|entry| entry.action)
        .collect();
    assert_eq!(actions, [Action::Restore, Action::Export]);
    assert_eq!(backups::list(&path).unwrap()[0].occasion, Occasion::Restore);
    backups::restore(&path, &restored.kept.unwrap()).unwrap();
    assert_eq!(codes(&path), ["1", "2"]);
}

#[test]
fn a_study_that_is_damaged_or_gone_is_restored_without_the_withdrawn() {
    let mut lab = Lab::new(SHORT);
    run(&mut lab, "stays");
    run(&mut lab, "Wilhelmina");
    let path = lab.path();
    let stick = lab.folder.path().join("stick.sqlite");
    lab.store
        .save_copy(&stick, &study::Progress::default())
        .unwrap();
    lab.store
        .withdraw(&code("Wilhelmina"), &study::Progress::default())
        .unwrap();
    drop(lab.store);
    let whole = fs::read(&path).unwrap();
    for ruin in [
        Some(&whole[..whole.len() / 2]),
        Some(&whole[100..]),
        Some(&[]),
        None,
    ] {
        ruin.map_or_else(|| fs::remove_file(&path), |bytes| fs::write(&path, bytes))
            .unwrap();
        let kept = backups::restore(&path, &stick).unwrap().kept;
        assert!(kept.as_ref().map(|kept| fs::read(kept).unwrap()).as_deref() == ruin);
        assert!(kept.is_none_or(|kept| {
            backups::list(&path)
                .unwrap()
                .iter()
                .any(|backup| backup.path == kept)
        }));
        assert_eq!(codes(&path), ["stays"]);
        assert!(
            !fs::read(&path)
                .unwrap()
                .windows(10)
                .any(|bytes| bytes == b"Wilhelmina")
        );
    }
}

#[test]
fn what_is_no_backup_of_this_study_replaces_nothing() {
    let mut lab = Lab::new(SHORT);
    let other = Lab::new(SHORT);
    let station = lab.folder.path().join("b.sqlite");
    let notes = lab.folder.path().join("notes.txt");
    lab.store.add_station(&station, "B", None).unwrap();
    fs::write(&notes, "notes").unwrap();
    let before = fs::read(lab.path()).unwrap();
    let cases = [
        (other.path(), "another study"),
        (station, "merge"),
        (notes.clone(), "not a qtetris"),
        (lab.path(), "itself"),
    ];
    for (backup, hint) in cases {
        assert!(
            backups::restore(&lab.path(), &backup)
                .unwrap_err()
                .to_string()
                .contains(hint),
            "{hint}"
        );
    }
    assert!(backups::restore(&notes, &lab.path()).is_err());
    assert!(fs::read(lab.path()).unwrap() == before && fs::read(notes).unwrap() == b"notes");
}

#[test]
fn the_newest_backup_has_the_last_merge_import_mark_or_revision_whatever_the_clock_says() {
    let mut lab = Lab::new(SHORT);
    let mut other = lab.station("Library");
    other.take_part("B001");
    let changes: [&dyn Fn(&mut Lab); 4] = [
        &|lab| _ = lab.merge(&[&other]),
        &|lab| _ = lab.import_table("code,score_plain\nA,100\n", false),
        &|lab| lab.put_mark("A", study::Mark::Pilot, ""),
        &|lab| {
            _ = lab
                .store
                .revise(&study::Protocol::parse(&crate::lab::edited("Rest", "Pause")).unwrap())
        },
    ];
    for (change, days) in changes.into_iter().zip([0, -10, -20, -30]) {
        Time::set_clock_error(days);
        change(&mut lab);
        let newest = backups::list(&lab.path()).unwrap().remove(0);
        assert_eq!(
            Store::open(&newest.path).unwrap().study().unwrap(),
            lab.study()
        );
    }
}

#[test]
fn a_new_study_under_an_old_name_leaves_the_old_ones_backups_alone() {
    let mut lab = Lab::new(SHORT);
    let first = run(&mut lab, "1");
    let path = lab.path();
    let renamed = path.with_file_name("pilot.sqlite");
    let protocol = lab.study().protocol().clone();
    drop(lab.store);
    fs::rename(&path, &renamed).unwrap();
    Store::create(&path, &protocol).unwrap();
    for _ in 0..12 {
        SessionStore::begin(&path).unwrap().0.back_up().unwrap();
    }
    assert_eq!(backups::list(&path).unwrap().len(), 10);
    assert_eq!(
        backups::list(&renamed)
            .unwrap()
            .iter()
            .map(|it| &it.path)
            .collect::<Vec<_>>(),
        [&first]
    );
}

#[test]
fn an_export_stays_on_the_receipt_although_the_file_that_logged_it_was_lost() {
    let mut lab = Lab::new(SHORT);
    let backup = run(&mut lab, "1");
    lab.write_out(Action::Export, lab.folder.path().join("tables"));
    let path = lab.path();
    drop(lab.store);
    fs::remove_file(&path).unwrap();
    backups::restore(&path, &backup).unwrap();
    let files = Store::open(&path)
        .unwrap()
        .erasure(&code("1"))
        .unwrap()
        .files;
    assert_eq!(
        files.iter().map(|file| file.action).collect::<Vec<_>>(),
        [Action::Export]
    );
}
