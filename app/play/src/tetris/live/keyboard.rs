//! Turns the window's key events into presses and releases, with no help from the system's key repeat.

use egui::Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Enter, Space, Tab};
use egui::{Context, Event, FocusDirection};
use games::tetris::{Input, Key};

use crate::tetris::Bindings;
use crate::tetris::bindings::{PAUSE_KEYS, learn_layout};

/// The keys that move the focus or press a button.
const WIDGET_KEYS: [egui::Key; 7] = [ArrowLeft, ArrowRight, ArrowUp, ArrowDown, Tab, Space, Enter];

pub(super) enum Signal {
    Input(Input),
    Pause,
    FocusLost,
}

pub(super) struct Keyboard {
    bindings: Bindings,
    /// The physical keys that are down, oldest first.
    down: Vec<egui::Key>,
    /// Those that went down in this frame.
    fresh: Vec<egui::Key>,
    /// Whether the window has had the keyboard. One that has just opened may report losing it before it gets it.
    was_focused: bool,
}

impl Keyboard {
    pub(super) fn new(bindings: Bindings) -> Self {
        Self {
            bindings,
            down: Vec::new(),
            fresh: Vec::new(),
            was_focused: false,
        }
    }

    pub(super) fn bindings(&self) -> &Bindings {
        &self.bindings
    }

    pub(super) fn down(&self) -> &[egui::Key] {
        &self.down
    }

    /// The held keys that act for as long as they are held. A turn or a drop needs a press of its own.
    pub(super) fn held_moves(&self) -> Vec<Key> {
        let actions = self
            .down
            .iter()
            .filter_map(|&key| self.bindings.action(key));
        actions
            .filter(|action| matches!(action, Key::Left | Key::Right | Key::SoftDrop))
            .collect()
    }

    /// A window without the keyboard gets no releases.
    pub(super) fn forget(&mut self) {
        self.down.clear();
    }

    /// What happened in this frame, in order.
    pub(super) fn read(&mut self, ctx: &Context) -> Vec<Signal> {
        learn_layout(ctx);
        self.fresh.clear();
        let mut signals = Vec::new();
        // The raw events, because a release that some widget has consumed is a release all the same.
        for event in ctx.input(|input| input.raw.events.clone()) {
            match event {
                // One that went down on the screen before, say on its Start button, must not drop the first piece.
                Event::Key {
                    key,
                    physical_key,
                    pressed: true,
                    repeat: true,
                    ..
                } => {
                    self.down.extend(
                        Some(physical_key.unwrap_or(key)).filter(|key| !self.down.contains(key)),
                    );
                }
                Event::Key {
                    key,
                    physical_key,
                    pressed: true,
                    ..
                } => {
                    self.press(physical_key.unwrap_or(key), key, &mut signals);
                }
                Event::Key {
                    key, physical_key, ..
                } => self.release(physical_key.unwrap_or(key), &mut signals),
                Event::WindowFocused(false) if self.was_focused => {
                    self.forget();
                    signals.push(Signal::FocusLost);
                }
                _ => {}
            }
        }
        self.was_focused |= ctx.input(|input| input.focused);
        signals
    }

    fn press(&mut self, physical: egui::Key, printed: egui::Key, signals: &mut Vec<Signal>) {
        if self.down.contains(&physical) {
            return;
        }
        if let Some(action) = self.bindings.action(physical) {
            // A second key for the same action is a second press, which the rules take only after a release.
            if self.holds(action) {
                signals.push(Signal::Input(Input::release(action)));
            }
            signals.push(Signal::Input(Input::press(action)));
        } else if PAUSE_KEYS.contains(&physical) || PAUSE_KEYS.contains(&printed) {
            signals.push(Signal::Pause);
        }
        self.down.push(physical);
        self.fresh.push(physical);
    }

    fn release(&mut self, physical: egui::Key, signals: &mut Vec<Signal>) {
        self.down.retain(|&key| key != physical);
        let released = self
            .bindings
            .action(physical)
            .filter(|&action| !self.holds(action));
        signals.extend(released.map(|action| Signal::Input(Input::release(action))));
    }

    fn holds(&self, action: Key) -> bool {
        self.bindings
            .keys(action)
            .iter()
            .any(|key| self.down.contains(key))
    }

    /// Hides the game's keys from the widgets: all of them, or else only the repeats of a key that is still down.
    pub(super) fn keep_from_widgets(&self, ctx: &Context, all: bool) {
        let is_hidden = |event: &Event| {
            let &Event::Key {
                key,
                physical_key,
                pressed: true,
                ..
            } = event
            else {
                return false;
            };
            let physical = physical_key.unwrap_or(key);
            let is_ours = WIDGET_KEYS.contains(&key) || self.bindings.action(physical).is_some();
            PAUSE_KEYS.contains(&key) || is_ours && (all || !self.fresh.contains(&physical))
        };
        let hid_any = ctx.input_mut(|input| {
            input
                .events
                .extract_if(.., |event| is_hidden(event))
                .count()
                > 0
        });
        ctx.memory_mut(|memory| {
            if hid_any {
                memory.move_focus(FocusDirection::None);
            }
            if let Some(focused) = memory.focused().filter(|_| all) {
                memory.surrender_focus(focused);
            }
        });
    }
}
