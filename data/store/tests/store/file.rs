//! What goes into a study file comes out again, and a file that is no study is refused.

use std::fs;
use std::path::Path;

use games::Seed;
use games::tetris::{Handling, Rules, Setup, Tetris, Version};
use recorder::{InterruptionKind, Log, Recorder};
use store::{Error, FileProblem, Store, Writer};
use study::flow::Step;
use study::protocol::Answer;
use study::{AppendCursor, Change, GameRecord, Id, Protocol, Time};

use crate::lab::{Lab, SHORT, drop_piece};

fn problem(path: &Path) -> FileProblem {
    match Store::open(path).and_then(|store| store.study()) {
        Err(Error::File { problem, .. }) => problem,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_recording_comes_back_whole_even_if_a_commit_is_repeated() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = Store::library(&folder.path().join("new folder/library.sqlite")).unwrap();
    let mut recorder = Recorder::<Tetris>::new(
        Setup::new(Rules::preset(Version::Entangled, Handling::Standard)),
        Seed(u64::MAX),
    );
    let game = GameRecord::free_play(Id::fresh(), Time::now(), recorder.recording());
    let mut tape = AppendCursor::after(game.id, &Log::default());
    let mut changes = vec![Change::Game(Box::new(game))];
    while recorder.end().is_none() {
        recorder.interrupt(InterruptionKind::Pause, 5);
        recorder.frame(70);
        drop_piece(&mut recorder);
        changes.push(tape.append(recorder.take_unsaved()));
    }
    for _ in 0..2 {
        store.apply(&changes).unwrap();
        let stored = store.recording_of::<Tetris>(tape.game()).unwrap();
        assert_eq!(
            (stored.seed, &stored.log),
            (Seed(u64::MAX), &recorder.recording().log)
        );
        assert_eq!(stored.settings, recorder.recording().settings);
    }
    assert!(store.is_library().unwrap() && store.study().is_err());
}

#[test]
fn free_text_stays_text() {
    for text in ["007", "'); DROP TABLE answers; --\n量子\0🎲"] {
        let mut lab = Lab::new(SHORT);
        let mut flow = lab.start("1");
        lab.go_until(
            &mut flow,
            |step| matches!(step, Step::Questions(occasion) if occasion.game.is_some()),
        );
        flow.answer("remark_plain", Some(Answer::Text(text.to_owned())))
            .unwrap();
        lab.save(&mut flow);
        assert_eq!(
            lab.session("1").answers["remark_plain"],
            Answer::Text(text.to_owned())
        );
    }
}

#[test]
fn a_file_that_is_no_sound_study_is_refused_and_left_alone() {
    let lab = Lab::new(SHORT);
    let whole = fs::read(lab.path()).unwrap();
    let path = lab.folder.path().join("other");
    assert_eq!(problem(&path), FileProblem::Missing);
    assert_eq!(problem(lab.folder.path()), FileProblem::NotAStudy);
    assert!(!path.exists());

    rusqlite::Connection::open(&path)
        .unwrap()
        .execute_batch("CREATE TABLE study (uuid)")
        .unwrap();
    for bytes in [&fs::read(&path).unwrap(), SHORT.as_bytes(), b""] {
        fs::write(&path, bytes).unwrap();
        assert_eq!(
            (problem(&path), fs::read(&path).unwrap().as_slice()),
            (FileProblem::NotAStudy, bytes)
        );
    }
    for length in [100, whole.len() / 2, whole.len() - 4096, whole.len() - 100] {
        fs::write(&path, &whole[..length]).unwrap();
        assert!(
            matches!(problem(&path), FileProblem::Damaged(_)),
            "{length}"
        );
    }
    lab.sql().execute_batch("PRAGMA user_version = 99").unwrap();
    assert_eq!(problem(&lab.path()), FileProblem::Newer(99));
}

#[test]
fn a_new_study_appears_whole_or_not_at_all_and_replaces_nothing() {
    let lab = Lab::new(SHORT);
    let protocol = Protocol::parse(SHORT).unwrap();
    let before = lab.study();
    assert!(matches!(
        Store::create(&lab.path(), &protocol),
        Err(Error::File {
            problem: FileProblem::Exists,
            ..
        })
    ));
    let failing = |_: &mut Store| Err(Error::GameInUse);
    assert!(Store::create_with(&lab.folder.path().join("other"), &protocol, failing).is_err());
    assert_eq!(
        (
            lab.study(),
            fs::read_dir(lab.folder.path()).unwrap().count()
        ),
        (before, 1)
    );
}

#[test]
fn changes_are_committed_all_or_none() {
    let mut lab = Lab::new(SHORT);
    let mut changes = lab.start("1").take_changes();
    changes.push(Change::Answer {
        session: Id::fresh(),
        item: "x".to_owned(),
        answer: None,
        at: Time::now(),
    });
    assert!(lab.store.apply(&changes).is_err());
    assert!(lab.study().sessions.is_empty());
}

#[test]
fn the_writer_keeps_what_it_cannot_save_until_it_can() {
    let lab = Lab::new(SHORT);
    let mut flow = lab.start("1");
    let unplugged = lab.folder.path().join("unplugged.sqlite");
    let writer = Writer::new(unplugged.clone(), Store::open);
    writer.send(flow.take_changes());
    assert!(
        writer
            .flush()
            .unwrap_err()
            .to_string()
            .contains("no such file")
    );
    flow.consent(true);
    writer.send(flow.take_changes());
    assert_eq!(writer.counts().0, 0);

    fs::hard_link(lab.path(), unplugged).unwrap();
    while writer.flush().is_err() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    assert_eq!((lab.session("1").steps.len(), writer.is_idle()), (1, true));
    flow.leave(true);
    writer.send(flow.take_changes());
    drop(writer);
    assert_eq!(lab.session("1").state, study::SessionState::Abandoned);
}

#[test]
fn a_column_that_an_analyst_added_does_not_stop_a_session() {
    let mut lab = Lab::new(SHORT);
    for table in [
        "sessions",
        "steps",
        "answers",
        "games",
        "inputs",
        "rounds",
        "collapses",
        "interruptions",
        "log",
    ] {
        lab.sql()
            .execute_batch(&format!("ALTER TABLE {table} ADD COLUMN remark TEXT"))
            .unwrap();
    }
    lab.simulate(1, 1, 0.0);
    lab.assert_verifies(3);
}

#[test]
fn a_file_saved_on_windows_reads_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let read = |bytes: &[u8]| {
        let path = folder.path().join("protocol.toml");
        std::fs::write(&path, bytes).unwrap();
        store::read_protocol(&path)
            .map(|protocol| protocol.consent.unwrap().text)
            .map_err(|error| error.to_string())
    };
    let windows = format!("\u{feff}{}", SHORT.replace('\n', "\r\n"));
    let utf16: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [windows.as_bytes(), &utf16] {
        assert_eq!(
            read(bytes).unwrap(),
            "Zoë may ask you to play.\nYou may stop."
        );
    }
    let latin: Vec<_> = SHORT.chars().map(|c| c as u8).collect();
    assert!(
        read(&latin)
            .unwrap_err()
            .contains("protocol.toml: line 10 is not UTF-8")
    );
    assert!(
        read(&vec![b' '; Protocol::MAX_BYTES + 1])
            .unwrap_err()
            .contains("3 MiB")
    );
}

#[cfg(target_os = "linux")]
#[test]
fn opening_a_study_for_its_replays_leaves_its_locks_in_place() {
    use std::os::unix::fs::MetadataExt;
    let lab = Lab::new(SHORT);
    let inode = format!(":{} ", lab.path().metadata().unwrap().ino());
    let is_locked = || {
        std::fs::read_to_string("/proc/locks")
            .unwrap()
            .contains(&inode)
    };
    let live = lab.sql();
    live.execute_batch("BEGIN IMMEDIATE").unwrap();
    store::Source::open(&lab.path()).unwrap();
    assert!(is_locked());
}
