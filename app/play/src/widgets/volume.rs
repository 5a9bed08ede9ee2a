//! How loud the game is.

use egui::{Response, Slider, Ui};

use crate::sound::MAX_VOLUME;

/// A name and a slider, which together take `width`.
pub fn volume_slider(ui: &mut Ui, name: &str, volume: &mut u8, width: f32) -> Response {
    let row = |ui: &mut Ui| {
        let label = ui.label(name);
        let taken = label.rect.width() + ui.spacing().item_spacing.x;
        ui.spacing_mut().slider_width = (width - taken).max(40.0);
        let slider = Slider::new(volume, 0..=MAX_VOLUME).step_by(5.0);
        ui.add(slider.show_value(false)).labelled_by(label.id)
    };
    ui.horizontal(row).inner
}
