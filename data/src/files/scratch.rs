//! A hidden folder for files that are not whole yet.

use std::fs::{self, File};
use std::io;
use std::path::Path;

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

    /// Deletes those in `parent` whose program has died.
    pub(crate) fn sweep(parent: &Path) {
        for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
            let lock = entry.path().join(LOCK);
            if entry.file_name().to_string_lossy().starts_with(PREFIX)
                && entry.file_type().is_ok_and(|kind| kind.is_dir())
                && lock.symlink_metadata().is_ok_and(|file| file.is_file())
                && File::options()
                    .write(true)
                    .open(lock)
                    .is_ok_and(|file| file.try_lock().is_ok())
            {
                // One that stays is tried again next time.
                fs::remove_dir_all(entry.path()).ok();
            }
        }
    }
}
