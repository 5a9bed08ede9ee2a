//! The tables `sessions`, `steps` and `answers`.

use std::collections::BTreeMap;

use rusqlite::{Connection, Result, Row, params};

use super::columns::{execute, named, select};
use crate::protocol::Answer;
use crate::study::{Assignment, Origin, Session, SessionState};
use crate::{Id, Time};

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
    consent: Option<&str>,
) -> Result<()> {
    execute(
        connection,
        "UPDATE sessions SET order_row = ?, seed_rotation = ?, consent_version = ? WHERE uuid = ?",
        params![assignment.row, assignment.rotation, consent, session],
    )
}

pub(super) fn finish_step(
    connection: &Connection,
    session: Id,
    position: u32,
    step: &str,
    at: Time,
) -> Result<()> {
    execute(
        connection,
        "INSERT INTO steps (session, position, step, finished_at)
         VALUES ((SELECT id FROM sessions WHERE uuid = ?), ?, ?, ?) ON CONFLICT DO NOTHING",
        params![session, position, step, at],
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
    let sql = "SELECT *, (SELECT count(*) FROM steps WHERE session = sessions.id) AS steps_done FROM sessions";
    let mut sessions: BTreeMap<_, _> = select(connection, sql, [], read)?
        .into_iter()
        .map(|s| (s.id, s))
        .collect();
    let sql = "SELECT uuid, item, value FROM answers JOIN sessions ON sessions.id = session WHERE value IS NOT NULL";
    for (id, item, answer) in select(connection, sql, [], |row| {
        <(Id, String, Answer)>::try_from(row)
    })? {
        sessions
            .get_mut(&id)
            .map(|session| session.answers.insert(item, answer));
    }
    Ok(sessions)
}

fn read(row: &Row<'_>) -> Result<Session> {
    let origin = named(&Origin::ALL, Origin::id, &row.get::<_, String>("origin")?)?;
    let place = Option::zip(row.get("order_row")?, row.get("seed_rotation")?);
    let finished_at: Option<Time> = row.get("finished_at")?;
    let (station, revision) = (row.get("station")?, row.get("revision")?);
    Ok(Session {
        consent_version: row.get("consent_version")?,
        assignment: place.map(|(row, rotation)| Assignment { row, rotation }),
        steps_done: row.get::<_, u32>("steps_done")? as usize,
        finished_at,
        state: if finished_at.is_some() {
            SessionState::Finished
        } else {
            SessionState::InProgress
        },
        ..Session::new(
            row.get("uuid")?,
            row.get("code")?,
            origin,
            station,
            revision,
            row.get("started_at")?,
        )
    })
}
