//! A text to read, with its headings, lists and pictures.

use egui::text::{LayoutJob, TextFormat};
use egui::{
    Align, ColorImage, Id, Image, Label, Layout, RichText, TextureHandle, TextureOptions, Ui, vec2,
};
use study::protocol::{Block, Picture, Span, Style};

use crate::theme::{self, GAP, GAP_LARGE, GAP_SMALL, RADIUS, TEXT_BODY, TEXT_HEADING};

const TEXT_SIZE: f32 = TEXT_BODY + 2.0;
const LINE_HEIGHT: f32 = 26.0;
const MOST_PICTURE_HEIGHT: f32 = 360.0;

/// `fill` fills the gaps of a text, such as `{contact}`.
pub(crate) fn reading(ui: &mut Ui, blocks: &[Block], fill: impl Fn(&str) -> String) {
    for (index, block) in blocks.iter().enumerate() {
        match block {
            Block::Picture(picture, description) => show_picture(ui, picture, description),
            Block::Text(style, spans) => {
                let text = Label::new(laid_out(ui, *style, spans, &fill)).wrap();
                match *style {
                    Style::Entry { depth, number } => entry(ui, depth, number, text),
                    Style::Heading | Style::Subheading if index > 0 => {
                        ui.add_space(GAP_SMALL);
                        ui.add(text);
                    }
                    Style::Heading | Style::Subheading | Style::Paragraph => _ = ui.add(text),
                }
            }
        }
    }
}

fn laid_out(ui: &Ui, style: Style, spans: &[Span], fill: impl Fn(&str) -> String) -> LayoutJob {
    let mut job = LayoutJob::default();
    for span in spans {
        let font_id = match style {
            Style::Heading => theme::bold(TEXT_HEADING + 2.0),
            Style::Subheading => theme::bold(TEXT_SIZE),
            _ if span.bold => theme::bold(TEXT_SIZE),
            _ => theme::regular(TEXT_SIZE),
        };
        let format = TextFormat {
            font_id,
            color: theme::palette(ui).text,
            italics: span.italic,
            line_height: Some(LINE_HEIGHT),
            ..TextFormat::default()
        };
        job.append(&fill(&span.text), 0.0, format);
    }
    job
}

fn entry(ui: &mut Ui, depth: usize, number: Option<u64>, text: Label) {
    ui.horizontal_top(|ui| {
        let mark = number.map_or("•".to_owned(), |number| format!("{number}."));
        let mark = RichText::new(mark)
            .font(theme::regular(TEXT_SIZE))
            .line_height(Some(LINE_HEIGHT));
        let size = vec2(GAP_LARGE * depth as f32, LINE_HEIGHT);
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Min), |ui| {
            ui.set_min_width(size.x);
            ui.label(mark);
        });
        ui.vertical(|ui| ui.add(text));
    });
}

fn show_picture(ui: &mut Ui, picture: &Picture, description: &str) {
    let natural = vec2(picture.width as f32, picture.height as f32);
    let scale = (ui.available_width() / natural.x)
        .min(MOST_PICTURE_HEIGHT / natural.y)
        .min(1.0);
    ui.add_space(GAP_SMALL);
    ui.vertical_centered(|ui| match texture(ui, picture) {
        Loading::Done(Some(texture)) => {
            let image = Image::new((texture.id(), natural * scale)).corner_radius(RADIUS);
            ui.add(image.alt_text(description));
        }
        Loading::Done(None) => _ = super::note(ui, description),
        Loading::UnderWay => _ = ui.allocate_space(natural * scale),
    });
    ui.add_space(GAP / 2.0);
}

#[derive(Clone)]
enum Loading {
    UnderWay,
    /// `None` for a damaged file.
    Done(Option<TextureHandle>),
}

/// Decodes a picture once, away from the window's thread.
fn texture(ui: &Ui, picture: &Picture) -> Loading {
    // The end of either kind of file depends on all of the picture.
    let end = &picture.bytes[picture.bytes.len().saturating_sub(256)..];
    let id = Id::unique(("picture", &picture.id, picture.bytes.len(), end));
    if let Some(loading) = ui.data(|data| data.get_temp(id)) {
        return loading;
    }
    let ctx = ui.ctx().clone();
    let picture = picture.clone();
    ui.data_mut(|data| data.insert_temp(id, Loading::UnderWay));
    std::thread::spawn(move || {
        let size = [picture.width as usize, picture.height as usize];
        let image = picture
            .pixels()
            .map(|pixels| ColorImage::from_rgba_unmultiplied(size, &pixels));
        let texture =
            image.map(|image| ctx.load_texture(&picture.id, image, TextureOptions::LINEAR));
        ctx.data_mut(|data| data.insert_temp(id, Loading::Done(texture)));
        ctx.request_repaint();
    });
    Loading::UnderWay
}
