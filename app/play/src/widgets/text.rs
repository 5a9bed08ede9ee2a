//! Titles, notes and messages.

use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Color32, FontId, Frame, Galley, Label, Margin, Painter, Rect, Response, RichText, Role, Sense,
    Ui, WidgetInfo, vec2,
};

use super::Icon;
use crate::theme::{self, GAP, Palette, RADIUS, TEXT_BODY, TEXT_HEADING, TEXT_SMALL, TEXT_TITLE};

/// What kind of news a message is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Info,
    Good,
    Warning,
    Danger,
}

impl Tone {
    pub fn colour(self, ui: &Ui) -> Color32 {
        self.among(theme::palette(ui))
    }

    /// The ground behind text of this tone. The light theme's own colours are dark, and would turn it grey.
    fn tint(self, ui: &Ui) -> Color32 {
        let vivid = self.among(&theme::DARK);
        if ui.visuals().dark_mode {
            vivid.gamma_multiply(0.13)
        } else {
            Color32::WHITE.lerp_to_gamma(vivid, 0.2)
        }
    }

    fn among(self, palette: &Palette) -> Color32 {
        match self {
            Self::Info => palette.accent,
            Self::Good => palette.good,
            Self::Warning => palette.warning,
            Self::Danger => palette.danger,
        }
    }

    fn icon(self) -> Icon {
        match self {
            Self::Info => Icon::Info,
            Self::Good => Icon::Check,
            Self::Warning | Self::Danger => Icon::Alert,
        }
    }
}

/// The name of a page.
pub fn title(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).font(theme::bold(TEXT_TITLE)))
}

/// The name of a section.
pub fn heading(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).font(theme::bold(TEXT_HEADING)))
}

/// Quiet text that wraps.
pub fn note(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.add(Label::new(RichText::new(text).color(theme::palette(ui).weak)).wrap())
}

/// A message across the whole width.
pub fn banner(ui: &mut Ui, tone: Tone, text: impl Into<String>) -> Response {
    let colour = tone.colour(ui);
    let frame = Frame::new()
        .fill(tone.tint(ui))
        .stroke((1.0, colour.gamma_multiply(0.5)));
    let message = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        ui.horizontal_top(|ui| {
            let (_, icon) = ui.allocate_space(vec2(18.0, TEXT_BODY * 1.4));
            tone.icon().paint(ui.painter(), icon.center(), 18.0, colour);
            ui.add(Label::new(quoted(&text.into())).wrap());
        });
    };
    frame
        .corner_radius(RADIUS)
        .inner_margin(Margin::same(GAP as i8))
        .show(ui, message)
        .response
}

/// Messages quote as a terminal does, in pairs of backticks.
pub fn quoted(message: &str) -> String {
    let mut marks = ['“', '”']
        .into_iter()
        .cycle()
        .take(message.matches('`').count() / 2 * 2);
    message
        .chars()
        .map(|c| {
            if c == '`' {
                marks.next().unwrap_or(c)
            } else {
                c
            }
        })
        .collect()
}

/// A word or two in a coloured pill.
pub fn badge(ui: &mut Ui, tone: Tone, text: impl Into<String>) -> Response {
    let colour = tone.colour(ui);
    let galley = ui
        .painter()
        .layout_no_wrap(text.into(), theme::bold(TEXT_SMALL), colour);
    let (rect, response) = ui.allocate_exact_size(galley.size() + vec2(18.0, 6.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, galley.text()));
    ui.painter()
        .rect_filled(rect, rect.height() / 2.0, tone.tint(ui));
    ui.painter()
        .galley(rect.center() - galley.size() / 2.0, galley, colour);
    response
}

/// One line of at most `width`. A long translation is set smaller, and cut short only as a last resort.
pub fn fitted(
    painter: &Painter,
    text: &str,
    font: FontId,
    colour: Color32,
    width: f32,
) -> Arc<Galley> {
    let font = FontId {
        size: font.size.round().max(1.0),
        ..font
    };
    let full = painter.layout_no_wrap(text.to_owned(), font.clone(), colour);
    if full.size().x <= width {
        return full;
    }
    let size = (font.size * (width / full.size().x).max(0.7))
        .floor()
        .max(1.0);
    let mut job = LayoutJob::simple_singleline(text.to_owned(), FontId { size, ..font }, colour);
    job.wrap = TextWrapping::truncate_at_width(width.max(0.0));
    painter.layout_job(job)
}

/// Tells a screen reader what has been painted in `rect`.
pub fn describe(ui: &Ui, rect: Rect, name: &str, text: &str) -> Response {
    let response = ui.interact(rect, ui.auto_id_with(name), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
    response
}

/// Says what is being done, with a bar if it is known how much of it is.
pub fn busy(ui: &mut Ui, doing: &str, fraction: Option<f32>) {
    ui.horizontal(|ui| {
        ui.spinner();
        ui.label(doing);
    });
    if let Some(fraction) = fraction {
        ui.add(
            egui::ProgressBar::new(fraction)
                .desired_height(8.0)
                .fill(theme::palette(ui).accent),
        );
    }
}

/// An error's message as a sentence: they start in lower case, to follow `error:` on the command line.
pub fn sentence(message: &str) -> String {
    let first_word = message.split(' ').next().unwrap_or_default();
    let mut sentence = message.to_owned();
    // A file's name keeps its case.
    if first_word.bytes().all(|byte| byte.is_ascii_lowercase())
        && let Some(first) = sentence.get_mut(..1)
    {
        first.make_ascii_uppercase();
    }
    if sentence.ends_with(char::is_alphanumeric) {
        sentence.push('.');
    }
    sentence
}
