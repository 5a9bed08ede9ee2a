//! Replay files on the command line.

use std::fs;
use std::path::PathBuf;

use games::Tick;
use store::Source;

use crate::cli::Folder;

fn exported(folder: &Folder, options: &str) -> Vec<PathBuf> {
    let done = folder.json(&format!(
        "export study.sqlite --format replays --json {options}"
    ));
    done["files"]
        .as_array()
        .unwrap()
        .iter()
        .map(|file| file.as_str().unwrap().into())
        .collect()
}

#[test]
fn exported_replays_trace_as_the_study_does_and_name_nobody_unless_asked() {
    let folder = Folder::with_study();
    let mut study = Source::open(&folder.0.path().join("study.sqlite")).unwrap();
    let first = study.games().unwrap()[0];
    study.add_note(first, Tick(1), "=a slip").unwrap();
    let code = study.replay(first).unwrap().player.unwrap();
    let read = |file: &PathBuf| {
        let source = Source::open(&folder.0.path().join(file)).unwrap();
        source.replay(source.games().unwrap()[0]).unwrap()
    };

    let files = exported(&folder, "--out plain");
    let traces: String = files
        .iter()
        .map(|file| folder.done(&format!("trace {}", file.display())))
        .collect();
    assert_eq!(
        (files.len(), traces),
        (4, folder.done("trace study.sqlite"))
    );
    assert_eq!(
        folder.json(&format!("verify {} --json", files[0].display()))["ok"],
        true
    );
    let plain = read(&files[0]);
    assert!(
        plain.simulated
            && files[0]
                .to_str()
                .unwrap()
                .contains(&format!("simulated-{code}-1-"))
    );
    assert_eq!(
        (plain.player, plain.started_at, plain.notes.len()),
        (None, None, 1)
    );

    let named = read(&exported(&folder, "--out named --identify")[0]);
    assert!(named.player == Some(code.clone()) && named.started_at.is_some());
    let file = &exported(&folder, "--out shared --share")[0];
    let shared = read(file);
    assert!(shared.simulated && shared.game != first && !file.to_str().unwrap().contains(&code));
    assert_eq!(
        (shared.player, shared.notes.len(), shared.recording),
        (None, 0, plain.recording)
    );

    for (options, holds_it) in [("--out tables", true), ("--out public --share", false)] {
        folder.done(&format!("export study.sqlite {options}"));
        let notes = fs::read_to_string(
            folder
                .0
                .path()
                .join(options.split(' ').nth(1).unwrap())
                .join("notes.csv"),
        );
        assert_eq!(notes.unwrap().ends_with(",1,1,'=a slip\n"), holds_it);
    }
}

#[test]
fn a_broken_file_fails_with_where_it_stops() {
    let folder = Folder::new();
    let whole = include_bytes!("../../../recorder/tests/recorder/simulated.qtr");
    let mut flipped = whole.to_vec();
    flipped[400] ^= 1;
    for (bytes, hint) in [
        (&whole[..400], "cut short. It is sound up to byte"),
        (&flipped, "It is sound up to byte"),
        (&whole[..20], "none of the game can be played"),
        (b"", "not a .qtr replay file"),
        (b"score\n100\n", "not a .qtr replay file"),
    ] {
        fs::write(folder.0.path().join("game.qtr"), bytes).unwrap();
        folder.refuses("verify game.qtr", 1, hint);
        folder.refuses("trace game.qtr", 1, hint);
    }
}
