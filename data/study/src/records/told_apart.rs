//! The facilitator's word that a person is not the other one who had their code.
//!
//! It is about those whom the file knew of then. Someone else with that code, whom a later merge tells of, puts the
//! person in doubt again.

use std::collections::BTreeSet;

use super::{Action, Entry};
use crate::{Id, ParticipantCode};

const SEPARATOR: &str = ", told apart from: ";
const WITHDRAWAL: &str = "withdrawal";
const REFUSAL: &str = "refusal";

/// For each code's key, the short ids of `rename` entries, or the word for a withdrawal or a refusal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ToldApart(BTreeSet<(String, String)>);

impl ToldApart {
    /// The entry which says that the holder of `code` is none of those whom `renames` took it from and, if
    /// `withdrawal` is set, not the one who withdrew with it.
    pub fn entry(code: &ParticipantCode, renames: &[Id], withdrawal: bool) -> Entry {
        let mut others: Vec<_> = renames.iter().map(|rename| rename.short()).collect();
        others.extend(withdrawal.then(|| WITHDRAWAL.to_owned()));
        Entry::new(
            Action::Keep,
            format!("{code}{SEPARATOR}{}", others.join(" ")),
        )
    }

    /// The entry which says that a refusal of consent under `code` is not this person's last word, or not theirs.
    pub fn from_refusal(code: &ParticipantCode) -> Entry {
        Entry::new(Action::Keep, format!("{code}{SEPARATOR}{REFUSAL}"))
    }

    pub(super) fn covers_refusal(&self, code: &ParticipantCode) -> bool {
        self.0.contains(&(code.key(), REFUSAL.to_owned()))
    }

    pub(super) fn take_in(&mut self, entry: &Entry) {
        if let Some((code, others)) = entry.detail.rsplit_once(SEPARATOR)
            && let Ok(code) = code.parse::<ParticipantCode>()
        {
            self.0.extend(
                others
                    .split(' ')
                    .map(|other| (code.key(), other.to_owned())),
            );
        }
    }

    pub(super) fn covers_rename(&self, code: &ParticipantCode, rename: Id) -> bool {
        self.0.contains(&(code.key(), rename.short()))
    }

    pub(super) fn covers_withdrawal(&self, code: &ParticipantCode) -> bool {
        self.0.contains(&(code.key(), WITHDRAWAL.to_owned()))
    }
}
