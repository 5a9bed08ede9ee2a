//! The texts of a draft's translations, which are found by their originals.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::{Draft, Value, document};
use crate::protocol::keys::{StudyKey, TextKey, TranslationKey};
use crate::protocol::schema::Named;

impl Draft {
    /// Adds a language, with our translation of each text that is still a template's. Those become the protocol's own,
    /// so that they can be corrected, and stay as they are in later releases.
    pub fn add_language(&mut self, tag: &str, name: Option<&str>) {
        let name = name.map(|name| format!("{} = {}\n", TranslationKey::Name, Value::from(name)));
        let body = format!(
            "{} = {}\n{}",
            TranslationKey::Language,
            Value::from(tag),
            name.unwrap_or_default()
        );
        self.add(StudyKey::Translation.name(), &body);
        let (Ok(protocol), Some(path)) =
            (self.protocol(), self.sections(StudyKey::Translation).last())
        else {
            return;
        };
        let texts = protocol
            .translations
            .last()
            .into_iter()
            .flat_map(|it| &it.texts);
        let entries: Vec<_> = texts
            .filter(|text| text.is_lacking())
            .filter_map(|text| Some(entry(&text.original, &of_template(&text.original, tag)?)))
            .collect();
        self.add_entries(&path, entries);
    }

    fn add_entries(&mut self, path: &str, entries: Vec<toml_edit::Table>) {
        let list = format!("{path}.{}", TranslationKey::Text);
        self.edit(|text| document::rearrange(text, &list, |tables| tables.extend(entries)));
    }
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
        let known = texts
            .find(|(_, from, _)| *from == original.trim())
            .map(|(entry, ..)| entry);
        match known {
            Some(entry) if text.is_empty() => self.remove_section(&entry),
            Some(entry) => self.set(&format!("{entry}.{}", TextKey::To), Some(text.into())),
            None if text.is_empty() => {}
            None => self.add_entries(path, vec![entry(original, text)]),
        }
    }
}

fn entry(original: &str, text: &str) -> toml_edit::Table {
    [(TextKey::From.name(), original), (TextKey::To.name(), text)]
        .into_iter()
        .collect()
}

/// `None` unless every paragraph of the English `text` is a template's.
fn of_template(text: &str, tag: &str) -> Option<String> {
    type Paragraph = BTreeMap<String, String>;
    static ALL: LazyLock<BTreeMap<String, Vec<Paragraph>>> = LazyLock::new(|| {
        toml::from_str(include_str!("../templates/translations.toml"))
            .expect("the built-in translations are TOML")
    });
    let translated = |paragraph| {
        let known = ALL
            .values()
            .flatten()
            .find(|it| it.get("en").is_some_and(|own| own == paragraph));
        known?.get(tag).map(String::as_str)
    };
    Some(
        text.split("\n\n")
            .map(translated)
            .collect::<Option<Vec<_>>>()?
            .join("\n\n"),
    )
}
