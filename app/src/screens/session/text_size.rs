//! The buttons for larger and smaller text, which can be pressed several times without moving the mouse.

use egui::{
    Align2, Context, Event, Plugin, Pos2, RawInput, Rect, Role, Sense, StrokeKind, Ui, WidgetInfo,
    pos2, vec2,
};
use study::protocol::Words;

use super::preferences::TEXT_SIZES;
use crate::theme::{self, CONTROL_HEIGHT, GAP, GAP_SMALL, RADIUS, TEXT_BODY};
use crate::widgets;

const WIDTH: f32 = 48.0;

/// For the right end of the top bar. Returns the size that is asked for, in percent as `size` is.
pub(super) fn buttons(ui: &mut Ui, words: &Words, size: u8) -> Option<u8> {
    let larger = TEXT_SIZES.into_iter().find(|&other| other > size);
    let smaller = TEXT_SIZES.into_iter().rfind(|&other| other < size);
    // They alone do not grow with the text, or they would move from under the pointer.
    let scale = 100.0 / f32::from(size);
    let bar = ui.max_rect();
    let corner = pos2(bar.right() + GAP, bar.top());
    let mut asked = None;
    let buttons = [
        ("A+", "session_larger", larger),
        ("A−", "session_smaller", smaller),
    ];
    for (place, (sign, word, size)) in buttons.into_iter().enumerate() {
        let left = GAP + WIDTH + place as f32 * (WIDTH + GAP_SMALL);
        let rect = Rect::from_min_size(
            corner + vec2(-left, 7.0) * scale,
            vec2(WIDTH, CONTROL_HEIGHT) * scale,
        );
        let response = ui.allocate_rect(rect, Sense::click());
        let name = words.get(word);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, size.is_some(), name));
        let palette = theme::palette(ui);
        let border = if response.hovered() {
            palette.accent
        } else {
            palette.border
        };
        let ink = if size.is_some() {
            palette.text
        } else {
            palette.weak
        };
        let painter = ui.painter();
        painter.rect(
            rect,
            RADIUS * scale,
            palette.control,
            (1.0, border),
            StrokeKind::Inside,
        );
        painter.text(
            rect.center(),
            Align2::CENTER_CENTER,
            sign,
            theme::regular(TEXT_BODY * scale),
            ink,
        );
        widgets::focus_ring(ui, &response, RADIUS * scale);
        if response.on_hover_text(name).clicked() {
            asked = size;
        }
    }
    asked
}

/// The window reports a click at the point that the pointer last moved to, under the zoom of that time.
#[derive(Default)]
pub(super) struct SteadyPointer {
    zoom_at_move: Option<f32>,
}

impl Plugin for SteadyPointer {
    fn debug_name(&self) -> &'static str {
        "steady pointer"
    }

    fn input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        let zoom = ctx.zoom_factor();
        for event in &mut input.events {
            match event {
                Event::PointerMoved(_) => self.zoom_at_move = Some(zoom),
                Event::PointerButton { pos, .. } => {
                    *pos = Pos2::ZERO
                        + pos.to_vec2() * (*self.zoom_at_move.get_or_insert(zoom) / zoom);
                }
                _ => {}
            }
        }
    }
}
