//! Making an automatic backup.

use std::fs;
use std::path::{Path, PathBuf};

use super::backup::{Backup, Occasion};
use super::finding::list;
use super::thin::{LATEST, surplus};
use crate::columns::execute;
use crate::{Error, Result, Store, StudyLock, files};

impl Store {
    /// After what a facilitator has done. A study that is still being made, and a player's library, need none.
    pub(crate) fn back_up_change(&mut self) -> Result<()> {
        if self.path.exists() && !self.is_library()? {
            self.back_up(Occasion::Change)
                .map_err(|error| Error::NotBackedUp(error.into()))?;
        }
        Ok(())
    }

    /// Makes a backup, and only then thins the older ones.
    pub(crate) fn back_up(&mut self, occasion: Occasion) -> Result<PathBuf> {
        let _lock = StudyLock::of_backups(&self.path)?;
        self.remember_backups_folder();
        let earlier = all_in(&self.backup_folders());
        let path = next_path(&self.path, &earlier, occasion);
        files::remove_drafts(&files::backups_folder(&self.path));
        self.copy_with(&path, |_| Ok(()))?;
        // Listing opens every backup.
        if earlier
            .iter()
            .filter(|backup| backup.occasion == occasion)
            .count()
            < LATEST
        {
            return Ok(path);
        }
        for old in surplus(&list(&self.path)?) {
            // One that stays only takes room, and is tried again next time.
            fs::remove_file(&old.path).ok();
        }
        Ok(path)
    }

    /// A file of format 1 cannot, and a busy one does so next time.
    pub(crate) fn remember_backups_folder(&mut self) {
        let folder = files::backups_folder(&self.path).display().to_string();
        self.write_promptly(|connection| {
            execute(
                connection,
                "INSERT OR IGNORE INTO backup_folders VALUES (?)",
                [folder],
            )
        })
        .ok();
    }
}

/// Whoever's they are.
pub(super) fn all_in(folders: &[PathBuf]) -> Vec<Backup> {
    folders
        .iter()
        .flat_map(|folder| Backup::all_in(folder).unwrap_or_default())
        .collect()
}

/// For a backup that is made now.
pub(super) fn next_path(study: &Path, earlier: &[Backup], occasion: Occasion) -> PathBuf {
    let number = earlier
        .iter()
        .map(|backup| backup.number)
        .max()
        .unwrap_or(0)
        .saturating_add(1);
    files::backups_folder(study).join(Backup::name(number, occasion))
}
