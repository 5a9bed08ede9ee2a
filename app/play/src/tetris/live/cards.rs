//! What lies over the field: the countdown, the pause card and the game-over card.

use std::f32::consts::TAU;
use std::time::Duration;

use egui::{
    Align, Align2, Layout, Rangef, Rect, Response, RichText, ScrollArea, Ui, UiBuilder, Vec2, vec2,
};
use recorder::{InterruptionKind, stopwatch_text};

use super::play::Phase;
use super::{LiveGame, PlayEvent};
use crate::tetris::draw::paint_notice;
use crate::tetris::words::ending_word;
use crate::theme::{
    self, CARD_PADDING, FIELD, GAP, GAP_LARGE, GAP_SMALL, TEXT_HEADING, TEXT_SMALL,
};
use crate::widgets::{self, Tone, describe, fitted};

/// Within these bounds a card is a little narrower than the field, which leaves the score and the keys in view.
const CARD_WIDTHS: Rangef = Rangef {
    min: 248.0,
    max: 340.0,
};

const FIGURE_HEIGHT: f32 = 44.0;

pub(super) enum Choice {
    Resume,
    Event(PlayEvent),
}

impl LiveGame {
    /// Draws what the phase calls for. Its first button takes the keyboard if `may_focus`.
    pub(super) fn overlay(
        &mut self,
        ui: &mut Ui,
        room: Rect,
        field: Rect,
        may_focus: bool,
        now: Duration,
    ) -> Option<Choice> {
        let may_focus = may_focus && !self.play.owns_keys(now);
        match self.play.phase() {
            Phase::Countdown { until, .. } => {
                self.countdown(ui, field, until.saturating_sub(now).as_secs_f32());
                None
            }
            Phase::Paused(kind) => {
                let place = over_the_field(ui, room, field);
                card(ui, place, "pause", |ui| {
                    self.pause_card(ui, kind, may_focus)
                })
            }
            Phase::Over { .. } if self.play.has_settled(now) => {
                // What is left on a puzzle's field shows why it was not solved.
                let beside = self
                    .recording()
                    .settings
                    .challenge()
                    .and_then(|_| beside_the_field(ui, room, field));
                let place = beside.unwrap_or_else(|| over_the_field(ui, room, field));
                card(ui, place, "over", |ui| self.game_over_card(ui, may_focus))
            }
            Phase::Playing(_) | Phase::Over { .. } => None,
        }
    }

    fn countdown(&self, ui: &Ui, field: Rect, seconds_left: f32) {
        let painter = ui.painter();
        let centre = field.center();
        let radius = (field.size().min_elem() * 0.2).clamp(30.0, 80.0);
        let number = seconds_left.ceil().max(1.0);
        painter.rect_filled(field, 0.0, FIELD.well.gamma_multiply(0.45));
        painter.circle(centre, radius, FIELD.well, (4.0, FIELD.grid));
        let sweep = (seconds_left - (number - 1.0)) * TAU;
        let arc = (0..=48_u8).map(|step| {
            centre + radius * Vec2::angled(-TAU / 4.0 - sweep * f32::from(step) / 48.0)
        });
        painter.line(arc.collect(), egui::Stroke::new(4.0, FIELD.superposition));
        painter.text(
            centre,
            Align2::CENTER_CENTER,
            number,
            theme::bold((radius * 1.1).round()),
            FIELD.text,
        );

        let ready = self.words.get("get_ready");
        let place = paint_notice(
            painter,
            field,
            centre + vec2(0.0, radius + GAP_LARGE + GAP_SMALL),
            ready,
        );
        describe(ui, place, "countdown", &format!("{ready}: {number}"));
    }

    fn pause_card(
        &mut self,
        ui: &mut Ui,
        kind: InterruptionKind,
        may_focus: bool,
    ) -> Option<Choice> {
        centred(ui, |ui| widgets::title(ui, self.words.get("paused")));
        let reason = match kind {
            InterruptionKind::FocusLost => Some("paused_focus_lost"),
            InterruptionKind::Stall => Some("paused_stall"),
            InterruptionKind::Restart => Some("paused_restart"),
            _ => None,
        };
        if let Some(message) = self.play.blocked() {
            widgets::banner(ui, Tone::Danger, message);
        } else if let Some(reason) = reason {
            centred(ui, |ui| widgets::note(ui, self.words.get(reason)));
        }
        ui.add_space(GAP_SMALL);
        let can_resume = self.play.blocked().is_none();
        let resume = ui
            .add_enabled_ui(can_resume, |ui| {
                widgets::primary_button(ui, self.words.get("resume"))
            })
            .inner;
        if may_focus && can_resume {
            focus_if_free(&resume);
        }
        let mut choice = resume.clicked().then_some(Choice::Resume);
        for (place, label) in self.pause_menu.iter().enumerate() {
            if widgets::button(ui, label).clicked() {
                choice = Some(Choice::Event(PlayEvent::PauseChoice(place)));
            }
        }
        if let Some(volume) = &mut self.volume {
            ui.add_space(GAP_SMALL);
            widgets::volume_slider(ui, self.words.get("volume"), volume, ui.available_width());
        }
        choice
    }

