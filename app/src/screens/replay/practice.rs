//! The page on which rounds of a reviewed game are tried again.

use egui::{Sense, Ui};
use play::tetris::{Bindings, Practice};

use super::side;
use crate::theme::GAP;
use crate::widgets;

/// Fills `ui`. Returns whether to go back to the replay.
pub(super) fn show(ui: &mut Ui, practice: &mut Practice, bindings: &Bindings) -> bool {
    practice.take_keys(ui, bindings);
    let title = practice.title();
    let back = widgets::top_bar(ui, "Back", &title, |_| {});
    ui.add_space(-ui.spacing().item_spacing.y);
    let (room, _) = ui.allocate_exact_size(ui.available_size_before_wrap(), Sense::hover());
    let width = (room.width() * 0.36).min(520.0).round();
    let (field, beside) = room.split_left_right_at_x(room.right() - width);
    practice.show_field(ui, field.shrink(GAP));
    let mut panel = side::panel(ui, beside);
    let is_done = side::scrolling(&mut panel, title, |ui| practice.show_panel(ui, bindings));
    back || is_done || widgets::escape(ui)
}
