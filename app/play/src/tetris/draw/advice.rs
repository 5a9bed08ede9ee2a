//! What a review adds to a field: placements to compare, and the ways in which a round could end.

use std::ops::Range;

use bots::tetris::review::{Aftermath, Branch};
use egui::{Align2, Color32, Painter, Rect, StrokeKind, vec2};
use games::tetris::{Colour, Pick, Placement, Rules, View};

use super::Grid;
use super::cells::{block, colour_of, row};
use super::field::stack;
use crate::theme::{self, FIELD, TEXT_SMALL};

/// How much of the well's colour lies over the stack beneath a placement, so that the placement stands out.
const VEIL: f32 = 0.45;

/// A ghost in `colour`, with `name` on its upper or its lower edge so that two on one spot can both be read.
/// A superposition shows its two pieces, since two turns of it can have one outline.
pub(crate) fn paint_suggestion(
    painter: &Painter,
    grid: Grid,
    rules: &Rules,
    placements: &[Placement],
    (name, colour): (&str, Color32),
    above: bool,
) {
    for placement in placements {
        // Opaque, or its pieces would mingle with those of a ghost beneath it.
        let fill = if placement.deal.is_superposition() {
            FIELD.well.lerp_to_gamma(colour, 0.22)
        } else {
            colour.gamma_multiply(0.22)
        };
        for cell in placement.cells() {
            painter.rect_filled(grid.rect(cell), 0.0, fill);
        }
        grid.two_pieces(painter, placement, rules, 1.0);
        grid.outline(painter, placement, colour);
        let rows = placement.cells().map(|(_, y)| y);
        let edge = if above { rows.min() } else { rows.max() };
        let on_edge = placement.cells().filter(|&(_, y)| Some(y) == edge);
        let edge = on_edge.fold(Rect::NOTHING, |edge, cell| edge.union(grid.rect(cell)));
        let (anchor, at) = match above {
            true => (Align2::CENTER_BOTTOM, edge.center_top()),
            false => (Align2::CENTER_TOP, edge.center_bottom()),
        };
        let text =
            painter.layout_no_wrap(name.to_owned(), theme::bold(TEXT_SMALL - 2.0), FIELD.well);
        let tag = anchor.anchor_size(at, text.size() + vec2(8.0, 0.0));
        painter.rect_filled(tag, 3.0, colour);
        painter.galley(tag.center() - text.size() / 2.0, text, FIELD.well);
    }
}

/// The lowest rows of the field after a round, filling `well`, with a line round what is left of the piece that was
/// placed in `placed_round`.
pub(crate) fn paint_branch(
    painter: &Painter,
    well: Rect,
    rules: &Rules,
    branch: &Branch,
    placed_round: u32,
) {
    let cell = well.width() / f32::from(rules.width);
    let grid = Grid {
        origin: well.left_bottom() - vec2(0.0, cell * f32::from(rules.height)),
        cell,
    };
    paint_frame(painter, well);
    stack(painter, grid, rules, &branch.position, &branch.paint);
    for collapse in branch
        .resolution
        .collapses
        .iter()
        .filter(|collapse| collapse.was.round == placed_round)
    {
        grid.outline_cells(
            painter,
            branch.resolution.remains(collapse).into_iter(),
            FIELD.flash,
        );
    }
}

/// Some `rows` of the field in `before`, filling `well`, with what a placement adds: its piece, a cross in each
/// cell that it shuts in, and a light on the rows that it completes.
pub(crate) fn paint_aftermath(
    painter: &Painter,
    well: Rect,
    rows: Range<i32>,
    before: &View,
    aftermath: &Aftermath,
) {
    let rules = &before.rules;
    let cell = well.width() / f32::from(rules.width);
    let grid = Grid {
        origin: well.min - vec2(0.0, cell * rows.start as f32),
        cell,
    };
    paint_frame(painter, well);
    let inside = &painter.with_clip_rect(well);
    stack(inside, grid, rules, &before.position, &before.paint);
    inside.rect_filled(well, 0.0, FIELD.well.gamma_multiply(VEIL));
    for &y in &aftermath.full_rows {
        inside.rect_filled(row(grid, rules, y), 0.0, FIELD.flash.gamma_multiply(0.45));
    }
    for piece in &aftermath.pieces {
        let colour = colour_of(Colour::of(rules, piece.deal.piece(Pick::First)));
        for cell in piece.cells() {
            block(painter, grid.rect(cell), colour);
        }
        grid.outline(painter, piece, FIELD.flash);
    }
    for &hole in &aftermath.holes {
        let cross = grid.rect(hole).shrink(cell * 0.22);
        let stroke = ((cell / 7.0).max(1.0), FIELD.top_row);
        inside.line_segment([cross.left_top(), cross.right_bottom()], stroke);
        inside.line_segment([cross.right_top(), cross.left_bottom()], stroke);
    }
}

fn paint_frame(painter: &Painter, well: Rect) {
    let stroke = (1.0, FIELD.frame);
    painter.rect(
        well.expand(2.0),
        4.0,
        FIELD.well,
        stroke,
        StrokeKind::Outside,
    );
}