    fn game_over_card(&self, ui: &mut Ui, may_focus: bool) -> Option<Choice> {
        let recording = self.recording();
        let progress = recording.log.progress;
        let words = &self.words;
        let title = ending_word(recording)?;
        centred(ui, |ui| {
            if recording.settings.challenge().is_some() && title != "solved" {
                widgets::title(ui, words.get("not_solved"));
                return widgets::note(ui, words.get(title));
            }
            let heading = widgets::title(ui, words.get(title));
            if recording.settings.challenge().is_some() {
                return heading;
            }
            ui.spacing_mut().item_spacing.y = 0.0;
            let (name, result) = match title {
                "sprint_done" => ("time", stopwatch_text(progress.tick)),
                _ => ("score", progress.outcome.score.to_string()),
            };
            widgets::note(ui, words.get(name));
            let result = RichText::new(result).font(theme::bold(44.0));
            ui.label(result.color(theme::palette(ui).accent))
        });
        if let Some((tone, result)) = &self.result {
            centred(ui, |ui| widgets::badge(ui, *tone, result));
        }
        if !self.figures.is_empty() {
            figures(ui, &self.figures);
        }
        if let Some(message) = self.play.blocked() {
            widgets::banner(ui, Tone::Danger, message);
        }
        ui.add_space(GAP_SMALL);
        let mut choice = None;
        for (place, label) in self.game_over_menu.iter().enumerate() {
            let button = if place == 0 {
                widgets::primary_button(ui, label)
            } else {
                widgets::button(ui, label)
            };
            if place == 0 && may_focus {
                focus_if_free(&button);
            }
            if self.keyboard.bindings().is_pressed_on_purpose(&button) {
                choice = Some(Choice::Event(PlayEvent::GameOverChoice(place)));
            }
        }
        choice
    }
}

fn figures(ui: &mut Ui, figures: &[(&str, String)]) {
    let palette = theme::palette(ui);
    let (_, room) = ui.allocate_space(vec2(ui.available_width(), FIGURE_HEIGHT));
    let size = vec2(room.width() / figures.len() as f32, room.height());
    for (place, (name, value)) in (0_u8..).zip(figures) {
        let rect = Rect::from_min_size(room.min + vec2(size.x * f32::from(place), 0.0), size);
        for (text, font, ink, anchor) in [
            (
                *name,
                theme::regular(TEXT_SMALL),
                palette.weak,
                Align2::CENTER_TOP,
            ),
            (
                value.as_str(),
                theme::bold(TEXT_HEADING),
                palette.text,
                Align2::CENTER_BOTTOM,
            ),
        ] {
            let line = fitted(ui.painter(), text, font, ink, size.x - GAP_SMALL);
            let corner = anchor.align_size_within_rect(line.size(), rect).min;
            ui.painter().galley(corner, line, ink);
        }
        describe(ui, rect, name, &format!("{name}: {value}"));
    }
}

fn centred(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> Response) {
    ui.vertical_centered(contents);
}

fn focus_if_free(button: &Response) {
    if button.ctx.memory(|memory| memory.focused().is_none()) {
        button.request_focus();
        button.ctx.request_repaint();
    }
}

/// Dims the field, and returns the column in front of it.
fn over_the_field(ui: &Ui, room: Rect, field: Rect) -> Rect {
    ui.painter()
        .rect_filled(field, 0.0, FIELD.well.gamma_multiply(0.45));
    let size = vec2(CARD_WIDTHS.clamp(field.width() - 2.0 * GAP), room.height());
    Rect::from_center_size(room.center(), size).intersect(room.shrink(GAP))
}

/// Clears the panels right of the field and returns the column there, if a card fits.
fn beside_the_field(ui: &Ui, room: Rect, field: Rect) -> Option<Rect> {
    let right = room.shrink(GAP).with_min_x(field.right() + GAP);
    (right.width() >= CARD_WIDTHS.min + GAP_SMALL).then(|| {
        ui.painter().rect_filled(
            right.with_min_y(field.top() - GAP_SMALL),
            0.0,
            theme::palette(ui).background,
        );
        right
            .with_min_x(right.left() + GAP_SMALL)
            .with_max_x((right.left() + CARD_WIDTHS.center()).min(right.right()))
    })
}

/// A card half-way down `room`. It and its buttons are as wide as that is.
fn card<R>(ui: &mut Ui, room: Rect, name: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    // Its height is known only once it has been laid out.
    let id = ui.make_persistent_id(name);
    let height = ui.data(|data| data.get_temp::<f32>(id)).unwrap_or_default();
    let place =
        Rect::from_center_size(room.center(), vec2(room.width(), height.min(room.height())));
    let mut child = ui.new_child(
        UiBuilder::new()
            .id_salt(name)
            .max_rect(place.with_max_y(room.bottom())),
    );
    let result = widgets::card(&mut child, |ui| {
        let limit = room.height() - 2.0 * (CARD_PADDING + 1.0);
        // The margin leaves room for a button's focus ring.
        let scroll = ScrollArea::vertical()
            .content_margin(4.0)
            .max_height(limit)
            .min_scrolled_height(limit);
        scroll
            .show(ui, |ui| {
                ui.with_layout(Layout::top_down_justified(Align::Min), contents)
                    .inner
            })
            .inner
    });
    let measured = child.min_rect().height();
    if (measured - height).abs() > 1.0 {
        ui.data_mut(|data| data.insert_temp(id, measured));
        ui.ctx().request_discard("centring a card");
    }
    result
}
