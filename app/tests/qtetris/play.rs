//! Live play: from the window's key events to the recording.

use std::time::Duration;

use egui::Event;
use egui::Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Enter, Escape, Space, Tab, X, Z};
use games::tetris::{
    Deal, Handling, Input, Key, Limit, Pick, Piece, Rules, ScriptedRound, Setup, Tetris, Version,
};
use games::{Seed, Tick};
use play::Aids;
use play::sound::Cue;
use play::tetris::{Bindings, KeyTime, LiveGame, PlayEvent};
use recorder::{InterruptionKind, Log, Recorder, verify};
use study::protocol::Words;

use crate::desk::{Desk, down, up};

const SEED: Seed = Seed(5);
const COUNTDOWN: u64 = 3000;

/// A game, and after it a screen whose button has the keyboard.
struct Screens {
    game: LiveGame,
    chosen: Option<PlayEvent>,
    next_dismissed: bool,
}

fn live(recorder: Recorder<Tetris>) -> LiveGame {
    LiveGame::new(
        recorder,
        "Test".into(),
        Bindings::default(),
        &Words::default(),
        Duration::ZERO,
    )
}

fn open(recorder: Recorder<Tetris>) -> Desk<Screens> {
    let mut game = live(recorder);
    game.set_menu(vec!["Quit".into()], vec!["Continue".into(), "Back".into()]);
    Desk::new(
        Screens {
            game,
            chosen: None,
            next_dismissed: false,
        },
        |screens, ui, now| {
            if screens.chosen.is_none() {
                screens.chosen = screens.game.show(ui, now);
            } else {
                let next = ui.button("Next");
                next.request_focus();
                screens.next_dismissed |= next.clicked();
            }
        },
    )
}

fn setup(version: Version) -> Setup {
    Setup::new(Rules::preset(version, Handling::Standard))
}

/// A game at tick 0, with its countdown over.
fn playing(setup: Setup) -> Desk<Screens> {
    let mut desk = open(Recorder::new(setup, SEED));
    desk.wait(COUNTDOWN);
    desk
}

impl Desk<Screens> {
    fn log(&self) -> &Log {
        &self.state().game.recording().log
    }

    fn inputs(&self) -> Vec<(u32, Input)> {
        self.log()
            .inputs
            .iter()
            .map(|input| (input.tick.0, input.code.try_into().unwrap()))
            .collect()
    }

    fn interruptions(&self) -> Vec<(u32, InterruptionKind)> {
        self.log()
            .interruptions
            .iter()
            .map(|interruption| (interruption.tick.0, interruption.kind))
            .collect()
    }
}

#[test]
fn keys_reach_the_recorder_with_their_tick_and_time() {
    let mut desk = playing(setup(Version::MinimalAge));
    let keys = [ArrowLeft, ArrowRight, ArrowUp, Z, ArrowDown, Space];
    for key in keys {
        desk.frame(100, [down(key)]);
        desk.frame(50, [up(key)]);
    }
    let expected = (0..).zip(Key::ALL).map(|(n, key)| {
        [
            (9 * n + 6, Input::press(key)),
            (9 * n + 9, Input::release(key)),
        ]
    });
    assert_eq!(desk.inputs(), expected.flatten().collect::<Vec<_>>());
    assert_eq!(
        [desk.log().inputs[0].ms, desk.log().inputs[11].ms],
        [100, 900]
    );
    assert_eq!(desk.log().rounds.len(), 1);
}

#[test]
fn every_version_plays_to_its_end_and_verifies() {
    for (version, handling) in Version::STUDY
        .into_iter()
        .flat_map(|version| Handling::ALL.map(|it| (version, it)))
    {
        let mut desk = playing(Setup::new(
            Rules::preset(version, handling)
                .with(|it| it.height = 8)
                .unwrap(),
        ));
        while !desk.state().game.is_over() {
            desk.frame(
                400,
                [ArrowUp, ArrowDown, Space]
                    .into_iter()
                    .flat_map(|key| [down(key), up(key)]),
            );
        }
        desk.wait(1500);
        assert!(
            desk.shows("Game over") && desk.rests(),
            "{version}, {handling:?}"
        );
        assert_eq!(verify(desk.state().game.recording()), Ok(()));
    }
}

