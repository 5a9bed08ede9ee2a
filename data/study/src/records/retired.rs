//! Codes that may not be given out again, although nobody in the study has them.

use std::collections::BTreeSet;

use sha2::{Digest, Sha256};

use crate::{Id, ParticipantCode};

/// They are kept as hashes, which recognise a code without holding it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RetiredCodes {
    pub study: Id,
    /// Every code that someone who withdrew ever had.
    pub withdrawn: BTreeSet<String>,
    /// Those of people whom a restore took out.
    pub lost: BTreeSet<String>,
    /// Those under which an imported survey has a refusal of consent.
    pub refused: BTreeSet<String>,
}

/// SHA-256 of the study's id and the code's key.
pub fn code_hash(study: Id, code: &ParticipantCode) -> String {
    hash(study, &code.key())
}

/// The hashes that a withdrawal of this code may have.
pub(super) fn possible_hashes(study: Id, code: &ParticipantCode) -> impl Iterator<Item = String> {
    let keys = code.withdrawal_keys().into_iter();
    keys.map(move |key| hash(study, &key))
}

fn hash(study: Id, key: &str) -> String {
    Sha256::digest(format!("{study}:{key}"))
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

impl RetiredCodes {
    pub fn is_withdrawn(&self, code: &ParticipantCode) -> bool {
        self.is_among(&self.withdrawn, code)
    }

    pub fn is_lost(&self, code: &ParticipantCode) -> bool {
        self.is_among(&self.lost, code)
    }

    pub fn is_refused(&self, code: &ParticipantCode) -> bool {
        self.is_among(&self.refused, code)
    }

    fn is_among(&self, hashes: &BTreeSet<String>, code: &ParticipantCode) -> bool {
        !hashes.is_empty() && possible_hashes(self.study, code).any(|hash| hashes.contains(&hash))
    }
}
