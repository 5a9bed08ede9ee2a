//! Upgrades, with a trial migration that no release has.

use std::fs;
use std::path::PathBuf;

use rusqlite::{Connection, Transaction};
use rusqlite_migration::{HookError, M};
use study::Study;
use tempfile::TempDir;

use super::*;
use crate::backups;

/// Large enough to reach the disk before it is committed.
const TRIAL: &str = "
    PRAGMA cache_size = 1;
    CREATE TABLE trial (filler BLOB) STRICT;
    INSERT INTO trial VALUES (zeroblob(1000000));
    ALTER TABLE sessions ADD COLUMN shoe_size INTEGER;
    UPDATE sessions SET shoe_size = 40;";

fn with_trial() -> Formats {
    Formats::all().and(M::up(TRIAL))
}

fn kept(name: &str) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::copy(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/formats/1")
            .join(name),
        &path,
    )
    .unwrap();
    (folder, path)
}

fn format_of(path: &Path) -> usize {
    with_trial().of(&Connection::open(path).unwrap()).unwrap()
}

fn has_shoe_sizes(store: &Store) -> bool {
    store
        .connection
        .prepare("SELECT shoe_size FROM sessions")
        .is_ok()
}

#[test]
fn an_older_study_or_library_is_backed_up_once_and_upgraded() {
    for name in ["study.sqlite", "library.sqlite"] {
        let (_folder, path) = kept(name);
        let games = Store::inspect(&path).unwrap().games().unwrap();
        for _ in 0..2 {
            let store = Store::open_in(&with_trial(), &path).unwrap();
            assert_eq!(store.games().unwrap(), games);
        }
        assert_eq!(format_of(&path), with_trial().latest());
        let [backup] = &backups::list(&path).unwrap()[..] else {
            panic!("there is not one backup")
        };
        assert_eq!(
            (backup.occasion, format_of(&backup.path)),
            (Occasion::Upgrade, 1)
        );

        let bytes = fs::read(&backup.path).unwrap();
        assert!(has_shoe_sizes(
            &Store::open_in(&with_trial(), &backup.path).unwrap()
        ));
        assert_eq!(fs::read(&backup.path).unwrap(), bytes);
        assert!(!backups::folder(&backup.path).exists());
    }
}

#[test]
fn a_file_that_cannot_be_upgraded_is_read_through_a_copy_that_refuses_changes() {
    let (_folder, path) = kept("study.sqlite");
    let bytes = fs::read(&path).unwrap();
    let _live_session = StudyLock::take(&path).unwrap();
    let mut store = Store::open_in(&with_trial(), &path).unwrap();
    assert!(has_shoe_sizes(&store));
    assert_eq!(store.study().unwrap().sessions.len(), 3);
    assert!(store.apply(&Study::note("lost").unwrap()).is_err());
    assert_eq!(fs::read(&path).unwrap(), bytes);
}

#[test]
fn a_migration_that_fails_leaves_the_old_file() {
    let (_folder, path) = kept("study.sqlite");
    let fails = |_: &Transaction| Err(HookError::Hook("on purpose".to_owned()));
    let formats = Formats::all().and(M::up_with_hook(TRIAL, fails));
    assert!(Store::open_in(&formats, &path).is_err());
    assert_eq!(format_of(&path), 1);
}

#[test]
fn a_kill_in_the_middle_leaves_the_old_file() {
    let (folder, path) = kept("study.sqlite");
    let bytes = fs::read(&path).unwrap();
    let killed = folder.path().join("killed.sqlite");
    let home = folder.path().to_owned();
    // What is on the disk at this moment is what a kill would leave.
    let freeze = move |_: &Transaction| {
        for end in ["", "-journal"] {
            fs::copy(
                home.join(format!("study.sqlite{end}")),
                home.join(format!("killed.sqlite{end}")),
            )
            .unwrap();
        }
        Ok(())
    };
    Store::open_in(&Formats::all().and(M::up_with_hook(TRIAL, freeze)), &path).unwrap();
    assert_ne!(fs::read(&killed).unwrap(), bytes);
    assert_eq!(format_of(&killed), 1);
    assert_eq!(fs::read(&killed).unwrap(), bytes);
    assert!(has_shoe_sizes(
        &Store::open_in(&with_trial(), &killed).unwrap()
    ));
}

#[test]
fn columns_that_a_user_adds_before_and_after_an_upgrade_are_kept() {
    let (_folder, path) = kept("study.sqlite");
    for column in ["room", "desk"] {
        let sql = format!("ALTER TABLE sessions ADD COLUMN {column} TEXT");
        Connection::open(&path)
            .unwrap()
            .execute_batch(&sql)
            .unwrap();
        assert!(has_shoe_sizes(
            &Store::open_in(&with_trial(), &path).unwrap()
        ));
    }
}
