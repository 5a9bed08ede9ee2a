//! A figure at the screen's own resolution, with numbers under the pointer.

use std::sync::Arc;

use egui::{
    Color32, ColorImage, Image, Rect, Role, Sense, TextureHandle, TextureOptions, Ui, WidgetInfo,
    vec2,
};
use reports::Figure;
use study::Id;

use super::points::PlacedFigure;
use crate::background::Background;
use crate::theme::RADIUS;
use crate::widgets::{self, Tone};

/// What a card's edge and heading take of the page's height, when its badge wraps to a second line.
const ABOVE: f32 = 128.0;
/// Below this its labels cannot be read, so a very tall figure scrolls after all.
const MIN_SCALE: f32 = 0.45;

/// What was asked of a figure.
pub(super) enum FigureRequest {
    Watch(Id),
    Save(Arc<Figure>),
}

pub(crate) struct FigureView {
    figure: Arc<Figure>,
    /// The newest picture, which is stretched while one of the right size is drawn.
    texture: Option<anyhow::Result<TextureHandle>>,
    drawing: Option<Background<anyhow::Result<ColorImage>>>,
    /// The width in pixels that was last asked for.
    asked: u32,
    /// Whether the page is too low to show it whole at its natural size.
    is_tall: bool,
    enlarged: bool,
    /// The point that the keyboard is on.
    point: usize,
}

impl FigureView {
    pub(crate) fn new(figure: Figure) -> Self {
        Self {
            figure: Arc::new(figure),
            texture: None,
            drawing: None,
            asked: 0,
            is_tall: false,
            enlarged: false,
            point: 0,
        }
    }

    pub(super) fn buttons(&mut self, ui: &mut Ui) -> Option<FigureRequest> {
        let save = widgets::button(ui, "Save figure")
            .accessible_name(format!("Save {}", self.figure.title));
        // In a scope of its own, so that the figure keeps its id when this appears.
        ui.scope(|ui| {
            self.enlarged ^= self.is_tall
                && widgets::button(ui, if self.enlarged { "Fit" } else { "Enlarge" }).clicked();
        });
        save.clicked()
            .then(|| FigureRequest::Save(Arc::clone(&self.figure)))
    }

    /// Returns the game whose point was chosen.
    pub(crate) fn show(&mut self, ui: &mut Ui) -> Option<Id> {
        let natural = vec2(self.figure.width as f32, self.figure.height as f32);
        let across = ui.available_width() / natural.x;
        let down = (ui.clip_rect().height() - ABOVE) / natural.y;
        self.is_tall = down < 0.9 * across.min(1.0);
        let wanted = natural
            * if self.enlarged && self.is_tall {
                across
            } else {
                across.min(down.max(MIN_SCALE))
            };
        let (id, row) = ui.allocate_space(vec2(ui.available_width(), wanted.y));
        let space = Rect::from_center_size(row.center(), wanted);
        let response = ui.interact(
            space,
            id,
            if self.figure.points.is_empty() {
                Sense::hover()
            } else {
                Sense::click()
            },
        );
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &self.figure.title));
        // On whole pixels, or the picture would be blurred.
        let density = ui.pixels_per_point();
        let pixels = (natural * ((wanted.x * density).floor() / natural.x)).round();
        let rect = Rect::from_min_size((space.min * density).round() / density, pixels / density);
        // A screen ahead, so that scrolling finds it ready.
        if ui
            .clip_rect()
            .expand(ui.clip_rect().height())
            .intersects(rect)
        {
            let limit = ui.input(|input| input.max_texture_side) as f32 - 1.0;
            self.refresh(
                ui,
                (pixels.x * (limit / pixels.max_elem()).min(1.0)).max(1.0) as u32,
            );
        }
        match &self.texture {
            Some(Ok(texture)) => Image::new(texture).corner_radius(RADIUS).paint_at(ui, rect),
            Some(Err(error)) => drop(widgets::banner(ui, Tone::Danger, error.to_string())),
            None => drop(ui.painter().rect_filled(rect, RADIUS, Color32::WHITE)),
        }
        widgets::note(ui, &self.figure.caption);
        let placed = PlacedFigure {
            figure: &self.figure,
            rect,
        };
        if response.has_focus()
            && !response.is_pointer_button_down_on()
            && !response.clicked_by(egui::PointerButton::Primary)
        {
            let pressed = placed.answer_keys(ui, &response, &mut self.point);
            if response.clicked() {
                return pressed;
            }
        }
        placed.answer_pointer(ui, response)
    }

    fn refresh(&mut self, ui: &Ui, width: u32) {
        if let Some(image) = Background::finish(&mut self.drawing) {
            self.texture = Some(image.map(|image| {
                ui.ctx()
                    .load_texture(&self.figure.id, image, TextureOptions::LINEAR)
            }));
        }
        if self.drawing.is_none() && self.asked != width {
            let figure = Arc::clone(&self.figure);
            self.asked = width;
            self.drawing = Some(Background::spawn(ui.ctx(), move || {
                let picture = figure.picture(width)?;
                Ok(ColorImage::from_rgba_premultiplied(
                    [picture.width as usize, picture.height as usize],
                    &picture.rgba,
                ))
            }));
        }
    }
}
