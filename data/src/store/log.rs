//! The table `log`.

use rusqlite::{Connection, Result, params};

use super::columns::{execute, named, select};
use crate::study::{Action, Entry};

pub(super) fn insert(connection: &Connection, entry: &Entry) -> Result<()> {
    execute(
        connection,
        "INSERT INTO log (uuid, sequence, at, station, action, session, game, detail)
         SELECT ?1, coalesce((SELECT max(sequence) FROM log), 0) + 1, ?2, station, ?3,
                (SELECT id FROM sessions WHERE uuid = ?4), (SELECT id FROM games WHERE uuid = ?5), ?6
         FROM study
         -- An entry about someone who has been erased meanwhile is dropped, not kept as one about nobody.
         WHERE ?4 IS NULL OR ?4 IN (SELECT uuid FROM sessions)
         ON CONFLICT (uuid) DO NOTHING",
        params![entry.id, entry.at, entry.action.id(), entry.session, entry.game, entry.detail],
    )
}

pub(super) fn all(connection: &Connection) -> Result<Vec<Entry>> {
    let sql = "SELECT log.uuid, at, log.station, action, sessions.uuid, games.uuid, detail
               FROM log LEFT JOIN sessions ON sessions.id = log.session LEFT JOIN games ON games.id = log.game
               ORDER BY sequence, at, log.uuid";
    select(connection, sql, [], |row| {
        let (id, at, station, action, session, game, detail): (_, _, _, String, _, _, _) =
            row.try_into()?;
        Ok(Entry {
            id,
            at,
            station,
            action: named(Action::ALL, Action::id, &action)?,
            session,
            game,
            detail,
        })
    })
}
