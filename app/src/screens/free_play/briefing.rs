//! How the chosen rules work, as a study would tell a participant.

use std::time::Duration;

use egui::{Ui, vec2};
use games::tetris::Rules;
use study::protocol::{Words, briefing, english};

use crate::widgets;
use play::tetris::Illustration;

const PICTURE_HEIGHT: f32 = 190.0;

pub(super) struct Briefing {
    title: &'static str,
    text: String,
    illustration: Illustration,
}

impl Briefing {
    pub(super) fn new(rules: Rules) -> Self {
        let illustration = Illustration::new(rules, &Words::default());
        Self {
            title: rules.version.label(),
            text: briefing(None, &rules, english()),
            illustration,
        }
    }

    /// Returns whether it stays open.
    pub(super) fn show(&mut self, ui: &Ui, now: Duration) -> bool {
        widgets::dialog(ui, self.title, |ui| {
            self.illustration
                .show(ui, vec2(ui.available_width(), PICTURE_HEIGHT), now);
            ui.separator();
            self.text
                .split("\n\n")
                .for_each(|paragraph| _ = ui.label(paragraph));
            !(widgets::default_button(ui, "Close").clicked() || widgets::escape(ui))
        })
    }
}
