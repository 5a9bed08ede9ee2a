//! Beside the board: the outcomes of a collapse, each move's odds, and the classical ensemble.

use egui::{
    Align2, CursorIcon, Response, Role, ScrollArea, Sense, StrokeKind, Ui, Vec2, WidgetInfo, pos2,
    vec2,
};
use games::tic_tac_toe::{ClassicalGame, Ensemble, Mark, Move, Square, TicTacToe};
use study::protocol::Words;

use super::hand::MoveDraft;
use super::look::{self, Grid};
use super::words;
use crate::theme::{self, GAP, GAP_SMALL, TEXT_BODY, TEXT_SMALL};
use crate::widgets;

/// The least and the most width of a small board.
const SMALL_BOARD: (f32, f32) = (34.0, 96.0);
/// From this width on, its marks have their numbers.
const NUMBERED: f32 = 78.0;
const ODDS_HEIGHT: f32 = 20.0;

/// Returns the collapse that was chosen here.
pub(super) fn show(
    ui: &mut Ui,
    words: &Words,
    hand: &mut MoveDraft,
    game: &TicTacToe,
    legal: &[Move],
) -> Option<Move> {
    let bottom = ui.max_rect().bottom();
    let contents = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP_SMALL);
        if game.is_over() {
            heading(ui, words.get("tic_tac_toe_ending"));
            words::ending(words, game)
                .into_iter()
                .for_each(|line| drop(ui.label(line)));
            ui.add_space(GAP_SMALL);
        }
        let chosen = outcomes(ui, words, hand, game, legal);
        let ensemble = game.ensemble();
        if game.spooky_marks().next().is_some() {
            heading(ui, words.get("tic_tac_toe_odds"));
            game.spooky_marks()
                .for_each(|mark| odds(ui, words, &ensemble, mark));
            ui.add_space(GAP_SMALL);
        }
        games(ui, words, hand, &ensemble, bottom);
        chosen
    };
    ScrollArea::vertical()
        .id_salt("quantum state")
        .auto_shrink(false)
        .show(ui, contents)
        .inner
}

fn heading(ui: &mut Ui, text: impl Into<String>) {
    ui.label(egui::RichText::new(text).font(theme::bold(TEXT_BODY)));
}

fn outcomes(
    ui: &mut Ui,
    words: &Words,
    hand: &mut MoveDraft,
    game: &TicTacToe,
    legal: &[Move],
) -> Option<Move> {
    let closing = game.marks().last().filter(|_| game.must_collapse())?;
    heading(ui, words.get("tic_tac_toe_outcomes"));
    let side = ((ui.available_width() - GAP) / 2.0).min(SMALL_BOARD.1);
    let mut chosen = None;
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        for square in closing.squares {
            let collapse = Move::Collapse(square);
            let Ok(after) = game.after(collapse) else {
                continue;
            };
            let marks = after.classical_marks();
            let is_legal = legal.contains(&collapse);
            ui.vertical(|ui| {
                ui.set_width(side);
                let response = small_board(
                    ui,
                    hand,
                    &marks,
                    side,
                    if is_legal {
                        Sense::click()
                    } else {
                        Sense::hover()
                    },
                );
                let name = words.fill(
                    "tic_tac_toe_collapse_to",
                    &[("marks", words::classical(words, &marks))],
                );
                response.widget_info(|| WidgetInfo::labeled(Role::Button, is_legal, &name));
                if is_legal && response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
                    chosen = Some(collapse);
                }
                widgets::note(ui, words::outcome(words, closing, square, &after));
            });
        }
    });
    ui.add_space(GAP_SMALL);
    chosen
}

