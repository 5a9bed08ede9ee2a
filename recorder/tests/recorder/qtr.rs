//! Replay files: whole, cut short, damaged and absurd.

use games::tetris::{Handling, Input, Key, Limit, Rules, Setup, Tetris, Version};
use games::{Seed, Tick};
use recorder::qtr::{self, Fault, Identity, Label, Unreadable, Unwritable};
use recorder::{EndReason, InterruptionKind, Recorder, Recording, verify};

use crate::corpus::{corpus, simulated};
use crate::mashing::{Script, ms, presets, varied_scripts};

fn read(file: &[u8]) -> Result<qtr::Contents<Recording<Tetris>>, Unreadable> {
    qtr::read(file)
}

fn full_label() -> Label {
    Label {
        game: [7; 16],
        simulated: true,
        parent: Some(qtr::Parent {
            game: [9; 16],
            tick: Tick(40),
            simulated_until: Some(Tick(25)),
        }),
        title: Some("Plan Ω".to_owned()),
        identity: Some(Identity {
            player: "Simulated 量子".to_owned(),
            started: 1_700_000_000,
        }),
        notes: vec![(Tick(3), "two\nlines".to_owned())],
    }
}

/// Random keys with a pause, uneven frames and rules of its own, stopped part-way.
fn small() -> Recording<Tetris> {
    let rules = Rules::preset(Version::FixedAge, Handling::Standard)
        .with(|it| (it.bag, it.height) = (true, 40));
    let mut script = Script::new(rules.unwrap(), Seed(1));
    script.setup = script
        .setup
        .with_limit(Limit {
            seconds: Some(90),
            rounds: None,
            rows: None,
        })
        .unwrap();
    let mut recorder = script.start();
    script.play_to(&mut recorder, script.inputs[70].0);
    recorder.interrupt(InterruptionKind::FocusLost, 99_000);
    recorder.frame(80);
    script.play_to(&mut recorder, script.inputs[140].0.plus(1));
    recorder.stop();
    recorder.recording().clone()
}

/// The shortest game that a person can finish: every piece is dropped where it appears.
fn hasty(rules: Rules) -> Recording<Tetris> {
    let mut recorder = Recorder::<Tetris>::new(Setup::new(rules), Seed(999_999_999_999));
    let mut pressed = true;
    let key = if rules.hard_drop {
        Key::HardDrop
    } else {
        Key::SoftDrop
    };
    while recorder
        .input(Input { key, pressed }, ms(recorder.tick()) + 5)
        .is_ok()
    {
        let next = recorder.tick().plus(if rules.hard_drop { 20 } else { 30 });
        recorder.advance_to(next, ms(next));
        recorder.frame(17);
        pressed = !pressed;
    }
    recorder.recording().clone()
}

#[test]
fn a_file_gives_back_all_that_went_in() {
    let untouched = Recorder::new(
        small().settings.with_board(&["##.###"]).unwrap(),
        Seed(u64::MAX),
    )
    .recording()
    .clone();
    for (recording, label) in [(small(), full_label()), (untouched, Label::default())] {
        let contents = read(&qtr::write(&recording, &label).unwrap()).unwrap();
        assert_eq!(
            (contents.recording, contents.label, contents.damage),
            (recording, label, None)
        );
    }
    for recording in corpus()
        .map(|(_, it)| it)
        .chain(varied_scripts(2).map(|script| script.recorded()))
    {
        assert_eq!(
            read(&qtr::write(&recording, &Label::default()).unwrap())
                .unwrap()
                .recording,
            recording
        );
    }
}

#[test]
fn a_finished_game_takes_under_8_bytes_an_input() {
    let mut sizes = String::new();
    for (name, play) in [("simulated", simulated as fn(_) -> _), ("hasty", hasty)] {
        for rules in presets().filter(|rules| Version::STUDY.contains(&rules.version)) {
            let recording = play(rules);
            let bytes = qtr::write(&recording, &Label::default()).unwrap().len();
            let inputs = recording.log.inputs.len();
            sizes += &format!(
                "{name} {} {}: {bytes} bytes, {inputs} inputs\n",
                rules.version,
                rules.handling.id()
            );
            assert!(bytes < 8 * inputs, "{sizes}");
        }
    }
    if std::env::var_os("SHOW_SIZES").is_some() {
        std::io::Write::write_all(&mut std::io::stdout(), sizes.as_bytes()).unwrap();
    }
}

/// Returns how many inputs were saved from it.
fn assert_not_whole(file: &[u8], whole: &Recording<Tetris>) -> usize {
    let Ok(contents) = read(file) else { return 0 };
    let log = &contents.recording.log;
    assert!(
        contents
            .damage
            .is_some_and(|damage| damage.tick == log.progress.tick && damage.byte <= file.len())
    );
    assert!(whole.log.inputs.starts_with(&log.inputs) && whole.log.rounds.starts_with(&log.rounds));
    assert_eq!(verify(&contents.recording), Ok(()));
    log.inputs.len()
}

