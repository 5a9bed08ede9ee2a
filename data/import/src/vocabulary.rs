//! What other tools and other people call things. `vocabulary.toml` has the words, and explains each list.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use serde::Deserialize;

use crate::words::key;

/// No entry of a list is longer.
const MAX_ENTRY_BYTES: usize = 60;

pub(crate) static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    toml::from_str(include_str!("vocabulary.toml")).expect("every test of import reads it")
});

#[derive(Deserialize)]
pub(crate) struct Vocabulary {
    pub(crate) names: BTreeMap<String, List>,
    pub(crate) keywords: BTreeMap<String, Vec<Rule>>,
    pub(crate) hints: BTreeMap<String, List>,
    pub(crate) versions: BTreeMap<String, List>,
    pub(crate) languages: BTreeMap<String, List>,
    pub(crate) headings: Headings,
    pub(crate) cells: Cells,
    pub(crate) rows: Rows,
    pub(crate) consent: Consent,
    pub(crate) scales: Scales,
}

#[derive(Deserialize)]
pub(crate) struct Headings {
    pub(crate) filler: List,
    pub(crate) version: List,
    pub(crate) around_score: List,
    pub(crate) tool: List,
    pub(crate) qualtrics: List,
    pub(crate) never_code: List,
    pub(crate) other_measure: List,
    pub(crate) about_a_question: List,
    pub(crate) maybe_arm: List,
}

#[derive(Deserialize)]
pub(crate) struct Cells {
    pub(crate) yes: List,
    pub(crate) no: List,
    pub(crate) missing: List,
    pub(crate) unit: List,
    pub(crate) ticked: List,
    pub(crate) unticked: List,
    pub(crate) other: List,
    pub(crate) declined: List,
}

#[derive(Deserialize)]
pub(crate) struct Rows {
    pub(crate) total: List,
    pub(crate) maybe_total: List,
    pub(crate) trial_code: List,
    pub(crate) status_column: List,
    pub(crate) remarks_column: List,
    pub(crate) trial_column: List,
    pub(crate) dropped_column: List,
    pub(crate) kept_column: List,
    pub(crate) finished_column: List,
    pub(crate) trial: List,
    pub(crate) dropped: List,
    pub(crate) withdrawn: List,
    pub(crate) unfinished: List,
}

#[derive(Deserialize)]
pub(crate) struct Consent {
    pub(crate) subject: List,
    pub(crate) agree: List,
    pub(crate) permission: List,
    pub(crate) refuse: List,
    pub(crate) not: List,
}

#[derive(Deserialize)]
pub(crate) struct Scales {
    pub(crate) low: List,
    pub(crate) high: List,
    pub(crate) opposite: List,
    pub(crate) degree: List,
    pub(crate) to: List,
    pub(crate) means: List,
    pub(crate) counted: List,
    pub(crate) reversed: List,
}

/// Entries without case, accents, spaces and punctuation.
#[derive(Deserialize)]
#[serde(from = "String")]
pub(crate) struct List(BTreeSet<String>);

/// Lists of which a text must mention some, and none of the others.
#[derive(Deserialize)]
#[serde(from = "String")]
pub(crate) struct Rule(Vec<(bool, List)>);

impl List {
    pub(crate) fn entries(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    /// Whether the whole text is an entry.
    pub(crate) fn has(&self, text: &str) -> bool {
        text.len() <= MAX_ENTRY_BYTES && self.0.contains(&key(text))
    }

    /// Whether one of `words` is an entry.
    pub(crate) fn has_any(&self, words: &[String]) -> bool {
        words.iter().any(|word| self.0.contains(word))
    }

    /// Whether one of `words` begins with an entry.
    pub(crate) fn is_mentioned(&self, words: &[String]) -> bool {
        let fits = |word: &String, entry: &str| match entry.chars().next() {
            // Chinese and Japanese have no spaces between words.
            Some('\u{3000}'..) => word.contains(entry),
            // Too many words begin with a short entry.
            _ if entry.len() <= 3 => word == entry,
            _ => word.starts_with(entry),
        };
        self.entries()
            .any(|entry| words.iter().any(|word| fits(word, entry)))
    }
}

impl Rule {
    pub(crate) fn fits(&self, words: &[String]) -> bool {
        self.0
            .iter()
            .all(|(is_wanted, list)| list.is_mentioned(words) == *is_wanted)
    }
}

impl From<String> for List {
    fn from(text: String) -> Self {
        Self(text.split_whitespace().map(key).collect())
    }
}

impl From<String> for Rule {
    fn from(text: String) -> Self {
        let term = |term: &str| (!term.starts_with('!'), term.replace('|', " ").into());
        Self(text.split_whitespace().map(term).collect())
    }
}
