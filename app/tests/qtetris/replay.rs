//! The replay viewer: every way of moving lands where the recording's timeline says.

use egui::Key::{
    ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Comma, End, Home, PageDown, PageUp, Period,
    Questionmark, R, Space,
};
use egui::{Event, Modifiers, PointerButton, Shape, pos2};
use egui_kittest::kittest::{By, NodeT, Queryable};
use games::tetris::{
    Deal, Handling, Input, Key, Pick, Piece, Rules, ScriptedRound, Setup, Tetris, Version,
};
use games::{Game, Seed, Tick};
use play::tetris::ReplayViewer;
use recorder::{Recorder, Recording, Timeline};
use study::protocol::Words;
use study::puzzle::Puzzle;

use crate::desk::{Desk, down};

/// Every second, a side key is held for 20 ticks and the piece is dropped, until the game is over.
pub(crate) fn recording(version: Version) -> Recording<Tetris> {
    let mut recorder = Recorder::<Tetris>::new(
        Setup::new(Rules::preset(version, Handling::Standard)),
        Seed(5),
    );
    for key in [Key::Left, Key::HardDrop, Key::Right, Key::HardDrop]
        .into_iter()
        .cycle()
    {
        for (ticks, input) in [(10, Input::press(key)), (20, Input::release(key))] {
            recorder.advance_to(recorder.tick().plus(ticks), 0);
            if recorder.input(input, 0).is_err() {
                return recorder.recording().clone();
            }
        }
    }
    unreachable!("the keys go round for ever")
}

fn open(recording: &Recording<Tetris>) -> Desk<ReplayViewer> {
    Desk::new(
        ReplayViewer::new(recording, &Words::default()),
        ReplayViewer::show,
    )
}

impl Desk<ReplayViewer> {
    fn after(&mut self, key: egui::Key) -> Tick {
        self.tap(key);
        self.state().tick()
    }
}

#[test]
fn it_plays_at_the_chosen_speed_and_rests_when_paused() {
    let mut desk = open(&recording(Version::MinimalAge));
    desk.wait(1000);
    assert_eq!(desk.after(ArrowUp), Tick(60));
    desk.wait(1000);
    assert_eq!(desk.after(ArrowDown), Tick(180));
    desk.click("Slower");
    desk.wait(1000);
    assert!(desk.shows("0.5×"));
    (0..4).for_each(|_| desk.frame(0, [down(Space)]));
    assert!(desk.rests());
    assert_eq!(desk.state().tick(), Tick(210));
}

#[test]
fn steps_by_round_and_by_collapse_visit_each_in_both_directions() {
    let recording = recording(Version::FixedAge);
    let rounds = &recording.log.rounds;
    let collapses: Vec<_> = rounds
        .iter()
        .filter(|it| !it.collapses.is_empty())
        .map(|it| it.tick)
        .collect();
    assert!((2..rounds.len()).contains(&collapses.len()));
    // A step by round stops while the piece is still in play.
    let rounds = rounds.iter().map(|round| Tick(round.tick.0 - 1)).collect();
    for (back, forward, ticks) in [
        (ArrowLeft, ArrowRight, rounds),
        (PageUp, PageDown, collapses),
    ] {
        let mut desk = open(&recording);
        ticks
            .iter()
            .for_each(|&tick| assert_eq!(desk.after(forward), tick));
        ticks
            .iter()
            .rev()
            .skip(1)
            .for_each(|&tick| assert_eq!(desk.after(back), tick));
        assert!(!desk.state().is_playing());
    }
}

#[test]
fn steps_by_tick_show_the_keys_held_and_stop_at_both_ends() {
    let recording = recording(Version::Entangled);
    let mut desk = open(&recording);
    assert_eq!(desk.after(Comma), Tick(0));
    (1..=10).for_each(|tick| assert_eq!(desk.after(Period), Tick(tick)));
    assert!(desk.shows("Keys held: Move left"));
    desk.click("Previous tick");
    assert!(!desk.shows("Keys held: Move left") && !desk.shows("Game over"));

    let end = recording.log.progress.tick;
    assert_eq!(
        [End, Period, ArrowRight].map(|key| desk.after(key)),
        [end; 3]
    );
    assert!(desk.shows("Game over"));
    assert_eq!(
        [Comma, Home].map(|key| desk.after(key)),
        [Tick(end.0 - 1), Tick(0)]
    );
}

#[test]
fn dragging_scrubs_both_ways() {
    let recording = recording(Version::MinimalAge);
    let timeline = Timeline::new(&recording);
    let mut desk = open(&recording);
    let track = desk.harness.get_by_label("Timeline").rect();
    let pos = track.center();
    let button = PointerButton::Primary;
    let modifiers = Modifiers::NONE;
    desk.frame(0, [Event::PointerMoved(pos)]);
    desk.frame(
        0,
        [Event::PointerButton {
            pos,
            button,
            pressed: true,
            modifiers,
        }],
    );
    for share in [0.5, 0.9, 0.2, 1.0, 0.0] {
        desk.frame(
            0,
            [Event::PointerMoved(pos2(
                egui::lerp(track.x_range(), share),
                pos.y,
            ))],
        );
        desk.wait(500);
        let tick = desk.state().tick();
        assert!(
            (tick.0 as f32 / timeline.end().0 as f32 - share).abs() < 0.01,
            "{share} gave {tick:?}"
        );
        let view = timeline.at(tick).view();
        assert!(desk.shows(&format!(
            "Round: {}",
            view.outcome.rounds + u32::from(view.falling.is_some())
        )));
    }
}

#[test]
fn a_screen_reader_can_seek() {
    let mut desk = open(&recording(Version::Classical));
    desk.harness
        .get_by_label("Timeline")
        .set_value_accesskit(123.0);
    desk.harness.step();
    assert_eq!(desk.state().tick(), Tick(123));
}

