//! How a cell, a ghost and a superposition look.

use egui::ecolor::Hsva;
use egui::emath::GuiRounding;
use egui::{Align2, Color32, Painter, Pos2, Rect, Rgba, Stroke, StrokeKind, Vec2, vec2};
use games::tetris::{Colour, Colours, Pick, Piece, Placement, Rules, Superposition};

use crate::theme::{self, FIELD};
use crate::widgets::Icon;

/// The most light that the deeper of a superposition's two colours may have.
const DEEP_LUMINANCE: f32 = 0.25;

pub(super) fn colour_of(colour: Colour) -> Color32 {
    FIELD
        .pieces
        .get(usize::from(colour.0))
        .copied()
        .unwrap_or_else(|| {
            // Steps of the golden ratio round the hues keep a large set's neighbours apart, and so does a second lightness.
            let (saturation, value) =
                [(0.85, 0.85), (0.92, 0.5), (0.6, 0.95)][usize::from(colour.0) % 3];
            Hsva::new(
                (f32::from(colour.0) * 0.618_034).fract(),
                saturation,
                value,
                1.0,
            )
            .into()
        })
}

/// The colour of one of a superposition's pieces. Random colours say nothing of a piece, so they are not hinted at.
pub(super) fn candidate_colour(rules: &Rules, piece: Piece) -> Color32 {
    if rules.colours == Colours::ByPiece {
        colour_of(Colour::of(rules, piece))
    } else {
        FIELD.superposition
    }
}

/// The colours of a superposition's first and second piece where they lie on each other. Each keeps its hue, but one
/// is pale and the other deep, since hue alone leaves S and T, or L and Z, alike to one man in sixteen.
fn pale_and_deep(rules: &Rules, placement: &Placement) -> [Color32; 2] {
    let [first, second] =
        Pick::BOTH.map(|pick| candidate_colour(rules, placement.deal.piece(pick)));
    let pale = |colour: Color32| colour.lerp_to_gamma(FIELD.flash, 0.62);
    let deep = |colour: Color32| {
        let dimming = (DEEP_LUMINANCE / luminance(colour)).min(1.0);
        let [red, green, blue, _] = (Rgba::from(colour) * dimming).to_array();
        Color32::from(Rgba::from_rgb(red, green, blue))
    };
    if luminance(first) >= luminance(second) {
        [pale(first), deep(second)]
    } else {
        [deep(first), pale(second)]
    }
}

/// Relative luminance, by ITU-R BT.709.
fn luminance(colour: Color32) -> f32 {
    let linear = Rgba::from(colour);
    0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b()
}

/// Where cells are on the screen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    pub(super) origin: Pos2,
    pub(super) cell: f32,
}

impl Grid {
    /// The largest field that fits in the middle of `room`. Its cells are whole pixels, so that they are all alike.
    pub(crate) fn fit(painter: &Painter, room: Rect, rules: &Rules) -> Self {
        let cells = vec2(rules.width.into(), rules.height.into());
        let pixels = painter.pixels_per_point();
        let cell = ((room.size() / cells).min_elem() * pixels).floor().max(1.0) / pixels;
        Self {
            origin: (room.center() - cells * cell / 2.0).round_to_pixels(pixels),
            cell,
        }
    }

    pub(crate) fn bounds(self, rules: &Rules) -> Rect {
        Rect::from_min_size(
            self.origin,
            vec2(rules.width.into(), rules.height.into()) * self.cell,
        )
    }

    pub(super) fn rect(self, (x, y): (i32, i32)) -> Rect {
        Rect::from_min_size(
            self.origin + vec2(x as f32, y as f32) * self.cell,
            Vec2::splat(self.cell),
        )
    }

    /// This grid, `rows` further down.
    pub(super) fn lowered(self, rows: f32) -> Self {
        Self {
            origin: self.origin + vec2(0.0, rows * self.cell),
            ..self
        }
    }

    pub(super) fn line_width(self) -> f32 {
        (self.cell / 14.0).max(1.0)
    }

    /// A line round the outside of a placement.
    pub(super) fn outline(self, painter: &Painter, placement: &Placement, colour: Color32) {
        self.outline_cells(painter, placement.cells(), colour);
    }

