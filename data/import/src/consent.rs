//! What a cell says about consent.

use crate::signs::{flag, is_figure, yes_or_no};
use crate::vocabulary::VOCABULARY;
use crate::words::words;

/// A refusal says so at its start. A `not` further on may belong to `I agree, and do not have to finish`.
const OPENING_WORDS: usize = 3;

/// Whether the text gives consent. `None` if that is not certain.
pub(crate) fn is_given(text: &str) -> Option<bool> {
    let vocabulary = &VOCABULARY.consent;
    let words = words(text);
    let first = words.first().map_or("", String::as_str);
    let opening = &words[..words.len().min(OPENING_WORDS)];
    let is_negated = vocabulary.not.has_any(&words);
    let agrees = vocabulary.agree.is_mentioned(&words);
    if let Some(flag) = flag(text) {
        Some(flag)
    } else if vocabulary.refuse.is_mentioned(opening) && !is_negated {
        Some(false)
    } else if let Some(said) = yes_or_no(first).filter(|_| text.contains(',') || agrees) {
        (!said || !is_negated).then_some(said)
    } else if is_negated {
        (agrees && vocabulary.not.has_any(opening)).then_some(false)
    } else {
        agrees.then_some(true)
    }
}

/// Whether a column that is not certainly about taking part may hold a refusal to.
pub(crate) fn may_be_refused(heading: &[String], values: &[&str]) -> bool {
    let vocabulary = &VOCABULARY.consent;
    let is_refusal = |value: &&str| is_given(value) == Some(false);
    let is_unclear =
        |value: &&str| is_given(value).is_none() && (value.len() == 1 || !is_figure(value));
    let is_yes_or_no = |value: &&str| is_given(value).is_some();
    // `Is test data` asks for no permission.
    let asks_permission = vocabulary.permission.is_mentioned(heading)
        && !VOCABULARY.rows.trial_column.has_any(heading);
    if vocabulary.subject.is_mentioned(heading) {
        // What everyone answered alike, such as the form's version, is no choice.
        let differ = values.iter().any(|value| *value != values[0]);
        values.iter().any(is_refusal) || differ && values.iter().any(is_unclear)
    } else if vocabulary.agree.is_mentioned(heading) || asks_permission {
        values.iter().any(is_refusal) && values.iter().all(is_yes_or_no)
    } else {
        values
            .iter()
            .any(|value| is_refusal(value) && vocabulary.subject.is_mentioned(&words(value)))
    }
}
