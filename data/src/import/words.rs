//! Comparing what people typed, and quoting it back.

use std::collections::BTreeMap;
use std::sync::LazyLock;

pub(super) use crate::counted;
use serde::Deserialize;

const MAX_QUOTED_CHARS: usize = 160;

/// See `vocabulary.toml`.
#[derive(Default, Deserialize)]
pub(super) struct Vocabulary {
    pub(super) names: BTreeMap<String, Vec<String>>,
    pub(super) keywords: BTreeMap<String, Vec<String>>,
    pub(super) versions: BTreeMap<String, Vec<String>>,
    lists: BTreeMap<String, Vec<String>>,
}

pub(super) static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    toml::from_str(include_str!("vocabulary.toml")).expect("every test of import reads it")
});

/// Whether `text` is in one of the vocabulary's lists.
pub(super) fn is(list: &str, text: &str) -> bool {
    text.len() < 100 && VOCABULARY.lists[list].contains(&key(text))
}

/// The runs of letters and digits, in lower case.
pub(super) fn words(text: &str) -> Vec<String> {
    text.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// The text without case, spaces and punctuation.
pub(super) fn key(text: &str) -> String {
    text.chars()
        .map(narrow)
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// The text with single spaces, and without the invisible characters that come with pasting.
pub(super) fn tidy(text: &str) -> String {
    let visible = text.replace(
        ['\u{feff}', '\u{200b}', '\u{200e}', '\u{200f}', '\u{2060}'],
        "",
    );
    visible
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .chars()
        .map(narrow)
        .collect()
}

/// East Asian keyboards type ASCII in a full-width form.
fn narrow(c: char) -> char {
    if ('！'..='～').contains(&c) {
        char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c)
    } else {
        c
    }
}

pub(crate) fn shortened(text: &str) -> String {
    let chars: Vec<_> = tidy(text).chars().collect();
    if chars.len() <= MAX_QUOTED_CHARS {
        return chars.into_iter().collect();
    }
    // A grid's headings differ only at their ends.
    let half = MAX_QUOTED_CHARS / 2;
    chars[..half]
        .iter()
        .chain(&['…'])
        .chain(&chars[chars.len() - half..])
        .collect()
}

pub(crate) fn quoted(text: &str) -> String {
    format!("`{}`", shortened(text))
}
