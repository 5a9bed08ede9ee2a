//! A direction that was held through the countdown repeats from the first tick.
//!
//! The rules start to count at a press, and a recording has no time before its first tick. So the key is tapped for the
//! player, at the rate of its repeats, for as long as the piece follows.

use std::time::Duration;

use games::Tick;
use games::tetris::{Key, View};

#[derive(Clone, Copy)]
pub(super) struct HeadStart {
    pub(super) key: Key,
    pub(super) next_tap: Tick,
    /// The rounds that had ended when it began.
    rounds: u32,
}

impl HeadStart {
    /// For the direction that went down last, if that was long enough before `now`.
    pub(super) fn earned(held: &[(Key, Duration)], now: Duration, view: &View) -> Option<Self> {
        let rules = &view.rules;
        let mut directions = held.iter().filter(|(key, _)| is_direction(*key));
        let &(key, since) = directions.next_back()?;
        let delay = Duration::from_secs(rules.repeat_delay.into()) / Tick::PER_SECOND;
        let gains = rules.repeat && rules.repeat_interval < rules.repeat_delay;
        (gains && now >= since + delay).then_some(Self {
            key,
            next_tap: view.tick.plus(rules.repeat_interval.into()),
            rounds: view.outcome.rounds,
        })
    }

    /// What follows the tap that is due, or `None` if that would no longer move the first piece.
    pub(super) fn after_tap(self, view: &View) -> Option<Self> {
        let (falling, _) = view
            .falling
            .filter(|_| view.outcome.rounds == self.rounds)?;
        falling.pressed(&view.rules, view.position.field(), self.key)?;
        Some(Self {
            next_tap: self.next_tap.plus(view.rules.repeat_interval.into()),
            ..self
        })
    }
}

pub(super) fn is_direction(key: Key) -> bool {
    matches!(key, Key::Left | Key::Right)
}
