//! A study that is held for a live session.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::{Change, Claim, Store, Writer};
use crate::study::{Action, Entry};
use crate::{Result, Study, backups, files};

/// The free space without which no session starts: several times what a long one takes.
const ROOM: usize = 4 << 20;

/// The claim on a study, the writer to it, and enough in memory to write all of it anew if the file fails.
pub struct Sitting {
    writer: Writer,
    /// The study as it was before anything that the writer has been sent.
    before: Arc<Mutex<Store>>,
    // Last, so that it is dropped after the writer's last commit.
    claim: Arc<Claim>,
}

impl Sitting {
    /// Claims the study and reads it, or says why a session could not be saved in it.
    pub fn begin(path: &Path) -> Result<(Self, Study)> {
        let mut store = Store::open(path)?;
        let claim = Arc::new(Claim::take(path)?);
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
                claim,
            },
            study,
        ))
    }

    pub fn writer(&self) -> &Writer {
        &self.writer
    }

    /// Makes sure that the file holds the session, then makes an automatic backup. The writer should be idle.
    pub fn back_up(&self) -> Result<PathBuf> {
        let (mut store, history) = (Store::open(self.writer.path())?, self.writer.history());
        history.commit(&mut store, None)?;
        backups::after_session(&store, &self.claim)
    }

    /// Writes the whole study from memory to a new file, and returns the sitting that goes on there.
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
        let claim = if is_same {
            Arc::clone(&self.claim)
        } else {
            Arc::new(Claim::take(path)?)
        };
        Ok(Self {
            writer: self.writer.continued_in(path, history),
            before: Arc::clone(&self.before),
            claim,
        })
    }
}
