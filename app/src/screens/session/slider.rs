//! A line on which the participant marks a place. It has no knob until then, so that nothing suggests an answer.

use egui::{
    Align, EventFilter, Key, Layout, Response, RichText, Sense, Ui, WidgetInfo, pos2, vec2,
};
use study::protocol::Question;

use crate::theme::{self, CONTROL_HEIGHT, RADIUS};
use crate::widgets;

const KNOB: f32 = 11.0;
/// How many presses of an arrow key take it from end to end, at most.
const KEY_STEPS: f64 = 20.0;

/// Returns the new value, which is a whole number.
pub(super) fn show(
    ui: &mut Ui,
    question: &Question,
    value: Option<f64>,
    (min, max): (f64, f64),
) -> Option<f64> {
    let (rect, response) = ui.allocate_exact_size(
        vec2(ui.available_width(), CONTROL_HEIGHT),
        Sense::click_and_drag(),
    );
    let track = rect.x_range().shrink(KNOB + 2.0);
    let pointed = response.interact_pointer_pos().map(|at| {
        response.request_focus();
        min + f64::from((at.x - track.min) / track.span()) * (max - min)
    });
    let new = pointed.or_else(|| by_keys(ui, &response, value, (min, max)));
    let new = new
        .map(|it| it.round().clamp(min, max) + 0.0)
        .filter(|it| Some(*it) != value);
    let value = new.or(value);

    let palette = theme::palette(ui);
    let painter = ui.painter();
    let y = rect.center().y;
    let ink = if response.hovered() {
        palette.accent
    } else {
        palette.weak
    };
    painter.hline(track, y, (3.0, ink));
    for x in [track.min, track.max] {
        painter.vline(x, y - 9.0..=y + 9.0, (2.0, ink));
    }
    if let Some(value) = value {
        let x = track.min + ((value - min) / (max - min)) as f32 * track.span();
        painter.circle(pos2(x, y), KNOB, palette.accent, (2.0, palette.card));
    }
    widgets::focus_ring(ui, &response, RADIUS);
    let [low, high] = &question.ends;
    response.widget_info(|| WidgetInfo {
        value,
        ..WidgetInfo::slider(true, 0.0, format!("{} {low} – {high}", question.text))
    });
    ui.columns_const(|[left, right]| {
        for (ui, side, label) in [(left, Align::Min, low), (right, Align::Max, high)] {
            ui.with_layout(Layout::top_down(side), |ui| {
                ui.label(RichText::new(label).small().weak())
            });
        }
    });
    new
}

/// The first arrow puts the knob in the middle.
fn by_keys(
    ui: &Ui,
    response: &Response,
    value: Option<f64>,
    (min, max): (f64, f64),
) -> Option<f64> {
    if !response.has_focus() {
        return None;
    }
    let arrows = EventFilter {
        horizontal_arrows: true,
        ..EventFilter::default()
    };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, arrows));
    let presses = |key| ui.input(|input| input.num_presses(key)) as f64;
    let steps = presses(Key::ArrowRight) - presses(Key::ArrowLeft);
    match value {
        _ if presses(Key::Home) > 0.0 => Some(min),
        _ if presses(Key::End) > 0.0 => Some(max),
        _ if steps == 0.0 => None,
        Some(value) => Some(value + steps * ((max - min) / KEY_STEPS).ceil()),
        None => Some(min.midpoint(max)),
    }
}
