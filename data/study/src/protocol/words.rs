//! The labels that participants see around the protocol's own texts.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::{Arc, LazyLock};

use crate::definition::{Checked, Mistake};

/// The body of a template's `[words]` table.
pub(super) const TABLE: &str = concat!(
    include_str!("session_words.toml"),
    "\n",
    include_str!("game_words.toml")
);

/// Words by id. English fills every gap. Cheap to clone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Words(Arc<BTreeMap<String, String>>);

impl Words {
    pub fn new(words: BTreeMap<String, String>) -> Self {
        Self(Arc::new(words))
    }

    /// The text for `id`, or `id` itself if even English has none.
    pub fn get<'a>(&'a self, id: &'a str) -> &'a str {
        self.0
            .get(id)
            .or_else(|| english().get(id))
            .map_or(id, String::as_str)
    }

    /// The text for `id`, with each `{name}` replaced by its value.
    pub fn fill(&self, id: &str, values: &[(&str, impl Display)]) -> String {
        values
            .iter()
            .fold(self.get(id).to_owned(), |text, (name, value)| {
                text.replace(&format!("{{{name}}}"), &value.to_string())
            })
    }
}

/// Every label in English, by its key.
pub fn english() -> &'static BTreeMap<String, String> {
    static WORDS: LazyLock<BTreeMap<String, String>> =
        LazyLock::new(|| toml::from_str(TABLE).expect("the built-in words are a TOML table"));
    &WORDS
}

/// `given`, with English for the rest.
pub(super) fn complete(given: BTreeMap<String, String>) -> Checked<BTreeMap<String, String>> {
    let mut words = english().clone();
    for (key, text) in given {
        let Some(original) = english().get(&key) else {
            return Err(Mistake::unknown(
                &key,
                "word",
                &key,
                english().keys().map(String::as_str),
            ));
        };
        let is_left_unsaid = key.starts_with("rule_") && text.is_empty();
        let mut gaps = original
            .split('{')
            .skip(1)
            .filter_map(|rest| Some(format!("{{{}}}", rest.split_once('}')?.0)));
        if let Some(gap) = gaps.find(|gap| !text.contains(gap) && !is_left_unsaid) {
            return Err(Mistake::new(
                &key,
                format!("`{key}` lacks {gap}"),
                format!("Keep {gap} where its value goes."),
            ));
        }
        words.insert(key, text);
    }
    Ok(words)
}

/// The keys of the words under the headings that a template gives them, in its order.
pub fn word_groups() -> Vec<(&'static str, Vec<&'static str>)> {
    let mut groups = Vec::new();
    for line in TABLE.lines() {
        if let Some(heading) = line.strip_prefix("# ") {
            groups.push((heading.trim_end_matches('.'), Vec::new()));
        } else if let (Some((key, _)), Some((_, keys))) =
            (line.split_once(" = "), groups.last_mut())
        {
            keys.push(key);
        }
    }
    groups.retain(|(_, keys)| !keys.is_empty());
    groups
}
