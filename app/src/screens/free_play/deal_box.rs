//! The box in which a player chooses the deal: a seed, or a challenge's code.

use egui::{TextEdit, Ui};
use games::Seed;
use study::ChallengeCode;

use crate::screens::Beginning;
use crate::widgets;

const MAX_CHARS: usize = 24;

pub(super) struct DealBox(String);

impl DealBox {
    pub(super) fn new(seed: Option<Seed>) -> Self {
        Self(seed.map(|seed| seed.to_string()).unwrap_or_default())
    }

    /// Returns whether Enter was pressed in it.
    pub(super) fn show(&mut self, ui: &mut Ui) -> bool {
        let label = ui.label("Seed or code");
        let field = TextEdit::singleline(&mut self.0)
            .char_limit(MAX_CHARS)
            .desired_width(150.0)
            .hint_text("A new deal");
        widgets::submitted(&widgets::styled_field(ui, field).labelled_by(label.id))
    }

    /// A code always begins with a letter, so no text is both.
    pub(super) fn beginning(&self) -> Result<Beginning, String> {
        let text = self.0.trim();
        if text.is_empty() {
            Ok(Beginning::Seed(None))
        } else if text.starts_with(char::is_alphabetic) {
            let code = text.parse::<ChallengeCode>();
            code.map(Beginning::Challenge)
                .map_err(|error| error.to_string())
        } else {
            let seed = text.parse::<Seed>().map_err(|error| error.to_string())?;
            Ok(Beginning::Seed(Some(seed)))
        }
    }
}
