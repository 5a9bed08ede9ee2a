//! The rail with its marks and its playhead, to scrub along.

use egui::accesskit::{Action, ActionData};
use egui::{Align2, Color32, Painter, Pos2, Rangef, Rect, Sense, Ui, WidgetInfo, pos2, vec2};
use games::Tick;

use super::{Deck, PlaybackCommand};
use crate::theme::{self, GAP_SMALL, TEXT_SMALL};
use crate::widgets::{describe, fitted, focus_ring};

pub const RAIL_HEIGHT: f32 = 30.0;
/// Room for the playhead at both ends of the rail.
const HEAD_RADIUS: f32 = 8.0;
/// A mark closer than this to the one before it is left out.
const MARK_PITCH: f32 = 4.0;

/// Writes one line within `room`.
pub fn write(painter: &Painter, room: Rect, anchor: Align2, text: &str, colour: Color32) {
    let galley = fitted(
        painter,
        text,
        theme::regular(TEXT_SMALL),
        colour,
        room.width(),
    );
    painter.galley(
        anchor.align_size_within_rect(galley.size(), room).min,
        galley,
        colour,
    );
}

pub fn track_id(ui: &Ui) -> egui::Id {
    ui.make_persistent_id("timeline")
}

impl Deck<'_> {
    /// The part of a track that is free for graphs, and as wide as the rail.
    pub fn above_rail(track: Rect) -> Rect {
        track
            .shrink2(vec2(HEAD_RADIUS, 0.0))
            .with_max_y(track.bottom() - RAIL_HEIGHT)
    }

    /// Draws the rail at the foot of `track`, with the position in `beside` it. `preview` shows the moment under the
    /// pointer, standing on a point.
    pub fn show_track(
        &self,
        ui: &Ui,
        beside: Rangef,
        track: Rect,
        preview: impl FnOnce(Tick, Pos2),
    ) -> Option<PlaybackCommand> {
        let middle = pos2(track.center().x, track.bottom() - RAIL_HEIGHT / 2.0 - 3.0);
        let rail =
            Rect::from_center_size(middle, vec2(Self::above_rail(track).width().max(1.0), 4.0));
        let pace = self.transport.pace();
        let time = format!(
            "{} / {}",
            pace.text(self.transport.tick()),
            pace.text(self.transport.end())
        );
        let clock = Rect::from_x_y_ranges(beside, rail.expand(8.0).y_range());
        write(
            ui.painter(),
            clock,
            Align2::LEFT_CENTER,
            &time,
            theme::palette(ui).text,
        );
        describe(ui, clock, "position", &time);
        self.track(ui, track.with_max_y(track.bottom() - 3.0), rail, preview)
    }

    fn track(
        &self,
        ui: &Ui,
        room: Rect,
        rail: Rect,
        preview: impl FnOnce(Tick, Pos2),
    ) -> Option<PlaybackCommand> {
        let palette = theme::palette(ui);
        let painter = ui.painter();
        let response = ui.interact(room, track_id(ui), Sense::click_and_drag());
        response.widget_info(|| {
            WidgetInfo::slider(
                true,
                self.transport.tick().0.into(),
                self.words.get("timeline"),
            )
        });
        focus_ring(ui, &response, GAP_SMALL);

        let end = self.transport.end().0.max(1) as f32;
        let place = |tick: Tick| {
            pos2(
                rail.left() + rail.width() * tick.0 as f32 / end,
                rail.center().y,
            )
        };
        let tick_at = |at: Pos2| {
            Tick((((at.x - rail.left()) / rail.width()).clamp(0.0, 1.0) * end).round() as u32)
        };
        let head = place(self.transport.tick());
        let upright = Rangef::new(room.top(), rail.top());
        painter.rect_filled(rail, 2.0, palette.border);
        painter.rect_filled(rail.with_max_x(head.x), 2.0, palette.accent);
        for (mark, ticks) in &self.kinds {
            // A long game has more marks than the track has pixels.
            let mut rest = &ticks[..];
            while let [first, later @ ..] = rest {
                mark.paint(ui, place(*first).round() + vec2(0.0, mark.offset()));
                rest = &later
                    [later.partition_point(|&tick| place(tick).x < place(*first).x + MARK_PITCH)..];
            }
        }
        painter.vline(head.x, upright, (1.5, palette.text));
        painter.circle(
            head,
            HEAD_RADIUS - if response.hovered() { 1.0 } else { 2.0 },
            palette.text,
            (2.0, palette.card),
        );

        let held_at = response.interact_pointer_pos().map(tick_at);
        // After a click the preview would only hide what it was a preview of.
        let has_clicked = ui.input(|it| {
            it.pointer.time_since_last_click() <= it.pointer.time_since_last_movement()
        });
        if let Some(tick) = response
            .hover_pos()
            .map(tick_at)
            .filter(|_| held_at.is_none() && !has_clicked)
        {
            painter.vline(place(tick).x, upright, (1.0, palette.weak));
            preview(tick, pos2(place(tick).x, room.top()));
        }
        held_at
            .or(self.screen_reader_seek(ui))
            .map(PlaybackCommand::Scrub)
    }

    /// Tells a screen reader the track's range, and returns the tick that it asks for.
    fn screen_reader_seek(&self, ui: &Ui) -> Option<Tick> {
        let id = track_id(ui);
        ui.ctx().accesskit_node_builder(id, |node| {
            node.set_min_numeric_value(0.0);
            node.set_max_numeric_value(self.transport.end().0.into());
            node.set_numeric_value_step(self.transport.pace().ticks_per_second().round());
            node.add_action(Action::SetValue);
        });
        ui.input(|input| {
            match input
                .accesskit_action_requests(id, Action::SetValue)
                .last()?
                .data
            {
                Some(ActionData::NumericValue(tick)) => Some(Tick(tick as u32)),
                _ => None,
            }
        })
    }
}
