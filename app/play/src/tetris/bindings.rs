//! Which key of the keyboard does what.

use std::collections::BTreeMap;

use egui::{Context, Event, PointerButton, Response};
use games::tetris::Key;
use serde::{Deserialize, Serialize};
use study::protocol::Words;
use study::{Flow, Session};

use crate::widgets::key_label;

/// The keys that pause, whatever the bindings.
pub(super) const PAUSE_KEYS: [egui::Key; 2] = [egui::Key::Escape, egui::Key::P];

type KeyNames = BTreeMap<Key, Vec<String>>;

/// The keys for each action, by what is printed on them. Every action has at least one, and no key has two actions.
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
    pub fn action(&self, key: egui::Key) -> Option<Key> {
        Key::ALL
            .into_iter()
            .find(|&action| self.keys(action).contains(&key))
    }

    /// Which key a press stands for. What is printed on it comes first, so that a legend is true on any keyboard.
    /// A `sign` with no use stands for the key at its `place` on a US keyboard: a German Y lies beside X and still turns
    /// left, and holding Shift changes no key.
    pub fn meant(&self, sign: egui::Key, place: egui::Key) -> egui::Key {
        let has_a_use = self.action(sign).is_some() || is_reserved(sign);
        if has_a_use || self.action(place).is_none() {
            sign
        } else {
            place
        }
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
                pressed: true,
                modifiers,
                ..
            } => !modifiers.ctrl && self.action(key).is_some(),
            _ => false,
        };
        ctx.input(|input| input.events.iter().any(is_game_key))
    }

    /// Those that a participant has chosen. The standard keys stand in for a line of the log that cannot be read.
    pub fn of(session: &Session) -> Self {
        let entry = |entry: &str| {
            let (id, names) = entry.split_once(": ")?;
            let action = Key::ALL.into_iter().find(|action| action.id() == id)?;
            Some((action, names.split(' ').map(str::to_owned).collect()))
        };
        let line = session.preferences.keys.as_deref();
        let names = line.and_then(|line| line.split(", ").map(entry).collect::<Option<KeyNames>>());
        names
            .and_then(|names| names.try_into().ok())
            .unwrap_or_default()
    }

    /// Keeps them in the study's log. There they outlast a crash, follow a merge and go with a withdrawal.
    pub fn keep(&self, flow: &mut Flow) {
        if *self != Self::of(flow.session()) {
            let entry =
                |(action, keys): (Key, Vec<String>)| format!("{}: {}", action.id(), keys.join(" "));
            let entries: Vec<_> = KeyNames::from(self.clone())
                .into_iter()
                .map(entry)
                .collect();
            flow.keep_keys(entries.join(", "));
        }
    }

    /// What is printed on the keys for `action`.
    pub fn labels<'a>(&self, action: Key, words: &'a Words) -> Vec<&'a str> {
        self.keys(action)
            .iter()
            .map(|&key| key_label(key, words))
            .collect()
    }

    /// Makes `new` the one key for `action`. An action that loses its only key gets `action`'s old ones.
    /// Escape, P and Tab are refused, and give `false`.
    pub fn rebind(&mut self, action: Key, new: egui::Key) -> bool {
        if is_reserved(new) {
            return false;
        }
        let loser = self.action(new).filter(|&other| other != action);
        let old = self.0.insert(action, vec![new]).unwrap_or_default();
        if let Some(keys) = loser.and_then(|loser| self.0.get_mut(&loser)) {
            keys.retain(|&key| key != new);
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
