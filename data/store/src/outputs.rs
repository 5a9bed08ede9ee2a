//! Writing a study's data to another file, and noting where it went, for a withdrawal's receipt.

use std::path::Path;
use std::time::Duration;

use study::{Action, Entry};

use crate::columns::{execute, params};
use crate::{BUSY_TIMEOUT, Error, Result, Store, files, log};

/// How long a note waits for a busy file: a few of a live session's commits.
const NOTE_TIMEOUT: Duration = Duration::from_millis(300);

impl Store {
    /// Notes that data goes to `path`, and only then lets `write` put it there, whole or not at all. So whatever a kill
    /// leaves is on the receipt. `write` should read the study itself, or someone may withdraw in between unnoticed.
    pub fn write_out<T, E: From<Error>>(
        &mut self,
        action: Action,
        path: &Path,
        write: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        if self.is_library()? {
            return write(self);
        }
        let entry = || Entry::new(action, files::resolved(path).display().to_string());
        let noted = entry();
        let is_logged = self
            .write_promptly(|connection| log::insert(connection, &noted))
            .is_ok();
        // Also if it is logged, since the file may be lost and a backup restored that knows nothing of this.
        let is_on_the_side =
            !is_logged || self.backup_folders().iter().any(|folder| folder.exists());
        if is_on_the_side
            && let Err(error) = self.note_on_the_side(&noted)
            && !is_logged
        {
            return Err(Error::NotNoted(error.into()).into());
        }
        let written = write(self);
        let sql = "SELECT 1 FROM log WHERE action IN ('start', 'import', 'merge', 'no_show')
                                       AND sequence > (SELECT sequence FROM log WHERE uuid = ?)";
        if written.is_err() {
            // A note that stays only lists a file that is not there.
            if is_on_the_side {
                self.take_back_note(noted.id).ok();
            }
            self.write_promptly(|connection| {
                execute(
                    connection,
                    "DELETE FROM log WHERE uuid = ?",
                    params![noted.id],
                )
            })
            .ok();
        } else if self
            .read(|connection| connection.prepare(sql)?.exists(params![noted.id]))
            .unwrap_or(true)
        {
            // Someone began meanwhile, and their receipt lists only what comes after that in the log.
            self.note_on_the_side(&entry())
                .map_err(|error| Error::NotNoted(error.into()))?;
        }
        written
    }

    /// As [`Store::write`], without a long wait for a busy file.
    pub(crate) fn write_promptly(
        &mut self,
        write: impl FnOnce(&rusqlite::Connection) -> rusqlite::Result<()>,
    ) -> Result<()> {
        self.connection
            .busy_timeout(NOTE_TIMEOUT)
            .map_err(|error| Error::file(&self.path, error))?;
        let written = self.write(write);
        self.connection.busy_timeout(BUSY_TIMEOUT).ok();
        written
    }
}
