//! The conditions, arms and languages that a text can name.

use std::collections::BTreeSet;

use study::protocol::Arm;

use super::{DECLINE, Matcher, languages};
use crate::vocabulary::VOCABULARY;
use crate::words::{key, only, same, words};

/// The most words in the name of a condition that are looked for.
const MAX_NAME_WORDS: usize = 6;

impl<'a> Matcher<'a> {
    /// The condition that `text` names, as an index.
    pub(crate) fn condition(&self, text: &str) -> Option<usize> {
        let text = key(text);
        let conditions = &self.protocol.conditions;
        let by_id = conditions.iter().position(|it| key(&it.id) == text);
        let named = (0..conditions.len()).filter(|&it| self.conditions[it].contains(&text));
        by_id.or_else(|| only(named))
    }

    /// The id of the arm that `text` names.
    pub(crate) fn arm(&self, text: &str) -> Option<&'a str> {
        let named = key(text);
        let is_named = |arm: &&Arm| key(&arm.id) == named || key(&arm.name) == named;
        let by_name = || only(self.protocol.arms.iter().filter(is_named));
        Some(&self.protocol.arm(text).or_else(by_name)?.id)
    }

    /// The tag of the protocol's language that `text` names. A region that only one of the two has makes no difference.
    pub(crate) fn language(&self, text: &str) -> Option<&'a str> {
        let base = |tag: &str| key(tag.split(['-', '_']).next().unwrap_or_default());
        let named = key(text);
        let languages = self.protocol.languages();
        let is_near = |(tag, _): &&(&str, &str)| {
            base(tag) == named
                || key(tag) == base(text)
                || VOCABULARY
                    .languages
                    .get(&base(tag))
                    .is_some_and(|names| names.has(text))
        };

        let exact = languages
            .iter()
            .find(|(tag, name)| key(tag) == named || key(name) == named);
        let (tag, _) = exact.or_else(|| only(languages.iter().filter(is_near)))?;
        Some(tag)
    }

    /// Whether the text says “prefer not to say”.
    pub(crate) fn declines(&self, text: &str) -> bool {
        VOCABULARY.cells.declined.has(text)
            || languages(self.protocol).any(|it| same(it.words.get(DECLINE), text))
    }

    /// The conditions that are named somewhere in `text`.
    pub(crate) fn conditions_in(&self, text: &str) -> Vec<usize> {
        let words = words(text);
        let runs = (1..=MAX_NAME_WORDS).flat_map(|length| words.windows(length));
        let unnumbered = |run: String| [run.trim_end_matches(char::is_numeric).to_owned(), run];
        let runs: BTreeSet<_> = runs.map(<[_]>::concat).flat_map(unnumbered).collect();
        (0..self.conditions.len())
            .filter(|&it| self.conditions[it].iter().any(|name| runs.contains(name)))
            .collect()
    }
}
