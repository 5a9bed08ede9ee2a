//! Comparing what people typed, and quoting it back.

pub(super) use study::{counted, quoted, shortened, tidy};
use unicode_normalization::UnicodeNormalization;

/// The text in one Unicode form and without accents.
fn unaccented(text: &str) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    let is_accent = |c: &char| ('\u{300}'..='\u{36f}').contains(c);
    text.nfkd().filter(|c| !is_accent(c)).nfc().collect()
}

/// The runs of letters and digits, in lower case and without accents. `camelCase` is two words.
pub(super) fn words(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut before = ' ';
    for c in unaccented(text).chars() {
        let begins = !before.is_alphanumeric() || before.is_lowercase() && c.is_uppercase();
        match words.last_mut() {
            _ if !c.is_alphanumeric() => {}
            Some(word) if !begins => word.extend(c.to_lowercase()),
            _ => words.push(c.to_lowercase().collect()),
        }
        before = c;
    }
    words
}

/// The text without case, accents, spaces and punctuation.
pub(super) fn key(text: &str) -> String {
    unaccented(text)
        .chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// Whether two texts differ only in case, spacing and Unicode form.
pub(super) fn same(a: &str, b: &str) -> bool {
    let plain = |text: &str| tidy(text).to_lowercase().nfc().collect::<String>();
    a == b || plain(a) == plain(b)
}

pub(super) fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

pub(super) fn has_letter(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

/// Such as "`a` or `b`", with at most a few named.
pub(super) fn alternatives<'a>(texts: impl ExactSizeIterator<Item = &'a str>) -> String {
    const NAMED: usize = 5;
    let others = (texts.len() > NAMED).then(|| "another".to_owned());
    let named: Vec<_> = texts.take(NAMED).map(quoted).chain(others).collect();
    named.join(" or ")
}

/// The item, if there is exactly one.
pub(super) fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
