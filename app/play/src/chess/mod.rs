//! Quantum chess on screen.

mod colours;
mod draw;
mod hand;
mod look;
mod panel;
mod pieces;
mod promotion;
mod prompts;
mod words;

use egui::{Align2, Id, Rect, Slider, Ui, UiBuilder, Vec2, pos2, vec2};
use games::chess::{Chess, Move, Piece, Rules, Side, View};
use games::turns::Seat;
use study::protocol::Words;

use self::colours::Colours;
use self::draw::Drawing;
use self::hand::MoveDraft;
use self::look::Grid;
use crate::theme::{CONTROL_HEIGHT, GAP, RADIUS};
use crate::turns::{Board, Scene};
use crate::widgets::{self, Icon};

/// The least and the most width of the panel.
const PANEL: (f32, f32) = (180.0, 280.0);

impl Board for Chess {
    type State = MoveDraft;

    fn explain(words: &Words, rules: &Rules) -> Vec<String> {
        words::rules(words, *rules)
    }

    fn move_result(words: &Words, _: &View, _: Move, after: &View) -> String {
        words::result(words, after).unwrap_or_default()
    }

    fn emblem(ui: &Ui, square: Rect) {
        ui.painter()
            .rect_filled(square, RADIUS, look::shades(ui)[1]);
        let knight = square.shrink(0.12 * square.width());
        for (shift, opacity) in [(0.15, 0.45), (-0.12, 1.0)] {
            let place = knight.translate(vec2(shift * square.width(), 0.0));
            pieces::paint(ui.painter(), place, (Side::White, Piece::Knight), opacity);
        }
    }

    fn settings(ui: &mut Ui, rules: &mut Rules) {
        let mut cap = rules.max_splits();
        ui.add(Slider::new(&mut cap, 0..=Rules::MOST_SPLITS).text("Splits for each family"));
        *rules = Rules::new(cap.into()).unwrap_or(*rules);
    }

    fn show(ui: &mut Ui, hand: &mut MoveDraft, scene: &Scene<'_, Self>) -> Option<Move> {
        let all = ui.max_rect();
        let view = scene.view;
        // These outlast the hand, which begins afresh with every move.
        let turned = Id::unique("chess board turned");
        let dropped = Id::unique("chess piece dropped");
        let is_turned = match scene.seat {
            Some(seat) => seat == Seat::Second,
            None => ui.data(|data| data.get_temp(turned)).unwrap_or(false),
        };
        let room = all.height().min(all.width() - PANEL.0 - GAP);
        let panel_width = (all.width() - room - GAP).min(PANEL.1);
        let corner = all.center() - vec2(room + GAP + panel_width, room) / 2.0;
        let grid = Grid::new(ui, corner, room, is_turned);

        let colours = &Colours::after(scene.earlier.iter().chain([view]));

        let was_dragging = hand.is_dragging;
        let mut chosen = hand.handle(ui, scene.words, grid, &view.position, scene.legal);
        if let Some(chosen) = chosen {
            ui.data_mut(|data| {
                data.insert_temp(dropped, was_dragging.then_some((view.moves + 1, chosen)))
            });
        }
        let beside = Rect::from_min_size(
            pos2(grid.rect.right() + GAP, corner.y),
            vec2(panel_width, all.bottom() - corner.y),
        );
        if ui
            .scope_builder(UiBuilder::new().max_rect(beside), |ui| {
                show_panel(ui, hand, scene, colours, is_turned)
            })
            .inner
        {
            ui.data_mut(|data| data.insert_temp(turned, !is_turned));
        }

        // A piece that was dragged to its square does not slide there again.
        let last = view.last.map(|last| (view.moves, last.chosen));
        let was_dropped = last.is_some() && ui.data(|data| data.get_temp(dropped)) == Some(last);
        let since_move = scene.since_move + if was_dropped { draw::SLIDE } else { 0.0 };
        Drawing {
            ui,
            grid,
            view,
            hand,
            colours,
            since_move,
        }
        .paint();
        if let (Some(from), Some(to)) = (hand.picked, hand.promoting) {
            chosen = promotion::choose(ui, scene.words, grid, view.position.to_move(), from, to);
        }
        chosen
    }

    fn prompt(hand: &MoveDraft, scene: &Scene<'_, Self>) -> String {
        prompts::prompt(scene.words, hand, &scene.view.position)
    }

    fn is_collapse(_before: &View, _chosen: Move, after: &View) -> bool {
        after
            .last
            .and_then(|last| last.capture)
            .is_some_and(|capture| capture.family.is_at_risk())
    }
}

/// Returns whether the board is to be turned round.
fn show_panel(
    ui: &mut Ui,
    hand: &mut MoveDraft,
    scene: &Scene<'_, Chess>,
    colours: &Colours,
    is_turned: bool,
) -> bool {
    let words = scene.words;
    let is_live = !scene.legal.is_empty();
    let corner =
        Align2::RIGHT_TOP.anchor_size(ui.max_rect().right_top(), Vec2::splat(CONTROL_HEIGHT));
    if scene.rules.max_splits() > 0 && (is_live || scene.seat.is_some()) {
        panel::mode(ui, words, hand, is_live);
    } else if scene.seat.is_none() {
        ui.allocate_space(corner.size());
    }
    let turn = scene.seat.is_none()
        && widgets::icon_button(
            ui,
            corner,
            Icon::Clockwise,
            words.get("chess_turn_board"),
            false,
        )
        .clicked();
    panel::news(ui, words, scene.view, hand);
    let near = if is_turned { Side::Black } else { Side::White };
    hand.pointed = panel::families(ui, words, &scene.view.position, colours, near, hand.pointed)
        .or(hand.pointed);
    turn
}
