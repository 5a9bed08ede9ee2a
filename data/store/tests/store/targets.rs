//! What is done with arbitrary bytes, here by `mutation` and in `fuzz/` by libFuzzer. Only a panic is a failure.

use std::io::{Cursor, Read, Write};
use std::path::Path;
use std::sync::{Arc, LazyLock};

use bots::tetris::review::Review;
use bots::tetris::{SimulatedPlayer, Traits};
use games::tetris::{Handling, Input, Limit, Rules, Setup, Tetris, Version};
use games::{AnySettings, Game, Random, Seed, Tick};
use import::{Import, Map};
use recorder::qtr::{self, Identity, Label};
use recorder::{Recorder, Recording, Timeline};
use simulation::{Simulation, play};
use store::Store;
use study::protocol::{Draft, Template};
use study::puzzle::Puzzle;
use study::solving::Limits;
use study::{Flow, Progress, Protocol, Study, orders};
use tempfile::TempDir;

pub(crate) struct Target {
    pub(crate) name: &'static str,
    /// Sound inputs to start from.
    pub(crate) seeds: fn() -> Vec<Vec<u8>>,
    /// Returns whether the input was accepted.
    pub(crate) run: fn(&[u8]) -> bool,
}

pub(crate) const TARGETS: [Target; 6] = [
    Target {
        name: "puzzle",
        seeds: puzzles,
        run: puzzle,
    },
    Target {
        name: "replay",
        seeds: replays,
        run: replay,
    },
    Target {
        name: "protocol",
        seeds: protocols,
        run: protocol,
    },
    Target {
        name: "table",
        seeds: tables,
        run: |bytes| import(bytes, b""),
    },
    Target {
        name: "workbook",
        seeds: workbooks,
        run: |parts| import(&zipped(parts), b""),
    },
    Target {
        name: "map",
        seeds: || vec![MAP.into()],
        run: map,
    },
];

fn played(setup: Setup, seed: Seed) -> Recording<Tetris> {
    let setup = setup
        .with_limit(Limit {
            seconds: Some(30),
            rounds: Some(4),
            rows: None,
        })
        .unwrap();
    let mut recorder = Recorder::new(setup, seed);
    play(
        &mut recorder,
        SimulatedPlayer::new(Traits::draw(&mut Random::new(seed, 0), 0.0), seed),
    );
    recorder.recording().clone()
}

fn replays() -> Vec<Vec<u8>> {
    let identity = Some(Identity {
        player: "Zoë".to_owned(),
        started: 1_700_000_000,
    });
    let parent = Some(qtr::Parent {
        game: [9; 16],
        tick: Tick(40),
        simulated_until: Some(Tick(25)),
    });
    let title = Some("Plan B".to_owned());
    let notes = vec![(Tick(9), "a note".to_owned())];
    let label = Label {
        identity,
        parent,
        title,
        notes,
        ..Label::default()
    };
    let presets = Version::ALL.map(|version| Rules::preset(version, Handling::Standard));
    let varied = presets[2].with(|it| {
        it.random_age = true;
        it.max_age = 6;
        it.hidden_age = true;
        it.cascade = true;
        it.pieces = "trominoes P7 .#./#o#/.#.".parse().unwrap();
    });
    let files = presets.into_iter().chain(varied).flat_map(|rules| {
        let setup = Setup::new(rules).with_board(&["####..####"]).unwrap();
        // Every setting spelled out as well, so that a mutation can reach each.
        let spelled = serde_json::to_vec(&setup).unwrap();
        [
            qtr::write(&played(setup, Seed(1)), &label).unwrap(),
            spelled,
        ]
    });
    let kept = root().join("recorder/tests/recorder/turns");
    let of_turns = games::turns::Kind::ALL
        .iter()
        .flat_map(|kind| std::fs::read(kept.join(format!("{}.qtr", kind.id))));
    files.chain(of_turns).collect()
}

