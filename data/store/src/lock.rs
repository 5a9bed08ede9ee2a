//! The right to run a session in a study, or to erase or replace what it holds. Reading and marking need none.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::files::{self, Identity};
use crate::{Error, FileProblem, Result, Scratch};

const BACKUPS_TIMEOUT: Duration = Duration::from_secs(60);

/// A lock on a hidden file beside the study. The system lifts it when the process dies, so it is never stale.
#[derive(Debug)]
pub struct StudyLock {
    sidecar: PathBuf,
    _locked: File,
}

impl StudyLock {
    /// The right to add to the study's backups or to clean them, so that none with a withdrawn person in it can appear
    /// after the cleaning. Unlike the study's own, it is waited for.
    pub(crate) fn of_backups(study: &Path) -> Result<Self> {
        let started = Instant::now();
        loop {
            match Self::take(&files::backups_folder(study)) {
                Err(Error::File {
                    problem: FileProblem::InUse,
                    ..
                }) if started.elapsed() < BACKUPS_TIMEOUT => {
                    std::thread::sleep(Duration::from_millis(20))
                }
                taken => return taken,
            }
        }
    }

    /// Claims the study at `path`, which may be damaged or gone. Refuses at once if it is claimed already.
    pub fn take(path: &Path) -> Result<Self> {
        let sidecar = files::beside(path, ".", ".lock");
        // Opening a link could make a file somewhere else, and opening a pipe would never end.
        if sidecar.symlink_metadata().is_ok_and(|file| !file.is_file()) {
            return Err(Error::file(
                sidecar,
                FileProblem::Other("this is not the study's lock. Delete it.".to_owned()),
            ));
        }
        loop {
            let file = File::options()
                .write(true)
                .create(true)
                .truncate(false)
                .open(&sidecar);
            let file = file.map_err(|error| Error::file(path, error))?;
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Err(Error::file(path, FileProblem::InUse));
            }
            // A drive without locks must not stop a study. And the last holder may have deleted what we locked.
            if file.metadata().ok().as_ref().map(Identity::new) == Identity::of(&sidecar) {
                Scratch::sweep(&files::backups_folder(path));
                Scratch::sweep(&sidecar.with_file_name(""));
                return Ok(Self {
                    sidecar,
                    _locked: file,
                });
            }
        }
    }
}

impl Drop for StudyLock {
    fn drop(&mut self) {
        // One that stays is harmless: the next claim uses it.
        fs::remove_file(&self.sidecar).ok();
    }
}
