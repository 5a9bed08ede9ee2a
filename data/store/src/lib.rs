//! The study file: one SQLite database. `docs/study-file.md` describes its tables.
//!
//! ```
//! use store::Store;
//! use study::protocol::Template;
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("study.sqlite");
//! Store::create(&path, &Template::Thesis.protocol())?;
//! assert_eq!(Store::open(&path)?.study()?.protocol().conditions.len(), 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod backups;
mod bounds;
mod change;
mod columns;
mod copy;
mod definitions;
mod error;
pub mod files;
mod foreign;
mod games;
mod history;
pub mod library;
mod links;
mod lock;
mod log;
mod measures;
mod merge;
mod migrations;
mod notes;
mod opening;
mod outputs;
mod people;
mod protocols;
pub mod ranking;
mod recordings;
mod revisions;
mod schema;
mod served;
mod session_store;
mod sessions;
mod side_notes;
mod snapshot;
mod source;
mod stations;
mod tombstones;
mod union;
mod verify;
mod withdrawal;
mod writer;

use std::borrow::Borrow;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use definitions::{read_protocol, read_puzzle};
pub use error::{Error, FileProblem, Result};
pub use files::{Scratch, folder_warning};
pub use links::{Links, fresh_token, is_token};
pub use lock::StudyLock;
pub use merge::{Merged, Taken};
pub use revisions::Revised;
use rusqlite::{Connection, OpenFlags, TransactionBehavior};
pub use served::{ServedStore, Upkeep};
pub use session_store::SessionStore;
pub use side_notes::user_folder;
pub use source::{Source, SourceKind};
use study::Change;
use study::{Progress, Protocol};
pub use verify::{Failure, Verdict};

pub use writer::Writer;

/// How long a busy file is waited for, silently, before that counts as an error.
const BUSY_TIMEOUT: Duration = Duration::from_secs(5);

/// [`Progress::step`] inside a transaction.
type Checkpoint<'a> = &'a dyn Fn(usize, usize) -> rusqlite::Result<()>;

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
    pub fn create_with<E: From<Error>>(
        path: &Path,
        protocol: &Protocol,
        fill: impl FnOnce(&mut Self) -> Result<(), E>,
    ) -> Result<Self, E> {
        Self::build(path, |store| {
            store.write(|connection| snapshot::insert(connection, protocol))?;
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

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Commits `changes`, all or none. Marks and imports are backed up too.
    pub fn apply(&mut self, changes: &[Change]) -> Result<()> {
        self.apply_watched(changes, &Progress::default())
    }

    /// As [`Store::write`], but a step that `write` takes may cancel it, which rolls everything back.
    fn write_watched<T>(
        &mut self,
        progress: &Progress,
        write: impl FnOnce(&Connection, Checkpoint<'_>) -> rusqlite::Result<T>,
    ) -> Result<T> {
        let step = |done, all| progress.step(done, all).map_err(columns::damaged);
        self.write(|connection| write(connection, &step))
            .map_err(|error| progress.check().err().map_or(error, Error::from))
    }

    /// As [`Store::apply`], unless it is cancelled.
    pub fn apply_watched(&mut self, changes: &[Change], progress: &Progress) -> Result<()> {
        self.apply_each(changes, changes.len(), progress)
    }

    /// As [`Store::apply_watched`], for `count` changes that need not be in memory together.
    pub fn apply_each(
        &mut self,
        changes: impl IntoIterator<Item = impl Borrow<Change>>,
        count: usize,
        progress: &Progress,
    ) -> Result<()> {
        let mut is_by_hand = false;
        let changes = changes.into_iter().inspect(|change| {
            is_by_hand |= match (*change).borrow() {
                Change::Log(entry) => entry.action.is_a_mark(),
                change => matches!(change, Change::Import(_) | Change::Refusal { .. }),
            };
        });
        self.write_watched(progress, |connection, step| {
            change::apply_all(connection, changes, |done| step(done, count))
        })?;
        if is_by_hand {
            self.back_up_change()
        } else {
            Ok(())
        }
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

    fn build<E: From<Error>>(
        path: &Path,
        fill: impl FnOnce(&mut Self) -> Result<(), E>,
    ) -> Result<Self, E> {
        crate::files::create_new(path, |draft| {
            let mut store = Self::connect(draft, path)?;
            schema::Formats::all()
                .create(&mut store.connection)
                .map_err(|problem| Error::file(path, problem))?;
            fill(&mut store)
        })?;
        Ok(Self::open(path)?)
    }

    /// Connects to the file `file`, which messages call `path`.
    fn connect(file: &Path, path: &Path) -> Result<Self> {
        Self::connect_as(file, path, OpenFlags::SQLITE_OPEN_READ_WRITE)
    }

    fn connect_as(file: &Path, path: &Path, flags: OpenFlags) -> Result<Self> {
        // Absolute, because SQLite gives names such as `:memory:` and `file:x` a meaning of their own.
        let file = std::path::absolute(file).map_err(|error| Error::file(path, error))?;
        // Rust keeps a connection to one thread at a time, and SQLite's own lock would be taken for every value read.
        let connection = Connection::open_with_flags(file, flags | OpenFlags::SQLITE_OPEN_NO_MUTEX)
            .and_then(configured)
            .map_err(|error| Error::file(path, error))?;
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

fn configured(connection: Connection) -> rusqlite::Result<Connection> {
    connection.busy_timeout(BUSY_TIMEOUT)?;
    connection.set_limit(rusqlite::limits::Limit::SQLITE_LIMIT_LENGTH, 4 << 20)?;
    // Or a statement with `LIMIT ?` is planned anew each time that it runs.
    connection.set_db_config(
        rusqlite::config::DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG,
        true,
    )?;
    // The rollback journal, which is the default, keeps a study in one file that can be copied.
    connection.execute_batch(
        "PRAGMA trusted_schema = OFF;
         PRAGMA foreign_keys = ON;
         PRAGMA synchronous = EXTRA;
         PRAGMA fullfsync = ON;
         PRAGMA secure_delete = ON;",
    )?;
    Ok(connection)
}
