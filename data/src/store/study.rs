//! The tables `study`, `stations` and `revisions`, and reading a whole [`Study`].

use std::sync::Arc;

use rusqlite::{Connection, OptionalExtension, Result, params};

use super::columns::{damaged, execute, select};
use super::{Store, games, log, notes, sessions};
use crate::study::{Action, Entry, Revision, Session, Station, Withdrawal};
use crate::{Error, Id, Protocol, Study, Time};

impl Store {
    /// The study as it is now.
    pub fn study(&self) -> crate::Result<Study> {
        let library = || {
            format!(
                "{} is a player's library of games, not a study",
                self.path.display()
            )
        };
        self.read(read)?.ok_or_else(|| Error::refused(library()))
    }

    /// Whether the file is a player's library and not a study.
    pub fn is_library(&self) -> crate::Result<bool> {
        self.read(is_library)
    }
}

fn is_library(connection: &Connection) -> Result<bool> {
    let sql = "SELECT NOT EXISTS (SELECT 1 FROM study) AND NOT EXISTS (SELECT 1 FROM revisions)";
    connection.query_row(sql, [], |row| row.get(0))
}

pub(super) fn insert(connection: &Connection, protocol: &Protocol) -> Result<()> {
    let station = Id::fresh();
    execute(
        connection,
        "INSERT INTO stations VALUES (?, 'main', 'A', 0)",
        [station],
    )?;
    execute(
        connection,
        "INSERT INTO study VALUES (?, ?)",
        [Id::fresh(), station],
    )?;
    execute(
        connection,
        "INSERT INTO revisions VALUES (?, 1, ?, ?)",
        params![Id::fresh(), Time::now(), protocol.text],
    )?;
    log::insert(
        connection,
        &Entry::new(
            Action::Create,
            format!("qtetris {}", env!("CARGO_PKG_VERSION")),
        ),
    )
}

pub(super) fn read(connection: &Connection) -> Result<Option<Study>> {
    if is_library(connection)? {
        return Ok(None);
    }
    let header = connection.query_row("SELECT uuid, station FROM study", [], |row| {
        <(Id, Id)>::try_from(row)
    });
    let (id, station) = header
        .optional()?
        .ok_or_else(|| damaged("the table `study` is empty"))?;
    let sql = "SELECT uuid, name, prefix, first_row FROM stations ORDER BY prefix, uuid";
    let stations = select(connection, sql, [], |row| {
        Ok(Station {
            id: row.get(0)?,
            name: row.get(1)?,
            prefix: row.get(2)?,
            first_row: row.get(3)?,
        })
    })?;
    // No code could be made from such a prefix, however many were tried.
    if stations
        .iter()
        .any(|station| station.prefix.contains(char::is_control))
    {
        return Err(damaged("a station's prefix holds a control character"));
    }
    let station = stations
        .iter()
        .find(|known| known.id == station)
        .cloned()
        .ok_or_else(|| damaged("it has no station"))?;
    let sql = "SELECT session, code_hash, at FROM withdrawals ORDER BY at, session";
    let withdrawals = select(connection, sql, [], |row| {
        Ok(Withdrawal {
            session: row.get(0)?,
            code_hash: row.get(1)?,
            at: row.get(2)?,
        })
    })?;
    let log = log::all(connection)?;
    let sessions = marked_sessions(connection, &log)?;
    Ok(Some(Study {
        id,
        shared: false,
        station,
        stations,
        revisions: revisions(connection)?,
        sessions,
        withdrawals,
        notes: notes::of(connection, None)?,
        log,
        measures: Arc::default(),
    }))
}

fn revisions(connection: &Connection) -> Result<Vec<Revision>> {
    let sql = "SELECT uuid, number, created_at, protocol,
                      count(*) OVER (PARTITION BY number), row_number() OVER (PARTITION BY number ORDER BY created_at, uuid)
               FROM revisions ORDER BY number, created_at, uuid";
    let revisions = select(connection, sql, [], |row| {
        let (id, number, created_at, text, twins, place): (_, u32, _, String, u32, u32) =
            row.try_into()?;
        let protocol = Protocol::parse(&text)
            .map_err(|error| damaged(format!("its protocol has a mistake on {error}")))?;
        let label = match ('a'..='z').nth(place as usize - 1) {
            _ if twins == 1 => number.to_string(),
            Some(letter) => format!("{number}{letter}"),
            None => format!("{number}-{place}"),
        };
        Ok(Revision {
            id,
            number,
            label,
            created_at,
            protocol: Arc::new(protocol),
        })
    })?;
    if revisions.is_empty() {
        Err(damaged("it has no protocol"))
    } else {
        Ok(revisions)
    }
}

fn marked_sessions(connection: &Connection, log: &[Entry]) -> Result<Vec<Session>> {
    let mut sessions = sessions::all(connection)?;
    for game in games::all(connection)? {
        if let Some(session) = game.session.and_then(|id| sessions.get_mut(&id)) {
            session.games.push(game);
        }
    }
    for entry in log {
        if let Some(session) = entry.session.and_then(|id| sessions.get_mut(&id)) {
            session.mark(entry);
        }
    }
    let mut sessions: Vec<_> = sessions.into_values().collect();
    for session in &mut sessions {
        session
            .games
            .sort_by_key(|game| (game.position, !game.practice, game.attempt, game.started_at));
        session.settle();
    }
    sessions.sort_by(|a, b| (a.started_at, &a.code).cmp(&(b.started_at, &b.code)));
    Ok(sessions)
}
