//! Writing a study's data to another file, and noting where it went, for a withdrawal's receipt.

use std::path::Path;
use std::time::Duration;

use study::{Action, Entry};

use crate::columns::{execute, params};
use crate::{BUSY_TIMEOUT, Error, Result, Store, files, log};

/// How long a note waits for a busy file: a few of a live session's commits.
const NOTE_TIMEOUT: Duration = Duration::from_millis(300);

/// The entry that says where data is about to go.
struct OutputNote {
    entry: Entry,
    /// Whether the notes among the backups may have it too.
    is_on_the_side: bool,
}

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
        let detail = files::resolved(path).display().to_string();
        let note = self.note_output(Entry::new(action, detail.clone()))?;
        let written = write(self).inspect_err(|_| self.take_back(&note))?;
        // A receipt lists only what the log has after the person began.
        if self.has_new_people_since(&note.entry) {
            self.note_on_the_side(&Entry::new(action, detail))
                .map_err(not_noted)?;
        }
        Ok(written)
    }

    /// Fails only if neither the log nor the notes on the side will take it.
    fn note_output(&mut self, entry: Entry) -> Result<OutputNote> {
        let logged = self.write_promptly(|connection| log::insert(connection, &entry));
        let has_backups = self.backup_folders().iter().any(|folder| folder.exists());
        if logged.is_err() {
            self.note_on_the_side(&entry).map_err(not_noted)?;
        } else if has_backups {
            // The file may be lost, and a backup restored that knows nothing of this.
            self.note_on_the_side(&entry).ok();
        }
        Ok(OutputNote {
            entry,
            is_on_the_side: logged.is_err() || has_backups,
        })
    }

    /// A note that stays only lists a file that is not there, so a failure does no harm.
    fn take_back(&mut self, note: &OutputNote) {
        let id = note.entry.id;
        if note.is_on_the_side {
            self.take_back_note(id).ok();
        }
        let sql = "DELETE FROM log WHERE uuid = ?";
        self.write_promptly(|connection| execute(connection, sql, params![id]))
            .ok();
    }

    /// In doubt, it has.
    fn has_new_people_since(&self, entry: &Entry) -> bool {
        let sql = "SELECT 1 FROM log WHERE action IN ('start', 'import', 'merge', 'no_show')
                                       AND sequence > (SELECT sequence FROM log WHERE uuid = ?)";
        self.read(|connection| connection.prepare(sql)?.exists(params![entry.id]))
            .unwrap_or(true)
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

fn not_noted(error: Error) -> Error {
    Error::NotNoted(error.into())
}
