//! The table `notes`. A removed note keeps its row without the text, so that no merge brings it back.

use crate::columns::{RowValues, params};
use games::Tick;
use rusqlite::{Connection, Result};
use study::{Id, Note};

use super::Store;
use crate::columns::{execute, select};

impl Store {
    /// A game's notes, from its start to its end.
    pub fn notes(&self, game: Id) -> crate::Result<Vec<Note>> {
        self.read(|connection| of(connection, Some(game)))
    }
}

/// Those of one game, or of all.
pub(super) fn of(connection: &Connection, game: Option<Id>) -> Result<Vec<Note>> {
    let sql = "SELECT notes.uuid, games.uuid, tick, text FROM notes JOIN games ON games.id = notes.game
               WHERE text IS NOT NULL AND (?1 IS NULL OR games.uuid = ?1) ORDER BY games.uuid, tick, text, notes.uuid";
    select(connection, sql, params![game], |row| {
        Ok(Note {
            id: row.value(0)?,
            game: row.value(1)?,
            tick: Tick(row.value(2)?),
            text: row.value(3)?,
        })
    })
}

pub(super) fn insert(connection: &Connection, note: &Note) -> Result<()> {
    let sql =
        "INSERT INTO notes (uuid, game, tick, text) SELECT ?, id, ?, ? FROM games WHERE uuid = ?
               ON CONFLICT DO NOTHING";
    execute(
        connection,
        sql,
        params![note.id, note.tick.0, note.text, note.game],
    )
}

pub(super) fn remove(connection: &Connection, note: Id) -> Result<()> {
    execute(
        connection,
        "UPDATE notes SET text = NULL WHERE uuid = ?",
        params![note],
    )
}
