//! Buttons that are greyed out until they can be pressed.

use egui::{Response, Ui};

use super::{button, danger_button, primary_button};

pub(crate) fn button_if(ui: &mut Ui, is_enabled: bool, text: impl Into<String>) -> Response {
    ui.add_enabled_ui(is_enabled, |ui| button(ui, text)).inner
}

pub(crate) fn primary_button_if(
    ui: &mut Ui,
    is_enabled: bool,
    text: impl Into<String>,
) -> Response {
    ui.add_enabled_ui(is_enabled, |ui| primary_button(ui, text))
        .inner
}

pub(crate) fn danger_button_if(ui: &mut Ui, is_enabled: bool, text: impl Into<String>) -> Response {
    ui.add_enabled_ui(is_enabled, |ui| danger_button(ui, text))
        .inner
}
