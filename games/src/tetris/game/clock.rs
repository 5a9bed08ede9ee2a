//! What time and keys do to the piece in play.

use super::{Events, Phase, Tetris};
use crate::tetris::gravity::Gravity;
use crate::tetris::{Falling, Field, Key, Rules, SoftDrop, Turn};
use crate::{Ending, Game, Tick};

impl Tetris {
    /// Runs to the next tick in which something may happen, or to `until` if that comes first.
    pub(super) fn step(&mut self, until: Tick, events: &mut Events) {
        let last_tick = self.dealer.setup.limit().last_tick();
        let mut most = until.min(last_tick).0.saturating_sub(self.tick.0).max(1);
        match self.keyboard.next_repeat(&self.rules) {
            Some((side, 1)) => {
                self.steer(|falling, _, field| falling.shifted(field, side));
                most = 1;
            }
            Some((_, ticks)) => most = most.min(ticks - 1),
            None => {}
        }
        let ticks = match &mut self.phase {
            Phase::Falling(falling, gravity) => {
                let soft_held = self.rules.soft_drop == SoftDrop::Held
                    && self.keyboard.held.contains(Key::SoftDrop);
                gravity.run(
                    &self.rules,
                    self.position.field(),
                    falling,
                    self.outcome.rows,
                    soft_held,
                    most,
                )
            }
            Phase::Pause { ticks, .. } => most.min(*ticks),
            Phase::Over(_) => most,
        };
        self.tick = self.tick.plus(ticks);
        self.keyboard.pass(ticks);
        match &mut self.phase {
            &mut Phase::Falling(falling, _) if falling.free_copies().next().is_none() => {
                self.end_round(&falling, events)
            }
            Phase::Pause { ticks: left, next } if *left == ticks => {
                self.phase = Phase::Falling(*next, Gravity::default())
            }
            Phase::Pause { ticks: left, .. } => *left -= ticks,
            Phase::Falling(..) | Phase::Over(_) => {}
        }
        self.act_on_presses(events);
        if self.ending().is_none() && self.tick >= last_tick {
            self.phase = Phase::Over(Ending::Limit);
        }
    }

    pub(super) fn act_on_presses(&mut self, events: &mut Events) {
        while let Phase::Falling(falling, gravity) = &mut self.phase
            && let Some(key) = self.waiting.pop_front()
        {
            let rules = &self.rules;
            if let Some(side) = key.side() {
                self.steer(|falling, _, field| falling.shifted(field, side));
            } else if key == Key::SoftDrop {
                gravity.latched = rules.soft_drop == SoftDrop::Latched;
            } else if key == Key::HardDrop {
                let dropped = falling.dropped(self.position.field());
                self.end_round(&dropped, events);
            } else {
                let turn = if key == Key::Clockwise {
                    Turn::Clockwise
                } else {
                    Turn::Anticlockwise
                };
                self.steer(|falling, rules, field| falling.turned(rules, field, turn));
            }
        }
    }

    fn steer(&mut self, attempt: impl FnOnce(&Falling, &Rules, &Field) -> Option<Falling>) {
        if let Phase::Falling(falling, gravity) = &mut self.phase
            && let Some(moved) = attempt(falling, &self.rules, self.position.field())
        {
            *falling = moved;
            gravity.moved(&self.rules);
        }
    }
}
