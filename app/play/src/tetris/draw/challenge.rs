//! A puzzle's goal and its whole sequence, beside the field and on it.

use egui::{Align2, Painter, Rect, StrokeKind, vec2};
use games::tetris::{Dealt, Goal, Placement, View};

use super::Grid;
use super::cells::colour_of;
use super::panels::Column;
use crate::theme::{self, FIELD, TEXT_HEADING, TEXT_SMALL};
use crate::widgets::describe;

const SLOT_HEIGHT: f32 = 58.0;
const NAME_HEIGHT: f32 = 20.0;
const COLUMNS: usize = 3;
/// A longer sequence moves up as it is played.
const MAX_LINES: usize = 5;

/// Rounds in a row that deal the same.
struct Run {
    dealt: Dealt,
    /// How many rounds come before it.
    start: usize,
    length: usize,
}

/// One for each round, or if they would not fit, one for each stretch of equal rounds.
fn runs(view: &View) -> Vec<Run> {
    let rounds = view
        .challenge
        .as_ref()
        .map(|challenge| challenge.rounds(&view.rules))
        .unwrap_or_default();
    let joins = rounds.len() > COLUMNS * MAX_LINES;
    let run = |start: &mut usize, rounds: &[Dealt]| {
        *start += rounds.len();
        Some(Run {
            dealt: rounds[0],
            start: *start - rounds.len(),
            length: rounds.len(),
        })
    };
    rounds
        .chunk_by(|a, b| joins && a == b)
        .scan(0, run)
        .collect()
}

/// The height of the sequence at scale 1.
pub(super) fn height(view: &View) -> f32 {
    runs(view).len().div_ceil(COLUMNS).min(MAX_LINES) as f32 * SLOT_HEIGHT
}

/// Marks the cells of the board that is to be reached.
pub(super) fn paint_target(painter: &Painter, grid: Grid, view: &View) {
    let rows = view
        .challenge
        .iter()
        .filter_map(|challenge| challenge.goal.final_rows())
        .flatten();
    for (y, row) in (0..i32::from(view.rules.height)).rev().zip(rows) {
        for x in (0..view.rules.width.into()).filter(|x| row >> x & 1 == 1) {
            painter.circle(
                grid.rect((x, y)).center(),
                grid.cell * 0.14,
                FIELD.highlight,
                (1.5, FIELD.well),
            );
        }
    }
}

impl Column<'_> {
    pub(super) fn goal(&self, line: Rect, goal: &Goal) {
        let text = match goal {
            Goal::Survive => self.words.get("goal_survive").to_owned(),
            Goal::Clear => self.words.get("goal_clear").to_owned(),
            Goal::Rows(1) => self.words.get("goal_row").to_owned(),
            Goal::Rows(rows) => self.words.fill("goal_rows", &[("rows", &rows.to_string())]),
            Goal::Reach(_) => self.words.get("goal_reach").to_owned(),
        };
        let raised = line.translate(vec2(0.0, -6.0 * self.scale));
        self.text(
            raised,
            Align2::LEFT_CENTER,
            &text,
            theme::bold(TEXT_HEADING),
            theme::palette(self.ui).text,
        );
        describe(
            self.ui,
            line,
            "goal",
            &format!("{}: {text}", self.words.get("goal")),
        );
    }

    pub(super) fn sequence(&self, well: Rect, view: &View) {
        let runs = runs(view);
        let played = view.outcome.rounds as usize;
        let current = runs
            .iter()
            .position(|run| played < run.start + run.length)
            .unwrap_or(runs.len());
        let first = (current / COLUMNS).min(runs.len().div_ceil(COLUMNS).saturating_sub(MAX_LINES))
            * COLUMNS;
        let size = vec2(well.width() / COLUMNS as f32, SLOT_HEIGHT * self.scale);
        for (place, run) in runs[first..].iter().take(COLUMNS * MAX_LINES).enumerate() {
            let corner = well.min + size * vec2((place % COLUMNS) as f32, (place / COLUMNS) as f32);
            let slot = Rect::from_min_size(corner, size).shrink(2.0);
            let left = (run.start + run.length).saturating_sub(played);
            let name = self.slot(slot, view, run.dealt, left.min(run.length));
            if left == 0 {
                self.ui
                    .painter()
                    .rect_filled(slot, 6.0, FIELD.well.gamma_multiply(0.75));
            } else {
                describe(
                    self.ui,
                    slot,
                    &format!("piece {place}"),
                    &format!("{}: {name}", run.start + 1),
                );
            }
            if first + place == current && view.ending.is_none() {
                self.ui.painter().rect_stroke(
                    slot,
                    6.0,
                    (1.5, FIELD.highlight),
                    StrokeKind::Inside,
                );
            }
        }
    }

    /// Returns what it is called.
    fn slot(&self, slot: Rect, view: &View, dealt: Dealt, times: usize) -> String {
        let (picture, label) = slot.split_top_bottom_at_y(slot.bottom() - NAME_HEIGHT * self.scale);
        let picture = picture
            .shrink(2.0 * self.scale)
            .translate(vec2(0.0, 2.0 * self.scale));
        let placement = Placement {
            deal: dealt.deal,
            x: 0,
            y: 0,
            turns: 0,
        };
        if dealt.is_partner {
            self.text(
                picture,
                Align2::CENTER_CENTER,
                "?",
                theme::bold(24.0),
                FIELD.superposition,
            );
        } else if dealt.deal.is_superposition() {
            self.centred(picture, &placement, 13.0).superposition(
                self.ui.painter(),
                &placement,
                &view.rules,
                false,
            );
        } else {
            self.piece(picture, &placement, 13.0, colour_of(dealt.colour));
        }
        let name = if dealt.is_partner {
            self.words.get("partner").to_owned()
        } else {
            dealt.deal.to_string()
        };
        let count = if times > 1 {
            format!(" ×{times}")
        } else {
            String::new()
        };
        // A drawn piece has no name but its drawing.
        let shown = if name.contains('#') {
            count.clone()
        } else {
            format!("{name}{count}")
        };
        self.text(
            label.shrink2(vec2(2.0, 0.0)),
            Align2::CENTER_TOP,
            shown.trim(),
            theme::bold(TEXT_SMALL - 1.0),
            FIELD.text,
        );
        name + &count
    }
}
