//! Which key of the keyboard does what.

use std::collections::BTreeMap;

use egui::{Context, Event, Id, PointerButton, Response};
use games::tetris::Key;
use serde::{Deserialize, Serialize};
use study::protocol::Words;

use crate::widgets::key_label;

/// The keys that pause, whatever the bindings.
pub(super) const PAUSE_KEYS: [egui::Key; 2] = [egui::Key::Escape, egui::Key::P];

type KeyNames = BTreeMap<Key, Vec<String>>;

/// Physical keys for each action. Every action has at least one, and no key has two actions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "KeyNames", into = "KeyNames")]
pub struct Bindings(BTreeMap<Key, Vec<egui::Key>>);

impl Default for Bindings {
    fn default() -> Self {
        let usual = |action| match action {
            Key::Left => vec![egui::Key::ArrowLeft],
            Key::Right => vec![egui::Key::ArrowRight],
            Key::Clockwise => vec![egui::Key::ArrowUp, egui::Key::X],
            Key::Anticlockwise => vec![egui::Key::Z],
            Key::SoftDrop => vec![egui::Key::ArrowDown],
            Key::HardDrop => vec![egui::Key::Space],
        };
        Self(Key::ALL.map(|action| (action, usual(action))).into())
    }
}

impl Bindings {
    /// What a physical key does.
    pub fn action(&self, physical: egui::Key) -> Option<Key> {
        Key::ALL
            .into_iter()
            .find(|&action| self.keys(action).contains(&physical))
    }

    pub fn keys(&self, action: Key) -> &[egui::Key] {
        self.0.get(&action).map_or(&[], Vec::as_slice)
    }

    /// Whether `button` was pressed, other than by a game key. A player who is still dropping pieces has not read the page.
    pub fn is_pressed_on_purpose(&self, button: &Response) -> bool {
        button.clicked_by(PointerButton::Primary)
            || button.clicked() && !self.is_pressing_a_button(&button.ctx)
    }

    /// Whether Space or Enter, which press the button that has the keyboard, has just gone down as a game key. With Ctrl it is none, which
    /// leaves a way on for someone who plays with both.
    pub fn is_pressing_a_button(&self, ctx: &Context) -> bool {
        let is_game_key = |event: &Event| match *event {
            Event::Key {
                key: key @ (egui::Key::Space | egui::Key::Enter),
                physical_key,
                pressed: true,
                modifiers,
                ..
            } => !modifiers.ctrl && self.action(physical_key.unwrap_or(key)).is_some(),
            _ => false,
        };
        ctx.input(|input| input.events.iter().any(is_game_key))
    }

    /// What is printed on the keys for `action`.
    pub fn labels<'a>(&self, action: Key, words: &'a Words) -> Vec<&'a str> {
        self.keys(action)
            .iter()
            .map(|&key| key_label(key, words))
            .collect()
    }

    /// Makes `physical` the one key for `action`. An action that loses its only key gets `action`'s old ones.
    /// Escape, P and Tab are refused, and give `false`.
    pub fn rebind(&mut self, action: Key, physical: egui::Key) -> bool {
        if is_reserved(physical) {
            return false;
        }
        let loser = self.action(physical).filter(|&other| other != action);
        let old = self.0.insert(action, vec![physical]).unwrap_or_default();
        if let Some(keys) = loser.and_then(|loser| self.0.get_mut(&loser)) {
            keys.retain(|&key| key != physical);
            if keys.is_empty() {
                *keys = old;
            }
        }
        true
    }
}

fn is_reserved(key: egui::Key) -> bool {
    PAUSE_KEYS.contains(&key) || key == egui::Key::Tab
}

impl From<Bindings> for KeyNames {
    fn from(bindings: Bindings) -> Self {
        let names = |action| {
            bindings
                .keys(action)
                .iter()
                .map(|key| key.name().to_owned())
                .collect()
        };
        Key::ALL
            .into_iter()
            .map(|action| (action, names(action)))
            .collect()
    }
}

impl TryFrom<KeyNames> for Bindings {
    type Error = String;

    fn try_from(names: KeyNames) -> Result<Self, String> {
        let mut bindings = Self(Default::default());
        for action in Key::ALL {
            let id = action.id();
            for name in names
                .get(&action)
                .filter(|names| !names.is_empty())
                .ok_or(format!("`{id}` has no key"))?
            {
                let key = egui::Key::from_name(name)
                    .ok_or(format!("`{name}`, given for `{id}`, is not a key"))?;
                if is_reserved(key) || bindings.action(key).is_some() {
                    return Err(format!(
                        "`{name}`, given for `{id}`, already does something else"
                    ));
                }
                bindings.0.entry(action).or_default().push(key);
            }
        }
        Ok(bindings)
    }
}

fn printed_id(physical: egui::Key) -> Id {
    Id::unique(("printed on key", physical))
}

/// Learns from this frame's presses what is printed on the keys, since physical keys are named as on a US keyboard.
pub(super) fn learn_layout(ctx: &Context) {
    for event in ctx.input(|input| input.events.clone()) {
        if let Event::Key {
            key,
            physical_key: Some(physical),
            pressed: true,
            modifiers,
            ..
        } = event
            && modifiers.is_none()
        {
            ctx.data_mut(|data| data.insert_temp(printed_id(physical), key));
        }
    }
}

/// What is printed on the key at a physical place, as far as is known.
pub(super) fn physical_label<'a>(ctx: &Context, physical: egui::Key, words: &'a Words) -> &'a str {
    key_label(
        ctx.data(|data| data.get_temp(printed_id(physical)))
            .unwrap_or(physical),
        words,
    )
}
