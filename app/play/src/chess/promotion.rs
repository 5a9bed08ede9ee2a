//! The choice of what a pawn becomes.

use egui::{Color32, Rect, Role, Sense, StrokeKind, Ui, WidgetInfo, vec2};
use games::chess::{Action, Move, Piece, Side, Square};
use study::protocol::Words;

use super::look::{self, Grid};
use super::{pieces, words};
use crate::theme::RADIUS;
use crate::widgets;

/// Four pieces in a column from `to`, over the dimmed board.
pub(super) fn choose(
    ui: &Ui,
    words: &Words,
    grid: Grid,
    side: Side,
    from: Square,
    to: Square,
) -> Option<Move> {
    ui.painter()
        .rect_filled(grid.rect, RADIUS, Color32::from_black_alpha(120));
    let step = if grid.column_and_row(to).1 == 0 {
        grid.step()
    } else {
        -grid.step()
    };
    let place = |index: usize| grid.square(to).translate(vec2(0.0, step * index as f32));
    let mut chosen = None;
    for (index, piece) in Action::PROMOTIONS.into_iter().enumerate() {
        if offer(ui, words, place(index), side, piece) {
            chosen = Some(Move {
                from,
                to,
                action: Action::Promote(piece),
            });
        }
    }
    chosen
}

fn offer(ui: &Ui, words: &Words, rect: Rect, side: Side, piece: Piece) -> bool {
    let name = words.fill("chess_promote", &[("piece", words::piece(words, piece))]);
    let response = ui.interact(
        rect,
        ui.scope_id().with(("promotion", piece)),
        Sense::click(),
    );
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
    if piece == Piece::Queen && ui.memory(|memory| memory.focused().is_none()) {
        response.request_focus();
    }
    let fill = if response.hovered() || response.has_focus() {
        look::PICKED
    } else {
        Color32::WHITE
    };
    ui.painter().rect(
        rect.shrink(1.0),
        RADIUS,
        fill,
        (1.0, look::INK),
        StrokeKind::Inside,
    );
    pieces::paint(ui.painter(), rect, (side, piece), 1.0);
    widgets::focus_ring(ui, &response, RADIUS);
    response.clicked()
}
