//! What the facilitator, the participant and the player meet when a file fails.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};
use std::time::Duration;

use games::tetris::Version;
use qtetris::clock::{self, Clock};
use qtetris::window::Launch;
use store::{SessionStore, Store, StudyLock, backups};
use study::protocol::Template;
use study::{Flow, Progress, Protocol};

use crate::session::{SHORT, mid_game, run};
use crate::user::{User, study_in};

fn qtetris(folder: &Path, line: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_qtetris"));
    command
        .args(line.split(' '))
        .current_dir(folder)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    command.output().unwrap()
}

fn rounds(path: &Path) -> Vec<u32> {
    let store = Store::open(path).unwrap();
    assert_eq!(store.verify(&Progress::default()).unwrap().failures, []);
    store
        .games()
        .unwrap()
        .iter()
        .map(|game| game.progress.outcome.rounds)
        .collect()
}

#[cfg(unix)]
fn saved_mid_game(folder: &Path) -> (User, std::path::PathBuf) {
    let (mut user, path) = mid_game(folder);
    user.stored(&path, |study| {
        study
            .sessions
            .iter()
            .flat_map(|it| &it.games)
            .any(|it| it.progress.outcome.rounds == 3)
    });
    (user, path)
}

fn close_from_the_debrief(user: &mut User) {
    user.see("Bye");
    user.unlock();
    user.choose("Close the session");
}

pub(crate) fn until_closed(user: &mut User, study: &Path) {
    user.until("the session closed", |user| user.texts().is_empty());
    user.until("the study let go", |_| StudyLock::take(study).is_ok());
}

#[test]
fn leaving_a_session_backs_it_up_and_the_app_restores_a_damaged_study() {
    let folder = tempfile::tempdir().unwrap();
    let (mut user, path) = mid_game(folder.path());
    user.unlock();
    user.choose("Leave, to resume later");
    close_from_the_debrief(&mut user);
    until_closed(&mut user, &path);
    let backup = backups::list(&path).unwrap().pop().unwrap();
    fs::write(&path, &fs::read(&path).unwrap()[..9000]).unwrap();

    let mut user = User::new(folder.path(), Launch::Study(path.clone()));
    user.see("the file is damaged");
    user.press("Restore a backup…");
    user.press(&format!("Restore the backup of {}", backup.at.local()));
    user.press("Restore");
    user.press("Open the study");
    user.press("Backups");
    user.see("Damaged file, kept");
    assert_eq!(rounds(&path), [3]);
}

#[test]
#[cfg(unix)]
fn a_session_whose_file_is_gone_goes_on_in_another() {
    let folder = tempfile::tempdir().unwrap();
    let (mut user, path) = saved_mid_game(folder.path());
    fs::remove_file(&path).unwrap();
    user.wait(500);
    user.see("Please call the facilitator");
    assert!(!user.sees("study.sqlite"));
    user.unlock();
    user.see("there is no such file");
    let rescue = folder.path().join("rescue.sqlite");
    user.fill("New file, on a drive that works", rescue.to_str().unwrap());
    user.choose("Save there");
    user.choose("Back to the session");
    user.press("Resume");
    user.drop_pieces(2);
    user.unlock();
    user.choose("Leave, to resume later");
    close_from_the_debrief(&mut user);
    user.choose("Done");
    until_closed(&mut user, &rescue);
    assert_eq!(
        (rounds(&rescue), backups::list(&rescue).unwrap().len()),
        (vec![5], 1)
    );
}

#[test]
fn a_failed_backup_is_told_and_the_facilitator_can_still_leave() {
    let folder = tempfile::tempdir().unwrap();
    let (mut user, path) = mid_game(folder.path());
    fs::remove_dir_all(backups::folder(&path)).ok();
    fs::write(backups::folder(&path), "in the way").unwrap();
    user.unlock();
    user.choose("Mark as abandoned");
    close_from_the_debrief(&mut user);
    user.see("No backup was made");
    user.choose("Leave without saving…");
    user.see("There will be no backup");
    user.choose("Give it up and leave");
    until_closed(&mut user, &path);
    assert_eq!(rounds(&path), [3]);
}

