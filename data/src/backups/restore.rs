//! Putting a backup in the study's place.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Occasion, folder, list, name};
use crate::store::Claim;
use crate::study::{Action, Entry};
use crate::{Change, Error, FileProblem, Result, Store, Study, files};

/// What a restore did.
#[derive(Clone, Debug)]
pub struct Restored {
    pub study: Study,
    /// Where the file that was replaced is now, if there was one.
    pub kept: Option<PathBuf>,
}

/// The file that is to be replaced.
enum Present {
    Sound(Store),
    /// With the study, if that much can still be read.
    Damaged(Option<Box<Study>>),
    Gone,
}

/// Replaces the study at `path`, which may be damaged or gone, by `backup`, less everyone who has withdrawn since.
pub fn restore(path: &Path, backup: &Path) -> Result<Restored> {
    let _claim = Claim::take(path)?;
    if files::resolved(path) == files::resolved(backup) {
        return Err(Error::refused(
            "a study cannot be restored from itself. Name one of its backups.",
        ));
    }
    let mut restored = Store::open(backup)?.in_memory()?;
    restored.check_integrity()?;
    let (wanted, present) = (restored.study()?, Present::at(path)?);
    let latest = match &present {
        Present::Sound(store) => Some(store.study()?),
        Present::Damaged(study) => study.as_deref().cloned(),
        Present::Gone => None,
    };
    if let Some(latest) = &latest {
        check_belongs(backup, &wanted, latest)?;
    }
    let others = list(path)?
        .into_iter()
        .filter_map(|other| Store::open(&other.path).ok()?.study().ok());
    for other in latest
        .into_iter()
        .chain(others)
        .filter(|other| other.id == wanted.id)
    {
        restored.adopt_withdrawals(&other.withdrawals)?;
        restored.apply(&whereabouts(&other))?;
    }
    restored.apply(&[Change::Log(Entry::new(
        Action::Restore,
        files::resolved(backup).display().to_string(),
    ))])?;
    let kept = replace(path, present, &restored)?;
    Ok(Restored {
        study: Store::open(path)?.study()?,
        kept,
    })
}

impl Present {
    fn at(path: &Path) -> Result<Self> {
        let mut study = None;
        let opened = Store::open(path).and_then(|mut store| {
            study = Some(Box::new(store.study()?));
            store.check_integrity()?;
            store.check_writable()?;
            Ok(Self::Sound(store))
        });
        match opened {
            Err(Error::File {
                problem: FileProblem::Missing,
                ..
            }) => Ok(Self::Gone),
            Err(Error::File {
                problem: FileProblem::Damaged(_),
                ..
            }) => Ok(Self::Damaged(study)),
            // Only its backups show that a file with a ruined header was a study, and not a mistyped name.
            Err(Error::File {
                problem: FileProblem::NotAStudy,
                ..
            }) if path.is_file() && !list(path)?.is_empty() => Ok(Self::Damaged(None)),
            other => other,
        }
    }
}

fn check_belongs(path: &Path, backup: &Study, study: &Study) -> Result<()> {
    let problem = if backup.id != study.id {
        "this is a copy of another study. To use it, restore it under a new name.".to_owned()
    } else if backup.station.id != study.station.id {
        format!(
            "this is the copy of the station {}. To add its sessions, merge it.",
            backup.station.name
        )
    } else {
        return Ok(());
    };
    Err(Error::file(path, FileProblem::Other(problem)))
}

/// The entries that say where data has gone. A withdrawal's receipt needs them whatever has been restored.
fn whereabouts(study: &Study) -> Vec<Change> {
    let entries = study.log.iter().filter(|it| it.action.names_a_file());
    entries.cloned().map(Change::Log).collect()
}

/// The new file is whole before the old one is touched, and the old one is kept before the new one takes its name.
fn replace(path: &Path, present: Present, restored: &Store) -> Result<Option<PathBuf>> {
    let (target, failed) = (files::resolved(path), |error: std::io::Error| {
        Error::file(path, error)
    });
    let (_scratch, draft) = files::draft_beside(&folder(path).join("restored"))?;
    restored.copy_over(&draft, path)?;
    files::share_permissions(&target, &draft);
    let kept = match present {
        Present::Sound(store) => {
            let kept = name(path, Occasion::Restore);
            store.copy_to(&kept)?;
            Some(kept)
        }
        Present::Damaged(_) => {
            let kept = name(path, Occasion::Damaged);
            fs::rename(&target, &kept).map_err(failed)?;
            Some(kept)
        }
        Present::Gone => None,
    };
    // SQLite would roll the old file's journal back into the new one.
    let journal = files::beside(path, "", "-journal");
    if journal.exists() {
        fs::remove_file(journal).map_err(failed)?;
    }
    draft
        .persist(&target)
        .map_err(|failure| failed(failure.error))?;
    files::sync_folder(&target);
    Ok(kept)
}
