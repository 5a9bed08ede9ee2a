//! Everything that a writer has been sent, so that a file that falls behind can be caught up, or another filled.

use crate::columns::{RowValues, params};
use std::sync::Arc;

use rusqlite::Connection;

use super::Store;
use crate::{Error, FileProblem, Result};
use study::Change;

#[derive(Clone, Default)]
pub(super) struct History {
    groups: Vec<Arc<[Change]>>,
    /// How many of the groups are on disk.
    pub(super) saved: usize,
}

impl History {
    pub(super) fn push(&mut self, changes: Vec<Change>) {
        self.groups.push(changes.into());
    }

    /// How many groups are saved, and how many there are.
    pub(super) fn counts(&self) -> (usize, usize) {
        (self.saved, self.groups.len())
    }

    pub(super) fn write_all(&self, store: &mut Store) -> Result<()> {
        store.write(|connection| apply(connection, &self.groups))
    }

    /// Commits what is not saved, and returns the file's data version. If that is no longer `known`, another program
    /// has written the file and may have put an older copy in its place, so everything is written again.
    pub(super) fn commit(&self, store: &mut Store, known: Option<i64>) -> Result<i64> {
        store.note_issued_codes(
            self.groups[self.saved..]
                .iter()
                .flat_map(|group| group.iter()),
        );
        let version = store.write(|connection| {
            let version =
                connection.pragma_query_value(None, "data_version", |row| row.value(0))?;
            if known == Some(version) {
                apply(connection, &self.groups[self.saved..])?;
            } else if self.began_in(connection)? {
                apply(connection, &self.groups)?;
            } else {
                return Ok(None);
            }
            Ok(Some(version))
        })?;
        version.ok_or_else(|| Error::file(&store.path, FileProblem::Replaced))
    }

    /// Whether the file has the first log entry that was saved, and so all that the history builds on.
    fn began_in(&self, connection: &Connection) -> rusqlite::Result<bool> {
        let mut saved = self.groups[..self.saved]
            .iter()
            .flat_map(|group| group.iter());
        let first = saved.find_map(|change| {
            if let Change::Log(entry) = change {
                Some(entry.id)
            } else {
                None
            }
        });
        first.map_or(Ok(true), |id| {
            connection
                .prepare_cached("SELECT 1 FROM log WHERE uuid = ?")?
                .exists(params![id])
        })
    }
}

fn apply(connection: &Connection, groups: &[Arc<[Change]>]) -> rusqlite::Result<()> {
    crate::change::apply_all(
        connection,
        groups.iter().flat_map(|group| group.iter()),
        |_| Ok(()),
    )
}
