//! The tables `sessions`, `steps` and `answers`.

use std::collections::BTreeMap;

use rusqlite::{Connection, Result, Row};
use study::protocol::Answer;
use study::{Assignment, DoneStep, Id, Origin, Session, SessionState, Shown, Time};

use crate::columns::{RowValues, damaged, execute, named, params, select};

pub(super) fn insert(connection: &Connection, session: &Session) -> Result<()> {
    let Session {
        id,
        code,
        origin,
        station,
        revision,
        started_at,
        ..
    } = session;
    execute(
        connection,
        "INSERT INTO sessions (uuid, code, origin, station, revision, started_at) VALUES (?, ?, ?, ?, ?, ?)
         ON CONFLICT (uuid) DO NOTHING",
        params![id, code, origin.id(), station, revision, started_at],
    )
}

pub(super) fn assign(
    connection: &Connection,
    session: Id,
    assignment: Assignment,
    [arm, language, consent]: [Option<&str>; 3],
) -> Result<()> {
    let Assignment {
        row,
        rotation,
        block_end,
    } = assignment;
    execute(
        connection,
        "UPDATE sessions SET (order_row, seed_rotation, block_end, arm, language, consent_version) = (?, ?, ?, ?, ?, ?)
         WHERE uuid = ?",
        params![row, rotation, block_end, arm, language, consent, session],
    )
}

pub(super) fn finish_step(
    connection: &Connection,
    session: Id,
    position: u32,
    step: &DoneStep,
) -> Result<()> {
    let shown: Vec<_> = step.shown.iter().map(Shown::to_string).collect();
    let shown = shown.join(" ");
    execute(
        connection,
        "INSERT INTO steps (session, position, step, finished_at, ms, shown)
         VALUES ((SELECT id FROM sessions WHERE uuid = ?), ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
        params![session, position, step.id, step.at, step.ms, shown],
    )?;
    keep_time(connection, session, position + 1, 0)
}

/// Does nothing once the step at `position` is done.
pub(super) fn keep_time(
    connection: &Connection,
    session: Id,
    position: u32,
    ms: u32,
) -> Result<()> {
    execute(
        connection,
        "UPDATE sessions SET ms_on_step = ?1 WHERE uuid = ?2 AND ms_on_step <> ?1
         AND NOT EXISTS (SELECT 1 FROM steps WHERE session = sessions.id AND position = ?3)",
        params![ms, session, position],
    )
}

pub(super) fn answer(
    connection: &Connection,
    session: Id,
    item: &str,
    answer: Option<&Answer>,
    at: Time,
) -> Result<()> {
    execute(
        connection,
        "INSERT OR REPLACE INTO answers (session, item, value, answered_at)
         VALUES ((SELECT id FROM sessions WHERE uuid = ?), ?, ?, ?)",
        params![session, item, answer, at],
    )
}

pub(super) fn finish(connection: &Connection, session: Id, at: Time) -> Result<()> {
    execute(
        connection,
        "UPDATE sessions SET finished_at = ? WHERE uuid = ?",
        params![at, session],
    )
}

/// Every session with its answers, but as yet without games or marks.
pub(super) fn all(connection: &Connection) -> Result<BTreeMap<Id, Session>> {
    let mut sessions = BTreeMap::new();
    select(connection, "SELECT * FROM sessions", [], |row| {
        let session = read(connection, row)?;
        sessions.insert(session.id, session);
        Ok(())
    })?;
    let sql = "SELECT uuid, item, value FROM answers JOIN sessions ON sessions.id = session WHERE value IS NOT NULL";
    for (id, item, answer) in select(connection, sql, [], |row| {
        Ok((row.value::<Id>(0)?, row.value(1)?, row.value(2)?))
    })? {
        sessions
            .get_mut(&id)
            .map(|session| session.answers.insert(item, answer));
    }
    let sql = "SELECT person, uuid FROM imported_records ORDER BY joined_to IS NOT NULL, started_at, uuid";
    for (id, record) in select(connection, sql, [], |row| {
        Ok((row.value::<Id>(0)?, row.value(1)?))
    })? {
        if let Some(session) = sessions.get_mut(&id) {
            session.records.push(record);
        }
    }
    let sql = "SELECT uuid, item FROM sessions JOIN answers ON sessions.id = session
               WHERE answers.from_import AND NOT sessions.from_import";
    for (id, item) in select(connection, sql, [], |row| {
        Ok((row.value::<Id>(0)?, row.value(1)?))
    })? {
        if let Some(session) = sessions.get_mut(&id) {
            session.imported_items.insert(item);
        }
    }
    Ok(sessions)
}

fn steps(connection: &Connection, session: i64) -> Result<Vec<DoneStep>> {
    let sql = "SELECT step, finished_at, ms, shown FROM steps WHERE session = ? ORDER BY position";
    select(connection, sql, [session], |row| {
        let shown: String = row.value(3)?;
        let shown = shown
            .split_whitespace()
            .map(|it| it.parse().map_err(damaged));
        Ok(DoneStep {
            id: row.value(0)?,
            at: row.value(1)?,
            ms: row.value(2)?,
            shown: shown.collect::<Result<_>>()?,
        })
    })
}

fn read(connection: &Connection, row: &Row<'_>) -> Result<Session> {
    let block_end = row.value("block_end")?;
    let origin = named(&Origin::ALL, Origin::id, &row.value::<String>("origin")?)?;
    let place = Option::zip(row.value("order_row")?, row.value("seed_rotation")?);
    let finished_at: Option<Time> = row.value("finished_at")?;
    let station = row.value("station")?;
    let revision = row.value("revision")?;
    Ok(Session {
        consent_version: row.value("consent_version")?,
        fork_of: row.value("fork_of")?,
        assignment: place.map(|(row, rotation)| Assignment {
            row,
            rotation,
            block_end,
        }),
        arm: row.value("arm")?,
        language: row.value("language")?,
        steps: steps(connection, row.value("id")?)?,
        ms_on_step: row.value("ms_on_step")?,
        finished_at,
        state: if finished_at.is_some() {
            SessionState::Finished
        } else {
            SessionState::InProgress
        },
        ..Session::new(
            row.value("uuid")?,
            row.value("code")?,
            origin,
            station,
            revision,
            row.value("started_at")?,
        )
    })
}
