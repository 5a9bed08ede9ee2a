//! A hidden folder for files that are not whole yet.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

const PREFIX: &str = ".qtetris-draft-";
/// Locked while the folder is in use. The system lifts the lock when the process dies.
const LOCK: &str = "in-use";

/// It is deleted when dropped, or, if the program is killed, when the next one is made beside it.
#[derive(Debug)]
pub struct Scratch {
    // First, as Windows keeps a folder with an open file in it.
    _lock: File,
    folder: TempDir,
}

impl Scratch {
    pub fn inside(parent: &Path) -> io::Result<Self> {
        Self::sweep(parent);
        let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent)?;
        let unlocked = folder.path().join("starting");
        let lock = File::create_new(&unlocked)?;
        // Named only once it is locked, or a sweep could come between. On a drive without locks nothing is swept.
        if lock.try_lock().is_ok() {
            fs::rename(&unlocked, folder.path().join(LOCK)).ok();
        }
        Ok(Self {
            _lock: lock,
            folder,
        })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Those in `parent` that a running program holds.
    pub fn in_use(parent: &Path) -> Vec<PathBuf> {
        // Shared, so that two who ask at once do not take each other for the holder.
        let is_held = |lock: &File| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock));
        Self::all(parent)
            .filter(|(_, lock)| is_held(lock))
            .map(|(folder, _)| folder)
            .collect()
    }

    /// Deletes those in `parent` whose program has died.
    pub(crate) fn sweep(parent: &Path) {
        for (folder, lock) in Self::all(parent) {
            let is_free = lock.try_lock().is_ok();
            // Windows keeps a folder with an open file in it.
            drop(lock);
            if is_free {
                // One that stays is tried again next time.
                fs::remove_dir_all(folder).ok();
            }
        }
    }

    /// Each one's folder, and the file that is its lock.
    fn all(parent: &Path) -> impl Iterator<Item = (PathBuf, File)> {
        let entries = fs::read_dir(parent).into_iter().flatten().flatten();
        entries.filter_map(|entry| {
            let lock = entry.path().join(LOCK);
            let is_ours = entry.file_name().to_string_lossy().starts_with(PREFIX)
                && entry.file_type().is_ok_and(|kind| kind.is_dir())
                && lock.symlink_metadata().is_ok_and(|file| file.is_file());
            let lock = is_ours.then(|| File::options().read(true).write(true).open(lock))?;
            Some((entry.path(), lock.ok()?))
        })
    }
}
