//! The tables `study`, `stations` and `revisions`, and reading a whole [`Study`].

use crate::columns::{RowValues, params};

use rusqlite::{Connection, OptionalExtension, Result};
use study::{Action, Entry, Id, Protocol, Session, Station, Study, Time};

use super::{Store, games, log, notes, protocols, sessions, tombstones};
use crate::Error;
use crate::columns::{damaged, execute, select};

impl Store {
    /// The study as it is now.
    pub fn study(&self) -> crate::Result<Study> {
        self.read(read)?
            .ok_or_else(|| Error::IsALibrary(self.path.clone()))
    }

    /// Whether the file is a player's library and not a study.
    pub fn is_library(&self) -> crate::Result<bool> {
        self.read(is_library)
    }
}

fn is_library(connection: &Connection) -> Result<bool> {
    let sql = "SELECT NOT EXISTS (SELECT 1 FROM study) AND NOT EXISTS (SELECT 1 FROM revisions)";
    connection.query_row(sql, [], |row| row.value(0))
}

pub(super) fn insert(connection: &Connection, protocol: &Protocol) -> Result<()> {
    let station = Id::fresh();
    execute(
        connection,
        "INSERT INTO stations VALUES (?, 'main', 'A', 0)",
        params![station],
    )?;
    execute(
        connection,
        "INSERT INTO study VALUES (?, ?)",
        params![Id::fresh(), station],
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
        Ok((row.value(0)?, row.value::<Id>(1)?))
    });
    let (id, station) = header
        .optional()?
        .ok_or_else(|| damaged("the table `study` is empty"))?;
    let sql = "SELECT uuid, name, prefix, first_row FROM stations ORDER BY prefix, uuid";
    let stations = select(connection, sql, [], |row| {
        Ok(Station {
            id: row.value(0)?,
            name: row.value(1)?,
            prefix: row.value(2)?,
            first_row: row.value(3)?,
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
    let withdrawals = tombstones::withdrawals(connection)?;
    let sql = "SELECT DISTINCT import FROM imported_records WHERE import IS NOT NULL UNION SELECT import FROM refusals";
    let imports = select(connection, sql, [], |row| row.value(0))?;
    let log = log::all(connection)?;
    let sessions = marked_sessions(connection, &log)?;
    let mut study = Study {
        id,
        shared: false,
        disclosure: study::Disclosure::default(),
        station,
        stations,
        revisions: protocols::all(connection)?,
        sessions,
        withdrawals,
        withdrawal_unfinished: tombstones::unfinished_cleaning(connection)?.is_some(),
        retired: tombstones::retired_codes(connection)?,
        imports: imports.into_iter().collect(),
        notes: notes::of(connection, None)?,
        log,
    };
    study.apply_protocols();
    study.hold_back();
    Ok(Some(study))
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
    sessions.sort_by(|a, b| (a.started_at, &a.code, a.id).cmp(&(b.started_at, &b.code, b.id)));
    Ok(sessions)
}
