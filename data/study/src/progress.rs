//! The one way in which long work says how far it is, and learns that it is no longer wanted.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the work was cancelled")]
pub struct Cancelled;

/// Work asks it only where stopping leaves nothing half done. The default is heard by nobody. Clones are one.
#[derive(Clone, Default)]
pub struct Progress {
    cancelled: Arc<AtomicBool>,
    listener: Option<Arc<dyn Fn(usize, usize) + Send + Sync>>,
}

impl Progress {
    /// `listener` hears how many of how many things are done. Work in several stages counts anew for each.
    pub fn new(listener: impl Fn(usize, usize) + Send + Sync + 'static) -> Self {
        Self::cancelled_by(Arc::default(), listener)
    }

    /// As [`Progress::new`], and setting `flag` cancels it.
    pub fn cancelled_by(
        flag: Arc<AtomicBool>,
        listener: impl Fn(usize, usize) + Send + Sync + 'static,
    ) -> Self {
        Self {
            cancelled: flag,
            listener: Some(Arc::new(listener)),
        }
    }

    /// Reports, and then does as [`Progress::check`].
    pub fn step(&self, done: usize, all: usize) -> Result<(), Cancelled> {
        self.listener
            .iter()
            .for_each(|listener| listener(done, all));
        self.check()
    }

    /// Fails once the work is cancelled.
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.is_cancelled() {
            Err(Cancelled)
        } else {
            Ok(())
        }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }
}

impl fmt::Debug for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Progress")
            .field("cancelled", &self.cancelled)
            .finish_non_exhaustive()
    }
}