    pub(super) fn outline_cells(
        self,
        painter: &Painter,
        cells: impl Iterator<Item = (i32, i32)> + Clone,
        colour: Color32,
    ) {
        let width = self.line_width();
        for (x, y) in cells.clone() {
            let rect = self.rect((x, y));
            for (neighbour, from, to) in [
                ((x, y - 1), rect.left_top(), rect.right_top()),
                ((x, y + 1), rect.left_bottom(), rect.right_bottom()),
                ((x - 1, y), rect.left_top(), rect.left_bottom()),
                ((x + 1, y), rect.right_top(), rect.right_bottom()),
            ] {
                if !cells.clone().any(|cell| cell == neighbour) {
                    painter.rect_filled(
                        Rect::from_two_pos(from, to).expand(width / 2.0),
                        0.0,
                        colour,
                    );
                }
            }
        }
    }

    pub(super) fn ghost(self, painter: &Painter, placement: &Placement, colour: Color32) {
        for cell in placement.cells() {
            painter.rect_filled(self.rect(cell), 0.0, colour.gamma_multiply(0.13));
        }
        self.outline(painter, placement, FIELD.well.lerp_to_gamma(colour, 0.55));
    }

    /// Stripes inside one outline, and with `show_pieces` its two pieces on them.
    pub(super) fn superposition(
        self,
        painter: &Painter,
        placement: &Placement,
        rules: &Rules,
        show_pieces: bool,
    ) {
        for rect in placement.cells().map(|cell| self.rect(cell)) {
            painter.rect_filled(rect, 0.0, FIELD.well);
            stripes(painter, rect, if show_pieces { 0.6 } else { 1.0 });
            painter.rect_stroke(
                rect,
                0.0,
                (1.0, FIELD.well.gamma_multiply(0.6)),
                StrokeKind::Middle,
            );
        }
        if show_pieces {
            self.chains(painter, placement, rules, 1.0);
        }
        self.outline(painter, placement, FIELD.superposition);
    }

    /// The two pieces of a superposition, over whatever marks its cells: landed, falling or as a ghost. `strength`
    /// runs from 0, the colour of the well, to 1. A classical placement gets nothing.
    pub(super) fn two_pieces(
        self,
        painter: &Painter,
        placement: &Placement,
        rules: &Rules,
        strength: f32,
    ) {
        if placement.deal.is_superposition() {
            let colours = pale_and_deep(rules, placement);
            self.chains_in(painter, placement, colours, strength);
        }
    }

    /// As [`Self::two_pieces`], in the colours that studies without the aid of futures have always shown.
    pub(super) fn chains(
        self,
        painter: &Painter,
        placement: &Placement,
        rules: &Rules,
        strength: f32,
    ) {
        let colours = Pick::BOTH.map(|pick| {
            candidate_colour(rules, placement.deal.piece(pick)).lerp_to_gamma(FIELD.flash, 0.15)
        });
        self.chains_in(painter, placement, colours, strength);
    }

    /// Each of a superposition's pieces as a chain through its cells: the first of squares, the second of discs.
    /// They are told apart without colour, and weigh the same, since they are equally likely.
    fn chains_in(
        self,
        painter: &Painter,
        placement: &Placement,
        [first, second]: [Color32; 2],
        strength: f32,
    ) {
        // The piece that lies further up and left moves that way, so that the chains cross least.
        let lean = |pick| {
            placement
                .only(placement.deal.piece(pick))
                .cells()
                .map(|(x, y)| x + y)
                .sum::<i32>()
        };
        let aside = if lean(Pick::First) <= lean(Pick::Second) {
            0.18
        } else {
            -0.18
        };
        for (pick, colour, aside, roundness) in [
            (Pick::First, first, -aside, 0.15),
            (Pick::Second, second, aside, 1.0),
        ] {
            let cells = placement.only(placement.deal.piece(pick));
            let bead =
                |cell| Rect::from_pos(self.rect(cell).center() + Vec2::splat(aside * self.cell));
            // A dark edge first, which parts the chains where they cross.
            for (edge, colour) in [
                (0.04, FIELD.well),
                (0.0, FIELD.well.lerp_to_gamma(colour, strength)),
            ] {
                let link = (0.075 + edge) * self.cell;
                let radius = (0.17 + 0.02 * roundness + edge) * self.cell;
                for (x, y) in cells.cells() {
                    painter.rect_filled(bead((x, y)).expand(radius), radius * roundness, colour);
                    for next in cells
                        .cells()
                        .filter(|next| [(x + 1, y), (x, y + 1)].contains(next))
                    {
                        painter.rect_filled(
                            bead((x, y)).union(bead(next)).expand(link),
                            0.0,
                            colour,
                        );
                    }
                }
            }
        }
    }

