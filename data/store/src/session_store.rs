//! A study that is held for a live session.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use study::{Action, Entry, SessionState, Study};

use super::{Store, StudyLock, Writer};
use crate::{Result, backups, files};
use study::Change;

/// The free space without which no session starts: several times what a long one takes.
const ROOM: usize = 4 << 20;

/// The lock on a study, the writer to it, and enough in memory to write all of it anew if the file fails.
pub struct SessionStore {
    writer: Writer,
    /// The study as it was before anything that the writer has been sent.
    before: Arc<Mutex<Store>>,
    /// How many groups of changes the latest backup holds, or was to hold.
    backed_up: AtomicUsize,
    // Last, so that it is dropped after the writer's last commit.
    lock: Arc<StudyLock>,
}

impl SessionStore {
    /// Locks the study and reads it, or says why a session could not be saved in it.
    pub fn begin(path: &Path) -> Result<(Self, Study)> {
        let mut store = Store::open(path)?;
        let lock = Arc::new(StudyLock::take(path)?);
        let before = store.in_memory()?;
        before.check_integrity()?;
        let study = before.study()?;
        files::check_room(path, ROOM)?;
        store.check_writable()?;
        let writer = Writer::new(path.to_owned(), Store::open);
        Ok((
            Self {
                writer,
                before: Arc::new(Mutex::new(before)),
                backed_up: AtomicUsize::new(0),
                lock,
            },
            study,
        ))
    }

    pub fn writer(&self) -> &Writer {
        &self.writer
    }

    /// Whether it is time for [`Self::back_up`]: once when the session has ended, and again when it is left if there
    /// is more by then. Never while the writer is behind.
    pub fn is_backup_due(&self, state: SessionState, is_being_left: bool) -> bool {
        let (saved, sent) = self.writer.counts();
        let backed_up = self.backed_up.load(Ordering::Relaxed);
        let has_just_ended = state != SessionState::InProgress && backed_up == 0;
        (is_being_left || has_just_ended) && saved == sent && backed_up < sent
    }

    /// Whether a backup has been tried since the latest change. One that failed counts, so that it is not tried over
    /// and over until [`Self::retry_backup`].
    pub fn has_tried_backup(&self) -> bool {
        let (_, sent) = self.writer.counts();
        self.backed_up.load(Ordering::Relaxed) == sent
    }

    /// Makes a backup due again.
    pub fn retry_backup(&self) {
        self.backed_up.store(0, Ordering::Relaxed);
    }

    /// Makes sure that the file holds the session, then makes an automatic backup. The writer should be idle.
    pub fn back_up(&self) -> Result<PathBuf> {
        let history = self.writer.history();
        let (_, sent) = history.counts();
        self.backed_up.store(sent, Ordering::Relaxed);
        let mut store = Store::open(self.writer.path())?;
        history.commit(&mut store, None)?;
        store.back_up(backups::Occasion::Session)
    }

    /// Writes the whole study from memory to a new file, and returns the store that goes on there.
    pub fn save_elsewhere(&self, path: &Path) -> Result<Self> {
        let copied = Change::Log(Entry::new(
            Action::Copy,
            files::resolved(path).display().to_string(),
        ));
        let mut history = self.writer.history();
        history.push(vec![copied.clone()]);
        let before = self.before.lock().unwrap_or_else(PoisonError::into_inner);
        before.copy_with(path, |copy| history.write_all(copy))?;
        // The old file hears of the copy if it comes back in time, and otherwise when the two are merged.
        self.writer.send(vec![copied]);
        // A study that has been deleted can be put back where it was.
        let is_same = files::resolved(path) == files::resolved(self.writer.path());
        let lock = if is_same {
            Arc::clone(&self.lock)
        } else {
            Arc::new(StudyLock::take(path)?)
        };
        Ok(Self {
            writer: self.writer.continued_in(path, history),
            before: Arc::clone(&self.before),
            backed_up: AtomicUsize::new(0),
            lock,
        })
    }
}