#[test]
fn the_countdown_runs_no_tick_and_keeps_only_a_held_move() {
    let mut desk = open(Recorder::new(setup(Version::Classical), SEED));
    assert!(desk.shows("Get ready: 3"));
    desk.frame(0, [down(ArrowLeft), down(Space)]);
    desk.wait(COUNTDOWN - 1);
    assert!(desk.shows("Get ready: 1"));
    desk.frame(1, [down(Space)]);
    assert_eq!(
        (desk.log().progress.tick, desk.inputs()),
        (Tick(0), vec![(0, Input::press(Key::Left))])
    );
}

#[test]
fn the_systems_key_repeat_is_ignored() {
    let mut desk = playing(setup(Version::Classical));
    (0..10).for_each(|_| desk.frame(50, [down(Space)]));
    desk.frame(50, [up(Space)]);
    assert_eq!(
        desk.inputs(),
        [
            (3, Input::press(Key::HardDrop)),
            (33, Input::release(Key::HardDrop))
        ]
    );
    (0..4).for_each(|_| desk.frame(50, [down(Escape)]));
    assert!(desk.state().game.is_paused());
}

#[test]
fn a_key_that_is_still_down_from_the_screen_before_does_nothing() {
    let mut desk = open(Recorder::new(setup(Version::Classical), SEED));
    desk.frame(0, [down(Space)]);
    desk.harness.state_mut().game = live(Recorder::new(setup(Version::Classical), SEED));
    desk.wait(COUNTDOWN);
    desk.frame(50, [down(Space), up(Space)]);
    desk.frame(50, [down(Space)]);
    assert_eq!(desk.inputs(), [(6, Input::press(Key::HardDrop))]);
}

#[test]
fn presses_within_one_frame_all_count_in_order() {
    let mut desk = playing(setup(Version::Classical));
    desk.frame(
        50,
        [
            down(ArrowLeft),
            up(ArrowLeft),
            down(ArrowUp),
            down(X),
            up(ArrowUp),
            up(X),
        ],
    );
    let taps = [Key::Left, Key::Clockwise, Key::Clockwise]
        .map(|key| [(3, Input::press(key)), (3, Input::release(key))]);
    assert_eq!(desk.inputs(), taps.concat());
}

#[test]
fn the_key_that_the_legend_names_works_on_any_keyboard() {
    use egui::Key::{W, Y};
    // What is printed on a key, its place on a US keyboard, and whether it turns left.
    let german = [(Z, Y, true), (Y, Z, true)];
    let french = [(Z, W, true), (W, Z, true)];
    let dvorak = [(Z, egui::Key::Slash, true), (egui::Key::F, Y, false)];
    for (key, place, turns) in [german, french, dvorak].concat() {
        let mut desk = playing(setup(Version::Classical));
        let event = |pressed| Event::Key {
            key,
            physical_key: Some(place),
            pressed,
            repeat: false,
            modifiers: egui::Modifiers::NONE,
        };
        desk.frame(0, [event(true), event(false)]);
        let tap = [Input::press, Input::release].map(|it| (0, it(Key::Anticlockwise)));
        assert_eq!(desk.inputs(), if turns { &tap[..] } else { &[] }, "{key:?}");
        assert!(desk.shows("Turn left: Z"));
    }
}

