//! The pointer and the keyboard on the board.

use egui::{CursorIcon, Key, Role, Sense, Ui, WidgetInfo};
use games::tic_tac_toe::{ClassicalGame, Move, Square, TicTacToe};
use study::protocol::Words;

use super::look::Grid;
use super::words;
use crate::widgets;

/// A move in the making.
#[derive(Default)]
pub struct MoveDraft {
    /// The first of a mark's two squares.
    pub(super) picked: Option<Square>,
    /// The square under the pointer, if choosing it would do something.
    pub(super) pointed: Option<Square>,
    pub(super) focused: Option<Square>,
    /// The classical marks to show on trial: an outcome of the collapse, or a game of the ensemble.
    pub(super) preview: Option<ClassicalGame>,
}

impl MoveDraft {
    pub(super) fn handle(
        &mut self,
        ui: &Ui,
        words: &Words,
        grid: Grid,
        game: &TicTacToe,
        legal: &[Move],
    ) -> Option<Move> {
        let is_offered = |square: Square| {
            legal.iter().any(|&chosen| match chosen {
                Move::Spooky(a, b) => a == square || b == square,
                Move::Collapse(only) | Move::Last(only) => only == square,
            })
        };
        let pointer = ui.ctx().pointer_interact_pos();
        let under = Square::ALL
            .into_iter()
            .find(|&it| pointer.is_some_and(|pointer| grid.square(it).contains(pointer)));
        let mut chosen = typed(ui);
        self.pointed = None;
        self.focused = None;
        for square in Square::ALL {
            let sense = if is_offered(square) {
                Sense::click_and_drag()
            } else {
                Sense::hover()
            };
            let response = ui.interact(
                grid.square(square),
                ui.scope_id().with(square.number()),
                sense,
            );
            response.widget_info(|| {
                WidgetInfo::labeled(
                    Role::Button,
                    is_offered(square),
                    words::square(words, game, square),
                )
            });
            if !is_offered(square) {
                continue;
            }
            if response.has_focus() {
                self.focused = Some(square);
            }
            if response.contains_pointer() {
                self.pointed = Some(square);
                ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
            }
            if response.clicked() {
                chosen.push(square);
            } else if response.drag_stopped() {
                // A drag that goes nowhere is an unsteady click.
                chosen.extend(under.filter(|&end| end != square || self.picked != Some(square)));
            } else if response.drag_started()
                && self.picked.is_none()
                && matches!(legal[0], Move::Spooky(..))
            {
                self.picked = Some(square);
            }
        }
        self.pointed = self.pointed.or(self.focused);
        self.preview = self
            .pointed
            .and_then(|at| game.after(Move::Collapse(at)).ok())
            .map(|it| it.classical_marks());
        chosen
            .into_iter()
            .filter(|&square| is_offered(square))
            .find_map(|square| self.choose(square, legal))
    }

    /// The move that the two squares in hand would make.
    pub(super) fn draft(&self) -> Option<Move> {
        self.picked
            .zip(self.pointed)
            .filter(|(a, b)| a != b)
            .map(|(a, b)| Move::spooky(a, b))
    }

    fn choose(&mut self, square: Square, legal: &[Move]) -> Option<Move> {
        let single = [Move::Collapse(square), Move::Last(square)]
            .into_iter()
            .find(|chosen| legal.contains(chosen));
        match self.picked.take() {
            Some(first) => (first != square).then(|| Move::spooky(first, square)),
            None => {
                self.picked = single.is_none().then_some(square);
                single
            }
        }
    }
}

/// The squares whose digits were pressed. On some layouts the digits are the shifted signs of their keys.
fn typed(ui: &Ui) -> Vec<Square> {
    let square = |key: Key| Square::numbered(key.name().parse().ok()?);
    widgets::presses(ui)
        .into_iter()
        .filter_map(|press| square(press.sign).or(square(press.place)))
        .collect()
}
