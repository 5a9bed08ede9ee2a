//! Gives what format 1 had imported its records.
//!
//! There an imported person's id came from their code, so it does not tell two people apart. But each import stamped
//! its values with one time. A record is therefore the values of one session and time, and its id follows from those:
//! it is the same in every copy of that import, and another for an import elsewhere.

use std::collections::BTreeMap;

use rusqlite::{Connection, Result};
use study::protocol::Answer;
use study::{Id, ParticipantCode, Time, ToldApart};

use crate::columns::{RowValues, execute, params, select};

/// A condition may have at most this many games.
const MAX_GAMES: u32 = 1000;

const MARK_IMPORTED: &str = "
    UPDATE sessions SET from_import = 1
    WHERE origin <> 'played' AND NOT EXISTS (SELECT 1 FROM log WHERE session = sessions.id AND action = 'start');
    -- Someone who played could gain answers only once they had finished, and just before the import's entry.
    UPDATE answers SET from_import = 1
    WHERE value IS NOT NULL AND EXISTS (
        SELECT 1 FROM sessions WHERE id = answers.session AND (sessions.from_import OR EXISTS (
            SELECT 1 FROM log WHERE session = sessions.id AND action = 'import' AND (
                answered_at > finished_at
                OR unixepoch(at, 'subsec') - unixepoch(answered_at, 'subsec') BETWEEN 0 AND 0.05))));";

struct OldSession {
    number: i64,
    id: Id,
    is_imported: bool,
    /// The time of the import that made it, where that is known.
    finished_at: Option<Time>,
    started_at: Time,
}

/// An item's or a condition's id, the game's number or else 0, and the value.
type Value = (String, u32, Answer);

pub(crate) fn fill(connection: &Connection) -> Result<()> {
    connection.execute_batch(MARK_IMPORTED)?;
    let sql = "SELECT id, uuid, from_import, finished_at, started_at FROM sessions
               WHERE from_import OR id IN (SELECT session FROM answers WHERE from_import)";
    let sessions = select(connection, sql, [], |row| {
        Ok(OldSession {
            number: row.value(0)?,
            id: row.value(1)?,
            is_imported: row.value(2)?,
            finished_at: row.value(3)?,
            started_at: row.value(4)?,
        })
    })?;
    let sql = "SELECT at, uuid FROM log WHERE action = 'import' AND session IS NULL";
    let imports = select(connection, sql, [], |row| {
        Ok((row.value(0)?, row.value(1)?))
    })?
    .into_iter()
    .collect();
    for session in &sessions {
        make_records(connection, session, &imports)?;
    }
    keep_settled_codes(connection)
}

fn make_records(
    connection: &Connection,
    session: &OldSession,
    imports: &BTreeMap<Time, Id>,
) -> Result<()> {
    let mut values = values_by_time(connection, session)?;
    let first = session
        .finished_at
        .or(values.keys().next().copied())
        .unwrap_or(session.started_at);
    let id_at = |at: Time| session.id.child(&at.to_string());
    let leader = if session.is_imported {
        values.entry(first).or_default();
        id_at(first)
    } else {
        session.id
    };
    for (at, values) in values {
        let id = id_at(at);
        let sql = "INSERT INTO imported_records (uuid, import, origin, station, revision, started_at, imported_at,
                                                 finished, former_uuid, sequence, code, joined_to, person)
                   SELECT ?2, ?3, iif(origin = 'simulated', origin, 'imported'), station, revision, ?4, ?5,
                          finished_at IS NOT NULL, iif(from_import, uuid, NULL),
                          (SELECT coalesce(max(sequence), 0) FROM log WHERE session = ?1 AND action = 'rename'),
                          code, nullif(?6, ?2), uuid
                   FROM sessions WHERE id = ?1";
        // An import's own entry was made last.
        let import = imports.range(at..).next().map(|(_, import)| *import);
        let started_at = if id == leader { session.started_at } else { at };
        execute(
            connection,
            sql,
            params![session.number, id, import, started_at, at, leader],
        )?;
        let record = connection.last_insert_rowid();
        for (field, game, value) in values {
            let sql = "INSERT OR IGNORE INTO imported_values VALUES (?, ?, ?, ?)";
            execute(connection, sql, params![record, field, game, value])?;
        }
    }
    if session.is_imported {
        attach_entries(connection, session, leader)
    } else {
        Ok(())
    }
}

