//! What stays of those who are gone: the tables `withdrawals`, `erased`, `retired_codes`, `refusals` and
//! `unfinished_cleaning`.

use std::collections::{BTreeMap, BTreeSet};

use rusqlite::{Connection, OptionalExtension, Result};
use study::{Id, RetiredCodes, Withdrawal};

use crate::columns::{RowValues, execute, params, select};

/// Those of one file, or of several together.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tombstones {
    pub(crate) withdrawals: Vec<Withdrawal>,
    /// The sessions and imported records of people who withdrew.
    pub(crate) withdrawn: BTreeSet<Id>,
    /// The imports that were undone, and their records.
    pub(crate) undone: BTreeSet<Id>,
    /// Each code's hash, and whether its holder withdrew.
    pub(crate) codes: BTreeMap<String, bool>,
}

impl Tombstones {
    pub(crate) fn read(connection: &Connection) -> Result<Self> {
        let erased = |withdrawn: bool| -> Result<BTreeSet<Id>> {
            let sql = "SELECT uuid FROM erased WHERE withdrawn = ?";
            Ok(select(connection, sql, [withdrawn], |row| row.value(0))?
                .into_iter()
                .collect())
        };
        let codes = select(
            connection,
            "SELECT code_hash, withdrawn FROM retired_codes",
            [],
            |row| row.try_into(),
        )?;
        Ok(Self {
            withdrawals: withdrawals(connection)?,
            withdrawn: erased(true)?,
            undone: erased(false)?,
            codes: codes.into_iter().collect(),
        })
    }

    pub(crate) fn add(&mut self, other: Self) {
        self.withdrawals.extend(other.withdrawals);
        self.withdrawn.extend(other.withdrawn);
        self.undone.extend(other.undone);
        for (hash, withdrawn) in other.codes {
            *self.codes.entry(hash).or_default() |= withdrawn;
        }
    }

    pub(crate) fn has(&self, id: Id) -> bool {
        self.withdrawn.contains(&id) || self.undone.contains(&id)
    }

    /// Adds them to the file's own.
    pub(crate) fn keep(&self, connection: &Connection) -> Result<()> {
        self.keep_withdrawals(connection)?;
        for (ids, withdrawn) in [(&self.undone, false), (&self.withdrawn, true)] {
            let sql = "INSERT INTO erased VALUES (?, ?)
                       ON CONFLICT DO UPDATE SET withdrawn = 1 WHERE excluded.withdrawn > withdrawn";
            ids.iter()
                .try_for_each(|id| execute(connection, sql, params![id, withdrawn]))?;
        }
        let sql = "INSERT INTO retired_codes VALUES (?, ?)
                   ON CONFLICT DO UPDATE SET withdrawn = 1 WHERE excluded.withdrawn > withdrawn";
        self.codes
            .iter()
            .try_for_each(|(hash, withdrawn)| execute(connection, sql, params![hash, withdrawn]))
    }

    /// The part that a file of any format can take. Of two withdrawals of one session, the earlier stays.
    pub(crate) fn keep_withdrawals(&self, connection: &Connection) -> Result<()> {
        for Withdrawal {
            session,
            code_hash,
            at,
        } in &self.withdrawals
        {
            let sql = "INSERT INTO withdrawals (session, code_hash, at) VALUES (?, ?, ?)
                       ON CONFLICT DO UPDATE SET code_hash = excluded.code_hash, at = excluded.at
                       WHERE (excluded.at, excluded.code_hash) < (at, code_hash)";
            execute(connection, sql, params![session, code_hash, at])?;
        }
        Ok(())
    }

    /// With the session's uuid, so that one person withdrawn on two copies is one entry after a merge.
    pub(crate) fn log_withdrawals(&self, connection: &Connection) -> Result<()> {
        let sql = "INSERT INTO log (uuid, sequence, at, station, action, detail)
                   SELECT ?, (SELECT max(sequence) FROM log) + 1, ?, station, 'withdraw', '' FROM study WHERE true
                   ON CONFLICT DO NOTHING";
        self.withdrawals
            .iter()
            .try_for_each(|it| execute(connection, sql, params![it.session, it.at]))
    }
}

pub(crate) fn withdrawals(connection: &Connection) -> Result<Vec<Withdrawal>> {
    let sql = "SELECT session, code_hash, at FROM withdrawals ORDER BY at, session";
    select(connection, sql, [], |row| {
        Ok(Withdrawal {
            session: row.value(0)?,
            code_hash: row.value(1)?,
            at: row.value(2)?,
        })
    })
}

pub(crate) fn retired_codes(connection: &Connection) -> Result<RetiredCodes> {
    let hashes = |withdrawn: bool| -> Result<BTreeSet<String>> {
        let sql = "SELECT code_hash FROM retired_codes WHERE withdrawn = ?";
        Ok(select(connection, sql, [withdrawn], |row| row.get(0))?
            .into_iter()
            .collect())
    };
    Ok(RetiredCodes {
        study: connection.query_row("SELECT uuid FROM study", [], |row| row.value(0))?,
        withdrawn: hashes(true)?,
        lost: hashes(false)?,
        refused: select(connection, "SELECT code_hash FROM refusals", [], |row| {
            row.get(0)
        })?
        .into_iter()
        .collect(),
    })
}

/// Takes a code's hash and an import's uuid.
pub(crate) const KEEP_REFUSAL: &str = "INSERT OR IGNORE INTO refusals (code_hash, import) SELECT ?1, ?2 WHERE ?2 NOT IN (SELECT uuid FROM erased)";

/// How much of the cleaning after a withdrawal is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unfinished {
    Everything,
    /// The backups that could not be cleaned.
    SomeBackups,
}

pub(crate) fn unfinished_cleaning(connection: &Connection) -> Result<Option<Unfinished>> {
    let tried = connection
        .query_row("SELECT tried FROM unfinished_cleaning", [], |row| {
            row.get(0)
        })
        .optional()?;
    Ok(tried.map(|tried: bool| {
        if tried {
            Unfinished::SomeBackups
        } else {
            Unfinished::Everything
        }
    }))
}

pub(crate) fn set_unfinished_cleaning(
    connection: &Connection,
    left: Option<Unfinished>,
) -> Result<()> {
    if unfinished_cleaning(connection)? != left {
        execute(connection, "DELETE FROM unfinished_cleaning", [])?;
        if let Some(left) = left {
            execute(
                connection,
                "INSERT INTO unfinished_cleaning VALUES (?)",
                [left == Unfinished::SomeBackups],
            )?;
        }
    }
    Ok(())
}
