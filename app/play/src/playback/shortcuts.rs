//! The viewer's keys, and the dialog that lists them.

use egui::{Align2, Event, FocusDirection, Key, Label, Modifiers, Rect, Ui, vec2};

use super::track::track_id;
use super::transport::PlaybackCommand;
use super::{Deck, controls};
use crate::widgets::{self, Cap, Icon, describe, icon_button, key_label};

const LINE: egui::Vec2 = vec2(56.0, 24.0);

/// Takes this frame's presses of `key` and counts them, unless a dialog or a text field has the keyboard.
pub fn shortcut(ui: &Ui, key: Key) -> usize {
    if ui.memory(|memory| memory.top_modal_layer().is_some()) || ui.ctx().text_edit_focused() {
        return 0;
    }
    ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key))
}

impl Deck<'_> {
    pub fn take_shortcuts(&self, ui: &Ui) -> Vec<PlaybackCommand> {
        // Space presses a button that has the keyboard.
        let track = track_id(ui);
        let space_is_free =
            ui.memory(|memory| memory.focused().is_none_or(|focused| focused == track));
        let pressed = |event: &Event| match *event {
            Event::Key {
                key, pressed: true, ..
            } if space_is_free || key != Key::Space => Some(key),
            _ => None,
        };
        // In the order of pressing, since a slow frame brings several.
        let keys: Vec<_> = ui.input(|input| input.events.iter().filter_map(pressed).collect());
        let taken: Vec<_> = controls::all(self.transport.pace())
            .filter(|it| keys.contains(&it.key) && shortcut(ui, it.key) > 0)
            .collect();
        let commands: Vec<_> = keys
            .iter()
            .filter_map(|&key| Some(taken.iter().find(|it| it.key == key)?.command))
            .collect();
        if !commands.is_empty() {
            ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
        commands
    }

    /// The button at the right end of `row`, and its dialog, which lists `more` keys too. Returns whether that is open.
    pub fn list_keys(&self, ui: &Ui, row: Rect, was_open: bool, more: &[(Key, &str)]) -> bool {
        let title = self.words.get("shortcuts");
        let button = row.with_min_x(row.right() - controls::BUTTON_WIDTH);
        let is_asked = icon_button(ui, button, Icon::Keyboard, title, false).clicked()
            | (shortcut(ui, Key::Questionmark) + shortcut(ui, Key::F1) > 0);
        (was_open || is_asked) && !widgets::dialog(ui, title, |ui| self.keys_and_marks(ui, more))
    }

    /// Returns whether to close.
    fn keys_and_marks(&self, ui: &mut Ui, more: &[(Key, &str)]) -> bool {
        let own = controls::all(self.transport.pace())
            .map(|control| (control.key, self.words.get(control.word)));
        let keys = own
            .chain(more.iter().copied())
            .chain([(Key::Questionmark, self.words.get("shortcuts"))]);
        two_columns(ui, keys.collect(), |ui, room, key| {
            let label = key_label(key, self.words);
            Cap {
                face: label.into(),
                height: LINE.y,
                lit: false,
            }
            .paint(ui, room.right_center(), Align2::RIGHT_CENTER);
            describe(ui, room, key.name(), label);
        });
        ui.separator();
        let marks = self
            .kinds
            .iter()
            .map(|&(mark, _)| (mark, mark.name(self.words)));
        two_columns(ui, marks.collect(), |ui, room, mark| {
            mark.paint(ui, room.right_center() - vec2(LINE.y / 2.0, 0.0))
        });
        widgets::default_button(ui, self.words.get("shortcuts_close")).clicked()
            || widgets::escape(ui)
    }
}

/// Things and their names, two to a line.
fn two_columns<T>(ui: &mut Ui, entries: Vec<(T, &str)>, paint: impl Fn(&Ui, Rect, T)) {
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.columns(2, |columns| {
        for (place, (thing, name)) in entries.into_iter().enumerate() {
            columns[place % 2].horizontal(|ui| {
                let (_, room) = ui.allocate_space(LINE);
                paint(ui, room, thing);
                ui.add(Label::new(name).wrap());
            });
        }
    });
}