fn values_by_time(
    connection: &Connection,
    session: &OldSession,
) -> Result<BTreeMap<Time, Vec<Value>>> {
    let sql = "SELECT answered_at, item, value FROM answers WHERE session = ? AND from_import";
    let mut values = select(connection, sql, [session.number], |row| {
        Ok((row.value(0)?, (row.value(1)?, 0, row.value(2)?)))
    })?;
    if session.is_imported {
        let sql = "SELECT started_at, condition, score, uuid FROM games WHERE session = ? AND settings IS NULL";
        values.extend(select(connection, sql, [session.number], |row| {
            let condition: String = row.value(1)?;
            let id: Id = row.value(3)?;
            let number = (1..=MAX_GAMES)
                .find(|number| session.id.child(&format!("game:{condition}:{number}")) == id);
            Ok((
                row.value(0)?,
                (condition, number.unwrap_or(1), row.value(2)?),
            ))
        })?);
    }
    let mut by_time = BTreeMap::<_, Vec<_>>::new();
    for (at, value) in values {
        by_time.entry(at).or_default().push(value);
    }
    Ok(by_time)
}

/// An import's entries had ids that came from the code too, so those get new ones.
fn attach_entries(connection: &Connection, session: &OldSession, record: Id) -> Result<()> {
    let sql = "SELECT uuid, at FROM log WHERE session = ?";
    for (entry, at) in select(connection, sql, [session.number], |row| {
        Ok((row.value::<Id>(0)?, row.value::<String>(1)?))
    })? {
        let sql = "UPDATE log SET uuid = ?, record = (SELECT id FROM imported_records WHERE uuid = ?),
                                  imported_game = (SELECT condition || ':' || position FROM games WHERE id = log.game)
                   WHERE uuid = ?";
        execute(connection, sql, params![entry.child(&at), record, entry])?;
    }
    Ok(())
}

/// Where a rename had settled that two people had one code, the other goes on counting under it.
fn keep_settled_codes(connection: &Connection) -> Result<()> {
    let mut renames = BTreeMap::<_, Vec<_>>::new();
    let sql = "SELECT detail, uuid FROM log WHERE action = 'rename' ORDER BY uuid";
    for (former, entry) in select(connection, sql, [], |row| {
        Ok((row.value::<String>(0)?, row.value::<Id>(1)?))
    })? {
        if let Ok(former) = former.parse::<ParticipantCode>() {
            renames.entry(former.key()).or_default().push(entry);
        }
    }
    let sql = "SELECT id, uuid, code FROM sessions";
    let sessions = select(connection, sql, [], |row| {
        Ok((
            row.value::<i64>(0)?,
            row.value::<Id>(1)?,
            row.value::<ParticipantCode>(2)?,
        ))
    })?;
    for (number, id, code) in sessions {
        let Some(renames) = renames.get(&code.key()) else {
            continue;
        };
        let detail = ToldApart::entry(&code, renames, false).detail;
        let sql = "INSERT INTO log (uuid, sequence, at, station, action, session, record, detail)
                   SELECT ?, (SELECT max(sequence) FROM log), started_at, station, 'keep', id,
                          (SELECT id FROM imported_records WHERE person = sessions.uuid AND joined_to IS NULL), ?
                   FROM sessions WHERE id = ?";
        execute(connection, sql, params![id.child(&detail), detail, number])?;
    }
    Ok(())
}
