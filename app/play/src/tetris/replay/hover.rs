//! The small picture of the field that follows the pointer along the timeline.

use egui::{Align2, LayerId, Order, Pos2, Rect, StrokeKind, Ui, vec2};
use games::Tick;

use super::ReplayViewer;
use crate::playback::{time_text, track_id, write};
use crate::tetris::draw::{Grid, paint_field};
use crate::theme::{self, GAP, GAP_SMALL, RADIUS};
use crate::widgets::describe;

/// For each game.
const SIZE: egui::Vec2 = vec2(190.0, 270.0);
const LINE_HEIGHT: f32 = 18.0;

impl ReplayViewer {
    /// Shows the moment at `place` on the timeline, in a card that stands on `foot`.
    pub(super) fn show_hover(&self, ui: &Ui, place: Tick, foot: Pos2) {
        let palette = theme::palette(ui);
        let window = ui.ctx().content_rect().shrink(GAP_SMALL);
        let painter = ui
            .ctx()
            .layer_painter(LayerId::new(Order::Tooltip, track_id(ui)));
        let size = vec2(SIZE.x * self.replays().count() as f32, SIZE.y);
        let left = (foot.x - size.x / 2.0)
            .min(window.right() - size.x)
            .max(window.left());
        let card = Rect::from_min_size(Pos2::new(left, foot.y - GAP - size.y), size);
        painter.add(ui.visuals().popup_shadow.as_shape(card, RADIUS));
        painter.rect(
            card,
            RADIUS,
            palette.card,
            (1.0, palette.border),
            StrokeKind::Inside,
        );

        for (index, loaded) in self.replays().enumerate() {
            let room = Rect::from_min_size(card.min + vec2(SIZE.x * index as f32, 0.0), SIZE)
                .shrink(GAP_SMALL);
            let (field, text) = room.split_top_bottom_at_y(room.bottom() - 2.0 * LINE_HEIGHT);
            let position = self.follow(loaded, place.0.into());
            paint_field(
                &painter,
                Grid::fit(&painter, field.shrink(GAP_SMALL), &loaded.rules),
                &loaded.moment(position),
            );
            let time = time_text(loaded.tick_at(position));
            let summary = loaded
                .round_summary(position, &self.words)
                .unwrap_or_default();
            let (upper, lower) = text.split_top_bottom_at_fraction(0.5);
            write(&painter, upper, Align2::CENTER_CENTER, &time, palette.text);
            write(
                &painter,
                lower,
                Align2::CENTER_CENTER,
                &summary,
                palette.weak,
            );
            describe(
                ui,
                text,
                &format!("hover {index}"),
                &format!("{time} {summary}"),
            );
        }
    }
}
