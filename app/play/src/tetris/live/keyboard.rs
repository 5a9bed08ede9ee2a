//! Turns the window's key events into presses and releases, with no help from the system's key repeat.

use std::time::Duration;

use egui::Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Enter, Space, Tab};
use egui::{Context, Event, FocusDirection};
use games::tetris::{Input, Key};

use crate::tetris::Bindings;
use crate::tetris::bindings::PAUSE_KEYS;

/// The keys that move the focus or press a button.
const WIDGET_KEYS: [egui::Key; 7] = [ArrowLeft, ArrowRight, ArrowUp, ArrowDown, Tab, Space, Enter];

pub(super) enum Signal {
    Input(Input),
    Pause,
    FocusLost,
}

/// The moment of a key's event, on the game's clock.
#[derive(Clone, Copy, Debug)]
pub struct KeyTime {
    /// The key at its place on a US keyboard.
    pub place: egui::Key,
    pub pressed: bool,
    pub at: Duration,
}

/// A key that is down.
#[derive(Clone, Copy)]
struct Held {
    /// See [`Bindings::meant`].
    key: egui::Key,
    /// Its sign may change with Shift before it comes up, but this does not.
    place: egui::Key,
    since: Duration,
}

pub(super) struct Keyboard {
    bindings: Bindings,
    /// Oldest first.
    down: Vec<Held>,
    /// The places of those that went down in this frame.
    fresh: Vec<egui::Key>,
    /// Those of the coming frame, oldest first.
    pub(super) times: Vec<KeyTime>,
    has_looked: bool,
    /// Whether the window has had the keyboard. One that has just opened may report losing it before it gets it.
    was_focused: bool,
}

impl Keyboard {
    pub(super) fn new(bindings: Bindings) -> Self {
        Self {
            bindings,
            down: Vec::new(),
            fresh: Vec::new(),
            times: Vec::new(),
            has_looked: false,
            was_focused: false,
        }
    }

    pub(super) fn bindings(&self) -> &Bindings {
        &self.bindings
    }

    pub(super) fn down(&self) -> Vec<egui::Key> {
        self.down.iter().map(|held| held.key).collect()
    }

    /// The held keys that act for as long as they are held, each with the moment at which it went down. A turn or a
    /// drop needs a press of its own.
    pub(super) fn held_moves(&self) -> Vec<(Key, Duration)> {
        self.down
            .iter()
            .filter_map(|held| Some((self.bindings.action(held.key)?, held.since)))
            .filter(|(action, _)| matches!(action, Key::Left | Key::Right | Key::SoftDrop))
            .collect()
    }

    /// A window without the keyboard gets no releases.
    pub(super) fn forget(&mut self) {
        self.down.clear();
    }

    /// On the first frame, takes over the keys that are down from the screen before. No event tells of them: pressing
    /// another key, such as the one that starts a game again, ends the system's repeating.
    pub(super) fn take_over(&mut self, ctx: &Context, now: Duration) {
        if std::mem::replace(&mut self.has_looked, true) {
            return;
        }
        ctx.input(|input| {
            let earlier = |key: &egui::Key| input.key_down(*key) && !input.key_pressed(*key);
            let held = |key| Held {
                key,
                place: key,
                since: now,
            };
            self.down
                .extend(egui::Key::ALL.iter().copied().filter(earlier).map(held));
        });
    }

    /// What happened in this frame and when, in order.
    pub(super) fn read(&mut self, ctx: &Context, now: Duration) -> Vec<(Duration, Signal)> {
        self.fresh.clear();
        let mut timed = Vec::new();
        // The raw events, because a release that some widget has consumed is a release all the same.
        for event in ctx.input(|input| input.raw.events.clone()) {
            let mut signals = Vec::new();
            let mut at = now;
            match event {
                Event::Key {
                    key,
                    physical_key,
                    pressed,
                    repeat,
                    ..
                } => {
                    let place = physical_key.unwrap_or(key);
                    at = self
                        .take_time(place, pressed)
                        .map_or(now, |time| time.min(now));
                    let held = Held {
                        key: self.bindings.meant(key, place),
                        place,
                        since: at,
                    };
                    if !pressed {
                        self.release(held, &mut signals);
                    } else if self.down.iter().all(|down| down.place != place) {
                        // One that went down on the screen before, say on its Start button, must not drop the first piece.
                        if !repeat {
                            self.press(held, &mut signals);
                        }
                        self.down.push(held);
                    }
                }
                Event::WindowFocused(false) if self.was_focused => {
                    self.forget();
                    signals.push(Signal::FocusLost);
                }
                _ => {}
            }
            timed.extend(signals.into_iter().map(|signal| (at, signal)));
        }
        self.times.clear();
        self.was_focused |= ctx.input(|input| input.focused);
        timed
    }

    fn take_time(&mut self, place: egui::Key, pressed: bool) -> Option<Duration> {
        let is_it = |time: &KeyTime| (time.place, time.pressed) == (place, pressed);
        let index = self.times.iter().position(is_it)?;
        Some(self.times.remove(index).at)
    }

    fn press(&mut self, held: Held, signals: &mut Vec<Signal>) {
        if let Some(action) = self.bindings.action(held.key) {
            // A second key for the same action is a second press, which the rules take only after a release.
            if self.holds(action) {
                signals.push(Signal::Input(Input::release(action)));
            }
            signals.push(Signal::Input(Input::press(action)));
        } else if PAUSE_KEYS.contains(&held.key) {
            signals.push(Signal::Pause);
        }
        self.fresh.push(held.place);
    }

    fn release(&mut self, up: Held, signals: &mut Vec<Signal>) {
        let is_up = |held: &mut Held| held.place == up.place || held.key == up.key;
        let released: Vec<_> = self.down.extract_if(.., is_up).collect();
        for held in released {
            let action = self.bindings.action(held.key);
            let ended = action.filter(|&action| !self.holds(action));
            signals.extend(ended.map(|action| Signal::Input(Input::release(action))));
        }
    }

    fn holds(&self, action: Key) -> bool {
        let keys = self.bindings.keys(action);
        self.down.iter().any(|held| keys.contains(&held.key))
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
            let place = physical_key.unwrap_or(key);
            let is_bound = self
                .bindings
                .action(self.bindings.meant(key, place))
                .is_some();
            let is_ours = WIDGET_KEYS.contains(&key) || is_bound;
            PAUSE_KEYS.contains(&key) || is_ours && (all || !self.fresh.contains(&place))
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