#[test]
fn a_direction_held_through_a_restart_counts_without_any_event() {
    let mut desk = playing(setup(Version::Classical));
    desk.frame(0, [down(ArrowLeft)]);
    let mut again = live(Recorder::new(setup(Version::Classical), SEED));
    again.count_in(Duration::from_secs(1), Duration::from_millis(COUNTDOWN));
    desk.harness.state_mut().game = again;
    desk.wait(1000);
    desk.frame(100, [up(ArrowLeft)]);
    assert_eq!(
        desk.inputs(),
        [(0, Input::press(Key::Left)), (6, Input::release(Key::Left))]
    );
}

#[test]
fn with_a_head_start_a_direction_held_in_the_countdown_repeats_at_once() {
    // From column 4 a T has three steps to the wall, and a held key makes one every two ticks.
    let script = vec![ScriptedRound {
        deal: Deal::classical(Piece::T),
        collapse: Pick::First,
    }];
    let setup = setup(Version::Classical).with_script(script).unwrap();
    for (held_ms, steps) in [(1000, vec![0, 2, 4]), (100, vec![0])] {
        let recorder = || Recorder::new(setup.clone(), SEED);
        let mut desk = open(recorder());
        desk.harness.state_mut().game = live(recorder()).with_head_start();
        desk.wait(COUNTDOWN - held_ms);
        desk.frame(0, [down(ArrowLeft)]);
        desk.wait(held_ms + 500);
        let presses = desk.inputs().into_iter().filter(|(_, input)| input.pressed);
        assert_eq!(presses.map(|(tick, _)| tick).collect::<Vec<_>>(), steps);
        assert_eq!(verify(desk.state().game.recording()), Ok(()));
    }
}

/// Case A of the rules: S+Z becomes S, slides and clears a row.
fn about_to_clear(handling: Handling, aids: Aids) -> Desk<Screens> {
    let script = vec![ScriptedRound {
        deal: Deal::new(Piece::S, Piece::Z),
        collapse: Pick::First,
    }];
    let setup = Setup::new(Rules::preset(Version::MinimalAge, handling));
    let setup = setup.with_board(&["###..#####"]).unwrap();
    let recorder = || Recorder::new(setup.clone().with_script(script.clone()).unwrap(), SEED);
    let mut desk = open(recorder());
    desk.harness.state_mut().game = live(recorder()).with_aids(aids);
    desk.wait(COUNTDOWN);
    desk
}

#[test]
fn moves_locks_collapses_and_clears_sound_only_with_that_aid() {
    use Cue::{Clear, Collapse, Lock, Move, Turn};
    let all = vec![Move, Move, Turn, Turn, Lock, Collapse, Clear(1)];
    for (aids, heard) in [(Aids::ALL, all), (Aids::default(), Vec::new())] {
        let mut desk = about_to_clear(Handling::Standard, aids);
        for key in [ArrowLeft, ArrowRight, ArrowUp, Z, Space] {
            desk.tap(key);
        }
        assert_eq!(desk.harness.state_mut().game.take_cues(), heard);
    }
}

#[test]
fn the_last_collapse_stays_only_with_the_aid_and_never_under_thesis_handling() {
    for (handling, aids, stays) in [
        (Handling::Standard, Aids::ALL, true),
        (Handling::Standard, Aids::default(), false),
        (Handling::Thesis, Aids::ALL, false),
    ] {
        let mut desk = about_to_clear(handling, aids);
        desk.frame(0, [down(ArrowDown)]);
        desk.wait(1250);
        desk.frame(0, [up(ArrowDown)]);
        desk.wait(3000);
        assert_eq!(desk.log().rounds.len(), 1);
        assert_eq!(desk.shows("Last collapse: S+Z became S"), stays);
    }
}

#[test]
fn losing_focus_releases_the_keys_and_pauses() {
    let mut desk = playing(setup(Version::Classical));
    desk.frame(100, [down(ArrowLeft)]);
    desk.frame(100, [Event::WindowFocused(false)]);
    desk.wait(1000);
    assert!(desk.shows("The game paused because you left its window."));
    desk.frame(0, [Event::WindowFocused(true)]);
    desk.click("Resume");
    desk.wait(COUNTDOWN + 100);
    assert_eq!(
        desk.inputs(),
        [
            (6, Input::press(Key::Left)),
            (12, Input::release(Key::Left))
        ]
    );
    assert_eq!(desk.interruptions(), [(12, InterruptionKind::FocusLost)]);
    assert_eq!(desk.log().progress.tick, Tick(18));
}

