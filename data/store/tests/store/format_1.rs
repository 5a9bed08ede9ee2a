//! What two stations of format 1 had stored is not mixed up, lost or leaked either.

use std::fs;
use std::path::Path;

use store::{Store, backups};
use study::Progress;

use crate::copies::files_holding;
use crate::lab::{Lab, code};

/// The kept study of format 1, which has imported `007`, after `sql`.
fn old(sql: &str) -> (tempfile::TempDir, std::path::PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("study.sqlite");
    fs::copy(
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/1/study.sqlite"),
        &path,
    )
    .unwrap();
    rusqlite::Connection::open(&path)
        .unwrap()
        .execute_batch(sql)
        .unwrap();
    (folder, path)
}

fn upgraded(sql: &str) -> Lab {
    let (folder, path) = old(sql);
    Lab {
        store: Store::open(&path).unwrap(),
        folder,
    }
}

/// As if another copy had imported someone else as `007`. Format 1 gave them the same ids.
const SOMEONE_ELSE: &str = "
    UPDATE sessions SET started_at = '2031-01-01T00:00:00.000Z', finished_at = '2031-01-01T00:00:00.000Z'
    WHERE code = '007';
    UPDATE games SET score = 200, started_at = '2031-01-01T00:00:00.000Z' WHERE settings IS NULL;";

const WITHDRAWN: &str = "
    PRAGMA foreign_keys = ON;
    INSERT INTO withdrawals SELECT uuid, 'a hash', started_at FROM sessions WHERE code = '007';
    DELETE FROM sessions WHERE code = '007';";

fn called_007(lab: &Lab) -> Vec<String> {
    lab.people()
        .into_iter()
        .filter(|person| person.starts_with("007"))
        .collect()
}

#[test]
fn copies_of_one_import_are_one_person_who_keeps_their_ids() {
    let (_folder, path) = old("");
    let bytes = fs::read(&path).unwrap();
    let sql = "SELECT sessions.uuid || games.uuid FROM sessions JOIN games ON session = sessions.id WHERE code = '007'";
    let ids = |path: &Path| {
        rusqlite::Connection::open(path)
            .unwrap()
            .query_row(sql, [], |row| row.get::<_, String>(0))
            .unwrap()
    };
    let mut lab = upgraded("");
    let before = lab.study().sessions;
    assert!(
        !lab.store
            .merge(&[&path], &Progress::default())
            .unwrap()
            .files[0]
            .changed
    );
    assert_eq!(
        (lab.study().sessions, ids(&lab.path())),
        (before, ids(&path))
    );
    assert!(fs::read(&path).unwrap() == bytes);
    lab.import_table("code,score_plain\n007,10\n", true);
    assert_eq!(called_007(&lab), ["007: score_plain=10"]);
}

#[test]
fn two_people_who_were_imported_under_one_code_are_neither_spliced_nor_erased_for_each_other() {
    let (_folder, other) = old(SOMEONE_ELSE);
    let mut lab = upgraded("");
    lab.store.merge(&[&other], &Progress::default()).unwrap();
    assert_eq!(
        called_007(&lab),
        ["007: score_plain=100 (held)", "007: score_plain=200 (held)"]
    );

    let (_folder, withdrawn) = old(WITHDRAWN);
    let mut lab = upgraded(SOMEONE_ELSE);
    assert_eq!(
        lab.store
            .merge(&[withdrawn], &Progress::default())
            .unwrap()
            .erased,
        0
    );
    let backup = Store::inspect(&backups::list(&lab.path()).unwrap().last().unwrap().path).unwrap();
    assert!(called_007(&lab).len() == 1 && backup.study().unwrap().find(&code("007")).is_ok());
}

#[test]
fn a_withdrawal_cleans_a_backup_in_its_old_format() {
    let mut lab = upgraded(
        "INSERT INTO answers SELECT id, 'remark_plain', 'my own words', finished_at FROM sessions WHERE code = '007'",
    );
    let backup = backups::list(&lab.path()).unwrap().remove(0).path;
    assert_eq!(files_holding(lab.folder.path(), "my own words"), 2);
    assert_eq!(lab.withdraw("007").cleaning.failures, [""; 0]);
    assert_eq!(files_holding(lab.folder.path(), "my own words"), 0);
    let format: u32 = rusqlite::Connection::open(&backup)
        .unwrap()
        .pragma_query_value(None, "user_version", |row| row.get(0))
        .unwrap();
    assert_eq!(
        (
            format,
            Store::inspect(&backup)
                .unwrap()
                .study()
                .unwrap()
                .sessions
                .len()
        ),
        (1, 2)
    );
}

#[test]
fn the_upgrade_finishes_a_withdrawal_that_missed_the_backups_under_an_earlier_name() {
    let (folder, path) = old(WITHDRAWN);
    let (_other, earlier) = old("");
    let backup = folder
        .path()
        .join("earlier.sqlite.backups/2025-01-01_120000.000Z_after-session.sqlite");
    fs::create_dir(backup.parent().unwrap()).unwrap();
    fs::copy(earlier, &backup).unwrap();
    Store::open(&path).unwrap();
    assert!(
        Store::inspect(&backup)
            .unwrap()
            .study()
            .unwrap()
            .find(&code("007"))
            .is_err()
    );
}

#[test]
fn a_code_that_a_restore_gave_out_again_withdraws_nobody_by_guessing() {
    let mut lab = upgraded("");
    let (_other, lost) =
        old("UPDATE sessions SET uuid = '11111111-1111-4111-8111-111111111111' WHERE code = 'P1'");
    fs::copy(
        lost,
        backups::folder(&lab.path()).join("2025-01-01_120000.000Z_before-restore.sqlite"),
    )
    .unwrap();
    let refusal = lab
        .store
        .withdraw(&code("P1"), &Progress::default())
        .unwrap_err()
        .to_string();
    assert!(
        refusal.contains("11111111") && refusal.contains("only in backups"),
        "{refusal}"
    );
    lab.withdraw("11111111");
    assert!(lab.session("P1").held_back.is_none());
}
