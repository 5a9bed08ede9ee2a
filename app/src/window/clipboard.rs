//! The clipboard's shortcuts.
//!
//! Left to itself, eframe swallows Ctrl+X, Ctrl+C and Ctrl+V, and someone who has bound Ctrl to a move loses those
//! keys. So they arrive as keys, and work the clipboard only while a text field has the keyboard.

use egui::{Event, Key, Modifiers, Plugin, Ui, ViewportCommand};

pub(super) struct ClipboardKeys;

impl Plugin for ClipboardKeys {
    fn debug_name(&self) -> &'static str {
        "clipboard keys"
    }

    fn on_begin_pass(&mut self, ui: &mut Ui) {
        if !ui.ctx().text_edit_focused() {
            return;
        }
        let mut requests = Vec::new();
        ui.input_mut(|input| {
            input.events.retain(|event| {
                let request = match *event {
                    Event::Key {
                        key,
                        modifiers,
                        pressed: true,
                        ..
                    } => request(key, modifiers),
                    _ => None,
                };
                let is_other = request.is_none();
                requests.extend(request);
                is_other
            });
        });
        for request in requests {
            ui.ctx().send_viewport_cmd(request);
        }
    }
}

fn request(key: Key, modifiers: Modifiers) -> Option<ViewportCommand> {
    let is_command = modifiers.command_only();
    let is_windows = cfg!(windows);
    Some(match key {
        Key::Cut => ViewportCommand::RequestCut,
        Key::Copy => ViewportCommand::RequestCopy,
        Key::Paste => ViewportCommand::RequestPaste,
        Key::X if is_command => ViewportCommand::RequestCut,
        Key::C if is_command => ViewportCommand::RequestCopy,
        Key::V if is_command => ViewportCommand::RequestPaste,
        Key::Delete if is_windows && modifiers.shift => ViewportCommand::RequestCut,
        Key::Insert if is_windows && modifiers.ctrl => ViewportCommand::RequestCopy,
        Key::Insert if is_windows && modifiers.shift => ViewportCommand::RequestPaste,
        _ => return None,
    })
}
