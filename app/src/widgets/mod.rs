//! The parts that screens are made of: those of a game on screen, and fields and tables.

mod buttons;
mod fields;
mod reading;
mod table;

pub(crate) use buttons::{button_if, danger_button_if, primary_button_if};
pub(crate) use fields::{PathField, PathKind, secret_field, styled_field, submitted, text_field};
pub(crate) use play::widgets::*;
pub(crate) use reading::reading;
pub(crate) use table::{Column, Row, Table};

/// A banner that says, as a sentence, why something did not work.
pub(crate) fn failure(ui: &mut egui::Ui, why: impl ToString) -> egui::Response {
    banner(ui, Tone::Danger, sentence(&why.to_string()))
}
