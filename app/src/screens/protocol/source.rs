//! The protocol as text, with line numbers and the line of its mistake marked.

use egui::{Align, Align2, Color32, Frame, Rect, Shape, TextEdit, TextStyle, Ui, pos2};
use study::Protocol;
use study::protocol::Draft;

use crate::theme::{self, GAP};
use crate::widgets;

const GUTTER: f32 = 44.0;

pub(super) fn show(ui: &mut Ui, draft: &mut Draft, seeks: bool) {
    let mut text = draft.text().to_owned();
    let wrong = draft.protocol().err().map(|mistake| mistake.line);
    let palette = theme::palette(ui);
    let numbered = |ui: &mut Ui| {
        ui.add_space(GUTTER);
        let mark = ui.painter().add(Shape::Noop);
        let field = TextEdit::multiline(&mut text)
            .font(TextStyle::Monospace)
            .char_limit(Protocol::MAX_BYTES);
        let output = field
            .frame(Frame::NONE)
            .desired_width(f32::INFINITY)
            .show(ui);
        let area = output.response.rect;
        let font = TextStyle::Monospace.resolve(ui.style());
        for (number, rows) in (1..).zip(
            output
                .galley
                .rows
                .split_inclusive(|row| row.ends_with_newline),
        ) {
            let line = rows
                .iter()
                .fold(Rect::NOTHING, |line, row| line.union(row.rect()));
            let line = line.translate(output.galley_pos.to_vec2());
            let line = Rect::from_x_y_ranges(area.left() - GUTTER..=area.right(), line.y_range());
            let mut ink: Color32 = palette.weak;
            if wrong == Some(number) {
                ink = palette.danger;
                ui.painter().set(
                    mark,
                    Shape::rect_filled(line, 2.0, ink.gamma_multiply(0.25)),
                );
                if seeks {
                    ui.scroll_to_rect(line, Some(Align::Center));
                }
            }
            if ui.is_rect_visible(line) {
                ui.painter().text(
                    pos2(area.left() - GAP, line.top()),
                    Align2::RIGHT_TOP,
                    number,
                    font.clone(),
                    ink,
                );
            }
        }
        output
            .response
            .response
            .accessible_name("The protocol as text")
            .changed()
    };
    if widgets::page(ui, 1100.0, |ui| ui.horizontal_top(numbered).inner) {
        draft.type_text(text);
    }
}
