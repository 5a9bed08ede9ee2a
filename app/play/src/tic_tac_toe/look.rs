//! Where things are on a board of any size, and how marks look.

use egui::epaint::QuadraticBezierShape;
use egui::{Align2, Color32, Pos2, Rect, Stroke, Ui, Vec2, vec2};
use games::tic_tac_toe::{Mark, Square, TicTacToe};
use games::turns::Seat;

use crate::theme;
use crate::turns::Board;

/// The outline of a board.
#[derive(Clone, Copy)]
pub(super) struct Grid(pub(super) Rect);

impl Grid {
    pub(super) fn side(self) -> f32 {
        (self.0.width() - 2.0 * self.gap()) / 3.0
    }

    fn gap(self) -> f32 {
        (0.018 * self.0.width()).max(1.5)
    }

    pub(super) fn rounding(self) -> f32 {
        0.08 * self.side()
    }

    pub(super) fn square(self, square: Square) -> Rect {
        Rect::from_min_size(
            self.0.min + (self.side() + self.gap()) * cell(square.index()),
            Vec2::splat(self.side()),
        )
    }

    /// Each move has its own place, the same in every square.
    pub(super) fn slot(self, square: Square, number: u8) -> Pos2 {
        let from_middle = cell(usize::from(number - 1)) - vec2(0.92, 0.88);
        self.square(square).center() + 0.285 * self.side() * from_middle
    }

    pub(super) fn paint_tiles(self, ui: &Ui, fill: Color32) {
        for square in Square::ALL {
            ui.painter()
                .rect_filled(self.square(square), self.rounding(), fill);
        }
    }
}

fn cell(index: usize) -> Vec2 {
    vec2((index % 3) as f32, (index / 3) as f32)
}

pub(super) fn colour(ui: &Ui, seat: Seat) -> Color32 {
    TicTacToe::colour(ui, seat)
}

/// A cross or a ring, `radius` from its middle to its edge.
pub(super) fn sign(ui: &Ui, seat: Seat, middle: Pos2, radius: f32, opacity: f32) {
    let colour = colour(ui, seat);
    // Blended here, so that strokes that overlap are no darker.
    let stroke = Stroke::new(
        (0.3 * radius).max(1.4),
        theme::palette(ui).card.lerp_to_gamma(colour, opacity),
    );
    if seat == Seat::Second {
        ui.painter()
            .circle_stroke(middle, radius - 0.3 * stroke.width, stroke);
        return;
    }
    for arm in [vec2(0.85, 0.85), vec2(0.85, -0.85)] {
        bar(ui, [middle - radius * arm, middle + radius * arm], stroke);
    }
}

/// A line with round ends.
pub(super) fn bar(ui: &Ui, ends: [Pos2; 2], stroke: Stroke) {
    ui.painter().line_segment(ends, stroke);
    for end in ends {
        ui.painter()
            .circle_filled(end, stroke.width / 2.0, stroke.color);
    }
}

/// A sign with its move's number as a subscript.
pub(super) fn mark(ui: &Ui, mark: Mark, middle: Pos2, radius: f32, opacity: f32) {
    sign(ui, mark.seat(), middle, radius, opacity);
    let font = theme::bold((6.5 + 0.5 * radius).round());
    let colour = colour(ui, mark.seat()).gamma_multiply(opacity);
    ui.painter().text(
        middle + radius * vec2(1.2, 0.8),
        Align2::LEFT_CENTER,
        mark.number,
        font,
        colour,
    );
}

/// The ends and the control point of a curve that leans to one side, by `bend` of its length.
pub(super) fn curve([from, to]: [Pos2; 2], bend: f32) -> [Pos2; 3] {
    [from, from.lerp(to, 0.5) + bend * (to - from).rot90(), to]
}

pub(super) fn link(ui: &Ui, curve: [Pos2; 3], stroke: impl Into<Stroke>) {
    ui.painter().add(QuadraticBezierShape::from_points_stroke(
        curve,
        false,
        Color32::TRANSPARENT,
        stroke.into(),
    ));
}
