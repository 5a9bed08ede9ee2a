//! Two games on one timeline. The longer one leads, so that all of both can be reached.

use games::Tick;

use super::{Reel, ReplayViewer};
use crate::game_ui::playback::Marks;

/// What two games keep in step by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Time,
    Round,
}

pub(super) struct Pair {
    pub(super) second: Reel,
    step: Step,
    /// On the timeline, which is the leader's.
    pub(super) marks: Marks,
}

impl Step {
    /// The position in `to` that goes with one in `from`.
    fn carry(self, from: &Reel, to: &Reel, position: f64) -> f64 {
        if self == Self::Time || std::ptr::eq(from, to) {
            return position;
        }
        let done = from.rounds_by(position).min(to.rounds());
        let length = |reel: &Reel| reel.after_rounds(done + 1) - reel.after_rounds(done);
        // Once either has no round left, the other's time runs on unstretched.
        let stretch = if done < from.rounds().min(to.rounds()) {
            length(to) / length(from)
        } else {
            1.0
        };
        to.after_rounds(done) + (position - from.after_rounds(done)) * stretch
    }

    /// The leader, and the other.
    fn order<'a>(self, first: &'a Reel, second: &'a Reel) -> (&'a Reel, &'a Reel) {
        let length = |reel: &Reel| {
            (
                if self == Self::Round {
                    reel.rounds()
                } else {
                    0
                },
                reel.end(),
            )
        };
        if length(second) > length(first) {
            (second, first)
        } else {
            (first, second)
        }
    }
}

impl ReplayViewer {
    /// `None` with one game.
    pub(crate) fn step(&self) -> Option<Step> {
        self.pair.as_ref().map(|pair| pair.step)
    }

    /// Puts a game beside the first, or none. The first stays where it is.
    pub(crate) fn compare(&mut self, second: Option<Reel>) {
        self.rearrange(|_| second.map(|second| (second, Step::Time)));
    }

    pub(crate) fn set_step(&mut self, step: Step) {
        self.rearrange(|second| second.map(|second| (second, step)));
    }

    fn rearrange(&mut self, change: impl FnOnce(Option<Reel>) -> Option<(Reel, Step)>) {
        let position = self
            .position_in(&self.first)
            .min(self.first.last_position());
        self.pair = change(self.pair.take().map(|pair| pair.second)).map(|(second, step)| {
            let (leader, other) = step.order(&self.first, &second);
            let carried = |tick: &Tick| leader.tick_at(step.carry(other, leader, tick.0.into()));
            let marks = leader
                .marks
                .shared_with(other.marks.collapses.iter().map(carried));
            Pair {
                second,
                step,
                marks,
            }
        });
        self.transport.refit(
            self.carry(&self.first, self.leader(), position),
            self.leader().end(),
        );
    }

    pub(super) fn reels(&self) -> impl Iterator<Item = &Reel> + Clone {
        std::iter::once(&self.first).chain(self.pair.as_ref().map(|pair| &pair.second))
    }

    pub(super) fn marks(&self) -> &Marks {
        self.pair
            .as_ref()
            .map_or(&self.first.marks, |pair| &pair.marks)
    }

    fn leader(&self) -> &Reel {
        self.pair.as_ref().map_or(&self.first, |pair| {
            pair.step.order(&self.first, &pair.second).0
        })
    }

    fn carry(&self, from: &Reel, to: &Reel, position: f64) -> f64 {
        self.step()
            .map_or(position, |step| step.carry(from, to, position))
    }

    /// The position in `reel` that goes with a place on the timeline.
    pub(super) fn follow(&self, reel: &Reel, place: f64) -> f64 {
        self.carry(self.leader(), reel, place)
    }

    /// Where `reel` stands.
    pub(super) fn position_in(&self, reel: &Reel) -> f64 {
        if self.transport.has_played_out() {
            reel.last_position()
        } else {
            self.follow(reel, self.transport.position())
        }
    }

    /// The place on the timeline of a tick of the first game.
    pub(super) fn on_timeline(&self, tick: Tick) -> Tick {
        self.leader()
            .tick_at(self.carry(&self.first, self.leader(), tick.0.into()))
    }
}
