//! The automatic backups of a study, in the folder `STUDY.backups` beside it.

mod restore;
mod thin;

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use chrono::NaiveDateTime;

pub use restore::{Restored, restore};
pub use thin::{RULE, surplus};

use crate::store::Claim;
use crate::{Error, Result, Store, Time, files};

/// How a backup's name begins: the time in UTC.
const STAMP: &str = "%Y-%m-%d_%H%M%S%.3fZ";

/// Why a backup was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    Session,
    Restore,
    /// A merge was about to choose between two recordings of one game, or two imported values.
    Merge,
    /// A restore replaced a file that could not be read. It may not open, and may still hold people's data.
    Damaged,
    /// Someone put the file in the folder, or renamed it.
    Unknown,
}

impl Occasion {
    const NAMED: [Self; 4] = [Self::Session, Self::Restore, Self::Merge, Self::Damaged];

    pub fn id(self) -> &'static str {
        [
            "after-session",
            "before-restore",
            "before-merge",
            "damaged",
            "other",
        ][self as usize]
    }

    pub fn label(self) -> &'static str {
        [
            "After a session",
            "Before a restore",
            "Before a merge",
            "Damaged file, kept",
            "Added by hand",
        ][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Backup {
    pub path: PathBuf,
    pub at: Time,
    pub occasion: Occasion,
}

impl Backup {
    /// How many sessions it holds, if it can be read.
    pub fn sessions(&self) -> Option<usize> {
        Store::open(&self.path)
            .and_then(|store| store.count_sessions())
            .ok()
    }

    fn at(path: PathBuf) -> Option<Self> {
        let metadata = path.metadata().ok().filter(fs::Metadata::is_file)?;
        let name = path.file_name()?.to_string_lossy();
        let name = name.strip_suffix(".sqlite")?;
        let ours = NaiveDateTime::parse_and_remainder(name, STAMP)
            .ok()
            .and_then(|(at, rest)| {
                let occasion = Occasion::NAMED
                    .into_iter()
                    .find(|known| rest.strip_prefix('_') == Some(known.id()))?;
                Some((at.and_utc(), occasion))
            });
        let (at, occasion) =
            ours.or_else(|| Some((metadata.modified().ok()?.into(), Occasion::Unknown)))?;
        Some(Self {
            path,
            at: Time(at),
            occasion,
        })
    }
}

/// Where the backups of the study at `study` are kept.
pub fn folder(study: &Path) -> PathBuf {
    files::beside(study, "", ".backups")
}

/// Every backup of the study at `study`, newest first. The study itself may be damaged or gone.
pub fn list(study: &Path) -> Result<Vec<Backup>> {
    let folder = folder(study);
    let entries = match fs::read_dir(&folder) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(Vec::new());
        }
        entries => entries.map_err(|error| Error::file(&folder, error))?,
    };
    let mut backups: Vec<_> = entries
        .flatten()
        .filter_map(|entry| Backup::at(entry.path()))
        .collect();
    backups.sort_by(|a, b| (b.at, &b.path).cmp(&(a.at, &a.path)));
    Ok(backups)
}

/// Backs up a study that has just had a session, and only then thins the older backups.
pub(crate) fn after_session(store: &Store, _: &Claim) -> Result<PathBuf> {
    let path = name(store.path(), Occasion::Session);
    store.copy_to(&path)?;
    // Under a clock that has been set back, the new one looks old.
    for old in surplus(&list(store.path())?)
        .into_iter()
        .filter(|old| old.path != path)
    {
        // One that stays only takes room, and is tried again next time.
        fs::remove_file(&old.path).ok();
    }
    Ok(path)
}

/// The path for a backup that is made now.
pub(crate) fn name(study: &Path, occasion: Occasion) -> PathBuf {
    folder(study).join(format!(
        "{}_{}.sqlite",
        Time::now().0.format(STAMP),
        occasion.id()
    ))
}
