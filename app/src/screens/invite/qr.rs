//! A link as a QR code.

use egui::{Color32, Mesh, Rect, Role, Sense, Ui, Vec2, WidgetInfo, vec2};
use qrcode::{Color, QrCode};

/// The white border that a camera needs, in squares.
const QUIET: usize = 4;

/// It is black on white in either theme, and as large as whole pixels a square allow within `side`.
pub(super) fn show(ui: &mut Ui, code: &QrCode, side: f32) {
    let squares = (code.width() + 2 * QUIET) as f32;
    let scale = ui.pixels_per_point();
    let square = (side * scale / squares).floor().max(1.0) / scale;
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(square * squares), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "The link as a QR code"));
    let corner = ((rect.min.to_vec2() * scale).round() / scale).to_pos2();
    // A mesh has no soft edges, which would leave lines between the squares.
    let mut mesh = Mesh::default();
    mesh.add_colored_rect(Rect::from_min_size(corner, rect.size()), Color32::WHITE);
    for (index, _) in code
        .to_colors()
        .into_iter()
        .enumerate()
        .filter(|(_, it)| *it == Color::Dark)
    {
        let place = vec2(
            (index % code.width() + QUIET) as f32,
            (index / code.width() + QUIET) as f32,
        );
        mesh.add_colored_rect(
            Rect::from_min_size(corner + place * square, Vec2::splat(square)),
            Color32::BLACK,
        );
    }
    ui.painter().add(mesh);
}
