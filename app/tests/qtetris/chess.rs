//! The board of quantum chess, played with the pointer and the keyboard.

use std::time::Duration;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role, Ui};
use egui_kittest::kittest::{By, NodeT, Queryable};
use games::Seed;
use games::chess::{Chess, Rules};
use games::turns::{Seat, TurnBased};
use play::turns::{Board, Scene};
use study::protocol::Words;

use crate::desk::Desk;

struct Table {
    game: Chess,
    hand: <Chess as Board>::State,
    /// The person's seat, if the other is not theirs too.
    seat: Option<Seat>,
    made: Vec<String>,
}

fn show(table: &mut Table, ui: &mut Ui, _now: Duration) {
    let is_ours = table.seat.is_none() || table.seat == table.game.to_move();
    let view = table.game.view(table.seat);
    let legal = if is_ours {
        table.game.moves()
    } else {
        Vec::new()
    };
    let rules = Rules::default();
    let scene = Scene {
        words: &Words::default(),
        amplitudes: false,
        rules: &rules,
        view: &view,
        earlier: &[],
        played: &[],
        seat: table.seat,
        legal: &legal,
        since_move: 9.0,
    };
    if let Some(chosen) = Chess::show(ui, &mut table.hand, &scene) {
        table.game.play(chosen).unwrap();
        table.made.push(chosen.to_string());
        table.hand = Default::default();
    }
}

fn desk(seed: u64, seat: Option<Seat>, moves: &str) -> Desk<Table> {
    let mut game = Chess::new(&Rules::default(), Seed(seed));
    for notation in moves.split_whitespace() {
        game.play(
            game.moves()
                .into_iter()
                .find(|chosen| chosen.to_string() == notation)
                .unwrap(),
        )
        .unwrap();
    }
    Desk::new(
        Table {
            game,
            hand: Default::default(),
            seat,
            made: Vec::new(),
        },
        show,
    )
}

impl Desk<Table> {
    fn middle(&self, square: &str) -> Pos2 {
        let is_it = |name: String| name.split(',').next() == Some(square);
        self.harness
            .get(
                By::new()
                    .role(Role::Button)
                    .predicate(|node| node.label().is_some_and(is_it)),
            )
            .rect()
            .center()
    }

    fn point(&mut self, square: &str) {
        self.frame(10, [Event::PointerMoved(self.middle(square))]);
        self.frame(10, []);
    }

    /// Presses on one square and lets go on another, or on the same.
    fn stroke(&mut self, button: PointerButton, from: &str, to: &str) {
        for (square, pressed) in [(from, true), (to, false)] {
            self.point(square);
            let pos = self.middle(square);
            self.frame(
                10,
                [Event::PointerButton {
                    pos,
                    button,
                    pressed,
                    modifiers: Modifiers::NONE,
                }],
            );
        }
        self.frame(10, []);
    }

    fn clicks(&mut self, squares: &str) {
        squares
            .split(' ')
            .for_each(|square| self.stroke(PointerButton::Primary, square, square));
    }

    fn says(&self, text: &str) -> bool {
        self.harness
            .query_all_by_label_contains(text)
            .next()
            .is_some()
    }
}

#[test]
fn pieces_move_by_click_and_by_drag_and_only_where_they_may() {
    let mut desk = desk(1, None, "");
    desk.clicks("e7 e5 e2 e5 e4 d2 e2 e4");
    desk.stroke(PointerButton::Primary, "g8", "g6");
    desk.stroke(PointerButton::Primary, "g8", "f6");
    assert_eq!(desk.state().made, ["e2-e4", "g8-f6"]);
    assert!(desk.rests());
}

#[test]
fn the_button_and_the_right_button_split() {
    let mut desk = desk(1, None, "");
    desk.harness.get_by_label("Split").click_accesskit();
    desk.clicks("g1 f3 b8");
    desk.stroke(PointerButton::Secondary, "c6", "c6");
    desk.stroke(PointerButton::Secondary, "f3", "d4");
    desk.clicks("e7 e5");
    assert_eq!(desk.state().made, ["g1^f3", "b8^c6", "f3^d4", "e7-e5"]);
    assert!(desk.says(
        "Family of the knight on g1 f3 d4: 2 of 3 splits used, a capture takes them all 1 in 4"
    ));
    assert!(desk.shows("d4, white knight, family of 3"));
}

#[test]
fn a_split_that_is_not_allowed_does_not_become_a_move() {
    let mut desk = desk(1, None, "e2-e4 d7-d5");
    desk.stroke(PointerButton::Secondary, "e4", "d5");
    assert!(desk.state().made.is_empty());
}

#[test]
fn a_capture_shows_its_odds_before_and_its_result_after() {
    let mut results = [0; 2];
    for seed in 0..6 {
        let mut desk = desk(seed, None, "e2-e4 d7^d5");
        desk.clicks("e4");
        desk.point("d5");
        assert!(desk.says("1 time in 2 this takes the whole family of 2"));
        desk.clicks("d5");
        let is_gone = desk.shows("d7");
        assert!(desk.says(if is_gone {
            "Black lost the pawn's whole family of 2"
        } else {
            "Black lost only that pawn"
        }));
        results[usize::from(is_gone)] += 1;
    }
    assert!(!results.contains(&0), "{results:?}");
}

#[test]
fn a_last_king_in_danger_is_announced_and_so_is_a_move_that_exposes_it() {
    assert!(desk(1, None, "e2-e4 f7-f6 d1-h5").shows("Black's last king can be taken."));
    let mut desk = desk(1, None, "e2-e4 e7-e6 d1-h5");
    desk.clicks("f7");
    assert!(!desk.says("last king"));
    desk.point("f6");
    assert!(desk.says("Your last king could then be taken."));
}

#[test]
fn a_promotion_is_chosen_or_called_off() {
    let mut desk = desk(1, None, "a2-a4 h7-h6 a4-a5 h6-h5 a5-a6 h5-h4 a6-b7 h4-h3");
    desk.clicks("b7 a8 e4");
    assert!(!desk.shows("Promote to a queen"));
    desk.clicks("a8");
    desk.click("Promote to a knight");
    assert_eq!(desk.state().made, ["b7-a8=N"]);
}

#[test]
fn the_keyboard_alone_makes_a_move() {
    let mut desk = desk(1, None, "");
    for name in ["g1, white knight", "f3"] {
        let is_reached = (0..20).any(|_| {
            desk.tap(Key::Tab);
            desk.frame(0, []);
            desk.harness
                .get_by_label(name)
                .accesskit_node()
                .is_focused()
        });
        assert!(is_reached, "{name}");
        desk.tap(Key::Enter);
    }
    assert_eq!(desk.state().made, ["g1-f3"]);
}

#[test]
fn black_sits_at_the_bottom_and_waits_for_its_turn() {
    let mut black = desk(1, Some(Seat::Second), "");
    assert!(
        black.middle("a8").y > black.middle("a1").y && black.middle("a8").x > black.middle("h8").x
    );
    black.clicks("e2 e4");
    assert!(black.state().made.is_empty());
    let mut both = desk(1, None, "");
    assert!(both.middle("a8").y < both.middle("a1").y);
    both.click("Turn the board");
    assert!(both.middle("a8").y > both.middle("a1").y);
}
