//! The briefing for a condition of Quantum Tetris: its text beside a loop that the real rules play.

use std::time::Duration;

use egui::{Ui, Vec2, vec2};
use games::tetris::{Rules, Setup};

use super::pages;
use super::visit::Visit;
use crate::theme::{GAP, GAP_LARGE};
use crate::widgets;
use play::tetris::{Illustration, Mark};

const HEIGHT_ABOVE_MARKS: f32 = 230.0;

pub(super) struct Briefing {
    condition: usize,
    rules: Rules,
    illustration: Illustration,
    changes_keys: bool,
}

impl Briefing {
    pub(super) fn new(visit: &Visit, condition: usize, setup: &Setup) -> Self {
        let rules = *setup.rules();
        Self {
            condition,
            rules,
            illustration: Illustration::new(rules, &visit.words).with_aids(visit.aids()),
            changes_keys: false,
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, visit: &mut Visit, now: Duration) {
        let height = (ui.available_height() - 3.0 * GAP_LARGE).clamp(280.0, 480.0);
        let go_on = widgets::page(ui, 980.0, |ui| {
            let picture = vec2((ui.available_width() * 0.42).min(400.0), height);
            let text_width = ui.available_width() - picture.x - GAP_LARGE - GAP;
            let columns = |ui: &mut Ui| {
                let go_on = ui.vertical(|ui| {
                    ui.set_width(text_width);
                    self.text(ui, visit)
                });
                ui.add_space(GAP_LARGE);
                // A long translation may have widened the text.
                let size = vec2(picture.x.min(ui.available_width()), picture.y);
                self.pictures(ui, visit, size, now);
                go_on.inner
            };
            ui.horizontal_top(columns).inner
        });
        if self.changes_keys {
            self.changes_keys = !widgets::dialog(ui, visit.words.get("briefing_keys"), |ui| {
                visit.bindings.editor(ui, &self.rules, &visit.words);
                widgets::primary_button(ui, visit.words.get("briefing_keys_done")).clicked()
                    || widgets::escape(ui)
            });
            if !self.changes_keys {
                visit.bindings.keep(&mut visit.flow);
            }
        } else if go_on {
            visit.flow.proceed();
        }
    }

    /// The loop, which gives way to the marks that are explained beneath it.
    fn pictures(&mut self, ui: &mut Ui, visit: &Visit, size: Vec2, now: Duration) {
        let marks = Mark::all(&self.rules, visit.aids());
        if marks.is_empty() {
            return self.illustration.show(ui, size, now);
        }
        ui.vertical(|ui| {
            ui.set_width(size.x);
            let height = size.y.min(HEIGHT_ABOVE_MARKS);
            self.illustration.show(ui, vec2(size.x, height), now);
            for mark in marks {
                mark.show(ui, &visit.words);
            }
        });
    }

    /// Returns whether to go on.
    fn text(&mut self, ui: &mut Ui, visit: &Visit) -> bool {
        let condition = &visit.flow.protocol().conditions[self.condition];
        let words = &visit.words;
        widgets::title(ui, &condition.name);
        ui.add_space(4.0);
        pages::prose(ui, visit, &condition.briefing);
        ui.add_space(4.0);
        visit.bindings.legend(ui, &self.rules, words);
        ui.add_space(GAP);
        let buttons = |ui: &mut Ui| {
            let go_on =
                visit.is_pressed(&widgets::default_button(ui, words.get("session_continue")));
            self.changes_keys |= widgets::button(ui, words.get("briefing_change_keys")).clicked();
            go_on
        };
        ui.horizontal_wrapped(buttons).inner
    }
}
