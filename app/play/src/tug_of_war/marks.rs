//! Signs that the fonts lack.

use egui::{Color32, Painter, Pos2, Shape, Stroke, Vec2, vec2};
use games::tug_of_war::Card;
use games::turns::Seat;

use crate::theme;

/// |0> or |1>, or its negative.
pub(super) fn ket(
    painter: &Painter,
    centre: Pos2,
    size: f32,
    team: Seat,
    is_negative: bool,
    colour: Color32,
) {
    let centre = centre + vec2(if is_negative { 0.25 * size } else { 0.0 }, 0.0);
    let at = |x: f32, y: f32| centre + vec2(x, y) * size;
    let stroke = Stroke::new(size / 11.0, colour);
    let digit = painter.layout_no_wrap(team.index().to_string(), theme::bold(size.round()), colour);
    painter.galley(centre - digit.mesh_bounds.center().to_vec2(), digit, colour);
    painter.line_segment([at(-0.48, -0.55), at(-0.48, 0.55)], stroke);
    painter.line(vec![at(0.38, -0.55), at(0.62, 0.0), at(0.38, 0.55)], stroke);
    if is_negative {
        painter.line_segment([at(-1.1, 0.0), at(-0.7, 0.0)], stroke);
    }
}

/// Points of a circle, with angles that run anticlockwise from the right.
pub(super) fn arc(centre: Pos2, radius: f32, from: f32, to: f32) -> Vec<Pos2> {
    let steps = ((to - from).abs() * 16.0).ceil().max(1.0);
    (0..=steps as u32)
        .map(|step| centre + radius * Vec2::angled(-from - (to - from) * step as f32 / steps))
        .collect()
}

pub(super) fn arrow_head(painter: &Painter, tip: Pos2, way: Vec2, size: f32, colour: Color32) {
    let back = tip - way.normalized() * size;
    let side = way.normalized().rot90() * size * 0.5;
    painter.add(Shape::convex_polygon(
        vec![tip, back + side, back - side],
        colour,
        Stroke::NONE,
    ));
}

/// An arc that ends in an arrow.
pub(super) fn bent_arrow(
    painter: &Painter,
    centre: Pos2,
    radius: f32,
    [from, to]: [f32; 2],
    stroke: Stroke,
) {
    painter.line(arc(centre, radius, from, to), stroke);
    let out = Vec2::angled(-to);
    let size = 4.0 * stroke.width;
    let way = out.rot90() * (to - from).signum();
    arrow_head(
        painter,
        centre + radius * out + way * size * 0.8,
        way,
        size,
        stroke.color,
    );
}

/// A gate's letter, a meter for Measure, or a turning arrow for Reverse.
pub(super) fn card_sign(painter: &Painter, centre: Pos2, size: f32, card: Card, colour: Color32) {
    let stroke = Stroke::new((size / 11.0).max(1.2), colour);
    match card {
        Card::Measure => {
            let pivot = centre + vec2(0.0, 0.32 * size);
            painter.line(arc(pivot, 0.48 * size, 0.1, 3.04), stroke);
            painter.line_segment([pivot, pivot + vec2(0.36, -0.68) * size], stroke);
        }
        Card::Reverse => bent_arrow(painter, centre, 0.36 * size, [-0.9, -5.6], stroke),
        Card::X | Card::Z | Card::H => {
            let letter =
                painter.layout_no_wrap(card.label().to_owned(), theme::bold(size.round()), colour);
            painter.galley(
                centre - letter.mesh_bounds.center().to_vec2(),
                letter,
                colour,
            );
        }
    }
}
