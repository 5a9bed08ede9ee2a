//! How the chosen rules work, as a study would tell a participant.

use std::time::Duration;

use egui::{ScrollArea, Ui, vec2};
use games::tetris::Rules;
use play::Aids;
use play::tetris::{Illustration, Mark};
use study::protocol::{Words, briefing, english};

use crate::theme::{CONTROL_HEIGHT, GAP, GAP_LARGE};
use crate::widgets;

const WIDTH: f32 = 900.0;
const PICTURE_WIDTH: f32 = 300.0;
const MAX_HEIGHT: f32 = 470.0;

pub(super) struct Briefing {
    title: String,
    text: String,
    illustration: Illustration,
    marks: Vec<Mark>,
}

impl Briefing {
    pub(super) fn new(rules: Rules, aids: Aids) -> Self {
        Self {
            title: format!("How it works: {}", rules.version.label()),
            text: briefing(None, &rules, english()),
            illustration: Illustration::new(rules, &Words::default()).with_aids(aids),
            marks: Mark::all(&rules, aids),
        }
    }

    /// Returns whether it stays open. `close` is what its button says.
    pub(super) fn show(&mut self, ui: &Ui, close: &str, now: Duration) -> bool {
        // The text scrolls on its own, so that the button is always in view.
        let room = ui.ctx().content_rect().height() - 7.0 * GAP_LARGE - CONTROL_HEIGHT;
        let height = room.min(MAX_HEIGHT);
        widgets::wide_dialog(ui, &self.title.clone(), WIDTH, |ui| {
            ui.horizontal_top(|ui| {
                let picture = vec2(PICTURE_WIDTH, height.min(PICTURE_WIDTH + GAP_LARGE));
                self.illustration.show(ui, picture, now);
                ui.add_space(GAP);
                ui.vertical(|ui| {
                    let scroll = ScrollArea::vertical()
                        .max_height(height)
                        .min_scrolled_height(height);
                    scroll.show(ui, |ui| self.explain(ui));
                });
            });
            let button = widgets::from_the_right(ui, |ui| widgets::default_button(ui, close));
            !(button.clicked() || widgets::escape(ui))
        })
    }

    fn explain(&self, ui: &mut Ui) {
        // The scroll bar floats over the edge.
        ui.set_max_width(ui.available_width() - GAP);
        for paragraph in self.text.split("\n\n") {
            ui.label(paragraph);
        }
        for mark in &self.marks {
            mark.show(ui, &Words::default());
        }
    }
}