    /// A superposition's age, on its pivot. One that does not age has no mark.
    pub(super) fn age(self, painter: &Painter, placement: &Placement, rules: &Rules, age: u8) {
        if age == Superposition::AGELESS {
            return;
        }
        let (centre, radius) = self.disc(painter, placement);
        let text = if rules.hidden_age {
            "?".to_owned()
        } else {
            age.to_string()
        };
        let size = radius * if text.len() == 1 { 1.6 } else { 1.25 };
        painter.text(
            centre,
            Align2::CENTER_CENTER,
            text,
            theme::bold(size.round()),
            FIELD.text,
        );
    }

    /// Marks an entangled copy that waits for the other.
    pub(super) fn padlock(self, painter: &Painter, placement: &Placement) {
        let (centre, radius) = self.disc(painter, placement);
        Icon::Lock.paint(painter, centre, radius * 1.25, FIELD.text);
    }

    fn disc(self, painter: &Painter, placement: &Placement) -> (Pos2, f32) {
        // On a large field it spills over its cell, and stays legible.
        let centre = self.rect((placement.x, placement.y)).center();
        let radius = (self.cell * 0.36).max(6.5);
        painter.circle(centre, radius, FIELD.well, (1.0, FIELD.superposition));
        (centre, radius)
    }
}

/// A classical cell.
pub(super) fn block(painter: &Painter, cell: Rect, colour: Color32) {
    let size = cell.width();
    let rect = cell.shrink(
        (size * 0.03)
            .max(0.5)
            .round_to_pixels(painter.pixels_per_point())
            .min(size / 4.0),
    );
    if size < 12.0 {
        painter.rect_filled(rect, 0.0, colour);
        return;
    }
    let radius = size * 0.12;
    let bevel = size * 0.09;
    painter.rect_filled(rect, radius, colour.lerp_to_gamma(FIELD.well, 0.3));
    let lit = rect.with_max_y(rect.bottom() - bevel);
    painter.rect_filled(lit, radius, colour.lerp_to_gamma(FIELD.flash, 0.3));
    painter.rect_filled(lit.with_min_y(lit.top() + bevel * 0.8), radius, colour);
}

/// An uncollapsed cell.
pub(super) fn stripes(painter: &Painter, rect: Rect, opacity: f32) {
    painter.rect_filled(
        rect,
        0.0,
        FIELD
            .well
            .lerp_to_gamma(FIELD.superposition, 0.2)
            .gamma_multiply(opacity),
    );
    let stroke = Stroke::new(
        (rect.width() / 18.0).max(0.8),
        FIELD.superposition.gamma_multiply(0.55 * opacity),
    );
    let count: u8 = if rect.width() < 16.0 { 2 } else { 3 };
    for step in 0..count {
        let reach = rect.width() * (f32::from(step) + 0.5) / f32::from(count);
        painter.line_segment(
            [rect.min + vec2(0.0, reach), rect.min + vec2(reach, 0.0)],
            stroke,
        );
        painter.line_segment(
            [rect.max - vec2(0.0, reach), rect.max - vec2(reach, 0.0)],
            stroke,
        );
    }
}

/// The whole of row `y`.
pub(super) fn row(grid: Grid, rules: &Rules, y: i32) -> Rect {
    grid.rect((0, y))
        .union(grid.rect((i32::from(rules.width) - 1, y)))
}
