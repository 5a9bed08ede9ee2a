//! Erasing a participant from the file's bytes and from its automatic backups.

use rusqlite::{Connection, Result, params};

use super::columns::execute;
use super::{Claim, Store, log};
use crate::study::{Action, Entry, Receipt, Withdrawal};
use crate::{Error, ParticipantCode, backups};

/// How the cleaning of a file and its backups went.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cleaning {
    /// The backups that hold no withdrawn person now.
    pub backups: usize,
    /// Each names a file that may still hold one, and why.
    pub failures: Vec<String>,
}

impl Store {
    /// Erases the person with this code or session id. Repeating it completes a withdrawal that was cut short.
    pub fn withdraw(&mut self, who: &ParticipantCode) -> crate::Result<Receipt> {
        let _claim = Claim::take(&self.path)?;
        let erasure = self.study()?.erasure(who)?;
        self.write(|connection| adopt(connection, std::slice::from_ref(&erasure.withdrawal)))?;
        let cleaning = self.clean(&self.study()?.withdrawals);
        Ok(Receipt {
            erasure,
            file: crate::files::resolved(&self.path),
            cleaning,
        })
    }

    /// Erases from this one file the people who withdrew from another copy of the study.
    pub(crate) fn adopt_withdrawals(&mut self, withdrawals: &[Withdrawal]) -> crate::Result<()> {
        if withdrawals.is_empty() {
            return Ok(());
        }
        self.write(|connection| adopt(connection, withdrawals))?;
        self.vacuum()
    }

    /// Clears deleted rows out of the file, and `withdrawals` out of its backups. The caller holds the claim.
    ///
    /// It never skips a file that looks clean, as an earlier attempt may have stopped between deleting and clearing.
    pub(super) fn clean(&self, withdrawals: &[Withdrawal]) -> Cleaning {
        let mut cleaning = Cleaning::default();
        if withdrawals.is_empty() {
            return cleaning;
        }
        let mut errors: Vec<_> = self.vacuum().err().into_iter().collect();
        errors.extend(crate::files::remove_drafts(&backups::folder(&self.path)));
        for backup in backups::list(&self.path)
            .map_err(|error| errors.push(error))
            .unwrap_or_default()
        {
            match Self::open(&backup.path)
                .and_then(|mut backup| backup.adopt_if_a_study(withdrawals))
            {
                Ok(()) => cleaning.backups += 1,
                Err(error) => errors.push(error),
            }
        }
        cleaning.failures = errors.iter().map(Error::to_string).collect();
        cleaning
    }

    fn adopt_if_a_study(&mut self, withdrawals: &[Withdrawal]) -> crate::Result<()> {
        if self.is_library()? {
            Ok(())
        } else {
            self.adopt_withdrawals(withdrawals)
        }
    }

    /// Writes the file anew. Deleting alone leaves a row's bytes in free pages.
    fn vacuum(&self) -> crate::Result<()> {
        self.connection
            .execute_batch("VACUUM")
            .map_err(|error| Error::file(&self.path, error))
    }
}

/// Keeps the tombstones and deletes their sessions.
fn adopt(connection: &Connection, withdrawals: &[Withdrawal]) -> Result<()> {
    for withdrawal in withdrawals {
        keep(connection, withdrawal)?;
        // With the session's uuid, so that one person withdrawn on two copies is one entry after a merge.
        let mut entry = Entry::new(Action::Withdraw, "");
        (entry.id, entry.at) = (withdrawal.session, withdrawal.at);
        log::insert(connection, &entry)?;
    }
    erase(connection).map(drop)
}

/// Of two tombstones for one session, the earlier stays.
pub(super) fn keep(connection: &Connection, withdrawal: &Withdrawal) -> Result<()> {
    execute(
        connection,
        "INSERT INTO withdrawals (session, code_hash, at) VALUES (?, ?, ?)
         ON CONFLICT DO UPDATE SET code_hash = excluded.code_hash, at = excluded.at
         WHERE (excluded.at, excluded.code_hash) < (at, code_hash)",
        params![withdrawal.session, withdrawal.code_hash, withdrawal.at],
    )
}

/// By uuid alone: another person may have been given the same code on another copy. All their rows cascade.
pub(super) fn erase(connection: &Connection) -> Result<usize> {
    connection.execute(
        "DELETE FROM sessions WHERE uuid IN (SELECT session FROM withdrawals)",
        [],
    )
}
