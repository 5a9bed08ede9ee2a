//! The tables that merge row by row.

use crate::columns::{RowValues, select};
use rusqlite::types::Value;
use rusqlite::{Connection, Params, Result, params_from_iter};

/// For an entry that both files stored by themselves. Each entry keeps its `sequence`, so that marks sort alike in
/// every file, and the lower one precedes whatever either file did next.
pub(crate) const KEEP_EARLIER: &str = "
    ON CONFLICT DO UPDATE SET sequence = excluded.sequence, at = excluded.at, station = excluded.station
    WHERE (excluded.sequence, excluded.at, excluded.station) < (sequence, at, station)";

/// The file that is merged into, and one that is merged from.
pub(crate) struct Pair<'a> {
    pub(crate) ours: &'a Connection,
    pub(crate) theirs: &'a Connection,
}

impl Pair<'_> {
    /// The entries about nobody that meet the condition `which`.
    pub(crate) fn study_log(&self, which: &str) -> Result<usize> {
        self.carry(
&format!(
"SELECT uuid, sequence, at, station, action, detail FROM log
                 WHERE session IS NULL AND record IS NULL AND {which}"
),
[],
&format!("INSERT INTO log (uuid, sequence, at, station, action, detail) VALUES (?, ?, ?, ?, ?, ?) {KEEP_EARLIER}"),
)
    }

    /// For a table whose rows never change.
    pub(crate) fn add_missing(&self, table: &str) -> Result<usize> {
        let (columns, marks) = self.columns(table, &[])?;
        let insert =
            format!("INSERT INTO {table} ({columns}) VALUES ({marks}) ON CONFLICT DO NOTHING");
        self.carry(&format!("SELECT {columns} FROM {table}"), [], &insert)
    }

    /// The names of a table's columns but for `left_out`, and a `?` for each.
    pub(crate) fn columns(&self, table: &str, left_out: &[&str]) -> Result<(String, String)> {
        let of = |file| {
            select(
                file,
                "SELECT name FROM pragma_table_info(?)",
                [table],
                |row| row.value::<String>(0),
            )
        };
        let theirs = of(self.theirs)?;
        let mut names = of(self.ours)?;
        // A user may have added a column to one of the two.
        names.retain(|name| theirs.contains(name) && !left_out.contains(&name.as_str()));
        Ok((names.join(", "), vec!["?"; names.len()].join(", ")))
    }

    /// Runs `write` on our file for each row that `read` gives in theirs. Returns how many rows that changed.
    pub(crate) fn carry(&self, read: &str, params: impl Params, write: &str) -> Result<usize> {
        let mut read = self.theirs.prepare_cached(read)?;
        let mut write = self.ours.prepare_cached(write)?;
        let width = read.column_count();
        let rows = read.query_map(params, |row| {
            (0..width)
                .map(|column| row.value(column))
                .collect::<Result<Vec<Value>>>()
        })?;
        rows.map(|row| write.execute(params_from_iter(row?))).sum()
    }
}
