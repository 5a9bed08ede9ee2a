//! One backup, as its name and its first rows tell of it.

use std::fs;
use std::path::{Path, PathBuf};

use chrono::NaiveDateTime;
use rusqlite::{Connection, OptionalExtension};
use study::{Id, Time};

use crate::columns::RowValues;
use crate::{Store, log};

/// The time in a backup's name, in UTC.
const STAMP: &str = "%Y-%m-%d_%H%M%S%.3fZ";

/// Why a backup was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    Session,
    /// A merge, an import, a mark or a revision.
    Change,
    Restore,
    /// A merge of format 1 was about to choose between two recordings of one game, or two imported values.
    Merge,
    /// The file was about to be upgraded to a newer format.
    Upgrade,
    /// A restore replaced a file that could not be read. It may not open, and may still hold people's data.
    Damaged,
    /// Someone put the file in the folder, or renamed it.
    Unknown,
}

impl Occasion {
    pub(super) const NAMED: [Self; 6] = [
        Self::Session,
        Self::Change,
        Self::Restore,
        Self::Merge,
        Self::Upgrade,
        Self::Damaged,
    ];

    pub fn id(self) -> &'static str {
        match self {
            Self::Session => "after-session",
            Self::Change => "after-change",
            Self::Restore => "before-restore",
            Self::Merge => "before-merge",
            Self::Upgrade => "before-upgrade",
            Self::Damaged => "damaged",
            Self::Unknown => "other",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Session => "After a session",
            Self::Change => "After a change",
            Self::Restore => "Before a restore",
            Self::Merge => "Before a merge",
            Self::Upgrade => "Before an upgrade",
            Self::Damaged => "Damaged file, kept",
            Self::Unknown => "Added by hand",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Backup {
    pub path: PathBuf,
    /// One more than that of any backup before it, whatever the clock said. 0 if its name has none.
    pub number: u64,
    pub at: Time,
    pub occasion: Occasion,
}

impl Backup {
    /// How many sessions it holds, if it can be read.
    pub fn sessions(&self) -> Option<usize> {
        Store::inspect(&self.path)
            .and_then(|store| store.count_sessions())
            .ok()
    }

    pub(super) fn name(number: u64, occasion: Occasion) -> String {
        format!(
            "{number:05}_{}_{}.sqlite",
            Time::now().0.format(STAMP),
            occasion.id()
        )
    }

    pub(super) fn all_in(folder: &Path) -> std::io::Result<Vec<Self>> {
        Ok(fs::read_dir(folder)?
            .flatten()
            .filter_map(|entry| Self::at(entry.path()))
            .collect())
    }

    fn at(path: PathBuf) -> Option<Self> {
        let metadata = path.metadata().ok().filter(fs::Metadata::is_file)?;
        let name = path.file_name()?.to_string_lossy();
        let name = name.strip_suffix(".sqlite")?;
        let numbered = name
            .split_once('_')
            .and_then(|(number, rest)| Some((number.parse().ok()?, rest)));
        let (number, name) = numbered.unwrap_or((0, name));
        let ours = NaiveDateTime::parse_and_remainder(name, STAMP)
            .ok()
            .and_then(|(at, rest)| {
                let occasion = Occasion::NAMED
                    .into_iter()
                    .find(|known| rest.strip_prefix('_') == Some(known.id()))?;
                Some((number, at.and_utc(), occasion))
            });
        let (number, at, occasion) =
            ours.or_else(|| Some((0, metadata.modified().ok()?.into(), Occasion::Unknown)))?;
        Some(Self {
            path,
            number,
            at: Time(at),
            occasion,
        })
    }
}

/// Whose a file is, and how far it had come. Every format can tell that.
#[derive(Clone, Copy, Debug)]
pub(super) struct Owner {
    /// The study's id and the station's. A player's library has neither.
    pub(super) study: Option<(Id, Id)>,
    pub(super) sequence: i64,
}

impl Owner {
    pub(super) fn of(path: &Path) -> Option<Self> {
        Self::of_store(&Store::connect(path, path).ok()?)
    }

    pub(super) fn of_store(store: &Store) -> Option<Self> {
        store.read(Self::read).ok().flatten()
    }

    fn read(connection: &Connection) -> rusqlite::Result<Option<Self>> {
        // A stranger's file could have views by these names, whose SQL we would run.
        let sql = "SELECT count(*) FROM sqlite_schema
                   WHERE type = 'table' AND name IN ('study', 'log')";
        if connection.query_row(sql, [], |row| row.value::<u32>(0))? != 2 {
            return Ok(None);
        }
        let sql = "SELECT uuid, station FROM study";
        let study = connection.query_row(sql, [], |row| Ok((row.value(0)?, row.value(1)?)));
        Ok(Some(Self {
            study: study.optional()?,
            sequence: log::latest_sequence(connection)?,
        }))
    }

    pub(super) fn study_id(self) -> Option<Id> {
        self.study.map(|(study, _)| study)
    }
}
