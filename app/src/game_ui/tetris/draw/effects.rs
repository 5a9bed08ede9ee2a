//! What lights up, fades and floats as a round ends.

use egui::{Align2, Color32, Painter, pos2, vec2};
use games::tetris::{Collapse, Placement, Rules, Step, View, points};

use super::Grid;
use super::animation::{Act, Animation};
use super::cells::stripes;
use super::field::row;
use crate::theme::{self, FIELD};

/// Painted beneath the cells, so that an afterimage never hides what is really there.
pub(super) fn beneath(painter: &Painter, grid: Grid, animation: &Animation) {
    for act in &animation.acts {
        if let Step::Collapse(collapses) = act.stage.step {
            collapses
                .iter()
                .for_each(|collapse| afterimage(painter, grid, collapse, act));
        }
    }
}

pub(super) fn above(painter: &Painter, grid: Grid, view: &View, animation: &Animation) {
    let placed = &animation.round.placed[0];
    if let Some(stage) = animation
        .lock_flash()
        .filter(|_| !placed.deal.is_superposition())
    {
        flash(painter, grid, placed, stage);
    }
    if let Some(act) = animation.acts.last()
        && let Step::Collapse(collapses) = act.stage.step
    {
        for collapse in collapses {
            flash(
                painter,
                grid.lowered(collapse.slide as f32 * (act.slide() - 1.0)),
                &collapse.rest(),
                act.flash(),
            );
        }
    }
    // In a cascade each clear takes over from the one before, whose points it would cover.
    let mut clears = animation
        .acts
        .iter()
        .filter_map(|act| match act.stage.step {
            Step::Clear(rows) => Some((act, rows)),
            _ => None,
        });
    if let Some((act, rows)) = clears.next_back() {
        glow(painter, grid, &view.rules, act, rows);
        // A puzzle has no score.
        if view.challenge.is_none() {
            rising_points(painter, grid, &view.rules, act, rows);
        }
    }
}

/// The freed cells dissolve, and the piece leaves a trail where it slid.
fn afterimage(painter: &Painter, grid: Grid, collapse: &Collapse, act: &Act) {
    let (was, left) = (collapse.was.placement, 1.0 - act.dissolve());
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
                grid.cell * 0.09 * pulse(act.dissolve()),
                FIELD.superposition.gamma_multiply(left),
            );
        }
    }
    for cell in kept.cells().filter(|_| collapse.slide > 0) {
        let trail = grid
            .rect(cell)
            .union(grid.lowered(collapse.slide as f32 * act.slide()).rect(cell));
        painter.rect_filled(trail, 0.0, FIELD.superposition.gamma_multiply(0.12 * left));
    }
    grid.outline(
        painter,
        &was,
        FIELD.superposition.gamma_multiply(left * left),
    );
}

/// Swells fast and fades slowly. It starts at 0, so that a replay stopped at a round's end shows true colours.
fn pulse(stage: f32) -> f32 {
    (stage * 5.0).min((1.0 - stage) * 1.25)
}

/// What has just become classical lights up.
fn flash(painter: &Painter, grid: Grid, placement: &Placement, stage: f32) {
    let light = FIELD.flash.gamma_multiply(0.45 * pulse(stage));
    if light != Color32::TRANSPARENT {
        placement
            .cells()
            .for_each(|cell| _ = painter.rect_filled(grid.rect(cell), grid.cell * 0.12, light));
    }
}

/// Where rows cleared.
fn glow(painter: &Painter, grid: Grid, rules: &Rules, act: &Act, cleared: &[i32]) {
    let glow = (1.0 - act.row_glow()).powi(2);
    for &y in cleared {
        painter.rect_filled(
            row(grid, rules, y),
            0.0,
            FIELD.flash.gamma_multiply(0.35 * glow),
        );
    }
}

fn rising_points(painter: &Painter, grid: Grid, rules: &Rules, act: &Act, cleared: &[i32]) {
    let risen @ ..1.0 = act.points() else { return };
    // Above the stack, which the player is already reading for the next piece.
    let top = act.stage.paint.cells().next().map_or(0, |((_, y), _)| y);
    let top = act
        .stage
        .superpositions
        .iter()
        .map(|it| it.placement.y + it.placement.shape().span().0)
        .fold(top, i32::min);
    let (bounds, size) = (
        grid.bounds(rules),
        (grid.cell * 0.85).clamp(14.0, 44.0).round(),
    );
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
