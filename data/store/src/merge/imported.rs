//! Imported records, with their values and log entries. Each has its own id, so they merge as a union.

use rusqlite::Result;

use crate::tombstones::KEEP_REFUSAL;
use crate::union::{KEEP_EARLIER, Pair};

impl Pair<'_> {
    pub(crate) fn refusals(&self) -> Result<usize> {
        self.carry("SELECT code_hash, import FROM refusals", [], KEEP_REFUSAL)
    }

    /// Erased records are left out, and so all that is theirs finds no record here.
    pub(super) fn imported_records(&self) -> Result<()> {
        self.refusals()?;
        self.carry(
            "SELECT uuid, import, origin, station, revision, started_at, imported_at, finished, former_uuid, sequence,
                    code, joined_to
             FROM imported_records ORDER BY id",
            [],
            "INSERT INTO imported_records (uuid, import, origin, station, revision, started_at, imported_at, finished,
                                           former_uuid, sequence, code, joined_to)
             SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12 WHERE ?1 NOT IN (SELECT uuid FROM erased)
             ON CONFLICT DO UPDATE SET sequence = excluded.sequence, code = excluded.code, joined_to = excluded.joined_to
             WHERE (excluded.sequence, excluded.code, coalesce(excluded.joined_to, ''))
                 > (sequence, code, coalesce(joined_to, ''))",
        )?;
        for (table, last) in [
            ("imported_values", "value"),
            ("replaced_values", "replaced_by"),
        ] {
            self.carry(
                &format!("SELECT field, game_number, {last}, uuid FROM {table} JOIN imported_records ON id = record"),
                [],
                &format!(
                    "INSERT OR IGNORE INTO {table} (record, field, game_number, {last})
                     SELECT id, ?, ?, ? FROM imported_records WHERE uuid = ?"
                ),
            )?;
        }
        self.carry(
            "SELECT log.uuid, log.sequence, at, log.station, action, imported_game, detail, imported_records.uuid
             FROM log JOIN imported_records ON imported_records.id = record",
            [],
            &format!(
                "INSERT INTO log (record, uuid, sequence, at, station, action, imported_game, detail)
                 SELECT id, ?, ?, ?, ?, ?, ?, ? FROM imported_records WHERE uuid = ? {KEEP_EARLIER}"
            ),
        )
        .map(drop)
    }
}
