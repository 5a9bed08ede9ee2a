//! The timers of the piece in play: when it falls and when it locks.

use super::{Options, SoftDrop};

/// The piece falls when its counter, kept in hundredths, passes this.
const FALL_THRESHOLD: u64 = 2000 * 100;

impl Options {
    /// The ticks that gravity takes for one row once `rows` have been cleared; `None` at speed 0.
    #[inline]
    pub fn ticks_per_row(&self, rows: u32) -> Option<u32> {
        let gain = (60 + 3 * u64::from(rows)) * u64::from(self.speed);
        FALL_THRESHOLD
            .checked_div(gain)
            .map(|ticks| ticks as u32 + 1)
    }
}

/// One or two copies that the timers move: in the game, or in a search.
pub(super) trait Sinking {
    type Room;

    /// Whether there is such a copy, and it has not locked.
    fn is_free(&self, copy: usize) -> bool;
    fn rests(&self, room: &Self::Room, copy: usize) -> bool;
    fn lower(&mut self, copy: usize);
    fn lock(&mut self, copy: usize);
}

#[derive(Clone, Copy, Debug, Default)]
struct LockTimer {
    rested: u8,
    restarts: u8,
}

/// Starts afresh with each piece.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gravity {
    /// Ticks since the last fall. A piece's gain never changes, so this stands for the counter.
    ticks: u32,
    soft_ticks: u8,
    /// Set by a press of the soft drop under `SoftDrop::Latched`.
    pub(super) latched: bool,
    timers: [LockTimer; 2],
}

impl Gravity {
    /// Runs up to `most` ticks, and stops after one in which a copy may fall or lock. Returns how
    /// many it ran, at least 1. `rows` is the number cleared so far.
    #[inline(always)]
    pub(super) fn run<S: Sinking>(
        &mut self,
        rules: &Options,
        room: &S::Room,
        falling: &mut S,
        rows: u32,
        soft_held: bool,
        most: u32,
    ) -> u32 {
        let is_soft = self.latched || soft_held;
        let until_soft = if is_soft {
            (rules.soft_drop_interval - self.soft_ticks).into()
        } else {
            u32::MAX
        };
        let until_due = rules
            .ticks_per_row(rows)
            .map_or(u32::MAX, |ticks| ticks - self.ticks)
            .min(until_soft);
        let mut ticks = most.min(until_due);
        let mut rests = [false; 2];
        for (copy, timer) in self.timers.iter().enumerate() {
            rests[copy] = (rules.lock_delay > 0 || until_due <= most)
                && falling.is_free(copy)
                && falling.rests(room, copy);
            if rests[copy] && rules.lock_delay > 0 {
                ticks = ticks.min((rules.lock_delay - timer.rested).into());
            }
        }
        let due = ticks == until_due;
        self.ticks = if due { 0 } else { self.ticks + ticks };
        self.soft_ticks = if due || !is_soft {
            0
        } else {
            self.soft_ticks + ticks as u8
        };
        for (copy, timer) in self.timers.iter_mut().enumerate() {
            if !rests[copy] {
                // Only a fall clears the timer. If being in the air did, turning could put off the
                // lock for ever.
                if due && falling.is_free(copy) {
                    falling.lower(copy);
                    timer.rested = 0;
                }
            } else if rules.lock_delay == 0 {
                if due {
                    falling.lock(copy);
                }
            } else {
                timer.rested += ticks as u8;
                if timer.rested >= rules.lock_delay {
                    falling.lock(copy);
                }
            }
        }
        ticks
    }

    /// The timers just after a fall: by gravity, or where there is none by the soft drop.
    #[inline]
    pub(super) fn fallen(self, rules: &Options) -> Self {
        let latched = self.latched || (rules.speed == 0 && rules.soft_drop == SoftDrop::Latched);
        Self {
            ticks: 0,
            soft_ticks: 0,
            latched,
            timers: self.timers.map(|timer| LockTimer { rested: 0, ..timer }),
        }
    }

    /// A shift or turn succeeded: running lock delays start again, as often as the rules allow.
    #[inline]
    pub(super) fn moved(&mut self, rules: &Options) {
        for timer in &mut self.timers {
            if timer.rested > 0 && timer.restarts < rules.lock_restarts {
                *timer = LockTimer {
                    rested: 0,
                    restarts: timer.restarts + 1,
                };
            }
        }
    }
}