/// Gives each piece the checksum that it needs, or next to no mutation would get inside.
fn resealed(file: &[u8]) -> Vec<u8> {
    let mut file = file.to_vec();
    let mut hasher = crc32fast::Hasher::new();
    let mut start = 0;
    let mut piece = 5;
    while let Some(&[low, high]) = file.get(piece + 1..piece + 3) {
        let [low, high] = [low, high].map(usize::from);
        let end = piece
            + if low < 0x80 {
                2 + low
            } else {
                3 + (low & 0x7f) + (high << 7)
            };
        let Some(covered) = file.get(start..end).filter(|_| end + 4 <= file.len()) else {
            break;
        };
        hasher.update(covered);
        file[end..end + 4].copy_from_slice(&hasher.clone().finalize().to_le_bytes());
        start = end + 4;
        piece = end + 4;
    }
    file
}

fn replay(bytes: &[u8]) -> bool {
    if let Ok(qtr::Contents {
        recording, label, ..
    }) = qtr::read_any(&resealed(bytes))
        && recording.settings.turns().is_some()
    {
        let again = qtr::read_any(&qtr::write_any(&recording, &label).unwrap()).unwrap();
        assert_eq!(
            (again.damage, again.recording.log.rounds),
            (None, recording.log.rounds)
        );
        return true;
    }
    let (recording, label) = match (
        qtr::read::<Tetris>(&resealed(bytes)),
        serde_json::from_slice(bytes),
    ) {
        (Ok(contents), _) => (contents.recording, contents.label),
        (_, Ok(setup)) => (played(setup, Seed(2)), Label::default()),
        _ => return false,
    };
    assert_eq!(recorder::verify(&recording), Ok(()));
    let Recording {
        settings,
        seed,
        log,
    } = &recording;
    let timeline = Timeline::new(&recording);
    timeline.at(Tick(timeline.end().0 / 2)).view();
    assert_eq!(timeline.at(Tick::MAX).outcome(), log.progress.outcome);
    let inputs = log
        .inputs
        .iter()
        .map(|input| (input.tick, Input::try_from(input.code).ok().unwrap()));
    Review::of(settings, *seed, inputs, log.progress.tick).summary();
    let again = qtr::read::<Tetris>(&qtr::write(&recording, &label).unwrap()).unwrap();
    assert_eq!(
        (again.damage, again.recording.log.rounds),
        (None, recording.log.rounds)
    );
    true
}

fn protocols() -> Vec<Vec<u8>> {
    let short = include_str!("short.toml")
        .replace("rounds = 12", "rounds = 2")
        .replace("rounds = 4", "rounds = 1");
    let mixed = include_str!("mixed.toml").replace("rounds = 12", "rounds = 2");
    vec![
        short.into(),
        mixed.into(),
        include_str!("experiment.toml").into(),
        Template::Standard.protocol().text.into(),
    ]
}

fn protocol(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let Ok(protocol) = Protocol::parse(&text).map(Arc::new) else {
        return false;
    };
    let flow = Flow::preview(Arc::clone(&protocol), None);
    let mut draft = Draft::new(Arc::clone(&protocol));
    assert!(
        flow.steps()
            .iter()
            .all(|step| !step.id(&protocol).is_empty())
            && !orders(&protocol, None).is_empty()
    );
    flow.steps()
        .iter()
        .for_each(|step| drop(step.label(&protocol)));
    draft.rename("condition.0", "renamed");
    draft.duplicate("questionnaire.0");
    if let Some(file) = draft.save_scale("scale.0") {
        draft.load_scale(&file).ok();
    }
    draft.move_down("condition", 0);
    draft.remove("questionnaire.0");
    let is_short = |settings: &AnySettings| match settings {
        AnySettings::Tetris(setup) => setup.limit().rounds.is_some_and(|rounds| rounds < 10),
        AnySettings::Turns(game) => game.setup().max_moves.is_some_and(|moves| moves.get() < 10),
    };
    if protocol
        .conditions
        .iter()
        .all(|it| is_short(&it.setup) && it.practice.iter().all(is_short))
    {
        let (_folder, mut store) = study(&protocol);
        Simulation {
            participants: 1,
            seed: Seed(1),
            familiarity_effect: 0.0,
        }
        .run(&mut store, &Progress::default())
        .unwrap();
        assert_eq!(
            Store::open(store.path())
                .unwrap()
                .verify(&Progress::default())
                .unwrap()
                .failures,
            []
        );
    }
    true
}

