//! The ids of a session that went on differently in two copies of the study.
//!
//! Each of the two becomes a session of its own, a fork. Its id follows from the `resume` entry with which it parted
//! from the other, so that every file comes to the same one. The ids of its games, notes and log entries are
//! [moved](Id::moved) along, since those from before the parting are in both forks.

use rusqlite::{Connection, Result};
use study::Id;

use crate::columns::{RowValues, execute, params, select};

/// Where a played session came from.
#[derive(Clone, Debug)]
pub(crate) struct Lineage {
    /// Its `id` in its file.
    pub(crate) number: i64,
    pub(crate) id: Id,
    /// The id that it had before any fork.
    pub(crate) root: Id,
    /// Its `resume` entries, oldest first, by the ids that they have under `root`.
    resumes: Vec<Id>,
}

impl Lineage {
    /// Of every played session in the file.
    pub(crate) fn all(connection: &Connection) -> Result<Vec<Self>> {
        Self::matching(connection, "?1 IS NULL", None)
    }

    /// Of the session `root` or its forks.
    pub(crate) fn of_family(connection: &Connection, root: Id) -> Result<Vec<Self>> {
        Self::matching(connection, "(uuid = ?1 OR fork_of = ?1)", Some(root))
    }

    fn matching(connection: &Connection, condition: &str, root: Option<Id>) -> Result<Vec<Self>> {
        let sql = format!(
            "SELECT id, uuid, coalesce(fork_of, uuid) FROM sessions WHERE NOT from_import AND {condition}
             ORDER BY started_at, uuid"
        );
        select(connection, &sql, params![root], |row| {
            let number = row.value(0)?;
            let id = row.value(1)?;
            let root = row.value(2)?;
            let sql = "SELECT uuid FROM log WHERE session = ? AND action = 'resume' ORDER BY sequence, uuid";
            let resumes = select(connection, sql, [number], |row| {
                Ok(row.value::<Id>(0)?.moved(id, root))
            })?;
            Ok(Self {
                number,
                id,
                root,
                resumes,
            })
        })
    }

    /// Whether it has been resumed wherever `earlier` was.
    pub(crate) fn descends_from(&self, earlier: &Self) -> bool {
        earlier
            .resumes
            .iter()
            .all(|resume| self.resumes.contains(resume))
    }

    /// Its id beside `others`, from which it has parted.
    pub(crate) fn id_beside(&self, others: &[&Self]) -> Id {
        let is_own = |resume: &&Id| others.iter().all(|other| !other.resumes.contains(resume));
        self.resumes
            .iter()
            .find(is_own)
            .map_or_else(|| self.unresumed_id(), |resume| self.resumed_id(*resume))
    }

    /// Every id that it may have in a file which knows of more forks.
    pub(crate) fn possible_ids(&self) -> impl Iterator<Item = Id> {
        self.resumes
            .iter()
            .map(|resume| self.resumed_id(*resume))
            .chain([self.id, self.unresumed_id()])
    }

    fn resumed_id(&self, resume: Id) -> Id {
        self.root.child(&format!("resumed:{resume}"))
    }

    /// For the one that simply went on, while a copy of it was resumed.
    fn unresumed_id(&self) -> Id {
        self.root.child(&format!(
            "went on:{}",
            self.resumes.last().unwrap_or(&self.root)
        ))
    }

    /// Gives the session in `connection`, and all that belongs to it, the id `new`.
    pub(crate) fn move_to(&mut self, connection: &Connection, new: Id) -> Result<()> {
        for (table, belongs) in [
            ("games", "session = ?"),
            ("notes", "game IN (SELECT id FROM games WHERE session = ?)"),
            ("log", "session = ? AND record IS NULL"),
        ] {
            let sql = format!("SELECT uuid FROM {table} WHERE {belongs}");
            for id in select(connection, &sql, [self.number], |row| row.value::<Id>(0))? {
                let sql = format!("UPDATE {table} SET uuid = ? WHERE uuid = ?");
                execute(connection, &sql, params![id.moved(self.id, new), id])?;
            }
        }
        let sql = "UPDATE sessions SET uuid = ?, fork_of = ? WHERE id = ?";
        execute(connection, sql, params![new, self.root, self.number])?;
        self.id = new;
        Ok(())
    }
}
