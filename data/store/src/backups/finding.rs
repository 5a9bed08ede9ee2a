//! Finding a study's backups by what is in them, since the study may have been renamed or moved, and another may have
//! taken its name.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::backup::{Backup, Owner};
use crate::columns::select;
use crate::{Error, Result, Store, files};

/// Every backup of the study at `study`, newest first. The study itself may be damaged or gone.
pub fn list(study: &Path) -> Result<Vec<Backup>> {
    find(study, |own, other| own.study == other.study)
}

/// With those of other stations' files that are gone, which no merge will reach.
pub(crate) fn of_any_station(study: &Path) -> Result<Vec<Backup>> {
    find(study, |own, other| own.study_id() == other.study_id())
}

fn find(study: &Path, belongs: fn(Owner, Owner) -> bool) -> Result<Vec<Backup>> {
    let own_folder = files::backups_folder(study);
    let mut found = Vec::new();
    for folder in folders(study) {
        let backups = match Backup::all_in(&folder) {
            Err(error)
                if folder != own_folder
                    || matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                continue;
            }
            backups => backups.map_err(|error| Error::file(&folder, error))?,
        };
        found.push((
            folder,
            backups
                .into_iter()
                .map(|backup| (Owner::of(&backup.path), backup))
                .collect::<Vec<_>>(),
        ));
    }
    // A study that is damaged or gone is taken to be the one that was last backed up under its name.
    let newest = || {
        let readable = found
            .iter()
            .flat_map(|(_, backups)| backups)
            .filter(|(owner, _)| owner.is_some());
        readable
            .max_by_key(|(_, backup)| (backup.number, backup.at))?
            .0
    };
    let own = Owner::of(study).or_else(newest);
    let is_ours = |owner: Option<Owner>| {
        own.zip(owner)
            .is_some_and(|(own, owner)| belongs(own, owner))
    };
    let mut ours = Vec::new();
    for (folder, backups) in found {
        // Nothing tells whose an unreadable file is, but for the company that it keeps.
        let is_our_folder =
            folder == own_folder || backups.iter().any(|(owner, _)| is_ours(*owner));
        ours.extend(
            backups
                .into_iter()
                .filter(|(owner, _)| is_ours(*owner) || owner.is_none() && is_our_folder),
        );
    }
    // Those of format 1 have no number, but their logs have.
    ours.sort_by_key(|(owner, it)| {
        Reverse((
            it.number,
            owner.map(|owner| owner.sequence),
            it.at,
            it.path.clone(),
        ))
    });
    Ok(ours.into_iter().map(|(_, backup)| backup).collect())
}

/// Of the study at `study`, which may be damaged or gone.
pub(super) fn folders(study: &Path) -> Vec<PathBuf> {
    Store::connect(study, study).map_or_else(
        |_| vec![files::backups_folder(study)],
        |store| store.backup_folders(),
    )
}

impl Store {
    /// The study's own folder, and those beside it or once its own that no file of this study goes with any more.
    pub(crate) fn backup_folders(&self) -> Vec<PathBuf> {
        self.backup_folders_where(|_| true)
    }

    /// The same, with only those other folders that are wanted. To tell whether a folder is left behind takes opening
    /// the study that it is named after, which may be another one, and busy.
    pub(crate) fn backup_folders_where(&self, is_wanted: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
        let own_folder = files::backups_folder(&self.path);
        let Some(own) = Owner::of_store(self).and_then(Owner::study_id) else {
            return vec![own_folder];
        };
        let is_left_behind = |folder: &PathBuf| {
            files::is_a_backups_folder(folder)
                && folder.is_dir()
                && files::resolved(folder) != files::resolved(&own_folder)
                && is_wanted(folder)
                && Owner::of(&folder.with_extension("")).and_then(Owner::study_id) != Some(own)
        };
        let beside = fs::read_dir(own_folder.with_file_name(""));
        let beside = beside.into_iter().flatten().flatten().map(|it| it.path());
        let others = beside.chain(self.earlier_backups_folders());
        let left_behind: BTreeSet<_> = others.filter(is_left_behind).collect();
        [own_folder].into_iter().chain(left_behind).collect()
    }

    /// A file of format 1 remembers none.
    fn earlier_backups_folders(&self) -> Vec<PathBuf> {
        let sql = "SELECT path FROM backup_folders";
        let path = |row: &rusqlite::Row<'_>| row.get::<_, String>(0).map(PathBuf::from);
        self.read(|connection| select(connection, sql, [], path))
            .unwrap_or_default()
    }
}
