//! Keeps a held key from pressing button after button, or making move after move.

use egui::{Event, Key, Plugin, Ui};

/// Drops the system's repeats of the keys that confirm or go back. egui takes each repeat for a press, so a key that
/// was held a little too long would dismiss the next screen unread. Typed spaces are text events, and still repeat.
pub(crate) struct PressOnce;

impl Plugin for PressOnce {
    fn debug_name(&self) -> &'static str {
        "press once"
    }

    fn on_begin_pass(&mut self, ui: &mut Ui) {
        let is_repeat = |event: &Event| {
            matches!(
                event,
                Event::Key {
                    key: Key::Enter | Key::Space | Key::Escape,
                    repeat: true,
                    ..
                }
            )
        };
        ui.input_mut(|input| input.events.retain(|event| !is_repeat(event)));
    }
}

/// A key that has just gone down.
#[derive(Clone, Copy)]
pub struct Press {
    /// What the key types, for a shortcut that is an initial.
    pub sign: Key,
    /// The key at its place on a US keyboard.
    pub place: Key,
}

/// This frame's shortcuts: no repeats, none with Ctrl or Alt, and none while a dialog or a text field has the keyboard.
pub fn presses(ui: &Ui) -> Vec<Press> {
    if ui.ctx().text_edit_focused()
        || !ui.memory(|memory| memory.is_above_modal_layer(ui.layer_id()))
    {
        return Vec::new();
    }
    let press = |event: &Event| match *event {
        // Shift is let be, since some layouts need it for their digits.
        Event::Key {
            key,
            physical_key,
            pressed: true,
            repeat: false,
            modifiers,
        } if modifiers.is_none() || modifiers.shift_only() => Some(Press {
            sign: key,
            place: physical_key.unwrap_or(key),
        }),
        _ => None,
    };
    ui.input(|input| input.events.iter().filter_map(press).collect())
}
