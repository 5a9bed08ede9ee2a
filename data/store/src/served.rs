//! A study that is held for a server. Unlike a [`SessionStore`](crate::SessionStore) it keeps nothing in memory:
//! a browser holds on to what it has sent until it hears that it is on disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use study::{Action, Change, Entry, Flag, Id, Progress, Receipt};

use crate::backups::Occasion;
use crate::columns::RowValues;
use crate::{Result, Store, StudyLock, change};

pub struct ServedStore {
    store: Store,
    /// SQLite's count of what other connections have written, when the file was last looked at.
    seen: Option<i64>,
    lock: Arc<StudyLock>,
}

/// The slow work on a served study, for another thread.
pub struct Upkeep {
    path: PathBuf,
    lock: Arc<StudyLock>,
}

impl ServedStore {
    /// Locks the study, or says why nothing could be saved in it.
    pub fn begin(path: &Path) -> Result<Self> {
        let mut store = Store::open(path)?;
        let lock = Arc::new(StudyLock::take(path)?);
        store.check_integrity()?;
        store.check_writable()?;
        Ok(Self {
            store,
            seen: None,
            lock,
        })
    }

    pub fn store(&mut self) -> &mut Store {
        &mut self.store
    }

    /// Whether anyone else has written the file since the last call.
    pub fn has_changed(&mut self) -> Result<bool> {
        let version = self.store.read(|connection| {
            connection.pragma_query_value(None, "data_version", |row| row.value(0))
        })?;
        Ok(self.seen.replace(version) != Some(version))
    }

    /// Opens the file afresh after a failure, since it may have been moved and put back.
    pub fn reopen(&mut self) -> Result<()> {
        self.store = Store::open(&self.store.path)?;
        self.seen = None;
        Ok(())
    }

    /// All or none. When it returns, they are on disk.
    pub fn commit(&mut self, changes: &[Change]) -> Result<()> {
        self.store.note_issued_codes(changes.iter());
        self.store
            .write(|connection| change::apply_all(connection, changes, |_| Ok(())))
    }

    pub fn upkeep(&self) -> Upkeep {
        Upkeep {
            path: self.store.path.clone(),
            lock: Arc::clone(&self.lock),
        }
    }
}

impl Upkeep {
    pub fn back_up(&self) -> Result<PathBuf> {
        Store::open(&self.path)?.back_up(Occasion::Session)
    }

    pub fn flag(&self, session: Id, game: Id, flag: Flag) -> Result<()> {
        let entry = Entry::new(Action::Flag, flag.id()).about(session, Some(game));
        Store::open(&self.path)?.apply(&[Change::Log(entry)])
    }

    /// As [`Store::withdraw`].
    pub fn withdraw(&self, session: Id) -> Result<Receipt> {
        Store::open(&self.path)?.withdraw_holding(&self.lock, &session.into(), &Progress::default())
    }
}
