//! The texts of a draft's translations, which are found by their originals.

use super::{Draft, Value};
use crate::protocol::keys::{TextKey, TranslationKey};

impl Draft {
    /// The path of each text of the translation at `path`, with its original and what it becomes.
    pub fn translated_texts(&self, path: &str) -> Vec<(String, &str, &str)> {
        let text = |entry: String| {
            let [from, to] =
                [TextKey::From, TextKey::To].map(|key| self.str(&format!("{entry}.{key}")));
            (entry, from.trim(), to)
        };
        self.entries(&format!("{path}.{}", TranslationKey::Text))
            .map(text)
            .collect()
    }

    /// An empty `text` takes the translation away.
    pub fn translate(&mut self, path: &str, original: &str, text: &str) {
        let mut texts = self.translated_texts(path).into_iter();
        let entry = texts
            .find(|(_, from, _)| *from == original.trim())
            .map(|(entry, ..)| entry);
        match entry {
            Some(entry) if text.is_empty() => self.remove_section(&entry),
            Some(entry) => self.set(&format!("{entry}.{}", TextKey::To), Some(text.into())),
            None if text.is_empty() => {}
            None => {
                let [from, to] = [original, text].map(Value::from);
                let body = format!("{} = {from}\n{} = {to}\n", TextKey::From, TextKey::To);
                self.add(&format!("{path}.{}", TranslationKey::Text), &body);
            }
        }
    }
}
