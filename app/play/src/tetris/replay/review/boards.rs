//! What placements come to, side by side: a column for each placement, and a row for each piece that it may become.

use std::ops::Range;

use bots::tetris::review::Aftermath;
use egui::emath::GuiRounding;
use egui::{Align2, Rect, Ui, vec2};
use games::tetris::View;
use study::counted;

use crate::playback::write;
use crate::tetris::draw::paint_aftermath;
use crate::theme::{self, GAP, GAP_SMALL};
use crate::widgets::describe;

const LINE_HEIGHT: f32 = 20.0;
const MIN_ROWS: i32 = 5;
/// Smaller cells cannot be read, so the panel scrolls instead.
const MIN_CELL: f32 = 7.0;

/// Of one or two placements with their names, each made in `before`.
pub(super) fn show(ui: &mut Ui, before: &View, placements: &[(&str, &[Aftermath])]) {
    let palette = theme::palette(ui);
    let all = placements.iter().flat_map(|(_, outcomes)| *outcomes);
    let rows = rows_of_interest(all, before.rules.height.into());
    let cells = vec2(before.rules.width.into(), rows.len() as f32);
    let outcomes = placements.first().map_or(1, |(_, it)| it.len()) as f32;
    let width = ui.available_width();
    let caption = LINE_HEIGHT + GAP_SMALL;
    let room_below =
        ui.clip_rect().height() - (ui.cursor().top() - ui.min_rect().top()) - 2.0 * GAP;
    let tallest = ((room_below - LINE_HEIGHT) / outcomes - caption) / cells.y;
    let cell = ((width / 2.0 - GAP) / cells.x).min(tallest.max(MIN_CELL));
    let pixels = ui.pixels_per_point();
    let size = cells * (cell * pixels).floor().max(1.0) / pixels;

    let (_, room) = ui.allocate_space(vec2(width, LINE_HEIGHT + outcomes * (size.y + caption)));
    let (left, right) = room.split_left_right_at_fraction(0.5);
    for (&(name, outcomes), column) in placements.iter().zip([left, right]) {
        write(ui.painter(), column, Align2::CENTER_TOP, name, palette.weak);
        let mut top = column.top() + LINE_HEIGHT + GAP_SMALL / 2.0;
        for aftermath in outcomes {
            let place = column
                .with_min_y(top)
                .with_max_y(top + size.y + LINE_HEIGHT);
            let corner = place.center_top() - vec2(size.x / 2.0, 0.0);
            let well = Rect::from_min_size(corner.round_to_pixels(pixels), size);
            paint_aftermath(ui.painter(), well, rows.clone(), before, aftermath);
            let text = caption_of(aftermath);
            write(
                ui.painter(),
                place,
                Align2::CENTER_BOTTOM,
                &text,
                palette.text,
            );
            let label = format!("{name}: {text}");
            describe(ui, place, &label, &label);
            top += size.y + caption;
        }
    }
}

/// Those in which something happens, with a little of the stack beneath.
fn rows_of_interest<'a>(all: impl Iterator<Item = &'a Aftermath>, height: i32) -> Range<i32> {
    let cells = all.flat_map(|it| it.cells().chain(it.holes.iter().copied()));
    let (top, bottom) = cells.fold((height, 0), |(top, bottom), (_, y)| {
        (top.min(y), bottom.max(y))
    });
    let end = (bottom + 2).max(MIN_ROWS).min(height);
    top.min(end - MIN_ROWS).max(0)..end
}

/// Such as `S, 1 row, 2 holes`, or `L | J, no hole` for an entangled pair.
fn caption_of(aftermath: &Aftermath) -> String {
    let pieces: Vec<_> = aftermath
        .pieces
        .iter()
        .map(|it| it.deal.to_string())
        .collect();
    let mut parts = vec![pieces.join(" | ")];
    if let rows @ 1.. = aftermath.full_rows.len() {
        parts.push(counted(rows, "row"));
    }
    parts.push(match aftermath.holes.len() {
        _ if aftermath.ends_game => "game over".to_owned(),
        0 => "no hole".to_owned(),
        holes => counted(holes, "hole"),
    });
    parts.join(", ")
}
