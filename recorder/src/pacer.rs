//! Turns real time into ticks, whatever the frame rate.

use std::time::Duration;

use games::Tick;

/// The tick that is due at a moment of a monotonic clock, for one unbroken stretch of play.
#[derive(Clone, Copy, Debug)]
pub struct Pacer {
    start: Duration,
    start_tick: Tick,
}

impl Pacer {
    /// Play goes on from `tick` at the moment `now`.
    pub fn new(tick: Tick, now: Duration) -> Self {
        Self {
            start: now,
            start_tick: tick,
        }
    }

    /// Counted from the start each time, so that no rounding adds up from frame to frame.
    pub fn tick_at(&self, now: Duration) -> Tick {
        let ticks = now.saturating_sub(self.start).as_nanos() * u128::from(Tick::PER_SECOND)
            / 1_000_000_000;
        self.start_tick.plus(ticks.try_into().unwrap_or(u32::MAX))
    }
}
