//! Long work stops when asked to, and leaves things as they were.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use games::Seed;
use qtetris::demo;
use qtetris::window::Launch;
use rusqlite::Connection;
use study::Progress;
use study::protocol::Template;

use crate::strangers::small_study;
use crate::user::{User, study_in};

#[test]
fn the_report_and_an_export_can_be_cancelled_in_the_app() {
    let folder = small_study();
    let path = folder.0.path().join("sound.sqlite");
    let mut user = User::new(folder.0.path(), Launch::Study(path.clone()));
    user.press("Data");
    for (button, out) in [
        ("Write the report", "sound-report"),
        ("Export", "sound-data"),
    ] {
        // The work waits for the file, so it cannot be over before the click.
        let holder = Connection::open(&path).unwrap();
        holder.execute_batch("BEGIN EXCLUSIVE").unwrap();
        user.press(button);
        user.press("Cancel");
        drop(holder);
        user.see("Cancelled. Everything is as it was.");
        assert!(!folder.0.path().join(out).exists());
    }
}

#[test]
fn results_can_be_cancelled_and_started_again() {
    let folder = small_study();
    let path = folder.0.path().join("sound.sqlite");
    let mut user = User::new(folder.0.path(), Launch::Study(path.clone()));
    user.see("Results");
    let holder = Connection::open(&path).unwrap();
    holder.execute_batch("BEGIN EXCLUSIVE").unwrap();
    user.press("Results");
    user.press("Cancel");
    drop(holder);
    user.press("Start again");
    user.see("Explore");
}

#[test]
fn a_power_simulation_can_be_cancelled_and_started_again() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = User::new(
        folder.path(),
        Launch::Study(study_in(folder.path(), &Template::Thesis.protocol())),
    );
    user.see("Power");
    // The work waits for the pool, so it cannot be over before the click.
    let held = Arc::new(std::sync::RwLock::new(()));
    let holder = held.write().unwrap();
    let pool = Arc::clone(&held);
    rayon::spawn_broadcast(move |_| drop(pool.read()));
    user.press("Power");
    user.press("Cancel");
    drop(holder);
    user.press("Start again");
    user.see("chance of finding a trend");
}

#[test]
fn a_cancelled_demo_leaves_no_study() {
    let folder = tempfile::tempdir().unwrap();
    let flag = Arc::new(AtomicBool::new(false));
    let progress = Progress::cancelled_by(Arc::clone(&flag), move |done, _| {
        flag.store(done > 0, Ordering::Relaxed)
    });
    let error = demo::prepare(folder.path(), 4, Seed(1), &progress).unwrap_err();
    assert_eq!(error.to_string(), study::Cancelled.to_string());
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
