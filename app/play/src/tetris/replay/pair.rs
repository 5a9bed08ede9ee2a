//! Two games on one timeline. The longer one leads, so that all of both can be reached.

use games::Tick;

use super::{LoadedReplay, ReplayViewer};
use crate::playback::Marks;

/// What two games keep in step by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alignment {
    Time,
    Round,
}

pub(super) struct Pair {
    pub(super) second: LoadedReplay,
    step: Alignment,
    /// On the timeline, which is the leader's.
    pub(super) marks: Marks,
}

impl Alignment {
    /// The position in `to` that goes with one in `from`.
    fn carry(self, from: &LoadedReplay, to: &LoadedReplay, position: f64) -> f64 {
        if self == Self::Time || std::ptr::eq(from, to) {
            return position;
        }
        let done = from.rounds_by(position).min(to.rounds());
        let length =
            |loaded: &LoadedReplay| loaded.after_rounds(done + 1) - loaded.after_rounds(done);
        // Once either has no round left, the other's time runs on unstretched.
        let stretch = if done < from.rounds().min(to.rounds()) {
            length(to) / length(from)
        } else {
            1.0
        };
        to.after_rounds(done) + (position - from.after_rounds(done)) * stretch
    }

    /// The leader, and the other.
    fn order<'a>(
        self,
        first: &'a LoadedReplay,
        second: &'a LoadedReplay,
    ) -> (&'a LoadedReplay, &'a LoadedReplay) {
        let length = |loaded: &LoadedReplay| {
            (
                if self == Self::Round {
                    loaded.rounds()
                } else {
                    0
                },
                loaded.end(),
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
    pub fn step(&self) -> Option<Alignment> {
        self.pair.as_ref().map(|pair| pair.step)
    }

    /// Puts a game beside the first, or none. The first stays where it is.
    pub fn compare(&mut self, second: Option<LoadedReplay>) {
        self.rearrange(|_| second.map(|second| (second, Alignment::Time)));
    }

    pub fn set_step(&mut self, step: Alignment) {
        self.rearrange(|second| second.map(|second| (second, step)));
    }

    fn rearrange(
        &mut self,
        change: impl FnOnce(Option<LoadedReplay>) -> Option<(LoadedReplay, Alignment)>,
    ) {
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

    pub(super) fn replays(&self) -> impl Iterator<Item = &LoadedReplay> + Clone {
        std::iter::once(&self.first).chain(self.pair.as_ref().map(|pair| &pair.second))
    }

    pub(super) fn marks(&self) -> &Marks {
        self.pair
            .as_ref()
            .map_or(&self.first.marks, |pair| &pair.marks)
    }

    fn leader(&self) -> &LoadedReplay {
        self.pair.as_ref().map_or(&self.first, |pair| {
            pair.step.order(&self.first, &pair.second).0
        })
    }

    fn carry(&self, from: &LoadedReplay, to: &LoadedReplay, position: f64) -> f64 {
        self.step()
            .map_or(position, |step| step.carry(from, to, position))
    }

    /// The position in `loaded` that goes with a place on the timeline.
    pub(super) fn follow(&self, loaded: &LoadedReplay, place: f64) -> f64 {
        self.carry(self.leader(), loaded, place)
    }

    /// Where `loaded` stands.
    pub(super) fn position_in(&self, loaded: &LoadedReplay) -> f64 {
        if self.transport.has_played_out() {
            loaded.last_position()
        } else {
            self.follow(loaded, self.transport.position())
        }
    }

    /// The place on the timeline of a tick of the first game.
    pub(super) fn on_timeline(&self, tick: Tick) -> Tick {
        self.leader()
            .tick_at(self.carry(&self.first, self.leader(), tick.0.into()))
    }
}
