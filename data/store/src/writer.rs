//! The thread that commits changes, so that the window never waits for the disk.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::Store;
use super::history::History;
use crate::{Error, FileProblem, Result};
use study::Change;

const RETRY_INTERVAL: Duration = Duration::from_millis(500);
/// A commit that takes longer than this counts as failed: a lost network drive may never return an error.
const NO_ANSWER: Duration = Duration::from_secs(10);

type Open = fn(&Path) -> Result<Store>;

#[derive(Default)]
struct Queue {
    history: History,
    /// When each group of changes that is not yet on disk was sent.
    waiting: Vec<Instant>,
    failure: Option<String>,
    closing: bool,
}

#[derive(Default)]
struct Shared {
    queue: Mutex<Queue>,
    changed: Condvar,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn update(&self, change: impl FnOnce(&mut Queue)) {
        change(&mut self.lock());
        self.changed.notify_all();
    }

    fn wait_while(&self, condition: impl FnMut(&mut Queue) -> bool) -> MutexGuard<'_, Queue> {
        self.changed
            .wait_while(self.lock(), condition)
            .unwrap_or_else(PoisonError::into_inner)
    }
}

/// Commits everything that is sent to it, in order, and tries again if it cannot. It also remembers all of it.
pub struct Writer {
    path: PathBuf,
    open: Open,
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
}

impl Writer {
    /// Writes to the file at `path`, which `open` opens: at first, and afresh after each failure.
    pub fn new(path: PathBuf, open: Open) -> Self {
        let shared = Arc::new(Shared::default());
        let for_thread = Arc::clone(&shared);
        let file = path.clone();
        Self {
            path,
            open,
            shared,
            thread: Some(std::thread::spawn(move || run(&for_thread, || open(&file)))),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Queues changes that belong together: they go into the same transaction.
    pub fn send(&self, changes: Vec<Change>) {
        if !changes.is_empty() {
            self.shared.update(|queue| {
                queue.history.push(changes);
                queue.waiting.push(Instant::now());
            });
        }
    }

    /// How many groups of changes are on disk, and how many have been sent.
    pub fn counts(&self) -> (usize, usize) {
        self.shared.lock().history.counts()
    }

    /// Whether everything sent is on disk.
    pub fn is_idle(&self) -> bool {
        self.shared.lock().waiting.is_empty()
    }

    /// How long the oldest change that is not on disk has waited.
    pub fn lag(&self) -> Duration {
        self.shared
            .lock()
            .waiting
            .first()
            .map_or(Duration::ZERO, Instant::elapsed)
    }

    /// Why the latest commit failed, until one succeeds.
    pub fn failure(&self) -> Option<String> {
        let failure = self.shared.lock().failure.clone();
        failure.or_else(|| {
            (self.lag() > NO_ANSWER)
                .then(|| Error::file(&self.path, FileProblem::Silent).to_string())
        })
    }

    /// Waits until everything sent is on disk, or a commit fails.
    pub fn flush(&self) -> Result<()> {
        let queue = self
            .shared
            .wait_while(|queue| !queue.waiting.is_empty() && queue.failure.is_none());
        queue
            .failure
            .clone()
            .map_or(Ok(()), |failure| Err(Error::NotSaved(failure)))
    }

    /// Writes every game sent so far to a new library, and returns the writer that goes on there.
    pub fn save_library_to(&self, path: &Path) -> Result<Self> {
        let history = self.history();
        Store::build(path, |library| history.write_all(library))?;
        Ok(self.continued_in(path, history))
    }

    pub(super) fn history(&self) -> History {
        self.shared.lock().history.clone()
    }

    /// A writer for the file at `path`, which holds all of `history`.
    pub(super) fn continued_in(&self, path: &Path, mut history: History) -> Self {
        let writer = Self::new(path.to_owned(), self.open);
        history.saved = history.counts().1;
        writer.shared.lock().history = history;
        writer
    }
}

impl Drop for Writer {
    /// Makes one last attempt at whatever is left.
    fn drop(&mut self) {
        self.shared.update(|queue| queue.closing = true);
        self.thread.take().map(JoinHandle::join);
    }
}

fn run(shared: &Shared, open: impl Fn() -> Result<Store>) {
    // The open file, and its data version after our last commit.
    let mut working = None::<(Store, i64)>;
    loop {
        let (history, closing) = {
            let queue = shared.wait_while(|queue| queue.waiting.is_empty() && !queue.closing);
            (queue.history.clone(), queue.closing)
        };
        let (saved, sent) = history.counts();
        if saved < sent {
            let commit = |mut store, version| {
                history
                    .commit(&mut store, version)
                    .map(|version| (store, version))
            };
            let committed = match working
                .take()
                .map(|(store, version)| commit(store, Some(version)))
            {
                // SQLite says this of a file that was moved or deleted, too. Opening it afresh tells which.
                None
                | Some(Err(Error::File {
                    problem: FileProblem::ReadOnly,
                    ..
                })) => open().and_then(|store| commit(store, None)),
                Some(committed) => committed,
            };
            match committed {
                Ok(store) => {
                    working = Some(store);
                    shared.update(|queue| {
                        queue.waiting.drain(..sent - saved);
                        queue.history.saved = sent;
                        queue.failure = None;
                    });
                }
                Err(error) => {
                    shared.update(|queue| queue.failure = Some(error.to_string()));
                    drop(shared.changed.wait_timeout_while(
                        shared.lock(),
                        RETRY_INTERVAL,
                        |queue| !queue.closing,
                    ));
                }
            }
        }
        if closing {
            return;
        }
    }
}
