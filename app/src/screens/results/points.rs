//! A figure's points, under the pointer or the arrow keys.

use egui::{
    Area, CursorIcon, EventFilter, Frame, Key, Order, Pos2, Rect, Response, RichText, Ui, vec2,
};
use reports::{Figure, Point, Region};
use study::Id;

use crate::theme::{self, RADIUS, TEXT_BODY};
use crate::widgets;

/// A crowd on one spot is listed up to this many.
const MAX_LISTED: usize = 8;
const TIP_WIDTH: f32 = 320.0;

/// A figure where it is on screen.
pub(super) struct PlacedFigure<'a> {
    pub(super) figure: &'a Figure,
    pub(super) rect: Rect,
}

impl PlacedFigure<'_> {
    /// Returns the game whose point was clicked.
    pub(super) fn answer_pointer(&self, ui: &Ui, response: Response) -> Option<Id> {
        let pointer = (response.hover_pos().or(response.interact_pointer_pos())? - self.rect.min)
            / self.scale();
        let (x, y) = (pointer.x.into(), pointer.y.into());
        let points = self.figure.points_at(x, y);
        let region = self.figure.region_at(x, y);
        if let Some(point) = points.first() {
            self.ring(ui, point);
        } else {
            region?;
        }
        let game = points.iter().find_map(|point| point.game);
        if game.is_some() {
            ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
        }
        let clicked = response.clicked();
        let hint = if points.len() == 1 {
            "Click to watch the game"
        } else {
            "Click to watch the first"
        };
        response.on_hover_ui_at_pointer(|ui| tip(ui, region, &points, hint));
        game.filter(|_| clicked)
    }

    /// Moves `chosen`, an index into the points. Returns its game on Enter.
    pub(super) fn answer_keys(
        &self,
        ui: &Ui,
        response: &Response,
        chosen: &mut usize,
    ) -> Option<Id> {
        widgets::focus_ring(ui, response, RADIUS);
        let arrows = EventFilter {
            horizontal_arrows: true,
            vertical_arrows: true,
            ..EventFilter::default()
        };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, arrows));
        let points = &self.figure.points;
        let region = |index: usize| {
            points
                .get(index)
                .and_then(|point| self.figure.region_at(point.x, point.y))
        };
        let pressed = |key| ui.input(|input| input.key_pressed(key));
        let here = *chosen;
        let elsewhere = |index: &usize| region(*index) != region(here);
        let moved = if pressed(Key::ArrowRight) {
            (here..points.len()).find(elsewhere)
        } else if pressed(Key::ArrowLeft) {
            (0..here).rfind(elsewhere)
        } else if pressed(Key::ArrowUp) {
            Some(here + 1).filter(|next| *next < points.len())
        } else {
            here.checked_sub(1).filter(|_| pressed(Key::ArrowDown))
        };
        *chosen = moved.unwrap_or(here);
        let point = points.get(*chosen)?;
        let centre = self.ring(ui, point);
        if moved.is_some() {
            ui.scroll_to_rect(Rect::from_center_size(centre, vec2(40.0, 40.0)), None);
        }
        let area = Area::new(response.id.with("point"))
            .order(Order::Tooltip)
            .interactable(false);
        area.fixed_pos(centre + vec2(14.0, 14.0))
            .show(ui.ctx(), |ui| {
                Frame::popup(ui.style()).show(ui, |ui| {
                    tip(ui, region(*chosen), &[point], "Enter watches the game");
                    widgets::note(ui, "Arrow keys choose another point");
                });
            });
        point.game.filter(|_| pressed(Key::Enter))
    }

    fn scale(&self) -> f32 {
        self.rect.width() / self.figure.width as f32
    }

    /// Returns its centre.
    fn ring(&self, ui: &Ui, point: &Point) -> Pos2 {
        let centre = self.rect.min + vec2(point.x as f32, point.y as f32) * self.scale();
        ui.painter()
            .circle_stroke(centre, 6.5 * self.scale(), (2.0, theme::FIELD.pieces[1]));
        centre
    }
}

fn tip(ui: &mut Ui, region: Option<&Region>, points: &[&Point], hint: &str) {
    ui.set_max_width(TIP_WIDTH);
    if let Some(region) = region {
        ui.label(RichText::new(&region.name).font(theme::bold(TEXT_BODY)));
    }
    let lines: Vec<_> = points
        .iter()
        .take(MAX_LISTED)
        .map(|point| point.text.as_str())
        .collect();
    ui.label(
        region
            .filter(|_| points.is_empty())
            .map_or(lines.join("\n"), |region| region.text.clone()),
    );
    if points.len() > MAX_LISTED {
        ui.label(format!("and {} more", points.len() - MAX_LISTED));
    }
    if points.iter().any(|point| point.game.is_some()) {
        widgets::note(ui, hint);
    }
}
