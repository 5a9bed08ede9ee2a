//! The study file: one SQLite database. `docs/study-file.md` describes its tables.

mod bounds;
mod change;
mod claim;
mod columns;
mod copy;
mod foreign;
mod games;
mod history;
mod log;
mod measures;
mod merge;
mod notes;
mod recordings;
mod revisions;
mod schema;
mod sessions;
mod sitting;
mod stations;
mod study;
mod verify;
mod withdraw;
mod writer;

use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, OpenFlags, TransactionBehavior};

pub use change::{Change, Tape};
pub use claim::Claim;
pub use merge::{Conflict, Merged, Taken};
pub use revisions::Revised;
pub use sitting::Sitting;
pub use verify::{Failure, Verdict};
pub use withdraw::Cleaning;
pub use writer::Writer;

use crate::{Error, FileProblem, Progress, Protocol, Result};

/// How long a busy file is waited for, silently, before that counts as an error.
const BUSY_TIMEOUT: Duration = Duration::from_secs(5);

/// [`Progress::step`] inside a transaction.
type Step<'a> = &'a dyn Fn(usize, usize) -> rusqlite::Result<()>;

/// An open study, or a player's library of games.
#[derive(Debug)]
pub struct Store {
    connection: Connection,
    path: PathBuf,
}

impl Store {
    /// Makes a new study. The file appears whole or not at all, and never replaces another.
    pub fn create(path: &Path, protocol: &Protocol) -> Result<Self> {
        Self::create_with(path, protocol, |_| Ok(()))
    }

    /// As [`Store::create`], with `fill` run on the study before it appears.
    pub fn create_with(
        path: &Path,
        protocol: &Protocol,
        fill: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Self> {
        Self::build(path, |store| {
            store.write(|connection| study::insert(connection, protocol))?;
            fill(store)
        })
    }

    /// Opens a player's library, making it if need be.
    pub fn library(path: &Path) -> Result<Self> {
        if path.exists() {
            Self::open(path)
        } else {
            Self::build(path, |_| Ok(()))
        }
    }

    /// Opens a study or a library, and rolls back whatever a crash left half done.
    pub fn open(path: &Path) -> Result<Self> {
        Self::open_as(path, path, OpenFlags::SQLITE_OPEN_READ_WRITE)
    }

    /// Opens the file `file`, which messages call `path`.
    fn open_as(file: &Path, path: &Path, flags: OpenFlags) -> Result<Self> {
        let metadata = file.metadata().map_err(|error| Error::file(path, error))?;
        if !metadata.is_file() {
            return Err(Error::file(path, FileProblem::NotAStudy));
        }
        let store = Self::connect_as(file, path, flags)?;
        schema::check(&store.connection).map_err(|problem| Error::file(path, problem))?;
        store.read(|connection| {
            schema::check_length(connection, file).and_then(|()| bounds::check(connection))
        })?;
        Ok(store)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Commits `changes`, all or none.
    pub fn apply(&mut self, changes: &[Change]) -> Result<()> {
        self.write(|connection| {
            changes
                .iter()
                .try_for_each(|change| change.apply(connection))
        })
    }

    /// As [`Store::write`], but a step that `write` takes may cancel it, which rolls everything back.
    fn write_watched<T>(
        &mut self,
        progress: &Progress,
        write: impl FnOnce(&Connection, Step<'_>) -> rusqlite::Result<T>,
    ) -> Result<T> {
        let step = |done, all| progress.step(done, all).map_err(columns::damaged);
        self.write(|connection| write(connection, &step))
            .map_err(|error| progress.check().err().unwrap_or(error))
    }

    /// As [`Store::apply`], unless it is cancelled.
    pub(crate) fn apply_watched(&mut self, changes: &[Change], progress: &Progress) -> Result<()> {
        self.write_watched(progress, |connection, step| {
            (1..).zip(changes).try_for_each(|(done, change)| {
                change
                    .apply(connection)
                    .and_then(|()| step(done, changes.len()))
            })
        })
    }

    /// Fails unless a commit could be made now. Changes nothing.
    pub(crate) fn check_writable(&mut self) -> Result<()> {
        let transaction = self
            .connection
            .transaction_with_behavior(TransactionBehavior::Exclusive);
        // A write that is rolled back, because only a write needs the journal beside the file.
        let tried = transaction
            .and_then(|transaction| transaction.pragma_update(None, "application_id", 0));
        tried.map_err(|error| Error::file(&self.path, error))
    }

    fn build(path: &Path, fill: impl FnOnce(&mut Self) -> Result<()>) -> Result<Self> {
        crate::files::create_new(path, |draft| {
            let mut store = Self::connect(draft, path)?;
            store.write(schema::create)?;
            fill(&mut store)
        })?;
        Self::open(path)
    }

    /// Connects to the file `file`, which messages call `path`.
    fn connect(file: &Path, path: &Path) -> Result<Self> {
        Self::connect_as(file, path, OpenFlags::SQLITE_OPEN_READ_WRITE)
    }

    fn connect_as(file: &Path, path: &Path, flags: OpenFlags) -> Result<Self> {
        // Absolute, because SQLite gives names such as `:memory:` and `file:x` a meaning of their own.
        let file = std::path::absolute(file).map_err(|error| Error::file(path, error))?;
        let connect = || {
            let connection = Connection::open_with_flags(file, flags)?;
            connection.busy_timeout(BUSY_TIMEOUT)?;
            connection.set_limit(rusqlite::limits::Limit::SQLITE_LIMIT_LENGTH, 4 << 20)?;
            // The rollback journal, which is the default, keeps a study in one file that can be copied.
            connection.execute_batch(
                "PRAGMA trusted_schema = OFF; PRAGMA foreign_keys = ON; PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON;",
            )?;
            Ok(connection)
        };
        let connection = connect().map_err(|error: rusqlite::Error| Error::file(path, error))?;
        Ok(Self {
            connection,
            path: path.to_owned(),
        })
    }

    /// Reads from one consistent state of the file. A writer waits meanwhile, so `read` should be brief.
    fn read<T>(&self, read: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        let transaction = self.connection.unchecked_transaction();
        transaction
            .and_then(|transaction| read(&transaction))
            .map_err(|error| Error::file(&self.path, error))
    }

    fn write<T>(&mut self, write: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        let transaction = self
            .connection
            .transaction_with_behavior(TransactionBehavior::Immediate);
        let written = transaction.and_then(|transaction| {
            let value = write(&transaction)?;
            transaction.commit().map(|()| value)
        });
        written.map_err(|error| Error::file(&self.path, error))
    }
}
