//! The board of quantum tic-tac-toe, played with the pointer and the keyboard.

use std::time::Duration;

use egui::{Event, Key, Modifiers, PointerButton, Ui};
use egui_kittest::kittest::Queryable;
use games::tic_tac_toe::{Rules, TicTacToe};
use games::turns::TurnBased;
use play::turns::{Board, Scene};
use study::protocol::Words;

use crate::desk::Desk;

#[derive(Default)]
struct Table {
    game: TicTacToe,
    hand: <TicTacToe as Board>::State,
    is_watching: bool,
    made: Vec<String>,
    prompt: String,
}

fn show(table: &mut Table, ui: &mut Ui, _now: Duration) {
    let view = table.game;
    let legal = if table.is_watching {
        Vec::new()
    } else {
        table.game.moves()
    };
    let scene = Scene {
        words: &Words::default(),
        amplitudes: false,
        rules: &Rules {},
        view: &view,
        earlier: &[],
        played: &[],
        seat: None,
        legal: &legal,
        since_move: 9.0,
    };
    if let Some(chosen) = TicTacToe::show(ui, &mut table.hand, &scene) {
        table.game.play(chosen).unwrap();
        table.made.push(chosen.to_string());
        table.hand = Default::default();
    }
    table.prompt = TicTacToe::prompt(&table.hand, &scene);
}

impl Desk<Table> {
    fn point(&mut self, square: char) -> egui::Pos2 {
        let pos = self
            .harness
            .get_by_label_contains(&format!("Square {square}"))
            .rect()
            .center();
        self.frame(10, [Event::PointerMoved(pos)]);
        self.frame(10, []);
        pos
    }

    /// Presses on one square and lets go on another, or on the same.
    fn stroke(&mut self, from: char, to: char) {
        for (square, pressed) in [(from, true), (to, false)] {
            let pos = self.point(square);
            let button = PointerButton::Primary;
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
            .replace(' ', "")
            .chars()
            .for_each(|square| self.stroke(square, square));
    }

    fn types(&mut self, squares: &str) {
        squares
            .replace(' ', "")
            .chars()
            .for_each(|digit| self.tap(Key::from_name(&digit.to_string()).unwrap()));
        self.frame(10, []);
    }
}

#[test]
fn marks_are_made_by_click_drag_and_digit_and_only_where_they_may() {
    let mut desk = Desk::new(Table::default(), show);
    desk.clicks("77 21");
    desk.stroke('5', '2');
    desk.types("15 9 1");
    desk.clicks("1 5 39");
    assert_eq!(desk.state().made, ["1-2", "2-5", "1-5", "=1", "3-9"]);
    assert!(desk.shows("Square 5, O2") && desk.shows("Square 3, spooky O4") && desk.rests());
}

#[test]
fn the_ensemble_and_the_odds_are_beside_the_board() {
    let mut desk = Desk::new(Table::default(), show);
    desk.types("12 25");
    assert!(desk.shows("3 classical games") && desk.shows("X1 in square 1: 2/3, square 2: 1/3"));
    assert!(
        desk.shows("Classical game: X1 in 1, O2 in 5")
            && !desk.shows("Classical game: X1 in 2, O2 in 2")
    );
}

#[test]
fn a_cycle_is_announced_and_both_outcomes_are_offered() {
    let mut desk = Desk::new(Table::default(), show);
    desk.clicks("12 25 1");
    desk.point('5');
    assert_eq!(
        desk.state().prompt,
        "This closes a cycle, and O will choose how it collapses."
    );
    desk.clicks("5");
    assert!(desk.shows("Collapse to X1 in 1, O2 in 2, X3 in 5"));
    desk.click("Collapse to X1 in 2, O2 in 5, X3 in 1");
    assert_eq!(desk.state().made[3..], ["=1"]);
}

#[test]
fn the_end_says_which_row_came_first() {
    let mut desk = Desk::new(Table::default(), show);
    desk.types("15 35 34 46 67 79 15 1");
    assert!(desk.shows("O's row 3-6-9 was complete with O6, and scores 1."));
    assert!(desk.shows("X's row 1-4-7 was complete with X7, and scores ½."));
}

#[test]
fn a_watcher_moves_nothing() {
    let mut desk = Desk::new(
        Table {
            is_watching: true,
            ..Table::default()
        },
        show,
    );
    desk.clicks("12");
    desk.types("45");
    assert!(desk.state().made.is_empty());
}
