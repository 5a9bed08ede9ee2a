//! What a review adds to a field: placements to compare, and the ways in which a round could end.

use bots::tetris::review::Branch;
use egui::{Align2, Color32, Painter, Rect, StrokeKind, vec2};
use games::tetris::{Placement, Rules};

use super::Grid;
use super::field::stack;
use crate::theme::{self, FIELD, TEXT_SMALL};

/// A ghost in `colour`, with `name` on its upper or its lower edge so that two on one spot can both be read.
pub(crate) fn paint_suggestion(
    painter: &Painter,
    grid: Grid,
    placements: &[Placement],
    (name, colour): (&str, Color32),
    above: bool,
) {
    for placement in placements {
        placement.cells().for_each(|cell| {
            _ = painter.rect_filled(grid.rect(cell), 0.0, colour.gamma_multiply(0.22))
        });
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
    painter.rect(
        well.expand(2.0),
        4.0,
        FIELD.well,
        (1.0, FIELD.frame),
        StrokeKind::Outside,
    );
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