#[test]
fn a_window_that_has_just_opened_has_no_focus_to_lose() {
    let mut desk = open(Recorder::new(setup(Version::Classical), SEED));
    desk.harness.state_mut().game = live(Recorder::new(setup(Version::Classical), SEED));
    desk.harness.input_mut().focused = false;
    desk.frame(0, [Event::WindowFocused(false)]);
    assert!(!desk.state().game.is_paused());
}

#[test]
fn a_stall_pauses_and_never_fast_forwards() {
    let mut desk = playing(setup(Version::Classical));
    desk.wait(1000);
    desk.frame(60_000, [down(Space), up(Space)]);
    assert_eq!(desk.interruptions(), [(60, InterruptionKind::Stall)]);
    assert!(desk.state().game.is_paused() && desk.inputs().is_empty());
    // A stall during the countdown is not made up for either.
    desk.tap(Escape);
    desk.frame(60_000, []);
    desk.wait(500);
    assert_eq!(desk.log().progress.tick, Tick(90));
    assert_eq!(desk.log().progress.frames.longest_ms, 60_000);
}

#[test]
fn the_frame_rate_and_the_animations_change_nothing() {
    // The first drop collapses and clears a row, and the next keys come while that is being shown.
    let script = vec![ScriptedRound {
        deal: Deal::new(Piece::S, Piece::Z),
        collapse: Pick::First,
    }];
    let setup = setup(Version::MinimalAge)
        .with_board(&["###..#####"])
        .unwrap()
        .with_script(script)
        .unwrap();
    let keys = [
        (Space, Key::HardDrop),
        (ArrowLeft, Key::Left),
        (ArrowUp, Key::Clockwise),
        (Space, Key::HardDrop),
    ];

    let mut unseen = Recorder::<Tetris>::new(setup.clone(), SEED);
    let inputs = keys
        .iter()
        .flat_map(|&(_, key)| [Input::press(key), Input::release(key)]);
    for (step, input) in (1..).zip(inputs) {
        unseen.advance_to(Tick(12 * step), 200 * step);
        unseen.input(input, 200 * step).unwrap();
    }
    let expected = &unseen.recording().log;
    assert_eq!(
        (expected.rounds[0].collapses.len(), expected.rounds[0].score),
        (1, 100)
    );

    for frame_ms in [7, 33, 200] {
        let mut desk = playing(setup.clone());
        for event in keys.iter().flat_map(|&(key, _)| [down(key), up(key)]) {
            desk.wait_at(frame_ms, 200);
            desk.frame(0, [event]);
        }
        assert_eq!(
            (&desk.log().inputs, &desk.log().rounds),
            (&expected.inputs, &expected.rounds),
            "{frame_ms} ms"
        );
    }
}

#[test]
fn a_pause_hides_the_pieces_and_rests_and_its_menu_takes_keys() {
    let mut desk = playing(setup(Version::MinimalAge));
    assert!(desk.shows("Playing field") && !desk.rests());
    desk.tap(Escape);
    assert!(desk.rests() && !desk.shows("Playing field"));
    assert_eq!(
        (desk.log().progress.tick, desk.interruptions()),
        (Tick(60), vec![(60, InterruptionKind::Pause)])
    );
    desk.tap(Tab);
    desk.tap(Enter);
    assert_eq!(desk.state().chosen, Some(PlayEvent::PauseChoice(0)));
}

