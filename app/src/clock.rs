//! The monotonic clock that screens are given, so that tests can step it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime};

/// The calendar must gain this much between two readings to count as sleep, and not as its own small corrections.
const SLEEP: Duration = Duration::from_secs(1);

/// Time since the clock was made, sleep included. Clones tell the same time.
#[derive(Clone, Debug)]
pub struct Clock(Arc<Mutex<Reading>>);

#[derive(Debug)]
struct Reading {
    now: Duration,
    /// The system's clocks at `now`. `None` for a clock that moves only when told to.
    system: Option<(Instant, SystemTime)>,
}

impl Clock {
    pub fn system() -> Self {
        Self::new(Some((Instant::now(), SystemTime::now())))
    }

    /// A clock that stands still between calls of [`Clock::advance`].
    pub fn manual() -> Self {
        Self::new(None)
    }

    pub fn advance(&self, by: Duration) {
        self.reading().now += by;
    }

    pub fn now(&self) -> Duration {
        let mut reading = self.reading();
        if let Some((steady, calendar)) = reading.system {
            let latest = (Instant::now(), SystemTime::now());
            reading.now += passed(
                latest.0 - steady,
                latest.1.duration_since(calendar).unwrap_or_default(),
            );
            reading.system = Some(latest);
        }
        reading.now
    }

    pub(crate) fn is_system(&self) -> bool {
        self.reading().system.is_some()
    }

    fn new(system: Option<(Instant, SystemTime)>) -> Self {
        Self(Arc::new(Mutex::new(Reading {
            now: Duration::ZERO,
            system,
        })))
    }

    fn reading(&self) -> MutexGuard<'_, Reading> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The time between two readings. On Linux and macOS the steady clock stops while the lid is closed, and a game
/// would run on at once when it opens. The calendar shows the gap, which the game then takes for a stall.
pub fn passed(steady: Duration, calendar: Duration) -> Duration {
    if calendar > steady + SLEEP {
        calendar
    } else {
        steady
    }
}
