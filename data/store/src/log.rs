//! The table `log`.

use crate::columns::{RowValues, params};
use rusqlite::{Connection, Result};
use study::{Action, Entry};

use crate::columns::{execute, named, select};

/// The entry's `session` may also be the id of an imported record.
pub(super) fn insert(connection: &Connection, entry: &Entry) -> Result<()> {
    execute(
connection,
"WITH record AS (
             SELECT id, person FROM imported_records WHERE uuid = ?4 OR (person = ?4 AND former_uuid = ?4)
             ORDER BY joined_to IS NOT NULL, started_at, uuid LIMIT 1),
         session AS (SELECT id, fork_of FROM sessions WHERE uuid = coalesce((SELECT person FROM record), ?4)),
         game AS (SELECT id, condition, position, settings FROM games WHERE uuid = ?5)
         INSERT INTO log (uuid, sequence, at, station, action, session, record, game, imported_game, detail, made_on_fork)
         SELECT ?1, coalesce((SELECT max(sequence) FROM log), 0) + 1, ?2, station, ?3,
                (SELECT id FROM session), (SELECT id FROM record), (SELECT id FROM game),
                (SELECT condition || ':' || position FROM game WHERE settings IS NULL), ?6,
                NOT EXISTS (SELECT 1 FROM record) AND (SELECT fork_of FROM session) IS NOT NULL
         FROM study
         -- An entry about someone who has been erased meanwhile is dropped, not kept as one about nobody.
         WHERE (?4 IS NULL OR EXISTS (SELECT 1 FROM session) OR EXISTS (SELECT 1 FROM record))
           AND (?5 IS NULL OR EXISTS (SELECT 1 FROM game))
         ON CONFLICT (uuid) DO NOTHING",
params![entry.id, entry.at, entry.action.id(), entry.session, entry.game, entry.detail],
)
}

pub(super) fn latest_sequence(connection: &Connection) -> Result<i64> {
    connection.query_row("SELECT coalesce(max(sequence), 0) FROM log", [], |row| {
        row.get(0)
    })
}

pub(super) fn all(connection: &Connection) -> Result<Vec<Entry>> {
    let sql = "SELECT log.uuid, at, log.station, action, sessions.uuid, games.uuid, detail
               FROM log LEFT JOIN sessions ON sessions.id = log.session LEFT JOIN games ON games.id = log.game
               -- An entry about an imported game that is gone waits, in case an undo brings the game back.
               WHERE log.record IS NULL OR log.session IS NOT NULL
               ORDER BY sequence, at, log.uuid";
    select(connection, sql, [], |row| {
        Ok(Entry {
            id: row.value(0)?,
            at: row.value(1)?,
            station: row.value(2)?,
            action: named(Action::ALL, Action::id, &row.value::<String>(3)?)?,
            session: row.value(4)?,
            game: row.value(5)?,
            detail: row.value(6)?,
        })
    })
}
