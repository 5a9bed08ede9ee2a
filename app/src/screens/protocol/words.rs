//! The form for the labels of buttons and of the game.

use egui::Ui;
use study::protocol::{Fallback, StudyKey, built_in, english, word_groups};

use super::control::Control::{Optional, Prose};
use super::form::{Form, section};
use crate::widgets;

/// A longer word is a sentence or two, and gets a box that wraps.
const LINE_CHARS: usize = 60;

pub(super) fn show(ui: &mut Ui, form: &mut Form<'_>) {
    let groups = word_groups();
    let headings: Vec<_> = groups
        .iter()
        .map(|(heading, _)| *heading)
        .enumerate()
        .collect();
    let id = ui.make_persistent_id("group");
    let mut shown = ui.data(|data| data.get_temp(id)).unwrap_or(0);
    widgets::segmented(ui, &mut shown, &headings);
    ui.data_mut(|data| data.insert_temp(id, shown));

    let (heading, keys) = &groups[shown];
    let note = "Type your own words beside ours, and keep anything in {braces}. Translations are under Languages.";
    let ours = built_in(form.str(StudyKey::Language)).unwrap_or(english());
    let mut words = form.inner(StudyKey::Words);
    section(ui, heading, note, |ui| {
        for (key, original) in keys.iter().filter_map(|&key| ours.get_key_value(key)) {
            let control = if original.len() > LINE_CHARS {
                Prose
            } else {
                Optional
            };
            words.field_or(ui, key, original, control, &Fallback::of(original.as_str()));
        }
    });
}
