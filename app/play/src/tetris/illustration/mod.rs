//! A short loop that shows what is special about a version, played by the real rules.

mod film;
mod scenes;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::time::Duration;

use egui::text::LayoutJob;
use egui::{Align, Rect, Role, Sense, Ui, Vec2, WidgetInfo, pos2};
use games::Tick;
use games::tetris::{Rules, View};
use study::protocol::Words;

use self::film::{Film, Frame};
use super::draw::{Grid, paint_field, paint_waiting_rows};
use crate::Aids;
use crate::theme::{self, GAP_SMALL, TEXT_BODY};

/// After a gap this long the loop starts again, since its reader has only just come to it.
const UNSEEN: Duration = Duration::from_secs(1);

pub struct Illustration {
    film: Film,
    words: Words,
    /// When the loop began, and when it was last shown.
    shown: Option<(Duration, Duration)>,
}

impl Illustration {
    /// Plays a small field under `rules`.
    pub fn new(rules: Rules, words: &Words) -> Self {
        let film = Film::shoot(&scenes::scene(&rules), rules)
            .expect("every scene suits every valid rule set");
        Self {
            film,
            words: words.clone(),
            shown: None,
        }
    }

    #[must_use]
    pub fn with_aids(mut self, aids: Aids) -> Self {
        for Frame { moment, .. } in &mut self.film.frames {
            moment.futures = aids.shows_futures(&moment.view.rules);
        }
        self
    }

    /// The loop, with a caption beneath it, in `size`.
    pub fn show(&mut self, ui: &mut Ui, size: Vec2, now: Duration) {
        let began = self
            .shown
            .filter(|&(_, last)| now.saturating_sub(last) < UNSEEN)
            .map_or(now, |(began, _)| began);
        self.shown = Some((began, now));
        let index =
            (now.saturating_sub(began).as_secs_f64() * f64::from(Tick::PER_SECOND)) as usize;
        let frame = &self.film.frames[index % self.film.frames.len()];
        let rect = self.allocate(ui, size, frame);
        if !ui.is_rect_visible(rect) {
            return;
        }
        let ink = theme::palette(ui).text;
        let caption = |id: &str| {
            let job = LayoutJob::simple(
                self.words.get(id).to_owned(),
                theme::regular(TEXT_BODY),
                ink,
                rect.width(),
            );
            ui.painter().layout_job(LayoutJob {
                halign: Align::Center,
                ..job
            })
        };
        // Room for the longest caption, so that the field keeps its size.
        let captions: BTreeSet<_> = self.film.frames.iter().map(|frame| frame.caption).collect();
        let tallest = captions
            .into_iter()
            .map(|id| caption(id).size().y)
            .fold(0.0, f32::max);
        let field = paint(
            ui,
            rect.with_max_y(rect.bottom() - tallest - GAP_SMALL),
            frame,
        );
        ui.painter().galley(
            pos2(rect.center().x, field.bottom() + 2.0 * GAP_SMALL),
            caption(frame.caption),
            ink,
        );
        ui.ctx().request_repaint();
    }

    /// One telling frame, with no caption.
    pub fn still(&self, ui: &mut Ui, size: Vec2) {
        let frame = &self.film.frames[self.film.still];
        let rect = self.allocate(ui, size, frame);
        paint(ui, rect, frame);
    }

    /// The loop for paper: the word of each caption, with a view that it is shown with.
    pub fn storyboard(&self) -> impl Iterator<Item = (&'static str, &View)> {
        let shots = self
            .film
            .frames
            .chunk_by(|a, b| a.caption == b.caption)
            .filter_map(telling);
        shots.map(|frame| (frame.caption, &frame.moment.view))
    }

    fn allocate(&self, ui: &mut Ui, size: Vec2, frame: &Frame) -> Rect {
        let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
        response
            .widget_info(|| WidgetInfo::labeled(Role::Image, true, self.words.get(frame.caption)));
        rect
    }
}

/// The last of the frames, or one with the piece still in the air if it falls throughout.
fn telling(frames: &[Frame]) -> Option<&Frame> {
    let falls = frames
        .iter()
        .all(|frame| frame.moment.view.falling.is_some());
    if falls {
        frames.get(frames.len() * 2 / 3)
    } else {
        frames.last()
    }
}

/// Returns where the field is.
fn paint(ui: &Ui, room: Rect, frame: &Frame) -> Rect {
    let view = &frame.moment.view;
    let grid = Grid::fit(ui.painter(), room.shrink(GAP_SMALL), &view.rules);
    paint_field(ui.painter(), grid, &frame.moment);
    paint_waiting_rows(ui.painter(), grid, view);
    grid.bounds(&view.rules)
}
