//! How long a protocol's texts may be. Names are repeated in every table and figure, and fill the gaps of other texts.

use toml::Value;

use super::error::{Checked, Mistake};

const MAX_NAME_CHARS: usize = 300;
const MAX_TEXT_CHARS: usize = 50_000;
const MAX_OTHER_CHARS: usize = 2000;

/// Checks `value`, which is the setting `key` or one of its list.
pub(super) fn check(key: &str, value: &Value) -> Checked<()> {
    let most = match key {
        "title" | "contact" | "name" | "label" | "version" => MAX_NAME_CHARS,
        "text" | "puzzle" | "briefing" | "explanation" => MAX_TEXT_CHARS,
        _ => MAX_OTHER_CHARS,
    };
    match value {
        Value::String(text) if text.chars().count() > most => Err(Mistake::new(
            "",
            format!("this text is over the limit of {most} characters"),
            "Shorten it.",
        )),
        Value::Array(list) => (list.iter().enumerate()).try_for_each(|(index, value)| {
            check(key, value).map_err(|mistake| mistake.under(index.to_string()))
        }),
        Value::Table(table) => table
            .iter()
            .try_for_each(|(key, value)| check(key, value).map_err(|mistake| mistake.under(key))),
        _ => Ok(()),
    }
}
