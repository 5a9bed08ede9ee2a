//! Copies of a study, and the log of where its data has gone.

use std::path::Path;
use std::time::Duration;

use rusqlite::Connection;
use rusqlite::backup::{Backup, StepResult};

use super::{BUSY_TIMEOUT, Change, Store};
use crate::study::{Action, Entry};
use crate::{Error, FileProblem, Progress, Result, files};

/// How long a note waits for a busy file: a few of a live session's commits.
const NOTE_TIMEOUT: Duration = Duration::from_millis(300);
const PAGES_A_STEP: i32 = 1024;

impl Store {
    /// Writes a consistent copy, even while a session is live. It appears whole or not at all, and replaces nothing.
    pub fn copy_to(&self, path: &Path) -> Result<()> {
        self.copy_with(path, |_| Ok(()))
    }

    /// As [`Store::copy_to`], unless it is cancelled.
    pub fn copy_watched(&self, path: &Path, progress: &Progress) -> Result<()> {
        self.write_copy(path, progress, |_| progress.check())
    }

    /// As [`Store::copy_to`], with `amend` run on the copy before it appears.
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

    /// Logs that data went to `path`, for a withdrawal's receipt. Returns whether it could: a study that is read-only
    /// or busy is passed over promptly.
    pub fn note(&mut self, action: Action, path: &Path) -> bool {
        let entry = Entry::new(action, files::resolved(path).display().to_string());
        let noted = self.connection.busy_timeout(NOTE_TIMEOUT).is_ok()
            && self.apply(&[Change::Log(entry)]).is_ok();
        self.connection.busy_timeout(BUSY_TIMEOUT).ok();
        noted
    }

    /// A copy that no longer depends on the file.
    pub(crate) fn in_memory(&self) -> Result<Self> {
        let connection =
            Connection::open_in_memory().map_err(|error| Error::file(&self.path, error))?;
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
            connection.query_row("SELECT count(*) FROM sessions", [], |row| row.get(0))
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
                        let (result, pages) = (backup.step(PAGES_A_STEP)?, backup.progress());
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
