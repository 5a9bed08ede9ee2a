//! Files of every format that has existed, in `tests/formats`. They are never changed, and must always open.

use std::path::{Path, PathBuf};

use games::Tick;
use import::Import;
use rusqlite::Connection;
use store::{Source, Store};
use study::{Change, GameRecord, Id, Mark, Origin, Progress, Time};
use tempfile::TempDir;

use crate::lab::{Lab, SHORT, code};

fn kept(format: u32) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/formats/{format}"))
}

fn format_of(store: &Store) -> u32 {
    Connection::open(store.path())
        .unwrap()
        .pragma_query_value(None, "user_version", |row| row.get(0))
        .unwrap()
}

/// A copy, since opening a file may write to it.
fn copy_of(format: u32) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for name in [
        "study.sqlite",
        "library.sqlite",
        "protocol.toml",
        "replay.qtr",
    ] {
        std::fs::copy(kept(format).join(name), folder.path().join(name)).unwrap();
    }
    folder
}

#[test]
fn the_files_of_every_format_open_whole_and_verify() {
    for format in 1..=format_of(&Lab::new(SHORT).store) {
        let folder = copy_of(format);
        for (name, games, imported) in [
            ("study.sqlite", 6, 1),
            ("library.sqlite", 1, 0),
            ("replay.qtr", 1, 0),
        ] {
            let source = Source::open(&folder.path().join(name)).unwrap();
            let verdict = source.verify(&Progress::default()).unwrap();
            assert_eq!(
                (verdict.games, verdict.imported, verdict.failures),
                (games, imported, Vec::new()),
                "{name}"
            );
            let notes = source
                .games()
                .unwrap()
                .into_iter()
                .flat_map(|game| source.replay(game).unwrap().notes);
            assert_eq!(
                notes.map(|note| (note.tick, note.text)).collect::<Vec<_>>(),
                [(Tick(30), "Zoë’s".into())]
            );
        }
        let study = Store::open(&folder.path().join("study.sqlite"))
            .unwrap()
            .study()
            .unwrap();
        assert_eq!(
            **study.protocol(),
            store::read_protocol(&folder.path().join("protocol.toml")).unwrap()
        );
        let people = ["P1", "SIM-A001", "007"].map(|name| study.find(&code(name)).unwrap());
        assert_eq!(
            people.map(|it| it.origin),
            [Origin::Played, Origin::Simulated, Origin::Imported]
        );
        assert_eq!(
            (people[0].pilot, people[1].excluded.as_deref()),
            (true, Some("a reason"))
        );
        assert_eq!(
            (
                people[0].answers["physics"].number(),
                people[2].games[0].progress.outcome.score
            ),
            (Some(2.0), 100)
        );
        assert!(study.sessions.len() == 3 && study.is_withdrawn(&code("P2")));
    }
}

#[test]
fn the_schema_is_that_of_the_newest_kept_study() {
    let schema = |path: PathBuf| {
        let sql = "SELECT group_concat(sql, char(10) ORDER BY name) FROM sqlite_schema";
        let text: String = Connection::open(path)
            .unwrap()
            .query_row(sql, [], |row| row.get(0))
            .unwrap();
        let code = text.lines().filter_map(|line| line.split("--").next());
        code.flat_map(str::split_whitespace)
            .collect::<Vec<_>>()
            .join(" ")
    };
    let lab = Lab::new(SHORT);
    assert!(
        schema(lab.path()) == schema(copy_of(format_of(&lab.store)).path().join("study.sqlite")),
        "Existing studies would no longer open. A change to the schema needs a migration: see docs/study-file.md."
    );
}

#[test]
#[ignore = "run once for each new format"]
fn keep_the_files_of_a_new_format() {
    let mut lab = Lab::new(SHORT);
    let out = kept(format_of(&lab.store));
    let table = lab.folder.path().join("scores.csv");
    lab.simulate(1, 1, 0.0);
    for name in ["P1", "P2"] {
        lab.finish(&mut lab.start(name));
    }
    lab.store
        .withdraw(&code("P2"), &study::Progress::default())
        .unwrap();
    std::fs::write(&table, "participant,score_plain\n007,100\n").unwrap();
    Import {
        files: vec![table],
        ..Import::default()
    }
    .run(&mut lab.store, &study::Progress::default())
    .unwrap();
    let simulated = lab.session("SIM-A001");
    let marks = [
        Mark::Pilot.on(&lab.session("P1"), None, ""),
        Mark::Excluded.on(&simulated, None, "a reason"),
    ];
    lab.store
        .apply(&marks.map(Result::unwrap).concat())
        .unwrap();
    let game = simulated
        .games
        .iter()
        .find(|game| game.condition == "aged")
        .unwrap()
        .id;
    Source::open(&lab.path())
        .unwrap()
        .add_note(game, Tick(30), "Zoë’s")
        .unwrap();
    let replay = Source::open(&lab.path()).unwrap().replay(game).unwrap();
    lab.store
        .save_copy(&out.join("study.sqlite"), &study::Progress::default())
        .unwrap();
    // The path of a scratch folder is of no use to anyone.
    let tidy =
        "UPDATE log SET detail = '' WHERE action IN ('import', 'copy'); DELETE FROM backup_folders;
                PRAGMA page_size = 1024; VACUUM";
    Connection::open(out.join("study.sqlite"))
        .unwrap()
        .execute_batch(tidy)
        .unwrap();
    store::files::write_new(&out.join("protocol.toml"), SHORT.as_bytes()).unwrap();
    store::files::write_new(&out.join("replay.qtr"), &replay.to_file().unwrap()).unwrap();

    let id = Id::fresh();
    let log = replay.recording.log.clone();
    let library = out.join("library.sqlite");
    let begun = Change::Game(Box::new(GameRecord::free_play(
        id,
        Time::now(),
        &replay.recording_of::<games::tetris::Tetris>().unwrap(),
    )));
    let play = study::AppendCursor::after(id, &recorder::Log::default()).append(log);
    Store::library(&library)
        .unwrap()
        .apply(&[begun, play])
        .unwrap();
    Source::open(&library)
        .unwrap()
        .add_note(id, Tick(30), "Zoë’s")
        .unwrap();
    Connection::open(library)
        .unwrap()
        .execute_batch(tidy)
        .unwrap();
}
