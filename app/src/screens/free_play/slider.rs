//! A row of the options that holds a number.

use std::ops::RangeInclusive;

use egui::{Slider, Ui};

pub(super) fn slider(
    ui: &mut Ui,
    name: &str,
    value: &mut u8,
    range: RangeInclusive<u8>,
    meaning: impl Fn(u8) -> String,
) {
    let label = ui.label(name);
    ui.horizontal(|ui| {
        ui.add(Slider::new(value, range).show_value(false))
            .labelled_by(label.id);
        ui.weak(meaning(*value));
    });
    ui.end_row();
}
