//! A protocol that is being edited, one setting at a time or as text. It may have mistakes, and it keeps its comments.
//!
//! A setting is named by a dotted path of keys and indices, such as `condition.2.rules.age`.

mod copying;
mod document;
mod history;
mod pictures;
mod references;
mod rows;
mod scale_file;
mod translating;

use std::fmt::Display;
use std::sync::Arc;

pub use toml::Value;
use toml_edit::DocumentMut;

use self::history::UndoHistory;
use super::Protocol;
use crate::definition::{ProtocolError, with_plain_line_ends};

#[derive(Clone, Debug)]
pub struct Draft {
    text: String,
    /// `None` while the text is not TOML.
    values: Option<Value>,
    mistake: Option<ProtocolError>,
    last_sound: Arc<Protocol>,
    history: UndoHistory,
}

impl Draft {
    pub fn new(protocol: Arc<Protocol>) -> Self {
        let text = protocol.text.clone();
        let values = values(&protocol.text);
        Self {
            text,
            values,
            mistake: None,
            last_sound: protocol,
            history: UndoHistory::default(),
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn protocol(&self) -> Result<&Arc<Protocol>, &ProtocolError> {
        self.mistake.as_ref().map_or(Ok(&self.last_sound), Err)
    }

    /// The protocol as it was when it last had no mistake.
    pub fn last_sound(&self) -> &Arc<Protocol> {
        &self.last_sound
    }

    /// Whether the text is TOML, so that its settings can be read and set.
    pub fn has_settings(&self) -> bool {
        self.values.is_some()
    }

    pub fn get(&self, path: &str) -> Option<&Value> {
        let inner = |value, key: &str| {
            key.parse::<usize>()
                .map_or(Value::get(value, key), |at| Value::get(value, at))
        };
        path.split('.').try_fold(self.values.as_ref()?, inner)
    }

    /// The text at `path`, or an empty one.
    pub fn str(&self, path: &str) -> &str {
        self.get(path).and_then(Value::as_str).unwrap_or_default()
    }

    /// The list at `path`, or an empty one.
    pub fn list(&self, path: &str) -> &[Value] {
        self.get(path)
            .and_then(Value::as_array)
            .map_or(&[], Vec::as_slice)
    }

    /// Takes the text as it stands after some typing.
    pub fn type_text(&mut self, text: String) {
        self.change(text);
    }

    /// Takes a whole new text.
    pub fn load(&mut self, text: &str) {
        self.change(with_plain_line_ends(text));
    }

    /// Sets a setting, or with `None` removes it.
    pub fn set(&mut self, path: &str, value: Option<Value>) {
        self.edit(|document| document::set(document, path, value.as_ref()));
    }

    /// Sets several settings of the table at `path`.
    pub fn set_all(
        &mut self,
        path: &str,
        values: impl IntoIterator<Item = (impl Display, Option<Value>)>,
    ) {
        self.edit(|document| {
            for (key, value) in values {
                document::set(document, &format!("{path}.{key}"), value.as_ref());
            }
        });
    }

    /// Adds a section, given as the TOML of its body, to the end of a list such as `condition`.
    pub fn add(&mut self, list: &str, body: &str) {
        let Ok(body) = body.parse::<DocumentMut>() else {
            return;
        };
        self.edit(|document| {
            document::rearrange(document, list, |tables| tables.push(body.into_table()))
        });
    }

    /// Swaps the sections at `index` and `index + 1` of a list.
    pub fn move_down(&mut self, list: &str, index: usize) {
        if index + 1 < self.list(list).len() {
            self.edit(|document| {
                document::rearrange(document, list, |tables| tables.swap(index, index + 1))
            });
        }
    }

    /// All edits since the last call are one step to undo.
    pub fn end_step(&mut self) {
        self.history.end_step();
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn undo(&mut self) {
        self.history.undo(&mut self.text);
        self.check();
    }

    pub fn redo(&mut self) {
        self.history.redo(&mut self.text);
        self.check();
    }

    fn edit(&mut self, edit: impl FnOnce(&mut DocumentMut)) {
        if let Ok(mut document) = self.text.parse() {
            edit(&mut document);
            self.change(document.to_string());
        }
    }

    fn change(&mut self, text: String) {
        if text != self.text {
            self.history.record(std::mem::replace(&mut self.text, text));
            self.check();
        }
    }

    fn check(&mut self) {
        self.values = values(&self.text);
        self.mistake = Protocol::parse(&self.text)
            .map(|protocol| self.last_sound = Arc::new(protocol))
            .err();
    }
}

fn values(text: &str) -> Option<Value> {
    toml::from_str(text).ok().map(Value::Table)
}
