//! Quantum tic-tac-toe on screen.

mod draw;
mod hand;
mod look;
mod panel;
mod words;

use egui::{Rect, Ui, UiBuilder, Vec2, pos2, vec2};
use games::tic_tac_toe::{Move, Rules, Square, TicTacToe};
use games::turns::Seat;
use study::protocol::Words;

use self::draw::Drawing;
use self::hand::MoveDraft;
use self::look::Grid;
use crate::theme::GAP_LARGE;
use crate::turns::{Board, Scene};

/// The least and the most width of the panel.
const PANEL: (f32, f32) = (210.0, 320.0);

impl Board for TicTacToe {
    type State = MoveDraft;

    fn explain(words: &Words, _: &Rules) -> Vec<String> {
        words::RULES.map(|word| words.get(word).to_owned()).into()
    }

    fn move_result(words: &Words, before: &Self, chosen: Move, after: &Self) -> String {
        words::result(words, before, chosen, after)
    }

    fn emblem(ui: &Ui, square: Rect) {
        let grid = Grid(square);
        let middle = |index: usize| grid.square(Square::ALL[index]).center();
        grid.paint_tiles(ui, crate::theme::palette(ui).background);
        look::link(
            ui,
            look::curve([middle(0), middle(5)], 0.2),
            (2.0, Self::colour(ui, Seat::First).gamma_multiply(0.5)),
        );
        for (index, seat, opacity) in [
            (0, Seat::First, 0.7),
            (5, Seat::First, 0.7),
            (6, Seat::Second, 1.0),
        ] {
            look::sign(ui, seat, middle(index), 0.075 * square.width(), opacity);
        }
    }

    fn show(ui: &mut Ui, hand: &mut MoveDraft, scene: &Scene<'_, Self>) -> Option<Move> {
        let all = ui.max_rect();
        let game = scene.view;
        let side = all.height().min(all.width() - PANEL.0 - GAP_LARGE);
        let panel_width = (all.width() - side - GAP_LARGE).min(PANEL.1);
        let corner = all.center() - vec2(side + GAP_LARGE + panel_width, side) / 2.0;
        let grid = Grid(Rect::from_min_size(corner, Vec2::splat(side)));

        let on_board = hand.handle(ui, scene.words, grid, game, scene.legal);
        let beside = Rect::from_min_size(
            pos2(grid.0.right() + GAP_LARGE, corner.y),
            vec2(panel_width, all.bottom() - corner.y),
        );
        let in_panel = ui.scope_builder(UiBuilder::new().max_rect(beside), |ui| {
            panel::show(ui, scene.words, hand, game, scene.legal)
        });
        let before = scene.earlier.last().unwrap_or(game);
        Drawing {
            ui,
            grid,
            game,
            before,
            hand,
            since_move: scene.since_move,
        }
        .paint();
        on_board.or(in_panel.inner)
    }

    fn prompt(hand: &MoveDraft, scene: &Scene<'_, Self>) -> String {
        words::prompt(scene.words, scene.view, hand.picked, hand.draft())
    }

    fn is_collapse(_: &Self, chosen: Move, _: &Self) -> bool {
        matches!(chosen, Move::Collapse(_))
    }
}
