//! The rules of a game, a button away.

use egui::{Label, Ui};
use games::turns::Match;
use games::{AnySettings, with_turn_based};
use study::protocol::Words;

use super::Board;
use crate::widgets;

/// The rules under `settings`, in paragraphs. There are none for a game that has no turns.
pub fn explained(words: &Words, settings: &AnySettings) -> Vec<String> {
    let Some(game) = settings.turns() else {
        return Vec::new();
    };
    with_turn_based!(game.kind(), G => settings.typed::<Match<G>>().map(|it| G::explain(words, &it.rules)).unwrap_or_default())
}

/// The button, and the dialog that it opens. Returns whether that is open.
pub fn rules_button(ui: &mut Ui, words: &Words, paragraphs: impl FnOnce() -> Vec<String>) -> bool {
    let id = ui.make_persistent_id("rules");
    let title = words.get("rules");
    let is_wanted =
        widgets::button(ui, title).clicked() || ui.data(|data| data.get_temp(id).unwrap_or(false));
    let contents = |ui: &mut Ui| {
        for paragraph in paragraphs() {
            ui.add(Label::new(paragraph).wrap());
        }
        widgets::default_button(ui, words.get("rules_close")).clicked() || widgets::escape(ui)
    };
    let is_open = is_wanted && !widgets::dialog(ui, title, contents);
    ui.data_mut(|data| data.insert_temp(id, is_open));
    is_open
}