#[test]
fn only_the_countdown_after_a_pause_that_the_player_cannot_make_shows_the_field() {
    let mut desk = playing(setup(Version::MinimalAge));
    let causes = [
        (0, vec![down(Escape), up(Escape)]),
        (0, vec![Event::WindowFocused(false)]),
        (60_000, vec![]),
    ];
    for (ms, events) in causes {
        desk.frame(ms, events);
        desk.frame(0, [Event::WindowFocused(true)]);
        desk.click("Resume");
        desk.wait(500);
        assert_eq!(
            (desk.shows("Get ready: 3"), desk.shows("Playing field")),
            (true, ms > 0)
        );
        desk.wait(COUNTDOWN);
        assert!(desk.shows("Playing field"));
    }
}

#[test]
fn a_game_that_cannot_be_saved_stays_paused() {
    let mut desk = playing(setup(Version::Classical));
    desk.harness
        .state_mut()
        .game
        .set_blocked(Some("The disk is full.".into()));
    desk.tap(Escape);
    assert!(desk.shows("The disk is full.") && desk.state().game.is_paused());
    desk.harness.state_mut().game.set_blocked(None);
    desk.tap(Escape);
    assert!(!desk.state().game.is_paused());
}

#[test]
fn a_game_saved_with_a_key_down_goes_on_without_it() {
    let mut before = playing(setup(Version::FixedAge));
    before.frame(100, [down(ArrowDown)]);
    let mut desk = open(Recorder::resume(before.state().game.recording()).unwrap());
    desk.tap(Enter);
    desk.wait(COUNTDOWN + 100);
    assert_eq!(
        desk.inputs(),
        [
            (6, Input::press(Key::SoftDrop)),
            (6, Input::release(Key::SoftDrop))
        ]
    );
    assert_eq!(
        (
            desk.log().progress.tick,
            verify(desk.state().game.recording())
        ),
        (Tick(12), Ok(()))
    );
}

fn one_round() -> Desk<Screens> {
    playing(
        setup(Version::Classical)
            .with_limit(Limit {
                rounds: Some(1),
                seconds: None,
                rows: None,
            })
            .unwrap(),
    )
}

#[test]
fn a_key_held_or_hammered_at_game_over_dismisses_nothing() {
    for events in [vec![down(Space)], vec![down(Space), up(Space)]] {
        let mut desk = one_round();
        (0..30).for_each(|_| desk.frame(100, events.clone()));
        assert!(desk.shows("That was the last round"));
        assert_eq!(desk.state().chosen, None);
    }
}

#[test]
fn the_key_that_leaves_the_game_does_not_dismiss_the_next_screen() {
    let mut desk = one_round();
    desk.tap(Space);
    desk.wait(2000);
    desk.tap(Space);
    assert_eq!(desk.state().chosen, None);
    (0..10).for_each(|_| desk.frame(30, [down(Enter)]));
    assert_eq!(desk.state().chosen, Some(PlayEvent::GameOverChoice(0)));
    assert!(!desk.state().next_dismissed);
    desk.frame(30, [up(Enter), down(Enter)]);
    assert!(desk.state().next_dismissed);
}

#[test]
fn a_key_with_a_time_of_its_own_counts_from_then_and_not_from_its_frame() {
    let game = live(Recorder::new(setup(Version::Classical), SEED));
    let mut desk = Desk::new(game, |game, ui, now| {
        let at = |pressed, ms| KeyTime {
            place: ArrowLeft,
            pressed,
            at: Duration::from_millis(COUNTDOWN + ms),
        };
        game.set_key_times(vec![at(true, 50), at(false, 150)]);
        game.show(ui, now);
    });
    desk.wait(COUNTDOWN);
    desk.frame(300, [down(ArrowLeft), up(ArrowLeft), down(X)]);
    let inputs = &desk.state().recording().log.inputs;
    assert_eq!(
        inputs
            .iter()
            .map(|it| (it.tick.0, it.ms))
            .collect::<Vec<_>>(),
        [(3, 50), (9, 150), (18, 300)]
    );
}