#[test]
fn it_stops_at_the_end_and_plays_again_from_the_start() {
    let mut desk = open(&recording(Version::Classical));
    [End, Comma, Space]
        .into_iter()
        .for_each(|key| desk.tap(key));
    desk.wait(2000);
    assert!(desk.shows("Game over") && desk.rests());
    assert_eq!(desk.after(Space), Tick(0));
    assert!(desk.state().is_playing());
}

#[test]
fn an_ending_is_read_whole_on_a_narrow_field() {
    let puzzle = Puzzle::parse("pieces = 'O'\ngoal = 'clear'\nboard = '#...'").unwrap();
    let mut recorder = Recorder::<Tetris>::new(puzzle.setup, Seed(1));
    recorder.input(Input::press(Key::HardDrop), 0).unwrap();
    recorder.advance_to(Tick(600), 0);
    let mut desk = open(recorder.recording());
    desk.tap(End);
    let is_cut = desk
        .harness
        .output()
        .shapes
        .iter()
        .find_map(|drawn| match &drawn.shape {
            Shape::Text(text) if text.galley.text() == Words::default().get("out_of_pieces") => {
                Some(text.galley.elided)
            }
            _ => None,
        });
    assert_eq!(is_cut, Some(false));
}

#[test]
fn a_game_with_no_tick_opens() {
    let setup = Setup::new(Rules::preset(Version::FixedAge, Handling::Thesis));
    let mut desk = open(Recorder::new(setup, Seed(1)).recording());
    assert_eq!(
        [Period, ArrowRight, PageDown, PageUp, End, Comma].map(|key| desk.after(key)),
        [Tick(0); 6]
    );
}

#[test]
fn it_plays_backwards_at_any_speed_and_rests_at_the_start() {
    let mut desk = open(&recording(Version::MinimalAge));
    desk.wait(3000);
    assert_eq!(desk.after(R), Tick(180));
    desk.frame(0, []);
    desk.wait(1000);
    assert_eq!(desk.state().tick(), Tick(120));
    (0..9).for_each(|_| desk.tap(ArrowDown));
    desk.wait(1000);
    assert!(desk.shows("−0.1×") && desk.state().tick() == Tick(114));
    (0..9).for_each(|_| desk.tap(ArrowUp));
    assert!(desk.shows("−16×") && desk.rests());
    assert_eq!(desk.state().tick(), Tick(0));
}

#[test]
fn hovering_previews_a_moment_without_going_there() {
    let recording = recording(Version::Classical);
    let mut desk = open(&recording);
    desk.tap(Comma);
    let track = desk.harness.get_by_label("Timeline").rect();
    desk.frame(
        0,
        [Event::PointerMoved(
            track.right_center() - egui::vec2(1.0, 0.0),
        )],
    );
    assert!(desk.rests());
    desk.harness
        .get_by_label_contains(&format!("Round {}: ", recording.log.rounds.len()));
    assert_eq!(desk.state().tick(), Tick(0));
}

#[test]
fn the_keys_are_listed_and_wait_while_the_list_is_open() {
    let mut desk = open(&recording(Version::FixedAge));
    desk.tap(Questionmark);
    desk.harness.run_steps(3);
    assert!(desk.shows("PgDn") && desk.shows("R"));
    assert_eq!(desk.after(End), Tick(0));
    desk.click("Close");
    desk.harness.step();
    assert!(!desk.shows("PgDn") && desk.after(Period) == Tick(1));
}

#[test]
fn a_participant_sees_no_word_that_the_protocol_cannot_translate() {
    let translated = study::protocol::english()
        .keys()
        .map(|id| (id.clone(), "zz".to_owned()))
        .collect();
    let viewer = ReplayViewer::new(&recording(Version::Entangled), &Words::new(translated));
    let mut desk = Desk::new(viewer, ReplayViewer::show);
    [ArrowRight, ArrowRight, Questionmark]
        .into_iter()
        .for_each(|key| desk.tap(key));
    desk.harness.run_steps(3);
    let nodes = desk
        .harness
        .query_all(By::new().predicate(|_| true).include_labels());
    let texts: Vec<_> = nodes
        .filter_map(|node| node.accesskit_node().label().or_else(|| node.value()))
        .collect();
    assert!(texts.len() > 30);
    assert!(
        !texts
            .iter()
            .any(|text| text.contains(|c: char| c.is_lowercase() && c != 'z')),
        "{texts:?}"
    );
}

#[test]
fn keys_that_come_in_one_frame_act_in_their_order() {
    let mut desk = open(&recording(Version::Classical));
    desk.frame(0, [down(End), down(Home), down(Period)]);
    assert_eq!(desk.state().tick(), Tick(1));
}

#[test]
fn an_hour_takes_no_more_shapes_to_draw_than_a_quarter_of_one() {
    let shapes = |minutes: u32| {
        // In a field four wide, every I clears a row by itself.
        let rules = Rules::preset(Version::Classical, Handling::Standard)
            .with(|it| it.width = 4)
            .unwrap();
        let script = vec![
            ScriptedRound {
                deal: Deal::classical(Piece::I),
                collapse: Pick::First
            };
            5000
        ];
        let mut recorder =
            Recorder::<Tetris>::new(Setup::new(rules).with_script(script).unwrap(), Seed(1));
        recorder.advance_to(Tick(minutes * 60 * Tick::PER_SECOND), 0);
        assert!(
            recorder.end().is_none()
                && recorder.recording().log.rounds.len() > 20 * minutes as usize
        );
        open(recorder.recording()).harness.output().shapes.len()
    };
    assert!(shapes(60) < shapes(15) * 5 / 4);
}
