//! The piece in play with its timers, so that a search can try keys and waits by the game's own
//! rules.

use super::gravity::{Gravity, Sinking};
use super::{Chart, Key, Pose, Rules, SoftDrop};

/// A falling piece and its timers. `rows`, in each method, is the number cleared so far, which sets
/// gravity.
#[derive(Clone, Copy, Debug)]
pub struct Flight {
    pose: Pose,
    gravity: Gravity,
}

impl Flight {
    /// A piece that has just spawned.
    pub fn new(pose: Pose) -> Self {
        Self {
            pose,
            gravity: Gravity::default(),
        }
    }

    #[inline(always)]
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// After one press of a key that shifts or turns, if it moves the piece.
    #[inline(always)]
    pub fn pressed(&self, rules: &Rules, chart: &Chart, key: Key) -> Option<Self> {
        let mut pressed = Self {
            pose: chart.pressed(self.pose, key)?,
            gravity: self.gravity,
        };
        pressed.gravity.moved(rules);
        Some(pressed)
    }

    /// After `ticks` with no key down, if the piece has not locked by then.
    #[inline(always)]
    pub fn waited(
        mut self,
        rules: &Rules,
        chart: &Chart,
        rows: u32,
        mut ticks: u32,
    ) -> Option<Self> {
        while ticks > 0 {
            ticks -= self
                .gravity
                .run(rules, chart, &mut self.pose, rows, false, ticks);
        }
        self.free().contains(&true).then_some(self)
    }

    /// After waiting for the next fall, or for the lock of a copy that rests while the other does
    /// not. Without gravity, the soft drop makes the fall. `None` if all of the piece rests.
    #[inline(always)]
    pub fn sunk(mut self, rules: &Rules, chart: &Chart, rows: u32) -> Option<Self> {
        let free = self.free();
        let rests = [0, 1].map(|copy| free[copy] && self.pose.rests(chart, copy));
        if rests == free {
            return None;
        }
        if rests.contains(&true) && rules.lock_delay > 0 {
            while self.free() == free {
                self.gravity.run(
                    rules,
                    chart,
                    &mut self.pose,
                    rows,
                    false,
                    rules.lock_delay.into(),
                );
            }
        } else {
            self.gravity = self.gravity.fallen(rules);
            for copy in 0..2 {
                if rests[copy] {
                    self.pose.lock(copy)
                } else if free[copy] {
                    self.pose.lower(copy)
                }
            }
        }
        Some(self)
    }

    /// A pair with a resting copy, after the soft drop has been held until a copy fell or locked,
    /// if one is still free.
    pub fn soft_dropped(mut self, rules: &Rules, chart: &Chart, rows: u32) -> Option<Self> {
        let start = self.pose;
        if self.free() != [true; 2] || !(0..2).any(|copy| start.rests(chart, copy)) {
            return None;
        }
        self.gravity.latched = rules.soft_drop == SoftDrop::Latched;
        while self.pose == start {
            self.gravity.run(
                rules,
                chart,
                &mut self.pose,
                rows,
                true,
                rules.soft_drop_interval.into(),
            );
        }
        self.free().contains(&true).then_some(self)
    }

    /// After waiting for the falls that bring it to [`Chart::above_stack`].
    #[must_use]
    #[inline(always)]
    pub fn above_stack(self, rules: &Rules, chart: &Chart) -> Self {
        let pose = chart.above_stack(self.pose);
        if pose == self.pose {
            self
        } else {
            Self {
                pose,
                gravity: self.gravity.fallen(rules),
            }
        }
    }

    #[inline]
    fn free(&self) -> [bool; 2] {
        [self.pose.is_free(0), self.pose.is_free(1)]
    }
}
