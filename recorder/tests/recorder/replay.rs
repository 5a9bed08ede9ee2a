//! However a game is driven, it is the same game.

use std::time::Duration;

use games::tetris::Tetris;
use games::{Game, Tick};
use recorder::{InterruptionKind, Log, Pacer, Progress, Recorder, Recording, Timeline, verify};

use crate::mashing::{scripts, varied_scripts};

/// A game that ends between two frames is stamped with the time of the later one, which is not the
/// rules' doing.
fn assert_same_play(a: &Log, b: &Log) {
    assert_eq!((&a.inputs, &a.rounds), (&b.inputs, &b.rounds));
    assert_eq!(
        Progress {
            ms: 0,
            ..a.progress
        },
        Progress {
            ms: 0,
            ..b.progress
        }
    );
}

#[test]
fn a_replay_equals_live_play() {
    for script in varied_scripts(3) {
        let recording = script.recorded();
        assert_eq!(verify(&recording), Ok(()));
        let timeline = Timeline::new(&recording);
        assert_eq!(timeline.end(), recording.log.progress.tick);
        assert_eq!(timeline.events().len(), recording.log.rounds.len());
        assert_eq!(
            timeline.at(Tick::MAX).outcome(),
            recording.log.progress.outcome
        );
    }
}

#[test]
fn seeking_in_either_direction_equals_playing_through() {
    for script in varied_scripts(1) {
        let timeline = Timeline::new(&script.recorded());
        let mut live = script.start::<Tetris>();
        // Every 300th tick is a snapshot's own.
        let ticks = (0..timeline.end().0 + 50)
            .filter(|tick| tick % 25 == 0 || (tick + 1) % 300 < 3)
            .map(Tick);
        let views = ticks.map(|tick| {
            script.play_to(&mut live, tick);
            (tick, live.view())
        });
        for (tick, view) in views.collect::<Vec<_>>().into_iter().rev() {
            assert_eq!(timeline.at(tick).view(), view);
        }
    }
}

#[test]
fn the_frame_rate_changes_nothing() {
    for script in scripts(1) {
        let whole = script.recorded();
        for intervals in [
            &[6_944][..],
            &[16_667],
            &[33_333],
            &[1_000, 240_000, 17_000],
        ] {
            let mut recorder = script.start::<Tetris>();
            let mut now = Duration::from_secs(5);
            let pacer = Pacer::new(Tick(0), now);
            for &micros in intervals.iter().cycle() {
                now += Duration::from_micros(micros);
                script.play_to(&mut recorder, pacer.tick_at(now));
                if recorder.end().is_some() {
                    break;
                }
            }
            assert_same_play(&recorder.recording().log, &whole.log);
        }
    }
}

#[test]
fn the_pacer_gives_60_ticks_a_second_without_drift() {
    let pacer = Pacer::new(Tick(100), Duration::from_secs(5));
    let ticks =
        [0, 5_016, 5_017, 6_000, 3_605_000].map(|ms| pacer.tick_at(Duration::from_millis(ms)).0);
    assert_eq!(ticks, [100, 100, 101, 160, 216_100]);
}

#[test]
fn a_game_resumed_from_its_saved_stretches_equals_an_unbroken_one() {
    for script in scripts(2) {
        let whole = script.recorded();
        let mut saved = Recording {
            log: Log::default(),
            ..whole.clone()
        };
        let mut recorder = script.start::<Tetris>();
        for fifth in 0..5 {
            script.play_to(&mut recorder, Tick(whole.log.progress.tick.0 * fifth / 5));
            saved.log.append(recorder.take_unsaved());
            recorder = Recorder::resume(&saved).unwrap();
        }
        script.play_to(&mut recorder, Tick::MAX);
        saved.log.append(recorder.take_unsaved());
        assert_eq!(&saved, recorder.recording());
        assert_same_play(&saved.log, &whole.log);
        let kinds: Vec<_> = saved
            .log
            .interruptions
            .iter()
            .map(|interruption| interruption.kind)
            .collect();
        assert_eq!(kinds, [InterruptionKind::Restart; 5]);
    }
}
