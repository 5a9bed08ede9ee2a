//! Played sessions. Of one that is in both files, the further is taken whole. If each has something that the other
//! lacks, both stay whole, as [forks](crate::people::forks). Two are never spliced.

use std::collections::BTreeSet;

use rusqlite::{Connection, Result};
use study::{Id, ParticipantCode};

use super::outcome::Taken;
use super::progress::Played;
use crate::columns::{RowValues, execute, params, select};
use crate::people::forks::Lineage;
use crate::union::{KEEP_EARLIER, Pair};

/// The columns of `sessions` that change as a session goes on.
const PROGRESS: &str =
    "consent_version, order_row, seed_rotation, arm, block_end, language, ms_on_step, finished_at";
const RECORDING: [&str; 5] = ["inputs", "rounds", "collapses", "moves", "interruptions"];

impl Pair<'_> {
    /// Returns the ids here of the sessions that have gained something.
    pub(super) fn played_sessions(
        &self,
        withdrawn: &BTreeSet<Id>,
        taken: &mut Taken,
    ) -> Result<BTreeSet<Id>> {
        let mut changed = BTreeSet::new();
        for lineage in Lineage::all(self.theirs)?
            .into_iter()
            .filter(|it| !withdrawn.contains(&it.id))
        {
            let theirs = Played::read(self.theirs, lineage)?;
            let before = self.ours.total_changes();
            let sessions = self.take_session(&theirs, taken)?;
            if self.ours.total_changes() > before {
                changed.extend(sessions.iter().map(|ours| ours.id));
            }
            for ours in &sessions {
                self.settle_code(ours.number, theirs.lineage.number)?;
                self.notes_and_log(ours, &theirs.lineage, "true")?;
            }
        }
        self.align_forks()?;
        Ok(changed)
    }

    /// Returns the sessions here that now hold all of `theirs`: one, or several if they forked after it.
    fn take_session(&self, theirs: &Played<'_>, taken: &mut Taken) -> Result<Vec<Lineage>> {
        let family = Lineage::of_family(self.ours, theirs.lineage.root)?.into_iter();
        let mut family = family
            .map(|lineage| Played::read(self.ours, lineage))
            .collect::<Result<Vec<_>>>()?;
        let mut holders = Vec::new();
        for ours in &mut family {
            let is_ahead = ours.continues(theirs)?;
            let is_behind = theirs.continues(ours)?;
            if is_behind && (!is_ahead || theirs.rank() > ours.rank()) && holders.is_empty() {
                self.copy_session(theirs, &ours.lineage, Some(ours))?;
            } else if !is_ahead {
                continue;
            }
            // They know of a fork that this file has yet to hear of.
            let id = theirs.lineage.id;
            if id != ours.lineage.root
                && ours.lineage.id == ours.lineage.root
                && !self.has_session(id)?
            {
                ours.lineage.move_to(self.ours, id)?;
            }
            holders.push(ours.lineage.clone());
        }
        if holders.is_empty() {
            holders.push(self.add_session(theirs, &family, taken)?);
        }
        Ok(holders)
    }

    /// `family` are the sessions here from which it has parted.
    fn add_session(
        &self,
        theirs: &Played<'_>,
        family: &[Played<'_>],
        taken: &mut Taken,
    ) -> Result<Lineage> {
        let root = theirs.lineage.root;
        let mut id = theirs.lineage.id;
        for ours in family {
            taken.diverged.extend(ours.diverged_games(theirs)?);
        }
        if !family.is_empty() && id == root || self.has_session(id)? {
            let others: Vec<_> = family.iter().map(|ours| &ours.lineage).collect();
            id = self.unused(theirs.lineage.id_beside(&others))?;
        }
        let (columns, marks) = self.columns("sessions", &["id", "uuid", "fork_of"])?;
        self.carry(
            &format!("SELECT ?1, nullif(?2, ?1), {columns} FROM sessions WHERE id = ?3"),
            params![id, root, theirs.lineage.number],
            &format!("INSERT INTO sessions (uuid, fork_of, {columns}) VALUES (?, ?, {marks})"),
        )?;
        let mut ours = theirs.lineage.clone();
        ours.number = self.ours.last_insert_rowid();
        ours.id = id;
        self.copy_session(theirs, &ours, None)?;
        Ok(ours)
    }

    fn has_session(&self, id: Id) -> Result<bool> {
        self.ours
            .prepare_cached("SELECT 1 FROM sessions WHERE uuid = ?")?
            .exists(params![id])
    }

    /// Simulated sessions can differ without either having been resumed, and then come to one id.
    pub(super) fn unused(&self, mut id: Id) -> Result<Id> {
        while self.has_session(id)? {
            id = id.child("another");
        }
        Ok(id)
    }

    /// Makes the session `ours` what `theirs` is, but for its code and its marks. `known` is what it was.
    fn copy_session(
        &self,
        theirs: &Played<'_>,
        ours: &Lineage,
        known: Option<&Played<'_>>,
    ) -> Result<()> {
        let numbers = [ours.number, theirs.lineage.number];
        self.carry(
            &format!("SELECT {PROGRESS}, ? FROM sessions WHERE id = ?"),
            numbers,
            &format!("UPDATE sessions SET ({PROGRESS}) = (?, ?, ?, ?, ?, ?, ?, ?) WHERE id = ?"),
        )?;
        for table in ["steps", "platform_ids"] {
            self.replace_rows(table, "session", ours.number, theirs.lineage.number)?;
        }
        execute(
            self.ours,
            "DELETE FROM answers WHERE session = ?",
            [ours.number],
        )?;
        self.carry(
            "SELECT ?, item, value, answered_at FROM answers WHERE session = ? AND NOT from_import",
            numbers,
            "INSERT INTO answers (session, item, value, answered_at) VALUES (?, ?, ?, ?)",
        )?;
        let (columns, marks) = self.columns("games", &["id", "uuid", "session"])?;
        let new = columns.replace(", ", ", excluded.");
        for (id, game) in &theirs.games {
            if known
                .and_then(|known| known.games.get(id))
                .is_some_and(|own| own.digest == game.digest)
            {
                continue;
            }
            let id = id.moved(ours.root, ours.id);
            self.carry(
                &format!("SELECT ?, ?, {columns} FROM games WHERE id = ?"),
                params![id, ours.number, game.number],
                &format!(
                    "INSERT INTO games (uuid, session, {columns}) VALUES (?, ?, {marks})
                     ON CONFLICT (uuid) DO UPDATE SET ({columns}) = (excluded.{new})"
                ),
            )?;
            let number =
                self.ours
                    .query_row("SELECT id FROM games WHERE uuid = ?", params![id], |row| {
                        row.get(0)
                    })?;
            RECORDING
                .iter()
                .try_for_each(|table| self.replace_rows(table, "game", number, game.number))?;
        }
        Ok(())
    }

    /// Puts their rows of one session or game, which the column `owner` names, in place of ours.
    fn replace_rows(&self, table: &str, owner: &str, ours: i64, theirs: i64) -> Result<()> {
        execute(
            self.ours,
            &format!("DELETE FROM {table} WHERE {owner} = ?"),
            [ours],
        )?;
        let (columns, marks) = self.columns(table, &[owner])?;
        let insert = format!("INSERT INTO {table} ({owner}, {columns}) VALUES (?, {marks})");
        self.carry(
            &format!("SELECT ?, {columns} FROM {table} WHERE {owner} = ?"),
            [ours, theirs],
            &insert,
        )
        .map(drop)
    }

    /// The code is that of the file with the latest rename.
    pub(super) fn settle_code(&self, ours: i64, theirs: i64) -> Result<()> {
        let naming = |connection: &Connection, session: i64| {
            let sql = "SELECT (SELECT max(format('%020d', sequence) || at) FROM log
                               WHERE session = sessions.id AND action = 'rename' AND record IS NULL), code
                       FROM sessions WHERE id = ?";
            connection.prepare_cached(sql)?.query_row([session], |row| {
                Ok((
                    row.value::<Option<String>>(0)?,
                    row.value::<ParticipantCode>(1)?,
                ))
            })
        };
        let (_, code) = naming(self.ours, ours)?.max(naming(self.theirs, theirs)?);
        execute(
            self.ours,
            "UPDATE sessions SET code = ?1 WHERE id = ?2 AND code <> ?1",
            params![code, ours],
        )?;
        Ok(())
    }

    /// Of the log, the entries that meet the condition `which`. A note that either file has removed is removed.
    pub(super) fn notes_and_log(
        &self,
        ours: &Lineage,
        theirs: &Lineage,
        which: &str,
    ) -> Result<()> {
        let moved = |row: &rusqlite::Row<'_>, column: usize| -> Result<Option<Id>> {
            Ok(row
                .value::<Option<Id>>(column)?
                .map(|id| id.moved(theirs.id, ours.id)))
        };
        let sql = "SELECT notes.uuid, games.uuid, tick, text FROM notes JOIN games ON games.id = game WHERE session = ?";
        select(self.theirs, sql, [theirs.number], |row| {
            let sql = "INSERT INTO notes (uuid, game, tick, text) SELECT ?1, id, ?3, ?4 FROM games WHERE uuid = ?2
                       ON CONFLICT DO UPDATE SET text = NULL WHERE excluded.text IS NULL AND text IS NOT NULL";
            let text: Option<String> = row.value(3)?;
            execute(
                self.ours,
                sql,
                params![moved(row, 0)?, moved(row, 1)?, row.value::<i64>(2)?, text],
            )
        })?;
        let insert = format!(
"INSERT INTO log (uuid, game, sequence, at, station, action, detail, made_on_fork, session)
             SELECT ?1, (SELECT id FROM games WHERE uuid = ?2), ?3, ?4, ?5, ?6, ?7, ?8, ?9
             WHERE ?2 IS NULL OR ?2 IN (SELECT uuid FROM games) {KEEP_EARLIER}"
);
        let sql = format!(
"SELECT log.uuid, games.uuid, sequence, at, station, action, detail, made_on_fork
             FROM log LEFT JOIN games ON games.id = game WHERE log.session = ? AND record IS NULL AND {which}"
);
        select(self.theirs, &sql, [theirs.number], |row| {
            let value = |column: usize| row.value::<rusqlite::types::Value>(column);
            execute(
                self.ours,
                &insert,
                params![
                    moved(row, 0)?,
                    moved(row, 1)?,
                    value(2)?,
                    value(3)?,
                    value(4)?,
                    value(5)?,
                    value(6)?,
                    value(7)?,
                    ours.number
                ],
            )
        })
        .map(drop)
    }
}
