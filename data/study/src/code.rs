//! The code that stands for a participant.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;

use crate::text::tidy;

const MAX_CHARS: usize = 40;

/// A participant's code. It is text: `007` is not `7`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ParticipantCode(String);

impl ParticipantCode {
    /// A code that the program made, which needs no checking.
    pub(crate) fn generated(text: String) -> Self {
        Self(text)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The code in one Unicode form, without case, spaces and invisible characters. Two codes with the same key name
    /// the same person.
    pub fn key(&self) -> String {
        if self.0.is_ascii() {
            return without_case_and_spaces(&self.0);
        }
        let composed: String = tidy(&self.0).nfkc().collect();
        without_case_and_spaces(&composed).nfc().collect()
    }

    /// Every key under which this code may have been withdrawn. Format 1 took a code in whichever form it was typed.
    pub(crate) fn withdrawal_keys(&self) -> BTreeSet<String> {
        let key = self.key();
        let full_width = |c: char| match c {
            '!'..='~' => char::from_u32(u32::from(c) + 0xfee0).unwrap_or(c),
            _ => c,
        };
        BTreeSet::from([
            without_case_and_spaces(&self.0),
            key.nfd().collect(),
            key.chars().map(full_width).collect(),
            key,
        ])
    }
}

fn without_case_and_spaces(text: &str) -> String {
    // Through upper case, so that `ß` meets `SS` and the two sigmas meet.
    text.to_uppercase()
        .chars()
        .filter(|c| !c.is_whitespace())
        .flat_map(char::to_lowercase)
        .collect()
}

impl FromStr for ParticipantCode {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        if text.is_empty() {
            Err("a participant code cannot be empty".to_owned())
        } else if text.chars().count() > MAX_CHARS {
            Err(format!(
                "a participant code has at most {MAX_CHARS} characters"
            ))
        } else if text.chars().any(char::is_control) {
            Err("a participant code cannot hold line breaks or control characters".to_owned())
        } else {
            Ok(Self(text.to_owned()))
        }
    }
}

/// Whatever takes a code takes a session's id too, which is never ambiguous.
impl From<crate::Id> for ParticipantCode {
    fn from(session: crate::Id) -> Self {
        Self(session.to_string())
    }
}

impl fmt::Display for ParticipantCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
