//! Opening a file of any format: an older one is upgraded in place where that is safe, and else in a copy.

#[cfg(test)]
mod tests;

use std::path::Path;

use rusqlite::OpenFlags;

use crate::backups::Occasion;
use crate::schema::{self, Formats};
use crate::{Error, FileProblem, Result, Store, StudyLock, bounds, files};

impl Store {
    /// Opens a study or a library, rolls back whatever a crash left half done, and finishes a withdrawal.
    ///
    /// An older file is backed up and upgraded. One that cannot be, or is itself a backup, is opened as
    /// [`Store::inspect`] does it.
    pub fn open(path: &Path) -> Result<Self> {
        let mut store = Self::open_in(Formats::all(), path)?;
        if !files::is_a_backup(path) && !store.is_library()? {
            // What cannot be done now is done at a later opening.
            store.log_noted_outputs().ok();
            store.finish_withdrawals().ok();
        }
        Ok(store)
    }

    /// Opens a file for reading. An older one stays as it is, and is read through an upgraded copy in memory.
    pub fn inspect(path: &Path) -> Result<Self> {
        Self::inspect_as(path, path, OpenFlags::SQLITE_OPEN_READ_WRITE)
    }

    /// The same, of the file `file`, which messages call `path`.
    pub(crate) fn inspect_as(file: &Path, path: &Path, flags: OpenFlags) -> Result<Self> {
        let formats = Formats::all();
        let (store, format) = Self::open_unchanged(formats, file, path, flags)?;
        if format == formats.latest() {
            Ok(store)
        } else {
            store.upgraded_copy(formats)
        }
    }

    fn open_in(formats: &Formats, path: &Path) -> Result<Self> {
        let (mut store, format) =
            Self::open_unchanged(formats, path, path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        if format == formats.latest() {
            return Ok(store);
        }
        // Upgrading a backup would make a backup of it, in a folder that no withdrawal looks into.
        if !files::is_a_backup(path) && store.upgrade(formats).is_ok() {
            return Ok(store);
        }
        // A mistake in the file fails here too, and is reported. A full, busy or read-only one can still be read.
        store.upgraded_copy(formats)
    }

    /// The file in its own format, and that format's number.
    pub(crate) fn open_unchanged(
        formats: &Formats,
        file: &Path,
        path: &Path,
        flags: OpenFlags,
    ) -> Result<(Self, usize)> {
        let metadata = file.metadata().map_err(|error| Error::file(path, error))?;
        if !metadata.is_file() {
            return Err(Error::file(path, FileProblem::NotAStudy));
        }
        let store = Self::connect_as(file, path, flags)?;
        let format = formats
            .of(&store.connection)
            .map_err(|problem| Error::file(path, problem))?;
        store.read(|connection| {
            schema::check_length(connection, file)?;
            bounds::check(connection, format)
        })?;
        Ok((store, format))
    }

    fn upgrade(&mut self, formats: &Formats) -> Result<()> {
        // An older qtetris may be running a session in the file, or another program upgrading it.
        let _lock = StudyLock::take(&self.path)?;
        self.check_writable()?;
        if formats
            .of(&self.connection)
            .map_err(|problem| Error::file(&self.path, problem))?
            < formats.latest()
        {
            self.back_up(Occasion::Upgrade)?;
            let migrated = formats.migrate(&mut self.connection, formats.latest());
            migrated.map_err(|problem| Error::file(&self.path, problem))?;
            self.remember_backups_folder();
        }
        Ok(())
    }

    /// It refuses changes, which would be lost with it.
    pub(crate) fn upgraded_copy(&self, formats: &Formats) -> Result<Self> {
        let failed = |problem| Error::file(&self.path, problem);
        let mut copy = self.in_memory()?;
        formats
            .migrate(&mut copy.connection, formats.latest())
            .map_err(failed)?;
        copy.connection
            .pragma_update(None, "query_only", true)
            .map_err(|error| failed(error.into()))?;
        Ok(copy)
    }
}
