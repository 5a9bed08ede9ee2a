//! The field with its panels on both sides, fitted to whatever room there is.

use egui::{Rect, Ui, pos2, vec2};
use games::tetris::View;
use study::protocol::Words;

use super::field::{paint_field, paint_well};
use super::futures::LAST_COLLAPSE_HEIGHT;
use super::panels::{Column, KeyDisplay, STATS_HEIGHT};
use super::{Grid, Moment, preview};
use crate::Aids;
use crate::theme::GAP;
use crate::widgets::describe;

/// Sizes at scale 1.
const COLUMN_WIDTH: f32 = 196.0;
const COLUMN_GAP: f32 = 20.0;
const MIN_FIELD_WIDTH: f32 = 200.0;
const MAX_CELL: f32 = 56.0;
/// The panels grow with a layout that is taller than this.
const ROOMY_HEIGHT: f32 = 600.0;

pub(crate) struct GameLayout<'a> {
    pub moment: &'a Moment,
    pub words: &'a Words,
    pub keys: KeyDisplay<'a>,
    /// Leaves the field and the pieces out, so that a pause gives no time to plan.
    pub hidden: bool,
}

/// Where a layout was drawn.
pub(crate) struct DrawnAreas {
    pub grid: Grid,
    pub field: Rect,
    /// The field and the panels.
    pub all: Rect,
}

/// A puzzle as it begins, with its goal and its pieces.
pub fn paint_puzzle(ui: &Ui, room: Rect, view: View) {
    let keys = KeyDisplay::Held(view.held);
    let moment = Moment::new(view, 0.0).with_aids(Aids::ALL);
    GameLayout {
        moment: &moment,
        words: &Words::default(),
        keys,
        hidden: false,
    }
    .show_narrow(ui, room);
}

impl GameLayout<'_> {
    pub(crate) fn show(&self, ui: &Ui, room: Rect) -> DrawnAreas {
        let view = &self.moment.view;
        let on_the_right =
            preview::height(view) + f32::from(self.moment.futures) * LAST_COLLAPSE_HEIGHT;
        let height = (STATS_HEIGHT + GAP + self.keys.height(&view.rules)).max(on_the_right);
        let (drawn, mut left) = self.field_between(ui, room, 2.0, height);
        let mut right = Column {
            next: pos2(drawn.all.right() - left.width, drawn.all.top()),
            ..left
        };
        left.stats(view);
        left.keys(&view.rules, &self.keys);
        right.pieces(self.moment, self.hidden);
        if self.moment.futures {
            right.last_collapse(view, self.hidden);
        }
        drawn
    }

    /// With one column of panels and no keys, for half a window.
    pub(crate) fn show_narrow(&self, ui: &Ui, room: Rect) -> DrawnAreas {
        let view = &self.moment.view;
        let (drawn, mut column) =
            self.field_between(ui, room, 1.0, STATS_HEIGHT + GAP + preview::height(view));
        column.stats(view);
        column.pieces(self.moment, self.hidden);
        drawn
    }

    /// Draws the field, leaves room for one or two `columns`, and returns the left one.
    fn field_between<'a>(
        &'a self,
        ui: &'a Ui,
        room: Rect,
        columns: f32,
        panels_height: f32,
    ) -> (DrawnAreas, Column<'a>) {
        let rules = &self.moment.view.rules;
        let fits = room.size()
            / vec2(
                columns * (COLUMN_WIDTH + COLUMN_GAP) + MIN_FIELD_WIDTH,
                panels_height,
            );
        let scale = (room.height() / ROOMY_HEIGHT)
            .clamp(1.0, 2.0)
            .min(fits.min_elem())
            .max(0.3);

        let beside = (COLUMN_WIDTH + COLUMN_GAP) * scale;
        let largest = vec2(rules.width.into(), rules.height.into()) * MAX_CELL * scale;
        let size = (room.size() - vec2(columns * beside, 8.0)).min(largest);
        let aside = vec2((2.0 - columns) * beside / 2.0, 0.0);
        let grid = Grid::fit(
            ui.painter(),
            Rect::from_center_size(room.center() + aside, size),
            rules,
        );
        let field = grid.bounds(rules);
        if self.hidden {
            paint_well(ui.painter(), grid, rules);
        } else {
            paint_field(ui.painter(), grid, self.moment);
            describe(ui, field, "field", self.words.get("field"));
        }

        let height = (field.height() + 8.0).max(panels_height * scale);
        let all = Rect::from_center_size(
            field.center() - aside,
            vec2(field.width() + columns * beside, height),
        );
        (
            DrawnAreas { grid, field, all },
            Column {
                ui,
                words: self.words,
                next: all.min,
                width: COLUMN_WIDTH * scale,
                scale,
            },
        )
    }
}