#[test]
fn every_cut_and_every_changed_byte_is_noticed_and_leaves_the_beginning() {
    let whole = small();
    let mut saved = Vec::new();
    let file = qtr::write(&whole, &full_label()).unwrap();
    for place in 0..file.len() {
        let cut = assert_not_whole(&file[..place], &whole);
        saved.push(cut);
        for bits in [0x01, 0x80, 0xff] {
            let mut changed = file.clone();
            changed[place] ^= bits;
            assert_eq!(assert_not_whole(&changed, &whole), cut, "byte {place}");
        }
    }
    saved.dedup();
    assert_eq!(saved, [0, 64, 128, whole.log.inputs.len()]);
    assert_not_whole(&[&file[..], b"\n"].concat(), &whole);
    let message = read(&file[..file.len() - 1])
        .unwrap()
        .damage
        .unwrap()
        .to_string();
    assert!(
        message.starts_with("the file is cut short. It is sound up to byte"),
        "{message}"
    );
}

/// A file with correct checksums around any content, built from the format's description.
fn sealed(pieces: &[(u8, &[u8])]) -> Vec<u8> {
    let mut file = b"\x89QTR\x01".to_vec();
    let mut covered = b"\x89QTR\x01".to_vec();
    for &(kind, content) in pieces {
        assert!(content.len() < 128);
        let piece = [&[kind, content.len() as u8], content].concat();
        covered.extend(&piece);
        file.extend(
            piece
                .into_iter()
                .chain(crc32fast::hash(&covered).to_le_bytes()),
        );
    }
    file
}

/// Seed 7, with the preset for `classical` under `standard` handling.
fn header(rules_version: u8, patch: &str) -> Vec<u8> {
    [
        b"\x06tetris",
        &[rules_version, 7, 1, patch.len() as u8][..],
        patch.as_bytes(),
        &[0; 17],
    ]
    .concat()
}

#[test]
fn what_no_game_could_hold_is_refused_without_playing_it() {
    let fault = |play: &[u8]| {
        let file = sealed(&[(b'H', &header(1, r#"{"rules":{"speed":0}}"#)), (b'P', play)]);
        read(&file).unwrap().damage.unwrap().fault
    };
    let huge = [0xff, 0xff, 0xff, 0xff, 0x0f];
    assert_eq!(
        fault(&[0, 0x10, 0, 0, 0]),
        Fault::CutShort,
        "one tick of play, and no end"
    );
    assert_eq!(
        fault(&[0, 0x10, 0, 1, 0, 0, 0]),
        Fault::Differs(1),
        "a round that was never played"
    );
    assert_eq!(
        fault(&[1, 0x10, 0, 0, 0, 0, 0]),
        Fault::Differs(1),
        "the release of a key that is up"
    );
    for (before, hint) in [
        (&[][..], "inputs"),
        (&[0], "24 hours"),
        (&[0, 0, 0], "rounds"),
        (&[0; 4], "interruptions"),
    ] {
        assert!(
            fault(&[before, &huge].concat()).to_string().contains(hint),
            "{hint}"
        );
    }
    let refusal = |header: Vec<u8>| read(&sealed(&[(b'H', &header)])).unwrap_err().to_string();
    assert!(refusal(header(1, r#"{"rules":{"width":200}}"#)).contains("`width` is 200"));
    assert!(refusal(header(2, "")).contains("version 2 of the rules"));
    assert_eq!(read(b"\x89QTR\x02").unwrap_err(), Unreadable::Format(2));
    assert_eq!(
        read(b"SQLite format 3").unwrap_err(),
        Unreadable::NotAReplay
    );
    assert_eq!(
        read(&vec![0; qtr::MAX_BYTES + 1]).unwrap_err(),
        Unreadable::TooLarge
    );
}

#[test]
fn a_changed_recording_gets_no_fresh_checksums() {
    let mut recording = small();
    recording.log.inputs[5].ms += 1;
    assert!(matches!(
        qtr::write(&recording, &Label::default()),
        Err(Unwritable::Mismatch(_))
    ));
}

/// Never write this file again: it stands for those that people have.
#[test]
fn a_file_of_format_1_still_reads() {
    let contents = read(include_bytes!("simulated.qtr")).unwrap();
    let (_, expected) = corpus()
        .find(|(path, _)| path.ends_with("entangled-standard-simulated.json"))
        .unwrap();
    assert_eq!((contents.label, contents.damage), (full_label(), None));
    assert_eq!(contents.recording, expected);
}

#[test]
fn playing_on_shares_the_past_and_verifies_alone() {
    let parent = small();
    let tick = parent.log.inputs[100].tick;
    let mut child = Recorder::play_on(&parent, tick).unwrap();
    let shared = child.take_unsaved();
    let until = |all: Vec<Tick>| all.into_iter().filter(|&at| at <= tick).count();
    assert_eq!(
        shared.inputs,
        parent.log.inputs[..until(parent.log.inputs.iter().map(|it| it.tick).collect())]
    );
    assert_eq!(
        shared.rounds,
        parent.log.rounds[..until(parent.log.rounds.iter().map(|it| it.tick).collect())]
    );
    assert_eq!(
        (
            shared.progress.tick,
            shared.progress.end,
            shared.interruptions.len()
        ),
        (tick, None, 1)
    );
    child.advance_to(Tick::MAX, 1_000_000);
    assert!(child.end().is_some_and(EndReason::is_complete));
    assert_eq!(verify(child.recording()), Ok(()));
    assert!(
        Recorder::play_on(child.recording(), Tick::MAX).is_err(),
        "nothing follows the end"
    );
}
