//! A picture of a key.

use egui::{Align2, Color32, Pos2, Rect, Response, Role, Sense, Ui, WidgetInfo, vec2};
use study::protocol::Words;

use super::Icon;
use crate::theme;

/// What is printed on a key.
#[derive(Clone, Debug)]
pub enum CapFace {
    Icon(Icon),
    Text(String),
}

impl From<&str> for CapFace {
    fn from(text: &str) -> Self {
        match text {
            "←" => Self::Icon(Icon::Left),
            "→" => Self::Icon(Icon::Right),
            "↑" => Self::Icon(Icon::Up),
            "↓" => Self::Icon(Icon::Down),
            _ => Self::Text(text.to_owned()),
        }
    }
}

pub struct Cap {
    pub face: CapFace,
    pub height: f32,
    /// Whether it is held down.
    pub lit: bool,
}

impl Cap {
    /// A comma or a full stop is set large, and centred by its ink.
    fn is_speck(&self) -> bool {
        matches!(&self.face, CapFace::Text(text) if text == "," || text == ".")
    }

    fn font(&self) -> egui::FontId {
        theme::bold(
            (self.height * if self.is_speck() { 0.9 } else { 0.5 })
                .round()
                .max(1.0),
        )
    }

    fn width(&self, ui: &Ui) -> f32 {
        let CapFace::Text(text) = &self.face else {
            return self.height;
        };
        let text = ui
            .painter()
            .layout_no_wrap(text.clone(), self.font(), Color32::PLACEHOLDER);
        (text.size().x + self.height * 0.5).max(self.height)
    }

    /// Draws it with its `anchor` at `pos`, and returns where it is.
    pub fn paint(&self, ui: &Ui, pos: Pos2, anchor: Align2) -> Rect {
        let palette = theme::palette(ui);
        let painter = ui.painter();
        let rect = anchor.anchor_size(pos, vec2(self.width(ui), self.height));
        let (fill, ink) = if self.lit {
            (palette.accent, palette.on_accent)
        } else {
            (palette.control, palette.text)
        };
        let radius = self.height * 0.2;
        let depth = self.height * 0.08;
        let top = if self.lit {
            rect.with_min_y(rect.top() + depth)
        } else {
            rect.with_max_y(rect.bottom() - depth)
        };
        if !self.lit {
            painter.rect_filled(
                rect,
                radius,
                palette.border.lerp_to_gamma(palette.weak, 0.2),
            );
        }
        painter.rect_filled(top, radius, fill);
        match &self.face {
            CapFace::Icon(icon) => icon.paint(painter, top.center(), self.height * 0.55, ink),
            CapFace::Text(text) => {
                let text = painter.layout_no_wrap(text.clone(), self.font(), ink);
                let bounds = if self.is_speck() {
                    text.mesh_bounds
                } else {
                    text.rect
                };
                painter.galley(top.center() - bounds.center().to_vec2(), text, ink);
            }
        }
        rect
    }
}

/// A key with `text` on it. `←`, `→`, `↑` and `↓` are drawn as shapes.
pub fn key_cap(ui: &mut Ui, text: &str) -> Response {
    let cap = Cap {
        face: text.into(),
        height: 26.0,
        lit: false,
    };
    let (rect, response) = ui.allocate_exact_size(vec2(cap.width(ui), cap.height), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
    cap.paint(ui, rect.center(), Align2::CENTER_CENTER);
    response
}

/// The text for a key cap.
pub fn key_label(key: egui::Key, words: &Words) -> &str {
    match key {
        egui::Key::ArrowLeft => "←",
        egui::Key::ArrowRight => "→",
        egui::Key::ArrowUp => "↑",
        egui::Key::ArrowDown => "↓",
        egui::Key::Space => words.get("key_space"),
        egui::Key::Escape => words.get("key_escape"),
        egui::Key::Enter => words.get("key_enter"),
        egui::Key::PageUp => words.get("key_page_up"),
        egui::Key::PageDown => words.get("key_page_down"),
        egui::Key::Home => words.get("key_home"),
        egui::Key::End => words.get("key_end"),
        _ => Some(key.symbol_or_name())
            .filter(|symbol| symbol.is_ascii())
            .unwrap_or(key.name()),
    }
}
