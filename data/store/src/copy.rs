//! Copies of a study.

use crate::columns::RowValues;
use std::path::Path;

use rusqlite::Connection;
use rusqlite::backup::{Backup, StepResult};
use study::{Action, Progress};

use super::Store;
use crate::{Error, FileProblem, Result, files};

const PAGES_A_STEP: i32 = 1024;

impl Store {
    /// Writes a consistent copy, even while a session is live. It appears whole or not at all, and replaces nothing.
    pub fn save_copy(&mut self, path: &Path, progress: &Progress) -> Result<()> {
        self.write_out(Action::Copy, path, |store| {
            // By way of memory, so that a slow stick does not keep a live session waiting for the file.
            store
                .in_memory()?
                .write_copy(path, progress, |_| Ok(progress.check()?))
        })
    }

    /// Writes a copy that the caller keeps track of. `amend` is run on it before it appears.
    pub(crate) fn copy_with(
        &self,
        path: &Path,
        amend: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        self.write_copy(path, &Progress::default(), amend)
    }

    fn write_copy(
        &self,
        path: &Path,
        progress: &Progress,
        amend: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        files::create_new(path, |draft| {
            let mut copy = Self::connect(draft, path)?;
            self.copy_into(&mut copy, progress)?;
            files::share_permissions(&self.path, draft);
            // Checked on the copy, where it holds up nobody. The damage is the original's.
            copy.path.clone_from(&self.path);
            copy.check_integrity()?;
            path.clone_into(&mut copy.path);
            amend(&mut copy)
        })
    }

    /// A copy that no longer depends on the file.
    pub(crate) fn in_memory(&self) -> Result<Self> {
        let connection = Connection::open_in_memory()
            .and_then(crate::configured)
            .map_err(|error| Error::file(&self.path, error))?;
        let mut copy = Self {
            connection,
            path: self.path.clone(),
        };
        self.copy_into(&mut copy, &Progress::default())?;
        Ok(copy)
    }

    /// Fills the empty file `draft`, which messages call `path`.
    pub(crate) fn copy_over(&self, draft: &Path, path: &Path) -> Result<()> {
        self.copy_into(&mut Self::connect(draft, path)?, &Progress::default())
    }

    pub(crate) fn count_sessions(&self) -> Result<usize> {
        let count = |connection: &Connection| {
            connection.query_row("SELECT count(*) FROM sessions", [], |row| row.value(0))
        };
        self.read(count).map(|sessions: u32| sessions as usize)
    }

    fn copy_into(&self, copy: &mut Self, progress: &Progress) -> Result<()> {
        let copied = self.read(|connection| {
            // Reading takes the lock, so that a failure from here on is the copy's.
            connection.query_row("SELECT count(*) FROM sqlite_schema", [], |_| Ok(()))?;
            Ok(
                Backup::new(connection, &mut copy.connection).and_then(|backup| {
                    loop {
                        let result = backup.step(PAGES_A_STEP)?;
                        let pages = backup.progress();
                        let wanted = progress
                            .step(
                                (pages.pagecount - pages.remaining) as usize,
                                pages.pagecount as usize,
                            )
                            .is_ok();
                        if !wanted || result != StepResult::More {
                            return Ok(result);
                        }
                    }
                }),
            )
        })?;
        progress.check()?;
        match copied.map_err(|error| Error::file(&copy.path, error))? {
            StepResult::Done => Ok(()),
            _ => Err(Error::file(&copy.path, FileProblem::Locked)),
        }
    }
}
