//! The field in which the facilitator enters their PIN.

use egui::{Key, KeyboardShortcut, Modifiers, Ui};
use study::protocol::Words;

use crate::pin::{self, Pin};
use crate::widgets::{self, Tone};

/// Opens the facilitator's menu, or asks for the PIN if there is one.
pub(super) const CHORD: KeyboardShortcut =
    KeyboardShortcut::new(Modifiers::CTRL.plus(Modifiers::SHIFT), Key::F);

#[derive(Default)]
pub(super) struct PinEntry {
    typed: String,
    /// Whether the chord was pressed. A participant's own pause leaves the keyboard on the way back.
    is_asked_for: bool,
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

    /// Whether the facilitator is at the keyboard, so that [`Self::unlock_button`] is the likely way on.
    pub(super) fn is_in_use(&self) -> bool {
        self.is_asked_for || !self.typed.is_empty()
    }

    /// Returns whether the right PIN was given with Enter.
    pub(super) fn field(&mut self, ui: &mut Ui, words: &Words, pin: &Pin) -> bool {
        // As long as any PIN, so that the field does not give its length away.
        let field =
            widgets::secret_field(ui, words.get("leave_pin"), &mut self.typed, pin::MAX_CHARS);
        if widgets::submitted(&field) && self.check(pin) {
            return true;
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

    /// Returns whether it was pressed with the right PIN.
    pub(super) fn unlock_button(&mut self, ui: &mut Ui, pin: &Pin) -> bool {
        let button = if self.is_in_use() {
            widgets::primary_button
        } else {
            widgets::button
        };
        button(ui, "Unlock").clicked() && self.check(pin)
    }

    /// A wrong PIN empties the field for another try.
    fn check(&mut self, pin: &Pin) -> bool {
        let is_right = pin.matches(&self.typed);
        if !is_right {
            *self = Self {
                was_wrong: true,
                ..Self::asked_for()
            };
        }
        is_right
    }
}
