//! Clearing the bytes of withdrawn people out of the file, its backups and what crashes have left.

use std::collections::BTreeSet;
use std::path::Path;

use rusqlite::{Connection, OpenFlags};
use study::{Cleaning, Id, Progress};

use crate::columns::{RowValues, execute, params, select};
use crate::schema::Formats;
use crate::tombstones::{self, Tombstones, Unfinished};
use crate::{Error, FileProblem, Result, Scratch, Store, StudyLock, backups, files, log, people};

impl Store {
    /// Does whatever cleaning is due. The caller holds the study's lock.
    pub(crate) fn clean(&mut self, progress: &Progress) -> Result<Cleaning> {
        let mut cleaning = Cleaning::default();
        let Some(due) = self.read(tombstones::unfinished_cleaning)? else {
            return Ok(cleaning);
        };
        let mut errors = Vec::new();
        // A cleaning is never given up, so a cancelled step is passed over.
        progress.step(0, 1).ok();
        if due == Unfinished::Everything {
            errors.extend(self.vacuum().err());
        }
        let is_file_clean = errors.is_empty();
        let _lock = StudyLock::of_backups(&self.path).map_err(|error| errors.push(error));
        for folder in self.backup_folders() {
            Scratch::sweep(&folder);
        }
        errors.extend(files::remove_drafts(&files::backups_folder(&self.path)));
        // A killed export leaves its draft in the nearest folder that there was.
        for entry in self
            .read(log::all)?
            .iter()
            .filter(|entry| entry.action.names_a_file())
        {
            Path::new(&entry.detail)
                .ancestors()
                .for_each(Scratch::sweep);
        }
        let mut withdrawn = self.read(Tombstones::read)?;
        withdrawn.undone.clear();
        let sql = "SELECT uuid FROM imported_records";
        let spared = self
            .read(|connection| select(connection, sql, [], |row| row.value(0)))?
            .into_iter()
            .collect();
        let all = backups::of_any_station(&self.path)
            .map_err(|error| errors.push(error))
            .unwrap_or_default();
        for (done, backup) in all.iter().enumerate() {
            progress.step(done, all.len()).ok();
            match clean_backup(&backup.path, &withdrawn, &spared, due) {
                Ok(()) => cleaning.backups += 1,
                Err(error) => errors.push(error),
            }
        }
        if is_file_clean {
            let left = (!errors.is_empty()).then_some(Unfinished::SomeBackups);
            errors.extend(
                self.write(|connection| tombstones::set_unfinished_cleaning(connection, left))
                    .err(),
            );
        }
        cleaning.failures = errors.iter().map(Error::to_string).collect();
        Ok(cleaning)
    }

    /// Erases from an earlier state of the study those who have withdrawn since, bytes and all. `spared` are the
    /// records that the study has now.
    pub(crate) fn erase_withdrawn(
        &mut self,
        tombstones: &Tombstones,
        spared: &BTreeSet<Id>,
    ) -> Result<()> {
        self.write(|connection| {
            people::erase(connection, &reaching_back(connection, tombstones, spared)?)
        })?;
        self.vacuum()
    }

    /// Writes the file anew. Deleting alone leaves a row's bytes in free pages, and in the log of a file that someone
    /// has switched to WAL. Switching back fails while another program has such a file open.
    fn vacuum(&self) -> Result<()> {
        let failed = |error| Error::file(&self.path, error);
        let mode: String = self
            .connection
            .query_row("PRAGMA journal_mode = DELETE", [], |row| row.get(0))
            .map_err(failed)?;
        if mode == "wal" {
            return Err(Error::file(&self.path, FileProblem::Locked));
        }
        self.connection.execute_batch("VACUUM").map_err(failed)
    }
}

/// With all that they stand for in an earlier state of the study.
fn reaching_back(
    connection: &Connection,
    tombstones: &Tombstones,
    spared: &BTreeSet<Id>,
) -> rusqlite::Result<Tombstones> {
    let mut tombstones = tombstones.clone();
    // A withdrawal of format 1 names an imported person by an id that came from the code. In this study's own past
    // that is the same person, unless the study still has the record.
    let sql = "SELECT uuid, former_uuid FROM imported_records WHERE former_uuid IS NOT NULL";
    for (record, former) in select(connection, sql, [], |row| {
        Ok((row.value::<Id>(0)?, row.value::<Id>(1)?))
    })? {
        if tombstones.withdrawn.contains(&former) && !spared.contains(&record) {
            tombstones.withdrawn.insert(record);
        }
    }
    people::follow_joins(&[connection], &mut tombstones)?;
    Ok(tombstones)
}

/// A backup gets the tombstones last, so one that has them all is known to be clean. It stays in its format.
fn clean_backup(
    path: &Path,
    tombstones: &Tombstones,
    spared: &BTreeSet<Id>,
    due: Unfinished,
) -> Result<()> {
    let formats = Formats::all();
    let (mut backup, format) =
        Store::open_unchanged(formats, path, path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    let known: BTreeSet<_> = backup
        .read(tombstones::withdrawals)?
        .iter()
        .map(|it| it.session)
        .collect();
    if due == Unfinished::SomeBackups
        && tombstones
            .withdrawals
            .iter()
            .all(|it| known.contains(&it.session))
    {
        return Ok(());
    }
    if format == formats.latest() {
        backup.erase_withdrawn(tombstones, spared)?;
        backup.write(|connection| {
            tombstones.keep(connection)?;
            tombstones.log_withdrawals(connection)?;
            people::settle(connection)
        })
    } else {
        // An upgraded copy tells whom to erase: the upgrade leaves each session its uuid.
        let copy = backup.upgraded_copy(formats)?;
        let gone = copy.read(|connection| {
            people::withdrawn_people(connection, &reaching_back(connection, tombstones, spared)?)
        })?;
        let sql = "DELETE FROM sessions WHERE uuid = ?";
        backup.write(|connection| {
            gone.iter()
                .try_for_each(|id| execute(connection, sql, params![id]))
        })?;
        backup.vacuum()?;
        backup.write(|connection| {
            tombstones.keep_withdrawals(connection)?;
            tombstones.log_withdrawals(connection)
        })
    }
}
