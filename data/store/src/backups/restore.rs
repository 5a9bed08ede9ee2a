//! Putting a backup in the study's place.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use study::{Action, Entry, Study, code_hash};

use super::backup::Occasion;
use super::finding::{folders, list};
use super::making::{all_in, next_path};
use crate::columns::{execute, params};
use crate::tombstones::{self, Tombstones, Unfinished};
use crate::union::Pair;
use crate::{Error, FileProblem, Result, Store, StudyLock, files, log, people, side_notes};

/// What a restore did.
#[derive(Clone, Debug)]
pub struct Restored {
    pub study: Study,
    /// Where the file that was replaced is now, if there was one.
    pub kept: Option<PathBuf>,
}

/// The file that is to be replaced.
enum ReplacedFile {
    Sound(Store),
    /// With the file, if its study can still be read.
    Damaged(Option<Store>),
    Gone,
}

/// Replaces the study at `path`, which may be damaged or gone, by `backup`, less everyone who has withdrawn since.
pub fn restore(path: &Path, backup: &Path) -> Result<Restored> {
    // Before the lock, which an upgrade takes too. What is wrong with the file is found again below.
    Store::open(path).ok();
    let lock = StudyLock::take(path)?;
    if files::resolved(path) == files::resolved(backup) {
        return Err(Error::RestoreFromItself);
    }
    let mut restored = Store::inspect(backup)?.in_memory()?;
    restored.check_integrity()?;
    let wanted = restored.study()?;
    let present = ReplacedFile::at(path)?;
    let readable = match &present {
        ReplacedFile::Sound(store) | ReplacedFile::Damaged(Some(store)) => Some(store),
        _ => None,
    };
    let mut remembered = Tombstones::default();
    let mut issued = side_notes::issued_codes(wanted.id, &folders(path));
    let mut spared = BTreeSet::new();
    let backups_lock = StudyLock::of_backups(path)?;
    if let Some(store) = readable {
        let latest = store.study()?;
        check_belongs(backup, &wanted, &latest)?;
        spared.extend(latest.sessions.iter().flat_map(|session| &session.records));
        remember(&mut restored, store, &latest, &mut remembered, &mut issued)?;
        // An open link that has been paused or replaced must not come back.
        restored.write(|ours| {
            let theirs = &store.connection;
            Pair { ours, theirs }.carry(
                "SELECT station, settings FROM invitations",
                [],
                "INSERT OR REPLACE INTO invitations VALUES (?, ?)",
            )
        })?;
    }
    for other in list(path)? {
        // One that cannot be read has nothing to tell.
        if let Ok(store) = Store::inspect(&other.path)
            && let Ok(study) = store.study()
            && study.id == wanted.id
        {
            remember(&mut restored, &store, &study, &mut remembered, &mut issued)?;
        }
    }
    // To go back to before an undo is to want the import back, but only if this backup has it.
    let undone = std::mem::take(&mut remembered.undone);
    restored.write(|connection| {
        let sql = "DELETE FROM refusals WHERE import = ?";
        let mut unwanted = undone.difference(&wanted.imports);
        unwanted.try_for_each(|import| execute(connection, sql, params![import]))
    })?;
    restored.erase_withdrawn(&remembered, &spared)?;
    let present_codes: BTreeSet<_> = restored
        .study()?
        .issued_codes()
        .map(|code| code_hash(wanted.id, &code))
        .collect();
    let lost = issued
        .into_iter()
        .filter(|hash| !present_codes.contains(hash))
        .map(|hash| (hash, false));
    remembered.add(Tombstones {
        codes: lost.collect(),
        ..Tombstones::default()
    });
    restored.write(|connection| {
        remembered.keep(connection)?;
        remembered.log_withdrawals(connection)?;
        people::settle(connection)?;
        // The next opening sees whether any backup still needs cleaning.
        let cleaning = (!remembered.withdrawals.is_empty()).then_some(Unfinished::SomeBackups);
        tombstones::set_unfinished_cleaning(connection, cleaning)?;
        log::insert(
            connection,
            &Entry::new(
                Action::Restore,
                files::resolved(backup).display().to_string(),
            ),
        )
    })?;
    let kept = replace(path, present, &restored)?;
    drop((backups_lock, lock));
    Ok(Restored {
        study: Store::open(path)?.study()?,
        kept,
    })
}

/// Takes from `other` what must not be forgotten whatever is restored: who withdrew or refused, which codes and stations there have
/// been, and where data has gone.
fn remember(
    restored: &mut Store,
    other: &Store,
    study: &Study,
    tombstones: &mut Tombstones,
    issued: &mut Vec<String>,
) -> Result<()> {
    tombstones.add(other.read(Tombstones::read)?);
    issued.extend(study.issued_codes().map(|code| code_hash(study.id, &code)));
    restored.write(|ours| {
        let pair = Pair {
            ours,
            theirs: &other.connection,
        };
        pair.add_missing("stations")?;
        pair.add_missing("backup_folders")?;
        pair.refusals()?;
        // With its entry, the import that brought a refusal can still be undone.
        pair.study_log("uuid IN (SELECT import FROM refusals)")?;
        let names_a_file = Action::ALL.iter().filter(|action| action.names_a_file());
        let actions: Vec<_> = names_a_file
            .map(|action| format!("'{}'", action.id()))
            .collect();
        pair.study_log(&format!("action IN ({})", actions.join(", ")))
            .map(drop)
    })
}

impl ReplacedFile {
    fn at(path: &Path) -> Result<Self> {
        let opened = Store::open(path).and_then(|mut store| {
            store.study()?;
            match store.check_integrity() {
                Err(Error::File {
                    problem: FileProblem::Damaged(_),
                    ..
                }) => return Ok(Self::Damaged(Some(store))),
                checked => checked?,
            }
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
            }) => Ok(Self::Damaged(None)),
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

/// The new file is whole before the old one is touched, and the old one is kept before the new one takes its name.
fn replace(path: &Path, present: ReplacedFile, restored: &Store) -> Result<Option<PathBuf>> {
    let target = files::resolved(path);
    let failed = |error: std::io::Error| Error::file(path, error);
    let (_scratch, draft) = files::draft_beside(&files::backups_folder(path).join("restored"))?;
    restored.copy_over(&draft, path)?;
    files::share_permissions(&target, &draft);
    let kept = match present {
        ReplacedFile::Sound(store) => {
            let kept = next_path(path, &all_in(&folders(path)), Occasion::Restore);
            store.copy_with(&kept, |_| Ok(()))?;
            Some(kept)
        }
        ReplacedFile::Damaged(store) => {
            // Windows moves no file that is open.
            drop(store);
            let kept = next_path(path, &all_in(&folders(path)), Occasion::Damaged);
            fs::rename(&target, &kept).map_err(failed)?;
            Some(kept)
        }
        ReplacedFile::Gone => None,
    };
    // SQLite would roll the old file's journal back into the new one.
    for leftover in ["-journal", "-wal", "-shm"].map(|end| files::beside(path, "", end)) {
        if leftover.exists() {
            fs::remove_file(leftover).map_err(failed)?;
        }
    }
    draft
        .persist(&target)
        .map_err(|failure| failed(failure.error))?;
    files::sync_folder(&target);
    Ok(kept)
}
