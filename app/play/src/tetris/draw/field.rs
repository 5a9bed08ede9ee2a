//! The field: its well, what lies in it, what falls, and what the last round did.

use egui::text::LayoutJob;
use egui::{Align, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, vec2};
use games::tetris::{Paint, Position, ResolutionStep, Rules, Superposition, Version, View};

use super::animation::{AnimatedStep, Animation};
use super::cells::{block, colour_of, row};
use super::{Grid, Moment, effects, futures};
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
        Some(animated) => stack_in_pause(painter, grid, moment, animated),
        None => stack_at_rest(painter, grid, moment),
    }
    if let Some(animation) = &animation {
        effects::above(painter, grid, view, animation);
    }
    falling(painter, grid, moment);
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

/// A position in a review, which no participant sees, and so with both futures.
pub(super) fn stack(
    painter: &Painter,
    grid: Grid,
    rules: &Rules,
    position: &Position,
    paint: &Paint,
) {
    blocks(painter, grid, paint);
    for superposition in position.superpositions() {
        landed(painter, grid, rules, superposition, true);
    }
}

fn stack_at_rest(painter: &Painter, grid: Grid, moment: &Moment) {
    let view = &moment.view;
    blocks(painter, grid, &view.paint);
    for superposition in view.position.superpositions() {
        landed(painter, grid, &view.rules, superposition, moment.futures);
    }
    if moment.futures {
        futures::paint_collapsed(painter, grid, view);
    }
}

fn blocks(painter: &Painter, grid: Grid, paint: &Paint) {
    for (cell, colour) in paint.cells() {
        block(painter, grid.rect(cell), colour_of(colour));
    }
}

fn landed(painter: &Painter, grid: Grid, rules: &Rules, it: &Superposition, futures: bool) {
    if futures {
        grid.both_futures(painter, &it.placement, rules);
    } else {
        grid.superposition(painter, &it.placement, rules, false);
    }
    grid.age(painter, &it.placement, rules, it.age);
}

/// The stack between two rounds: collapsed pieces slide, bodies settle, or full rows go and the rest comes down.
fn stack_in_pause(painter: &Painter, grid: Grid, moment: &Moment, animated: &AnimatedStep) {
    let rules = &moment.view.rules;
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
    for superposition in &animated.snapshot.superpositions {
        let pivot = (superposition.placement.x, superposition.placement.y);
        let grid = grid.lowered(animated.lowered(pivot));
        landed(painter, grid, rules, superposition, moment.futures);
    }
}

fn falling(painter: &Painter, grid: Grid, moment: &Moment) {
    let view = &moment.view;
    let Some((falling, colour)) = &view.falling else {
        return;
    };
    let rules = &view.rules;
    let dropped = falling.dropped(view.position.field());
    let copies = falling.placements().iter().zip(dropped.placements());
    for (copy, (placement, landing)) in copies.enumerate() {
        let has_ghost = rules.ghost && landing != placement;
        if !falling.deal().is_superposition() {
            if has_ghost {
                grid.ghost(painter, landing, colour_of(*colour));
            }
            for cell in placement.cells() {
                block(painter, grid.rect(cell), colour_of(*colour));
            }
            continue;
        }

        if has_ghost {
            grid.ghost(painter, landing, FIELD.superposition);
        }
        let is_locked = falling.is_locked(copy);
        if moment.futures {
            // A piece that has landed has no ghost, but may still slide.
            if rules.ghost {
                futures::paint_outcomes(painter, grid, view, landing);
            }
            grid.both_futures(painter, placement, rules);
        } else {
            if has_ghost && rules.show_pieces {
                grid.chains(painter, landing, rules, 0.55);
            }
            grid.superposition(painter, placement, rules, rules.show_pieces && !is_locked);
        }
        if is_locked {
            grid.padlock(painter, placement);
        } else {
            grid.age(painter, placement, rules, view.position.starting_age(rules));
        }
    }
}