fn puzzles() -> Vec<Vec<u8>> {
    Puzzle::set()
        .iter()
        .step_by(3)
        .map(|(_, puzzle)| puzzle.text.clone().into())
        .collect()
}

fn puzzle(bytes: &[u8]) -> bool {
    let Ok(puzzle) = Puzzle::parse(&String::from_utf8_lossy(bytes)) else {
        return false;
    };
    // It stops at the first look at the clock, which is after the same work on any machine.
    puzzle
        .solve(
            Limits {
                time: std::time::Duration::ZERO,
                bytes: 0,
            },
            &Progress::default(),
        )
        .unwrap();
    true
}

fn study(protocol: &Protocol) -> (TempDir, Store) {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::create(&folder.path().join("study.sqlite"), protocol).unwrap();
    (folder, store)
}

/// The fuzzer compiles this file too, in a crate at another depth.
fn root() -> &'static Path {
    let mut folders = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    folders.find(|it| it.join("LICENSE").exists()).unwrap()
}

fn files(ending: &str) -> impl Iterator<Item = Vec<u8>> {
    let folder = root().join("data/import/tests/samples");
    let mut paths: Vec<_> = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.retain(|path| path.to_string_lossy().ends_with(ending));
    paths.sort();
    paths.into_iter().map(|path| std::fs::read(path).unwrap())
}

/// Their first lines, since a short input is tried more often.
fn tables() -> Vec<Vec<u8>> {
    let start = |bytes: Vec<u8>| {
        bytes
            .split_inclusive(|&byte| byte == b'\n')
            .take(6)
            .flatten()
            .copied()
            .collect()
    };
    files(".csv").map(start).collect()
}

/// Each as the names and contents of its parts between zero bytes, so that a mutation lands in the XML.
fn workbooks() -> Vec<Vec<u8>> {
    let unzipped = |bytes| {
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
        let mut parts = Vec::new();
        for index in 0..archive.len() {
            let mut part = archive.by_index(index).unwrap();
            let name = part
                .enclosed_name()
                .unwrap()
                .to_string_lossy()
                .replace('\\', "/");
            let mut xml = String::new();
            part.read_to_string(&mut xml).unwrap();
            if let Some(cut) = xml.find("<row r=\"4\"") {
                xml.replace_range(cut.., "</sheetData></worksheet>");
            }
            if !name.contains("theme") && !name.starts_with("docProps") {
                parts.extend(format!("{name}\0{xml}\0").bytes());
            }
        }
        parts
    };
    files(".xlsx").map(unzipped).collect()
}

fn zipped(parts: &[u8]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let mut parts = parts.split(|&byte| byte == 0);
    let options =
        zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    while let Some((name, content)) = parts.next().zip(parts.next()) {
        if archive
            .start_file(String::from_utf8_lossy(name), options)
            .is_ok()
        {
            archive.write_all(content).unwrap();
        }
    }
    archive.finish().unwrap().into_inner()
}

const MAP: &str = r#"decimal = ","
encoding = "windows-1251"
ignore = ["old"]
missing = ["-99", 0]
skip = ["TEST"]
[columns]
participant = ["who"]
score_classical = "p"
game_frequency = "f #2"
[values]
game_frequency = { Sometimes = 3 }
"#;

fn map(bytes: &[u8]) -> bool {
    import(
        b"who;p;f;f;old\n007;1.200;;Sometimes;x\nTEST;-99;;1;x\n",
        bytes,
    )
}

fn import(table: &[u8], map: &[u8]) -> bool {
    static STUDY: LazyLock<Study> =
        LazyLock::new(|| study(&Template::Thesis.protocol()).1.study().unwrap());
    let folder = tempfile::tempdir().unwrap();
    let [table, map] = [("table", table), ("map", map)].map(|(name, bytes)| {
        std::fs::write(folder.path().join(name), bytes).unwrap();
        folder.path().join(name)
    });
    let Ok(map) = Map::read(&map) else {
        return false;
    };
    let mut import = Import {
        replace: false,
        files: vec![table],
        map,
        simulated: false,
    };
    let preview = import.preview(&STUDY, &Progress::default());
    for fix in preview.problems.iter().flat_map(|problem| &problem.fixes) {
        import.map.apply(fix);
    }
    preview.problems.is_empty()
}
