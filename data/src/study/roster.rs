//! Who has which code. After a merge, two people may have the same one.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use sha2::{Digest, Sha256};

use super::{Action, Concern, Session, Study};
use crate::{Error, Id, ParticipantCode, Result};

/// A code that copies of the study gave out apart.
#[derive(Clone, Debug, PartialEq)]
pub struct Clash<'a> {
    /// Several, or one with the code of someone who withdrew.
    pub sessions: Vec<&'a Session>,
    pub code: &'a ParticipantCode,
}

impl fmt::Display for Clash<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (code, ids) = (self.code, described(&self.sessions));
        match self.sessions.len() {
            1 => write!(
                f,
                "{code} is also the code of someone who withdrew. Withdraw session {ids} if it is the same person, \
                 and rename it if not."
            ),
            people => write!(
                f,
                "{people} people have the code {code}: sessions {ids}. Rename all but one."
            ),
        }
    }
}

fn described(sessions: &[&Session]) -> String {
    let each = sessions.iter().map(|session| {
        format!(
            "{} (began {})",
            session.id.short(),
            session.started_at.local()
        )
    });
    each.collect::<Vec<_>>().join(", ")
}

impl Study {
    /// The sessions with this code, regardless of case and spaces, or else the one whose id it is.
    pub(super) fn sessions_named(&self, name: &ParticipantCode) -> Vec<&Session> {
        let key = name.key();
        let by_code: Vec<_> = self
            .sessions
            .iter()
            .filter(|session| session.code.key() == key)
            .collect();
        let by_id = self
            .sessions
            .iter()
            .filter(|session| session.id.is_named_by(name.as_str()));
        if by_code.is_empty() {
            by_id.collect()
        } else {
            by_code
        }
    }

    /// As [`Study::find`], without the reason.
    pub fn session_with_code(&self, code: &ParticipantCode) -> Option<&Session> {
        self.find(code).ok()
    }

    /// What [`Study::find`] knows `session` by: its code, or its id while someone else has that code too.
    pub fn name_of(&self, session: &Session) -> ParticipantCode {
        self.session_with_code(&session.code)
            .map_or_else(|| session.id.into(), |_| session.code.clone())
    }

    /// The one session with this code or id.
    pub fn find(&self, code: &ParticipantCode) -> Result<&Session> {
        let problem = match &self.sessions_named(code)[..] {
            [session] => return Ok(session),
            [] if self.is_withdrawn(code) => format!("participant {code} has withdrawn"),
            [] => format!("no participant has the code {code}. `qtetris status` lists the codes."),
            several => format!(
                "{} people have the code {code}: sessions {}. Give a session's id in place of the code, or rename one.",
                several.len(),
                described(several)
            ),
        };
        Err(Error::refused(problem))
    }

    /// SHA-256 of the study's id and the code's key, which recognises a code without holding it.
    pub fn code_hash(&self, code: &ParticipantCode) -> String {
        Sha256::digest(format!("{}:{}", self.id, code.key()))
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect()
    }

    pub fn is_withdrawn(&self, code: &ParticipantCode) -> bool {
        !self.withdrawals.is_empty() && {
            let hash = self.code_hash(code);
            self.withdrawals
                .iter()
                .any(|withdrawal| withdrawal.code_hash == hash)
        }
    }

    /// Refuses a code that someone has, or withdrew with.
    pub(crate) fn check_code_is_free(&self, code: &ParticipantCode) -> Result<()> {
        if !self.sessions_named(code).is_empty() {
            let code = &self.find(code)?.code;
            return Err(Error::refused(format!(
                "the code {code} is in use. Choose another."
            )));
        }
        if self.is_withdrawn(code) {
            return Err(Error::refused(format!(
                "the code {code} belonged to someone who withdrew. Choose another."
            )));
        }
        Ok(())
    }

    /// Refuses a code that `session` cannot be given. Its own, in other case or spacing, is fine.
    pub fn check_rename(&self, session: Id, code: &ParticipantCode) -> Result<()> {
        let is_own =
            |it: &Session| it.id == session && it.code.key() == code.key() && it.code != *code;
        if self.session_with_code(code).is_some_and(is_own) {
            Ok(())
        } else {
            self.check_code_is_free(code)
        }
    }

    /// Codes that nobody has had, such as `B007`: `mark`, this station's prefix, and a number.
    pub fn free_codes(&self, mark: &str) -> impl Iterator<Item = ParticipantCode> {
        let present = self.sessions.iter().map(|session| session.code.key());
        let taken: BTreeSet<String> = present
            .chain(self.former_codes().map(|(_, code)| code.key()))
            .collect();
        let codes = (1..u32::MAX).filter_map(move |number| {
            format!("{mark}{}{number:03}", self.station.prefix)
                .parse()
                .ok()
        });
        codes.filter(move |code: &ParticipantCode| {
            !taken.contains(&code.key()) && !self.is_withdrawn(code)
        })
    }

    /// The codes that need a rename.
    pub fn clashes(&self) -> Vec<Clash<'_>> {
        let mut by_key = BTreeMap::<_, Vec<_>>::new();
        for session in &self.sessions {
            by_key.entry(session.code.key()).or_default().push(session);
        }
        let codes = by_key.into_values().map(|sessions| Clash {
            code: &sessions[0].code,
            sessions,
        });
        codes
            .filter(|clash| clash.sessions.len() > 1 || self.is_withdrawn(clash.code))
            .collect()
    }

    /// Whether `code` is the session's, or was until a rename.
    pub(super) fn ever_had(&self, session: &Session, code: &ParticipantCode) -> bool {
        session.code.key() == code.key()
            || self
                .former_codes()
                .any(|(id, had)| id == session.id && had.key() == code.key())
    }

    fn former_codes(&self) -> impl Iterator<Item = (Id, ParticipantCode)> {
        let renames = self
            .log
            .iter()
            .filter(|entry| entry.action == Action::Rename);
        renames.filter_map(|entry| Some((entry.session?, entry.detail.parse().ok()?)))
    }

    /// What merging has left for a person to settle.
    pub(crate) fn merge_warnings(&self) -> Vec<String> {
        self.merge_concerns()
            .into_iter()
            .map(|concern| concern.text)
            .collect()
    }

    pub(super) fn merge_concerns(&self) -> Vec<Concern> {
        let clashes = self.clashes().into_iter();
        let clashes = clashes.map(|clash| Concern {
            text: clash.to_string(),
            session: clash.sessions.last().map(|it| it.id),
        });
        let twice = self
            .sessions
            .iter()
            .filter(|session| session.excluded.is_none() && session.has_twin_games());
        let twice = twice.map(|session| Concern {
            text: format!(
                "{}'s session went on in two copies. The games of both are kept: check which count.",
                session.code
            ),
            session: Some(session.id),
        });
        clashes.chain(twice).collect()
    }
}
