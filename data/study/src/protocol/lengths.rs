//! How long a protocol's texts may be. Names are repeated in every table and figure, and fill the gaps of other texts.

use toml::Value;

use super::keys::{
    CheckKey, ConditionKey, ConsentKey, PageKey, PictureKey, QuestionKey, QuestionnaireKey,
    StudyKey, TextKey,
};
use super::schema::Named;
use crate::definition::{Checked, Mistake};

const MAX_NAME_CHARS: usize = 300;
const MAX_TEXT_CHARS: usize = 50_000;
const MAX_OTHER_CHARS: usize = 2000;

/// Checks `value`, which is the setting `key` or one of its list.
pub(super) fn check(key: &str, value: &Value) -> Checked<()> {
    let most = most_chars(key);
    match value {
        Value::String(text) if text.chars().count() > most => Err(Mistake::new(
            "",
            format!("this text is over the limit of {most} characters"),
            "Shorten it.",
        )),
        Value::Array(list) => (list.iter().enumerate()).try_for_each(|(index, value)| {
            check(key, value).map_err(|mistake| mistake.under(index))
        }),
        Value::Table(table) => table
            .iter()
            .try_for_each(|(key, value)| check(key, value).map_err(|mistake| mistake.under(key))),
        _ => Ok(()),
    }
}

/// A limit goes by the key's name, in whichever table it stands.
fn most_chars(key: &str) -> usize {
    let names = [
        StudyKey::Title.name(),
        StudyKey::ParticipantTitle.name(),
        StudyKey::Contact.name(),
        ConsentKey::Version.name(),
        ConditionKey::Name.name(),
        QuestionKey::Label.name(),
    ];
    let texts = [
        PageKey::Text.name(),
        ConditionKey::Puzzle.name(),
        ConditionKey::Briefing.name(),
        CheckKey::Explanation.name(),
        QuestionnaireKey::Reading.name(),
        TextKey::From.name(),
        TextKey::To.name(),
    ];
    if key == PictureKey::Data.name() {
        // A picture has a limit in bytes.
        usize::MAX
    } else if names.contains(&key) {
        MAX_NAME_CHARS
    } else if texts.contains(&key) {
        MAX_TEXT_CHARS
    } else {
        MAX_OTHER_CHARS
    }
}
