//! Random legal play of every turn-based game in the list.

use games::turns::{Input, Kind, Match, Seat, Setup, TurnBased};
use games::{Game, Random, Seed, Tick, with_turn_based};
use recorder::qtr::{self, Label};
use recorder::{AnyRecording, EndReason, Log, Recorder, Recording, Timeline, verify};

/// Runs a generic check on each game.
macro_rules! on_each {
    ($check:ident) => {
        for &kind in Kind::ALL {
            with_turn_based!(kind, T => for seed in 0..4 {
                $check::<T>(&played(Seed(seed), 320));
            });
        }
    };
}

fn step<T: TurnBased>(recorder: &mut Recorder<Match<T>>) -> Option<()> {
    let view = recorder.view();
    let number = recorder.tick().0;
    let seat = view.to_move()?;
    let moves = view.moves();
    let chosen = moves[Random::at_block(recorder.recording().seed, 77, number).below(moves.len())];
    recorder
        .input(Input { seat, chosen }, 1700 * (number + 1))
        .unwrap();
    Some(())
}

fn played<T: TurnBased>(seed: Seed, max_moves: u32) -> Recording<Match<T>> {
    let setup = Setup {
        max_moves: max_moves.try_into().ok(),
        ..Setup::against(T::Rules::default(), Seat::First, "random")
    };
    let mut recorder = Recorder::new(setup, seed);
    while step(&mut recorder).is_some() {}
    recorder.recording().clone()
}

#[test]
fn a_game_verifies_and_goes_on_alike_from_any_move() {
    fn check<T: TurnBased>(whole: &Recording<Match<T>>) {
        let Log {
            inputs,
            rounds,
            progress,
            ..
        } = &whole.log;
        assert_eq!(verify(whole), Ok(()));
        assert!(progress.end.is_some_and(EndReason::is_complete));
        assert_eq!([inputs.len(), rounds.len()], [progress.tick.0 as usize; 2]);
        assert_eq!(
            (progress.outcome.score, progress.outcome.rounds),
            (0, progress.tick.0)
        );
        for tick in [0, progress.tick.0 / 2, progress.tick.0 - 1] {
            let half = Recorder::play_on(whole, Tick(tick)).unwrap();
            assert_eq!(half.view().played().len(), tick as usize);
            let mut resumed = Recorder::resume(half.recording()).unwrap();
            while step(&mut resumed).is_some() {}
            assert_eq!(&resumed.recording().log.rounds, rounds, "{}", T::ID);
        }
    }
    on_each!(check);
}

#[test]
fn seeking_gives_the_game_after_so_many_moves() {
    fn check<T: TurnBased>(whole: &Recording<Match<T>>) {
        let timeline = Timeline::new(whole);
        let mut game = T::new(&whole.settings.rules, whole.seed);
        assert_eq!(
            (timeline.end(), timeline.at(Tick(0)).checksum()),
            (whole.log.progress.tick, game.checksum())
        );
        for played in timeline.events() {
            assert_eq!(game.play(played.chosen).unwrap(), *played.result);
            if played.number % 50 < 10 {
                assert_eq!(
                    timeline.at(Tick(played.number)).checksum(),
                    game.checksum(),
                    "{}",
                    T::ID
                );
            }
        }
        assert_eq!(
            Some(game.half_points()),
            whole.log.progress.outcome.half_points
        );
    }
    on_each!(check);
}

#[test]
fn a_file_gives_back_the_game_and_no_cut_passes_for_whole() {
    fn check<T: TurnBased>(whole: &Recording<Match<T>>) {
        let any = AnyRecording::from(whole.clone());
        let file = qtr::write_any(&any, &Label::default()).unwrap();
        let read = qtr::read_any(&file).unwrap();
        assert_eq!(
            (read.recording.typed().as_ref(), read.damage),
            (Some(whole), None)
        );
        assert!(any.typed::<games::tetris::Tetris>().is_none());
        for length in (0..file.len()).step_by(file.len() / 8) {
            let Ok(cut) = qtr::read_any(&file[..length]) else {
                continue;
            };
            assert!(
                cut.damage.is_some() && whole.log.rounds.starts_with(&cut.recording.log.rounds)
            );
        }
    }
    on_each!(check);
}

#[test]
fn tampering_is_caught_at_its_move() {
    fn check<T: TurnBased>(whole: &Recording<Match<T>>) {
        let changes: [fn(&mut Log); 7] = [
            |log| log.inputs[1].code ^= 1,
            |log| log.inputs[1].code += 2,
            |log| log.inputs[1].ms += 1,
            |log| log.inputs[1].tick.0 += 1,
            |log| log.inputs[1].tick.0 -= 1,
            |log| log.rounds[1].moved.as_mut().unwrap().notation.push('!'),
            |log| log.rounds[1].moved = None,
        ];
        for change in changes {
            let mut changed = whole.clone();
            change(&mut changed.log);
            assert_eq!(verify(&changed).unwrap_err().round, 2, "{}", T::ID);
        }
        let mut changed = whole.clone();
        changed.log.progress.outcome.half_points = Some([9, 0]);
        assert!(verify(&changed).unwrap_err().problem.contains("points"));
    }
    on_each!(check);
}

#[test]
fn a_move_out_of_turn_or_past_the_limit_changes_nothing() {
    fn check<T: TurnBased>(whole: &Recording<Match<T>>) {
        let mut recorder = Recorder::play_on(whole, Tick(2)).unwrap();
        let before = recorder.recording().clone();
        let view = recorder.view();
        let input = Input {
            seat: view.to_move().unwrap(),
            chosen: view.moves()[0],
        };
        assert!(
            recorder
                .input(
                    Input {
                        seat: input.seat.other(),
                        ..input
                    },
                    9000
                )
                .is_err()
        );
        assert_eq!(recorder.recording(), &before);

        let short = played::<T>(whole.seed, 2);
        assert_eq!(
            (short.log.progress.end, short.log.inputs.len()),
            (Some(EndReason::Limit), 2)
        );
        assert!(
            Timeline::new(&short)
                .at(Tick(2))
                .apply(input, &mut Vec::new())
                .is_err()
        );
    }
    on_each!(check);
}

/// Never edit a file of `turns/`. No real person played them.
fn kept(kind: Kind) -> String {
    format!(
        "{}/tests/recorder/turns/{}.qtr",
        env!("CARGO_MANIFEST_DIR"),
        kind.id
    )
}

#[test]
fn an_old_recording_of_each_game_still_replays() {
    for &kind in Kind::ALL {
        let file = std::fs::read(kept(kind)).expect("run the ignored test `record_missing_games`");
        let read = qtr::read_any(&file).unwrap();
        assert_eq!((read.recording.settings.id(), read.damage), (kind.id, None));
        assert_eq!(read.recording.log.progress.end, Some(EndReason::PlayedOut));
    }
}

#[test]
#[ignore = "adds files to the corpus"]
fn record_missing_games() {
    for &kind in Kind::ALL
        .iter()
        .filter(|&&kind| !std::fs::exists(kept(kind)).unwrap())
    {
        let recording =
            with_turn_based!(kind, T => AnyRecording::from(played::<T>(Seed(1), 10_000)));
        let label = Label {
            simulated: true,
            ..Label::default()
        };
        std::fs::write(kept(kind), qtr::write_any(&recording, &label).unwrap()).unwrap();
    }
}
