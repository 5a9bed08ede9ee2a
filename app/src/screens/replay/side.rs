//! The panel with tabs beside a replay.

use std::fmt::Debug;
use std::hash::Hash;

use egui::{Frame, Rect, ScrollArea, Ui, UiBuilder, vec2};

use crate::theme::{self, GAP, GAP_SMALL};
use crate::widgets;

/// Paints the panel, and returns the room in it.
pub(super) fn panel(ui: &mut Ui, room: Rect) -> Ui {
    let palette = theme::palette(ui);
    let gap = ui.spacing().item_spacing.y;
    ui.painter()
        .rect_filled(room.shrink2(vec2(0.0, 0.5)), 0.0, palette.card);
    ui.painter()
        .vline(room.left(), room.y_range(), (1.0, palette.border));
    // Tabs close the gap that they expect above them.
    let inside = room.with_min_y(room.top() + gap + 1.0);
    let inside = inside.with_min_x(room.left() + 1.0);
    ui.new_child(UiBuilder::new().id_salt("side").max_rect(inside))
}

/// Paints the panel and its tabs, and returns the room below them.
pub(super) fn tabbed<T: Copy + PartialEq>(
    ui: &mut Ui,
    room: Rect,
    tab: &mut T,
    tabs: &[(T, &str)],
) -> Ui {
    let mut panel = panel(ui, room);
    widgets::tabs(&mut panel, tab, tabs);
    panel
}

pub(super) fn padded<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.spacing_mut().item_spacing.y = GAP_SMALL / 2.0;
    Frame::new()
        .inner_margin(vec2(GAP + 4.0, GAP))
        .show(ui, contents)
        .inner
}

/// Each tab keeps its own place.
pub(super) fn scrolling<R>(
    ui: &mut Ui,
    tab: impl Hash + Debug,
    contents: impl FnOnce(&mut Ui) -> R,
) -> R {
    ScrollArea::vertical()
        .id_salt(tab)
        .auto_shrink(false)
        .show(ui, |ui| padded(ui, contents))
        .inner
}
