//! The table `notes`. A removed note keeps its row without the text, so that no merge brings it back.

use games::Tick;
use rusqlite::{Connection, Result, params};

use super::Store;
use super::columns::{execute, select};
use crate::Id;
use crate::study::Note;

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
    select(connection, sql, [game], |row| {
        Ok(Note {
            id: row.get(0)?,
            game: row.get(1)?,
            tick: Tick(row.get(2)?),
            text: row.get(3)?,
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
        [note],
    )
}
