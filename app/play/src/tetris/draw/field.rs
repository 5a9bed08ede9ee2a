//! The field: its well, what lies in it, what falls, and what the last round did.

use egui::text::LayoutJob;
use egui::{Align, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, vec2};
use games::tetris::{Paint, Position, ResolutionStep, Rules, Superposition, Version, View};

use super::animation::{AnimatedStep, Animation};
use super::cells::{block, colour_of, row};
use super::{Grid, Moment, effects};
use crate::theme::{self, FIELD, GAP, TEXT_BODY, TEXT_HEADING};
use crate::widgets::fitted;

pub(crate) fn paint_field(painter: &Painter, grid: Grid, moment: &Moment) {
    let view = &moment.view;
    let animation = moment.animation();
    paint_well(painter, grid, &view.rules);
    if let Some(animation) = &animation {
        effects::beneath(painter, grid, animation);
    }
    match animation.as_ref().and_then(Animation::current) {
        Some(animated) => stack_in_pause(painter, grid, &view.rules, animated),
        None => stack(painter, grid, &view.rules, &view.position, &view.paint),
    }
    if let Some(animation) = &animation {
        effects::above(painter, grid, view, animation);
    }
    falling(painter, grid, view);
    super::challenge::paint_target(painter, grid, view);
}

/// The empty field.
pub(super) fn paint_well(painter: &Painter, grid: Grid, rules: &Rules) {
    let bounds = grid.bounds(rules);
    let rim = (grid.cell / 8.0).clamp(1.5, 4.0);
    painter.rect(
        bounds.expand(rim),
        rim * 2.0,
        FIELD.well,
        (1.5, FIELD.frame),
        StrokeKind::Outside,
    );
    for x in 1..rules.width.into() {
        painter.vline(
            grid.rect((x, 0)).left(),
            bounds.y_range(),
            (1.0, FIELD.grid),
        );
    }
    for y in 1..rules.height.into() {
        painter.hline(bounds.x_range(), grid.rect((0, y)).top(), (1.0, FIELD.grid));
    }
    painter.rect_filled(row(grid, rules, 0), 0.0, FIELD.top_row.gamma_multiply(0.07));
    if rules.version == Version::Entangled {
        painter.rect_filled(
            bounds.with_min_x(bounds.center().x),
            0.0,
            FIELD.superposition.gamma_multiply(0.045),
        );
        let line = [bounds.center_top(), bounds.center_bottom()];
        let stroke = grid.line_width();
        let stroke = Stroke::new(stroke, FIELD.superposition.gamma_multiply(0.55));
        painter.extend(Shape::dashed_line(
            &line,
            stroke,
            grid.cell * 0.3,
            grid.cell * 0.2,
        ));
    }
}

/// Rings the full rows that an uncollapsed cell keeps from clearing.
pub(crate) fn paint_waiting_rows(painter: &Painter, grid: Grid, view: &View) {
    let field = view.position.field();
    for (y, _) in (0..)
        .zip(field.rows())
        .filter(|&(_, &cells)| cells == field.full_row())
    {
        painter.rect_stroke(
            row(grid, &view.rules, y),
            2.0,
            (grid.line_width(), FIELD.highlight),
            StrokeKind::Outside,
        );
    }
}

/// A few words over the field, on up to three lines if it is narrow. Returns where they are.
pub(crate) fn paint_notice(painter: &Painter, field: Rect, centre: Pos2, text: &str) -> Rect {
    let width = (field.width() - 3.0 * GAP).max(120.0);
    let mut words = fitted(painter, text, theme::bold(TEXT_HEADING), FIELD.text, width);
    if words.elided {
        let mut job = LayoutJob::simple(text.to_owned(), theme::bold(TEXT_BODY), FIELD.text, width);
        job.halign = Align::Center;
        job.wrap.max_rows = 3;
        words = painter.layout_job(job);
    }
    let place = Rect::from_center_size(centre, words.size());
    painter.rect(
        place.expand2(vec2(GAP, 4.0)),
        GAP,
        FIELD.well,
        (1.0, FIELD.frame),
        StrokeKind::Outside,
    );
    painter.galley(place.min - words.rect.min.to_vec2(), words, FIELD.text);
    place
}

pub(super) fn stack(
    painter: &Painter,
    grid: Grid,
    rules: &Rules,
    position: &Position,
    paint: &Paint,
) {
    for (cell, colour) in paint.cells() {
        block(painter, grid.rect(cell), colour_of(colour));
    }
    for superposition in position.superpositions() {
        grid.superposition(painter, &superposition.placement, rules, false);
        grid.age(painter, &superposition.placement, rules, superposition.age);
    }
}

/// The stack between two rounds: collapsed pieces slide, bodies settle, or full rows go and the rest comes down.
fn stack_in_pause(painter: &Painter, grid: Grid, rules: &Rules, animated: &AnimatedStep) {
    for ((x, y), colour) in animated.snapshot.paint.cells() {
        if matches!(animated.snapshot.step, ResolutionStep::Clear(rows) if rows.contains(&y)) {
            // The row goes from its middle outwards.
            let outwards = ((x as f32 + 0.5) / f32::from(rules.width) - 0.5).abs();
            let gone = (animated.wipe() * 2.0 - 0.2 - outwards * 1.6).clamp(0.0, 0.5) * 2.0;
            if gone < 1.0 && animated.wipe() < 1.0 {
                let colour = colour_of(colour).lerp_to_gamma(FIELD.flash, 0.55);
                block(
                    painter,
                    grid.rect((x, y)).scale_from_center(1.0 - gone),
                    colour,
                );
            }
        } else {
            block(
                painter,
                grid.lowered(animated.lowered((x, y))).rect((x, y)),
                colour_of(colour),
            );
        }
    }
    for Superposition { placement, age, .. } in &animated.snapshot.superpositions {
        let grid = grid.lowered(animated.lowered((placement.x, placement.y)));
        grid.superposition(painter, placement, rules, false);
        grid.age(painter, placement, rules, *age);
    }
}

fn falling(painter: &Painter, grid: Grid, view: &View) {
    let Some((falling, colour)) = &view.falling else {
        return;
    };
    let rules = &view.rules;
    let is_superposition = falling.deal().is_superposition();
    let dropped = falling.dropped(view.position.field());
    for (copy, (placement, landing)) in falling
        .placements()
        .iter()
        .zip(dropped.placements())
        .enumerate()
    {
        if rules.ghost && landing != placement {
            grid.ghost(
                painter,
                landing,
                if is_superposition {
                    FIELD.superposition
                } else {
                    colour_of(*colour)
                },
            );
            if is_superposition && rules.show_pieces {
                grid.chains(painter, landing, rules, 0.55);
            }
        }
        if !is_superposition {
            placement
                .cells()
                .for_each(|cell| block(painter, grid.rect(cell), colour_of(*colour)));
        } else if falling.is_locked(copy) {
            grid.superposition(painter, placement, rules, false);
            grid.padlock(painter, placement);
        } else {
            grid.superposition(painter, placement, rules, rules.show_pieces);
            grid.age(painter, placement, rules, view.position.starting_age(rules));
        }
    }
}