#[test]
fn play_pauses_while_the_disk_is_behind() {
    let folder = tempfile::tempdir().unwrap();
    let path = study_in(folder.path(), &Protocol::parse(SHORT).unwrap());
    let launch = Launch::Session {
        study: path.clone(),
        participant: "1".parse().ok(),
    };
    let mut user = User::with_clock(folder.path(), launch, Clock::system());
    user.press("Weiter");
    let other = rusqlite::Connection::open(&path).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    user.press("Start");
    user.see("The computer is slow to save");
    assert!(user.sees("Paused"));
    other.execute_batch("COMMIT").unwrap();
    user.press("Resume");
    user.see("Get ready");
}

#[test]
fn sleep_counts_as_time_and_a_calendar_that_drifts_or_goes_back_does_not() {
    let passed = |calendar| {
        clock::passed(Duration::from_millis(16), Duration::from_millis(calendar)).as_millis()
    };
    assert_eq!([0, 40, 3_600_000].map(passed), [16, 16, 3_600_000]);
}

#[test]
fn check_in_reads_the_study_again_before_it_starts() {
    let folder = tempfile::tempdir().unwrap();
    let path = study_in(folder.path(), &Protocol::parse(SHORT).unwrap());
    let mut user = run(folder.path(), &path, "");
    user.see("Next participant");
    let (session_store, study) = SessionStore::begin(&path).unwrap();
    session_store.writer().send(
        Flow::start(&study, "A001".parse().unwrap(), false)
            .unwrap()
            .take_changes(),
    );
    user.press("Start the session");
    user.see("another qtetris is running");
    drop(session_store);
    user.press("Start the session");
    user.see("Is this the same person?");
    assert_eq!(
        Store::open(&path).unwrap().study().unwrap().sessions.len(),
        1
    );
}

#[test]
fn games_that_the_library_will_not_take_can_be_saved_elsewhere() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("library.sqlite"), "not a library").unwrap();
    let mut user = User::new(
        folder.path(),
        Launch::Play {
            version: Some(Version::Classical),
            seed: None,
        },
    );
    user.wait(3500);
    let rescue = folder.path().join("rescue.sqlite");
    user.fill("New file, on a drive that works", rescue.to_str().unwrap());
    user.press("Save there");
    user.press("Resume");
    user.drop_pieces(2);
    user.until("both rounds saved", |_| rounds(&rescue) == [2]);
}

#[test]
fn beside_a_live_session_reports_and_backups_run_and_a_second_session_does_not() {
    let folder = tempfile::tempdir().unwrap();
    let path = study_in(folder.path(), &Template::Thesis.protocol());
    let succeeds = |line| {
        let output = qtetris(folder.path(), line);
        assert!(
            output.status.success(),
            "{line}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
    };
    succeeds("simulate study.sqlite --participants 1");
    let mut live = Command::new(env!("CARGO_BIN_EXE_qtetris"));
    let mut live = live
        .arg("rehearse")
        .arg(&path)
        .stdout(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    std::io::Read::read_exact(live.stdout.as_mut().unwrap(), &mut [0]).unwrap();
    let lines = [
        "report study.sqlite --out report",
        "backup study.sqlite copy.sqlite",
        "verify copy.sqlite",
    ];
    let beside = std::panic::catch_unwind(|| lines.map(succeeds));
    let second = qtetris(folder.path(), "run study.sqlite");
    let went_on = live.try_wait().unwrap().is_none();
    live.kill().unwrap();
    live.wait().unwrap();
    assert!(beside.is_ok() && went_on);
    assert_eq!(second.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&second.stderr).contains("another qtetris is running"));

    fs::remove_file(&path).unwrap();
    succeeds("restore study.sqlite copy.sqlite");
    succeeds("verify study.sqlite");
    assert_eq!(
        qtetris(folder.path(), "restore study.sqlite 7")
            .status
            .code(),
        Some(1)
    );
}
