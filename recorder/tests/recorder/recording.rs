//! What the recorder writes down.

use games::tetris::{Handling, Input, Key, Pick, Rules, ScriptedRound, Setup, Tetris, Version};
use games::{Checksum, Seed, Tick};
use recorder::{EndReason, Frames, Interruption, InterruptionKind, Recorder, TimedInput, verify};

fn after_one_drop() -> Recorder<Tetris> {
    let script = vec![ScriptedRound {
        deal: "S+Z".parse().unwrap(),
        collapse: Pick::First,
    }];
    let setup = Setup::new(Rules::preset(Version::FixedAge, Handling::Standard))
        .with_script(script)
        .unwrap();
    let mut recorder = Recorder::new(setup, Seed(7));
    recorder.advance_to(Tick(5), 83);
    recorder.input(Input::press(Key::HardDrop), 83).unwrap();
    recorder
}

#[test]
fn the_checksum_has_the_documented_encoding() {
    // The example of docs/recording.md, worked out with Python's zlib.
    assert_eq!(
        after_one_drop().recording().log.rounds[0].checksum,
        Checksum(2_039_481_874)
    );
}

#[test]
fn a_refused_input_leaves_no_trace() {
    let mut recorder = after_one_drop();
    assert!(recorder.input(Input::press(Key::HardDrop), 90).is_err());
    assert_eq!(recorder.recording(), after_one_drop().recording());
    assert_eq!(
        recorder.recording().log.inputs,
        [TimedInput {
            tick: Tick(5),
            ms: 83,
            code: 11
        }]
    );
}

#[test]
fn interruptions_and_frames_are_kept() {
    let mut recorder = after_one_drop();
    recorder.interrupt(InterruptionKind::FocusLost, 99);
    [16, 50, 51, 17]
        .into_iter()
        .for_each(|interval| recorder.frame(interval));
    let log = recorder.take_unsaved();
    assert_eq!(
        log.interruptions,
        [Interruption {
            tick: Tick(5),
            ms: 99,
            kind: InterruptionKind::FocusLost
        }]
    );
    assert_eq!(
        log.progress.frames,
        Frames {
            count: 4,
            slow: 1,
            longest_ms: 51
        }
    );
    assert!(recorder.take_unsaved().interruptions.is_empty());
}

#[test]
fn a_stopped_game_verifies_and_stays_stopped() {
    let mut recorder = after_one_drop();
    recorder.stop();
    assert_eq!(verify(recorder.recording()), Ok(()));
    let mut resumed = Recorder::resume(recorder.recording()).unwrap();
    resumed.advance_to(Tick(500), 9000);
    assert!(resumed.input(Input::press(Key::Left), 9000).is_err());
    assert_eq!(resumed.end(), Some(EndReason::Stopped));
    assert_eq!(resumed.recording(), recorder.recording());
}
