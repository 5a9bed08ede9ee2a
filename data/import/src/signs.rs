//! What a cell's text is, whichever column it stands in.

use crate::number;
use crate::vocabulary::VOCABULARY;
use crate::words::{has_digit, has_letter};

/// What a spreadsheet shows where there is no value, in several of its languages.
const NOT_AVAILABLE: [&str; 7] = ["#N/A", "#NULL!", "#NV", "#N/D", "#N/B", "#NUL!", "#Н/Д"];

/// What programs write for no value, and people hardly ever type as an answer.
const WRITTEN_FOR_MISSING: [&str; 6] = ["NA", "<NA>", "NULL", "null", "NaN", "nan"];

/// Numbers that codebooks commonly give to a missing value.
const MISSING_CODES: [i32; 22] = [
    -9999, -999, -99, -98, -97, -88, -77, -66, -9, 99, 777, 888, 997, 998, 999, 7777, 8888, 9997,
    9998, 9999, 99_999, 999_999,
];

/// Whether the text is empty or a usual sign for no value.
pub(crate) fn is_blank(text: &str) -> bool {
    let text = text.trim();
    text.chars().all(|c| "-–—.".contains(c))
        || NOT_AVAILABLE.contains(&text)
        || !has_digit(text) && !text.contains('?') && VOCABULARY.cells.missing.has(text)
}

/// Whether it is a spreadsheet's error, such as `#DIV/0!`, `#NAME?` or `Err:502`.
pub(crate) fn is_error(text: &str) -> bool {
    let is_name = |name: &str| {
        let is_allowed = |c: char| c.is_uppercase() || "/0¡¿_".contains(c);
        (3..=12).contains(&name.len()) && name.chars().all(is_allowed)
    };
    let name = text
        .strip_prefix('#')
        .and_then(|rest| rest.strip_suffix(['!', '?']));
    NOT_AVAILABLE.contains(&text)
        || name.is_some_and(is_name)
        || text.strip_prefix("Err:").is_some_and(number::is_number)
}

pub(crate) fn is_written_for_missing(text: &str) -> bool {
    WRITTEN_FOR_MISSING.contains(&text)
}

/// The number, if it is a usual code for a missing value.
pub(crate) fn missing_code(text: &str) -> Option<i32> {
    let readings = number::readings(text);
    MISSING_CODES
        .into_iter()
        .find(|&code| readings.contains(&Some(code.into())))
}

/// A word for yes or no.
pub(crate) fn yes_or_no(text: &str) -> Option<bool> {
    let cells = &VOCABULARY.cells;
    match text {
        _ if text.contains('?') => None,
        _ if cells.yes.has(text) => Some(true),
        _ => cells.no.has(text).then_some(false),
    }
}

/// A word for yes or no, 1 or 0, or a tick.
pub(crate) fn flag(text: &str) -> Option<bool> {
    match number::largest(text) {
        Some(1.0) => Some(true),
        Some(0.0) => Some(false),
        _ if ["x", "X", "✓", "✔"].contains(&text.trim()) => Some(true),
        _ => yes_or_no(text),
    }
}

/// As [`flag`], with the words that survey tools have for a box.
pub(crate) fn tick(text: &str) -> Option<bool> {
    let cells = &VOCABULARY.cells;
    let unticked = || cells.unticked.has(text).then_some(false);
    flag(text)
        .or_else(|| cells.ticked.has(text).then_some(true))
        .or_else(unticked)
}

/// Whether it looks like a date or a time of day.
pub(crate) fn is_moment(text: &str) -> bool {
    let parts = text.split(['-', '/', '.', ':', ' ', 'T']);
    let numbers = parts.filter(|part| has_digit(part) && !has_letter(part));
    text.starts_with(|c: char| c.is_ascii_digit())
        && !number::is_number(text)
        && numbers.count() >= if text.contains(':') { 2 } else { 3 }
}

/// Whether it is a number or a moment, as no heading is.
pub(crate) fn is_figure(text: &str) -> bool {
    number::is_number(text) || is_moment(text)
}

/// Whether it is a phrase, and no code or single word.
pub(crate) fn is_phrase(text: &str) -> bool {
    text.split_whitespace().nth(2).is_some() || text.trim_end().ends_with(['?', ':', '？'])
}