/// A mark, and a bar split between its two squares.
fn odds(ui: &mut Ui, words: &Words, ensemble: &Ensemble, mark: Mark) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ODDS_HEIGHT), Sense::hover());
    let palette = theme::palette(ui);
    let colour = look::colour(ui, mark.seat());
    let all = ensemble.0.len();
    let counts = mark.squares.map(|square| ensemble.count(mark, square));
    let [left, right] = [0, 1].map(|end| {
        let values = [
            ("square", mark.squares[end].to_string()),
            ("odds", words::fraction(counts[end], all)),
        ];
        words.fill("tic_tac_toe_square_odds", &values)
    });
    response.widget_info(|| {
        let values = [
            ("mark", &mark.to_string()),
            ("first", &left),
            ("second", &right),
        ];
        WidgetInfo::labeled(
            Role::Label,
            true,
            words.fill("tic_tac_toe_mark_odds", &values),
        )
    });

    look::mark(
        ui,
        mark,
        pos2(rect.left() + 7.0, rect.center().y - 1.0),
        6.0,
        1.0,
    );
    let bar = rect.with_min_x(rect.left() + 30.0);
    let (first, second) = bar.split_left_right_at_fraction(counts[0] as f32 / all as f32);
    for (part, shade) in [(first, 0.36), (second, 0.14)] {
        let painter = ui.painter().with_clip_rect(part.intersect(ui.clip_rect()));
        painter.rect_filled(bar, 5.0, palette.card.lerp_to_gamma(colour, shade));
    }
    let inside = bar.shrink2(vec2(GAP_SMALL, 0.0));
    for (text, align) in [(left, Align2::LEFT_CENTER), (right, Align2::RIGHT_CENTER)] {
        let font = theme::regular(TEXT_SMALL);
        let text = widgets::fitted(
            ui.painter(),
            &text,
            font,
            palette.text,
            inside.width() / 2.0,
        );
        let place = align.align_size_within_rect(text.size(), inside);
        ui.painter().galley(place.min, text, palette.text);
    }
}

/// The ensemble, as large as fits above `bottom`.
fn games(ui: &mut Ui, words: &Words, hand: &mut MoveDraft, ensemble: &Ensemble, bottom: f32) {
    let all = ensemble.0.len();
    let word = if all == 1 {
        "tic_tac_toe_one_game"
    } else {
        "tic_tac_toe_games"
    };
    heading(ui, words.fill(word, &[("count", all)]));
    if all == 1 && ensemble.0[0] == ClassicalGame::default() {
        widgets::note(ui, words.get("tic_tac_toe_games_help"));
    }
    let room =
        vec2(ui.available_width() - 1.0, bottom - ui.cursor().top() - 1.0) + Vec2::splat(GAP);
    let side_for =
        |columns: usize| (room.x / columns as f32).min(room.y / all.div_ceil(columns) as f32) - GAP;
    let side = (1..=all)
        .map(side_for)
        .fold(SMALL_BOARD.0, f32::max)
        .min(SMALL_BOARD.1)
        .floor();
    ui.spacing_mut().item_spacing = Vec2::splat(GAP);
    ui.horizontal_wrapped(|ui| {
        for marks in &ensemble.0 {
            let response = small_board(ui, hand, marks, side, Sense::hover());
            let name = words.fill(
                "tic_tac_toe_game",
                &[("marks", words::classical(words, marks))],
            );
            response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &name));
        }
    });
}

/// An ordinary board. To point at it is to see it on the large one.
fn small_board(
    ui: &mut Ui,
    hand: &mut MoveDraft,
    marks: &ClassicalGame,
    side: f32,
    sense: Sense,
) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), sense);
    let palette = theme::palette(ui);
    let grid = Grid(rect.shrink(2.0));
    if response.hovered() || response.has_focus() {
        hand.preview = Some(*marks);
    }
    grid.paint_tiles(ui, palette.control);
    if hand.preview == Some(*marks) {
        ui.painter()
            .rect_stroke(rect, 4.0, (1.5, palette.text), StrokeKind::Inside);
    }
    for (square, mark) in Square::ALL.into_iter().zip(marks) {
        let Some(mark) = mark else { continue };
        // Two games may differ in nothing but which move is where.
        if side >= NUMBERED {
            look::mark(
                ui,
                *mark,
                grid.square(square).center() - Vec2::splat(0.11 * grid.side()),
                0.22 * grid.side(),
                1.0,
            );
        } else {
            look::sign(
                ui,
                mark.seat(),
                grid.square(square).center(),
                0.29 * grid.side(),
                1.0,
            );
        }
    }
    response
}
