//! One changed value is caught, in the round where it stands.

use games::tetris::Tetris;
use games::{Seed, Tick};
use recorder::{EndReason, Log, Mismatch, Recorder, Recording, TimedInput, Timeline, verify};

use crate::mashing::{ms, scripts};

fn caught(recording: &Recording<Tetris>, change: impl FnOnce(&mut Log)) -> Mismatch {
    let mut changed = recording.clone();
    change(&mut changed.log);
    let mismatch = verify(&changed).expect_err("the change should be caught");
    assert_eq!(Recorder::resume(&changed).err().as_ref(), Some(&mismatch));
    mismatch
}

#[test]
fn a_changed_or_missing_input_is_caught_in_its_round() {
    for script in scripts(1) {
        let recording = script.recorded();
        let mut live = script.start::<Tetris>();
        for (index, &(tick, input)) in script.inputs[..recording.log.inputs.len()]
            .iter()
            .enumerate()
        {
            live.advance_to(tick, ms(tick));
            let round = live.recording().log.progress.outcome.rounds + 1;
            live.input(input, ms(tick)).unwrap();
            let change: fn(&mut Vec<TimedInput>, usize) = match index % 9 {
                0 => |inputs, index| inputs[index].code = (inputs[index].code + 2) % 12,
                2 => |inputs, index| inputs[index].code ^= 1,
                4 => |inputs, index| inputs[index].code = 99,
                6 => |inputs, index| inputs[index].ms += 1,
                8 => |inputs, index| _ = inputs.remove(index),
                _ => continue,
            };
            let mismatch = caught(&recording, |log| change(&mut log.inputs, index));
            assert_eq!(mismatch.round, round, "input {index}: {mismatch}");
        }
    }
}

#[test]
fn an_input_moved_in_time_is_caught() {
    for recording in scripts(1).map(|script| script.recorded()) {
        for tick in [
            Tick(0),
            recording.log.inputs[9].tick.plus(1),
            Tick(u32::MAX),
        ] {
            assert!(caught(&recording, |log| log.inputs[9].tick = tick).round <= 3);
        }
    }
}

#[test]
fn a_changed_collapse_or_score_is_caught_in_its_round() {
    for recording in scripts(1).map(|script| script.recorded()) {
        for (index, round) in recording.log.rounds.iter().enumerate() {
            let problem = format!(
                "the score is stored as {}, but the replay gives {}",
                round.score + 100,
                round.score
            );
            let mismatch = caught(&recording, |log| {
                log.rounds[index..]
                    .iter_mut()
                    .for_each(|round| round.score += 100)
            });
            assert_eq!(
                mismatch,
                Mismatch {
                    round: round.round,
                    problem
                }
            );
            assert_eq!(
                caught(&recording, |log| _ = log.rounds.remove(index)).round,
                round.round
            );
            if !round.collapses.is_empty() {
                let mismatch = caught(&recording, |log| {
                    log.rounds[index].collapses[0].piece = "O".to_owned()
                });
                assert_eq!(mismatch.round, round.round);
                assert!(
                    mismatch.problem.starts_with("the collapse is stored as O"),
                    "{mismatch}"
                );
            }
        }
    }
}

#[test]
fn a_changed_result_or_seed_is_caught() {
    let recording = scripts(1).last().unwrap().recorded();
    let problem = |change: fn(&mut Log)| caught(&recording, change).problem;
    assert!(problem(|log| log.progress.outcome.score += 100).starts_with("the final score"));
    assert!(problem(|log| log.progress.end = Some(EndReason::Stopped)).starts_with("the ending"));
    assert!(problem(|log| log.progress.tick = Tick(u32::MAX)).starts_with("the last tick"));
    assert_eq!(
        verify(&Recording {
            seed: Seed(99),
            ..recording
        })
        .unwrap_err()
        .round,
        1
    );
}

#[test]
fn a_damaged_recording_can_still_be_watched() {
    let mut recording = scripts(1).next().unwrap().recorded();
    recording.log.inputs.reverse();
    recording.log.inputs[0].code = 99;
    recording.log.progress.tick = Tick(u32::MAX);
    let timeline = Timeline::new(&recording);
    assert!(games::Game::ending(&timeline.at(Tick(u32::MAX))).is_some());
}
