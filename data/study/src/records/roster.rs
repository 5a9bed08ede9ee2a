//! Who has which code. A code is only a label: after an import or a merge, two people may have the same one.

use std::collections::BTreeSet;

use super::{Action, Hold, Session, Study};
use crate::{Error, Id, ParticipantCode, Result};

impl Study {
    /// Every session but the second ones of people who played twice.
    pub fn people(&self) -> impl Iterator<Item = &Session> {
        self.sessions
            .iter()
            .filter(|session| session.duplicate_of.is_none())
    }

    /// The sessions with this code, regardless of case and spaces, or else the one whose id it is.
    pub(super) fn sessions_named(&self, name: &ParticipantCode) -> Vec<&Session> {
        let key = name.key();
        let by_code: Vec<_> = self
            .people()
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
        let by_code = self
            .session_with_code(&session.code)
            .filter(|found| found.id == session.id);
        by_code.map_or_else(|| session.id.into(), |_| session.code.clone())
    }

    /// The one session with this code or id.
    pub fn find(&self, code: &ParticipantCode) -> Result<&Session> {
        match &self.sessions_named(code)[..] {
            [session] => Ok(session),
            [] if self.is_withdrawn(code) => Err(Error::Withdrawn(code.clone())),
            [] => Err(Error::UnknownCode(code.clone())),
            several => Err(Error::AmbiguousCode {
                code: code.clone(),
                people: several.len(),
                sessions: several
                    .iter()
                    .map(|session| session.described())
                    .collect::<Vec<_>>()
                    .join(", "),
            }),
        }
    }

    pub fn is_withdrawn(&self, code: &ParticipantCode) -> bool {
        self.retired.is_withdrawn(code)
    }

    /// Refuses a code that anyone has or ever had.
    pub fn check_code_is_free(&self, code: &ParticipantCode) -> Result<()> {
        self.check_code_is_free_for(None, code)
    }

    /// Refuses a code that `session` cannot be given. It may go back to one that only it has had. And it may be given the
    /// code that it has: in another spelling, or to say that it is not the other person who once had that code.
    pub fn check_rename(&self, session: Id, code: &ParticipantCode) -> Result<()> {
        let own = self
            .session_with_code(code)
            .filter(|holder| holder.id == session && holder.code.key() == code.key());
        match own {
            Some(own)
                if own.code != *code
                    || matches!(
                        own.held_back,
                        Some(Hold::WithdrawnCode | Hold::RefusedCode | Hold::FormerCode)
                    ) =>
            {
                Ok(())
            }
            _ => self.check_code_is_free_for(Some(session), code),
        }
    }

    fn check_code_is_free_for(&self, session: Option<Id>, code: &ParticipantCode) -> Result<()> {
        let key = code.key();
        let was_anothers = self
            .former_codes()
            .any(|(id, had)| Some(id) != session && had.key() == key);
        if let Some(holder) = self
            .sessions
            .iter()
            .find(|it| it.code.key() == key || it.id.is_named_by(code.as_str()))
        {
            Err(self
                .find(code)
                .err()
                .unwrap_or_else(|| Error::CodeInUse(holder.code.clone())))
        } else if self.is_withdrawn(code) {
            Err(Error::CodeOfWithdrawn(code.clone()))
        } else if self.retired.is_refused(code) {
            Err(Error::CodeOfRefusal(code.clone()))
        } else if was_anothers || self.retired.is_lost(code) {
            Err(Error::CodeWasIssued(code.clone()))
        } else {
            Ok(())
        }
    }

    /// Codes that nobody has had, such as `B007`: `mark`, this station's prefix, and a number.
    pub fn free_codes(&self, mark: &str) -> impl Iterator<Item = ParticipantCode> {
        let taken: BTreeSet<_> = self.issued_codes().map(|code| code.key()).collect();
        let is_free = move |code: &ParticipantCode| {
            !taken.contains(&code.key())
                && !self.is_withdrawn(code)
                && !self.retired.is_lost(code)
                && !self.retired.is_refused(code)
        };
        (1..u32::MAX)
            .filter_map(move |number| {
                format!("{mark}{}{number:03}", self.station.prefix)
                    .parse()
                    .ok()
            })
            .filter(is_free)
    }

    /// Those that the people in the study have or had.
    pub fn issued_codes(&self) -> impl Iterator<Item = ParticipantCode> {
        let present = self.sessions.iter().map(|session| session.code.clone());
        present.chain(self.former_codes().map(|(_, code)| code))
    }

    /// Each code that a session had until it was renamed.
    pub fn former_codes(&self) -> impl Iterator<Item = (Id, ParticipantCode)> {
        let renames = self
            .log
            .iter()
            .filter(|entry| entry.action == Action::Rename);
        renames.filter_map(|entry| Some((entry.session?, entry.detail.parse().ok()?)))
    }
}
