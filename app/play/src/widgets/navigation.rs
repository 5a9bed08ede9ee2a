//! Tabs, links, dialogs, and where the keyboard goes.

use egui::{
    Align, Color32, CursorIcon, Frame, Id, Key, Layout, Margin, Modal, Modifiers, Response, Role,
    ScrollArea, Sense, Ui, UiBuilder, WidgetInfo, vec2,
};

use super::{button, fitted, focus_ring, heading, primary_button};
use crate::theme::{self, CARD_PADDING, CARD_RADIUS, GAP, GAP_LARGE, TEXT_BODY};

const TAB_HEIGHT: f32 = 40.0;

/// A row of tabs directly below the top bar.
pub fn tabs<T: Copy + PartialEq>(ui: &mut Ui, chosen: &mut T, tabs: &[(T, &str)]) {
    let palette = theme::palette(ui);
    ui.add_space(-ui.spacing().item_spacing.y);
    let (_, bar) = ui.allocate_space(vec2(ui.available_width(), TAB_HEIGHT));
    ui.painter().rect_filled(bar, 0.0, palette.card);
    ui.painter()
        .hline(bar.x_range(), bar.bottom(), (1.0, palette.border));
    let row = UiBuilder::new()
        .max_rect(bar.shrink2(vec2(GAP, 0.0)))
        .layout(Layout::left_to_right(Align::Center));
    let mut row = ui.new_child(row);
    for &(tab, label) in tabs {
        let text = row.painter().layout_no_wrap(
            label.to_owned(),
            theme::bold(TEXT_BODY),
            Color32::PLACEHOLDER,
        );
        let (rect, response) = row.allocate_exact_size(
            vec2(text.size().x + GAP_LARGE, TAB_HEIGHT - 6.0),
            Sense::click(),
        );
        if response.clicked() {
            *chosen = tab;
        }
        let on = tab == *chosen;
        response.widget_info(|| WidgetInfo::selected(Role::Tab, true, on, label));
        let ink = if on || response.hovered() {
            palette.text
        } else {
            palette.weak
        };
        row.painter()
            .galley(rect.center() - text.size() / 2.0, text, ink);
        if on {
            row.painter()
                .hline(rect.x_range(), bar.bottom() - 1.0, (3.0, palette.accent));
        }
        focus_ring(&row, &response, 4.0);
    }
    ui.add_space(-ui.spacing().item_spacing.y);
}

/// A button that is only its text, for tables. `name` tells a screen reader which of many it is.
pub fn link_button(ui: &mut Ui, text: impl AsRef<str>, name: String) -> Response {
    let accent = theme::palette(ui).accent;
    let text = fitted(
        ui.painter(),
        text.as_ref(),
        theme::regular(TEXT_BODY),
        accent,
        ui.available_width(),
    );
    let (rect, response) = ui.allocate_exact_size(text.size(), Sense::click());
    ui.painter().galley(rect.min, text, accent);
    if response.hovered() {
        ui.painter()
            .hline(rect.x_range(), rect.bottom(), (1.0, accent));
    }
    focus_ring(ui, &response, 2.0);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), &name));
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// Gives a widget the keyboard when it comes on screen.
pub fn focus_first(widget: &Response) {
    let id = widget.id.with("last shown");
    let frame = widget.ctx.cumulative_frame_nr();
    let last = widget
        .ctx
        .data_mut(|data| data.get_temp_mut_or(id, None).replace(frame));
    if last.is_none_or(|last| last + 1 < frame) {
        widget.request_focus();
    }
}

/// A primary button that Enter presses until the keyboard is moved elsewhere.
pub fn default_button(ui: &mut Ui, text: impl Into<String>) -> Response {
    let button = primary_button(ui, text);
    let is_behind_a_dialog = !ui.memory(|memory| memory.is_above_modal_layer(ui.layer_id()));
    // Taking the keyboard would scroll a long page past its beginning.
    if ui.clip_rect().contains_rect(button.rect) && !is_behind_a_dialog {
        focus_first(&button);
    }
    button
}

/// Whether Escape was pressed and nothing has used it.
pub fn escape(ui: &Ui) -> bool {
    ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape))
}

/// A card in front of the screen, which it dims and puts out of reach.
pub fn dialog<R>(ui: &Ui, title: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    wide_dialog(ui, title, 520.0, contents)
}

/// A [`dialog`] that is `width` wide, where the window allows.
pub fn wide_dialog<R>(ui: &Ui, title: &str, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let palette = theme::palette(ui);
    let room = ui.ctx().content_rect().size();
    let frame = Frame::new()
        .fill(palette.card)
        .stroke((1.0, palette.border))
        .corner_radius(CARD_RADIUS);
    let modal =
        Modal::new(Id::unique(("dialog", title))).backdrop_color(Color32::from_black_alpha(170));
    let inside = |ui: &mut Ui| {
        ui.set_width((room.x - 4.0 * GAP_LARGE).min(width));
        Frame::new()
            .inner_margin(Margin::symmetric(4, 0))
            .show(ui, |ui| heading(ui, title));
        let height = room.y - 6.0 * GAP_LARGE;
        // The margin leaves room for the ring around a focused button.
        let padded = |ui: &mut Ui| Frame::new().inner_margin(4).show(ui, contents).inner;
        ScrollArea::vertical()
            .auto_shrink([false, true])
            .max_height(height)
            .min_scrolled_height(height)
            .show(ui, padded)
            .inner
    };
    modal
        .frame(frame.inner_margin(Margin::same(CARD_PADDING as i8)))
        .show(ui.ctx(), inside)
        .inner
}

/// The button at the foot of a form. Returns whether it was pressed, or Enter in one of the form's lines.
pub fn submit_button(ui: &mut Ui, action: &str, is_ready: bool) -> bool {
    let button = ui
        .add_enabled_ui(is_ready, |ui| primary_button(ui, action))
        .inner;
    // A line gives up the keyboard on Enter, and any other control keeps it.
    let entered = ui.input(|input| input.key_pressed(Key::Enter))
        && ui.memory(|memory| memory.focused().is_none());
    button.clicked() || entered && button.enabled()
}

/// The buttons at the foot of a dialog. Returns whether `action` was chosen, and whether Cancel or Escape was.
pub fn action_or_cancel(ui: &mut Ui, action: &str, is_ready: bool) -> (bool, bool) {
    let row = |ui: &mut Ui| {
        (
            submit_button(ui, action, is_ready),
            button(ui, "Cancel").clicked() || escape(ui),
        )
    };
    ui.horizontal(row).inner
}
