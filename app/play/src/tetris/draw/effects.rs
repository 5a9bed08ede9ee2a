//! What lights up, fades and floats as a round ends.

use egui::{Align2, Color32, Painter, pos2, vec2};
use games::tetris::{Collapse, Placement, ResolutionStep, Rules, View, points};

use super::Grid;
use super::animation::{AnimatedStep, Animation};
use super::cells::{row, stripes};
use crate::theme::{self, FIELD};

/// Painted beneath the cells, so that an afterimage never hides what is really there.
pub(super) fn beneath(painter: &Painter, grid: Grid, animation: &Animation) {
    for animated in &animation.steps {
        if let ResolutionStep::Collapse(collapses) = animated.snapshot.step {
            collapses
                .iter()
                .for_each(|collapse| afterimage(painter, grid, collapse, animated));
        }
    }
}

pub(super) fn above(painter: &Painter, grid: Grid, view: &View, animation: &Animation) {
    let placed = &animation.round.placed[0];
    if let Some(progress) = animation
        .lock_flash()
        .filter(|_| !placed.deal.is_superposition())
    {
        flash(painter, grid, placed, progress);
    }
    if let Some(animated) = animation.steps.last()
        && let ResolutionStep::Collapse(collapses) = animated.snapshot.step
    {
        for collapse in collapses {
            flash(
                painter,
                grid.lowered(collapse.slide as f32 * (animated.slide() - 1.0)),
                &collapse.rest(),
                animated.flash(),
            );
        }
    }
    // In a cascade each clear takes over from the one before, whose points it would cover.
    let mut clears = animation
        .steps
        .iter()
        .filter_map(|animated| match animated.snapshot.step {
            ResolutionStep::Clear(rows) => Some((animated, rows)),
            _ => None,
        });
    if let Some((animated, rows)) = clears.next_back() {
        glow(painter, grid, &view.rules, animated, rows);
        // A puzzle has no score.
        if view.challenge.is_none() {
            rising_points(painter, grid, &view.rules, animated, rows);
        }
    }
}

/// The freed cells dissolve, and the piece leaves a trail where it slid.
fn afterimage(painter: &Painter, grid: Grid, collapse: &Collapse, animated: &AnimatedStep) {
    let was = collapse.was.placement;
    let left = 1.0 - animated.dissolve();
    if left <= 0.0 {
        return;
    }
    let kept = was.only(collapse.piece);
    for cell in was
        .cells()
        .filter(|&cell| !kept.cells().any(|kept| kept == cell))
    {
        let rect = grid.rect(cell);
        stripes(painter, rect.scale_from_center(left), left.sqrt());
        for corner in [
            rect.left_top(),
            rect.right_top(),
            rect.left_bottom(),
            rect.right_bottom(),
        ] {
            let spark = rect.center().lerp(corner, 1.1 - 0.7 * left);
            painter.circle_filled(
                spark,
                grid.cell * 0.09 * pulse(animated.dissolve()),
                FIELD.superposition.gamma_multiply(left),
            );
        }
    }
    for cell in kept.cells().filter(|_| collapse.slide > 0) {
        let trail = grid.rect(cell).union(
            grid.lowered(collapse.slide as f32 * animated.slide())
                .rect(cell),
        );
        painter.rect_filled(trail, 0.0, FIELD.superposition.gamma_multiply(0.12 * left));
    }
    grid.outline(
        painter,
        &was,
        FIELD.superposition.gamma_multiply(left * left),
    );
}

/// Swells fast and fades slowly. It starts at 0, so that a replay stopped at a round's end shows true colours.
fn pulse(progress: f32) -> f32 {
    (progress * 5.0).min((1.0 - progress) * 1.25)
}

/// What has just become classical lights up.
fn flash(painter: &Painter, grid: Grid, placement: &Placement, progress: f32) {
    let light = FIELD.flash.gamma_multiply(0.45 * pulse(progress));
    if light != Color32::TRANSPARENT {
        placement
            .cells()
            .for_each(|cell| _ = painter.rect_filled(grid.rect(cell), grid.cell * 0.12, light));
    }
}

/// Where rows cleared.
fn glow(painter: &Painter, grid: Grid, rules: &Rules, animated: &AnimatedStep, cleared: &[i32]) {
    let glow = (1.0 - animated.row_glow()).powi(2);
    for &y in cleared {
        painter.rect_filled(
            row(grid, rules, y),
            0.0,
            FIELD.flash.gamma_multiply(0.35 * glow),
        );
    }
}

fn rising_points(
    painter: &Painter,
    grid: Grid,
    rules: &Rules,
    animated: &AnimatedStep,
    cleared: &[i32],
) {
    let risen @ ..1.0 = animated.points() else {
        return;
    };
    // Above the stack, which the player is already reading for the next piece.
    let top = animated
        .snapshot
        .paint
        .cells()
        .next()
        .map_or(0, |((_, y), _)| y);
    let top = animated
        .snapshot
        .superpositions
        .iter()
        .map(|it| it.placement.y + it.placement.shape().span().0)
        .fold(top, i32::min);
    let bounds = grid.bounds(rules);
    let size = (grid.cell * 0.85).clamp(14.0, 44.0).round();
    let y = (grid.rect((0, top)).top() - size * (0.8 + 1.2 * risen)).max(bounds.top() + size);
    let opacity = ((1.0 - risen) * 3.0).min(1.0);
    let ink = FIELD.text.gamma_multiply(opacity);
    let text = painter.layout_no_wrap(
        format!("+{}", points(cleared.len() as u32)),
        theme::bold(size),
        ink,
    );
    let rect = Align2::CENTER_CENTER.anchor_size(pos2(bounds.center().x, y), text.size());
    painter.rect_filled(
        rect.expand2(vec2(size * 0.4, 0.0)),
        size,
        FIELD.well.gamma_multiply(0.7 * opacity),
    );
    painter.galley(rect.min, text, ink);
}
