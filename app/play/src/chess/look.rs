//! The board's colours, and where its squares are.

use egui::{Color32, Pos2, Rect, Ui, Vec2, vec2};
use games::chess::{Square, Squares};

pub(super) const INK: Color32 = Color32::from_rgb(0x1a, 0x18, 0x2c);
pub(super) const LAST_MOVE: Color32 = Color32::from_rgb(0xf5, 0xd4, 0x62);
pub(super) const PICKED: Color32 = Color32::from_rgb(0x5f, 0xd0, 0xa8);
pub(super) const SPLIT: Color32 = Color32::from_rgb(0x4a, 0x2f, 0xd6);
pub(super) const DANGER: Color32 = Color32::from_rgb(0xe0, 0x2f, 0x2f);

/// The light squares' colour and the dark ones'.
pub(super) fn shades(ui: &Ui) -> [Color32; 2] {
    if ui.visuals().dark_mode {
        [
            Color32::from_rgb(0xc3, 0xc2, 0xdc),
            Color32::from_rgb(0x7b, 0x78, 0xab),
        ]
    } else {
        [
            Color32::from_rgb(0xec, 0xea, 0xf7),
            Color32::from_rgb(0xa3, 0x9e, 0xcf),
        ]
    }
}

/// 0 for a light square and 1 for a dark one.
pub(super) fn shade(square: Square) -> usize {
    usize::from(Squares::DARK_SQUARES.has(square))
}

#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub(super) rect: Rect,
    /// Whether Black is at the bottom.
    pub(super) is_turned: bool,
}

impl Grid {
    /// The largest board at `corner`, no wider than `room`, whose squares are whole pixels.
    pub(super) fn new(ui: &Ui, corner: Pos2, room: f32, is_turned: bool) -> Self {
        let density = ui.pixels_per_point();
        let width = 8.0 * (room * density / 8.0).floor().max(1.0) / density;
        Self {
            rect: Rect::from_min_size((corner * density).round() / density, Vec2::splat(width)),
            is_turned,
        }
    }

    /// The width of a square.
    pub(super) fn step(self) -> f32 {
        self.rect.width() / 8.0
    }

    /// Counted from the top left.
    pub(super) fn column_and_row(self, square: Square) -> (usize, usize) {
        let seen = if self.is_turned {
            square.flip_file()
        } else {
            square.flip_rank()
        };
        (seen.file() as usize, seen.rank() as usize)
    }

    pub(super) fn square(self, square: Square) -> Rect {
        let (column, row) = self.column_and_row(square);
        Rect::from_min_size(
            self.rect.min + self.step() * vec2(column as f32, row as f32),
            Vec2::splat(self.step()),
        )
    }

    pub(super) fn square_at(self, point: Pos2) -> Option<Square> {
        Square::ALL
            .into_iter()
            .find(|&square| self.square(square).contains(point))
    }
}
