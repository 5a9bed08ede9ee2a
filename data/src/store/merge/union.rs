//! The tables that merge row by row.

use rusqlite::types::Value;
use rusqlite::{Connection, Params, Result, params_from_iter};

use crate::store::columns::select;
use crate::store::withdraw;
use crate::study::Withdrawal;

/// The file that is merged into, and one that is merged from.
pub(super) struct Pair<'a> {
    pub(super) ours: &'a Connection,
    pub(super) theirs: &'a Connection,
}

impl Pair<'_> {
    pub(super) fn withdrawals(&self) -> Result<()> {
        let theirs = select(
            self.theirs,
            "SELECT session, code_hash, at FROM withdrawals",
            [],
            |row| {
                Ok(Withdrawal {
                    session: row.get(0)?,
                    code_hash: row.get(1)?,
                    at: row.get(2)?,
                })
            },
        )?;
        theirs
            .iter()
            .try_for_each(|withdrawal| withdraw::keep(self.ours, withdrawal))
    }

    pub(super) fn stations(&self) -> Result<usize> {
        self.add_missing("stations")
    }

    pub(super) fn revisions(&self) -> Result<usize> {
        self.add_missing("revisions")
    }

    /// Of two answers to one item, the later stays. `ours` and `theirs` are the session's numbers in each file.
    pub(super) fn answers(&self, ours: i64, theirs: i64) -> Result<usize> {
        self.carry(
            "SELECT ?, item, value, answered_at FROM answers WHERE session = ?",
            [ours, theirs],
            "INSERT INTO answers (session, item, value, answered_at) VALUES (?, ?, ?, ?)
             ON CONFLICT DO UPDATE SET value = excluded.value, answered_at = excluded.answered_at
             WHERE (excluded.answered_at, quote(excluded.value)) > (answered_at, quote(value))",
        )
    }

    /// A note that either file has removed is removed. Those of a withdrawn person's games find no game here.
    pub(super) fn notes(&self) -> Result<usize> {
        self.carry(
            "SELECT notes.uuid, tick, text, games.uuid FROM notes JOIN games ON games.id = notes.game",
            [],
            "INSERT INTO notes (uuid, game, tick, text) SELECT ?, id, ?, ? FROM games WHERE uuid = ?
             ON CONFLICT DO UPDATE SET text = NULL WHERE excluded.text IS NULL AND text IS NOT NULL",
        )
    }

    /// The entries that meet the condition `which`. Each keeps its `sequence`, so that marks sort alike in every file.
    pub(super) fn log(&self, which: &str) -> Result<usize> {
        self.carry(
            &format!(
                "SELECT log.uuid, sequence, at, log.station, action, sessions.uuid, games.uuid, detail
                 FROM log LEFT JOIN sessions ON sessions.id = log.session LEFT JOIN games ON games.id = log.game
                 WHERE {which}"
            ),
            [],
            "INSERT INTO log (uuid, sequence, at, station, action, session, game, detail)
             SELECT ?1, ?2, ?3, ?4, ?5, (SELECT id FROM sessions WHERE uuid = ?6), (SELECT id FROM games WHERE uuid = ?7), ?8
             WHERE ?6 IS NULL OR ?6 IN (SELECT uuid FROM sessions)
             -- Both files stored the entry by themselves. The lower sequence precedes whatever either did next.
             ON CONFLICT DO UPDATE SET sequence = excluded.sequence, at = excluded.at, station = excluded.station
             WHERE (excluded.sequence, excluded.at, excluded.station) < (sequence, at, station)",
        )
    }

    /// For a table whose rows never change.
    fn add_missing(&self, table: &str) -> Result<usize> {
        let (columns, marks) = self.columns(table, &[])?;
        let insert =
            format!("INSERT INTO {table} ({columns}) VALUES ({marks}) ON CONFLICT DO NOTHING");
        self.carry(&format!("SELECT {columns} FROM {table}"), [], &insert)
    }

    /// The names of a table's columns but for `left_out`, and a `?` for each.
    pub(super) fn columns(&self, table: &str, left_out: &[&str]) -> Result<(String, String)> {
        let mut names: Vec<String> = select(
            self.ours,
            "SELECT name FROM pragma_table_info(?)",
            [table],
            |row| row.get(0),
        )?;
        names.retain(|name| !left_out.contains(&name.as_str()));
        Ok((names.join(", "), vec!["?"; names.len()].join(", ")))
    }

    /// Runs `write` on our file for each row that `read` gives in theirs. Returns how many rows that changed.
    pub(super) fn carry(&self, read: &str, params: impl Params, write: &str) -> Result<usize> {
        let (mut read, mut write) = (
            self.theirs.prepare_cached(read)?,
            self.ours.prepare_cached(write)?,
        );
        let width = read.column_count();
        let rows = read.query_map(params, |row| {
            (0..width)
                .map(|column| row.get(column))
                .collect::<Result<Vec<Value>>>()
        })?;
        rows.map(|row| write.execute(params_from_iter(row?))).sum()
    }
}
