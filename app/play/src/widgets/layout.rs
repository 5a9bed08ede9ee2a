//! Pages, cards and the bar above them.

use egui::{
    Align, Frame, Key, Label, Layout, Margin, Rect, RichText, ScrollArea, Ui, UiBuilder, vec2,
};

use super::buttons::back_button;
use crate::theme::{self, CARD_PADDING, CARD_RADIUS, CONTROL_HEIGHT, GAP, GAP_LARGE, TEXT_HEADING};

/// A centred column, at most `max_width` wide, that scrolls vertically.
pub fn page<R>(ui: &mut Ui, max_width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let column = |ui: &mut Ui| {
        turn_pages(ui);
        let all = ui.available_rect_before_wrap();
        let width = max_width.min(all.width() - 2.0 * GAP_LARGE).max(0.0);
        let rect = all.shrink2(vec2(((all.width() - width) / 2.0).round(), 0.0));
        ui.scope_builder(
            UiBuilder::new()
                .max_rect(rect)
                .layout(Layout::top_down(Align::Min)),
            |ui| {
                ui.add_space(GAP_LARGE);
                let result = contents(ui);
                ui.add_space(GAP_LARGE);
                result
            },
        )
        .inner
    };
    ScrollArea::vertical()
        .auto_shrink(false)
        .show(ui, column)
        .inner
}

/// Page Up and Page Down scroll, because Tab jumps from control to control past any text between them.
fn turn_pages(ui: &Ui) {
    let pages = ui.input(|input| {
        input.num_presses(Key::PageUp) as f32 - input.num_presses(Key::PageDown) as f32
    });
    if pages != 0.0 && ui.memory(|memory| memory.top_modal_layer().is_none()) {
        ui.scroll_with_delta(vec2(0.0, pages * 0.8 * ui.clip_rect().height()));
    }
}

/// A raised panel as wide as the space that it is in.
pub fn card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let palette = theme::palette(ui);
    let frame = Frame::new()
        .fill(palette.card)
        .stroke((1.0, palette.border))
        .corner_radius(CARD_RADIUS);
    let filled = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        ui.vertical(contents).inner
    };
    frame
        .inner_margin(Margin::same(CARD_PADDING as i8))
        .show(ui, filled)
        .inner
}

/// A bar with a way back (unless `back_label` is empty), a title, and `right` laid out from the right edge.
/// Returns whether back was chosen.
pub fn top_bar(ui: &mut Ui, back_label: &str, title: &str, right: impl FnOnce(&mut Ui)) -> bool {
    let palette = theme::palette(ui);
    let (_, bar) = ui.allocate_space(vec2(ui.available_width(), CONTROL_HEIGHT + 16.0));
    ui.painter().rect_filled(bar, 0.0, palette.card);
    ui.painter()
        .hline(bar.x_range(), bar.bottom(), (1.0, palette.border));
    let row = |rect: Rect, layout| UiBuilder::new().max_rect(rect).layout(layout);

    let inner = bar.shrink2(vec2(GAP, 0.0));
    let mut left = ui.new_child(row(inner, Layout::left_to_right(Align::Center)));
    let back = !back_label.is_empty() && back_button(&mut left, back_label).clicked();
    let mut rest = left.available_rect_before_wrap();

    let mut actions = ui.new_child(row(rest, Layout::right_to_left(Align::Center)));
    right(&mut actions);
    rest.max.x = (actions.min_rect().left() - GAP).max(rest.left());
    let title = Label::new(RichText::new(title).font(theme::bold(TEXT_HEADING))).truncate();
    ui.new_child(row(rest, Layout::left_to_right(Align::Center)))
        .add(title);
    back
}

/// A band above a page, for news that should not scroll away.
pub fn strip<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let margin = Margin {
        left: GAP_LARGE as i8,
        right: GAP_LARGE as i8,
        top: GAP as i8,
        bottom: 0,
    };
    Frame::new().inner_margin(margin).show(ui, contents).inner
}

/// One row, filled from its right end. A closing `ui.vertical` takes the room that is left.
pub fn from_the_right<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Min), contents)
            .inner
    })
    .inner
}
