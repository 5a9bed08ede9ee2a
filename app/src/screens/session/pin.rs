//! The field in which the facilitator enters their PIN.

use data::protocol::Words;
use egui::Ui;

use crate::widgets::{self, Tone};

pub(in crate::screens) const MAX_PIN_CHARS: usize = 20;

#[derive(Default)]
pub(super) struct PinEntry {
    typed: String,
    /// Whether the chord was pressed. A participant's own pause leaves the keyboard on the way back.
    pub(super) is_asked_for: bool,
    /// Whether the field has had the keyboard since.
    was_focused: bool,
    was_wrong: bool,
}

impl PinEntry {
    pub(super) fn asked_for() -> Self {
        Self {
            is_asked_for: true,
            ..Self::default()
        }
    }

    /// Returns whether `pin` was entered.
    pub(super) fn show(&mut self, ui: &mut Ui, words: &Words, pin: &str) -> bool {
        // As long as any PIN, so that the field does not give its length away.
        let field =
            widgets::secret_field(ui, words.get("leave_pin"), &mut self.typed, MAX_PIN_CHARS);
        if widgets::submitted(&field) {
            if self.typed == pin {
                return true;
            }
            *self = Self {
                was_wrong: true,
                ..Self::asked_for()
            };
        }
        self.was_focused |= field.has_focus();
        if self.is_asked_for && !self.was_focused {
            field.request_focus();
            ui.ctx().request_repaint();
        }
        ui.scope(|ui| {
            self.was_wrong
                .then(|| widgets::banner(ui, Tone::Warning, words.get("leave_wrong_pin")))
        });
        false
    }
}
