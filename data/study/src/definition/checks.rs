//! Checks of single values.

use std::fmt::Display;

use super::mistake::{Checked, Mistake};

/// Refuses a number outside its range.
pub(crate) fn within<T: PartialOrd + Display>(
    key: impl Display,
    value: T,
    low: T,
    high: T,
) -> Checked<()> {
    if low <= value && value <= high {
        return Ok(());
    }
    Err(Mistake::new(
        &key,
        format!("`{key}` is {value}"),
        format!("Make it from {low} to {high}."),
    ))
}

/// Refuses a list that is too short or too long.
pub(crate) fn counted(key: impl Display, count: usize, low: usize, high: usize) -> Checked<()> {
    within(&key, count, low, high).map_err(|_| {
        Mistake::new(
            &key,
            format!("`{key}` has {count} entries"),
            format!("Give from {low} to {high}."),
        )
    })
}

/// Refuses a text that would leave a screen or a figure with an empty place.
pub(crate) fn filled(key: impl Display, text: &str) -> Checked<()> {
    if text.trim().is_empty() {
        return Err(Mistake::new(
            &key,
            format!("`{key}` is blank"),
            "Write some text.",
        ));
    }
    Ok(())
}

/// Refuses an id that would not make a column name in R, SQL and a spreadsheet.
pub(crate) fn identifier(key: impl Display, id: &str) -> Checked<()> {
    let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
    if id.starts_with(|c: char| c.is_ascii_lowercase()) && id.len() <= 40 && id.chars().all(allowed)
    {
        return Ok(());
    }
    let suggestion = "Use up to 40 of a-z, 0-9 and _, starting with a letter, as in `fixed_age_2`.";
    Err(Mistake::new(
        &key,
        format!("`{id}` cannot be an id"),
        suggestion,
    ))
}

/// The index of the first value that has come before.
pub(crate) fn first_repeat<T: Ord>(values: impl IntoIterator<Item = T>) -> Option<usize> {
    let mut seen = std::collections::BTreeSet::new();
    values.into_iter().position(|value| !seen.insert(value))
}
