//! A part of a screen as a picture, for a page that has no canvas.

use egui::{ColorImage, Context, Pos2, RawInput, Rect, Theme, Ui, Vec2};

use crate::canvas::Canvas;
use crate::theme;

/// Pixels a point, so that it is sharp on a phone.
const SCALE: f32 = 2.0;

/// What `show` draws in a room of `size` points, on the dark of the field.
pub fn still(size: Vec2, mut show: impl FnMut(&mut Ui)) -> ColorImage {
    let ctx = Context::default();
    theme::install(&ctx);
    ctx.set_theme(Theme::Dark);
    let mut input = RawInput {
        screen_rect: Some(Rect::from_min_size(Pos2::ZERO, size)),
        ..RawInput::default()
    };
    input
        .viewports
        .entry(input.viewport_id)
        .or_default()
        .native_pixels_per_point = Some(SCALE);
    let pixels = [size.x, size.y].map(|side| (side * SCALE) as usize);
    let output = ctx.run_ui(input, |ui| show(ui));
    let drawn = Canvas::new(pixels).draw(&ctx, output, theme::FIELD.well);
    drawn.unwrap_or_else(|| ColorImage::filled(pixels, theme::FIELD.well))
}
