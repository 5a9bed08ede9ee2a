//! The moments of a game of Tetris that one can step to.

use games::Tick;
use games::tetris::{RoundEnd, Rules, Tetris};
use recorder::{Interruption, Timeline};

use crate::playback::Marks;

/// The last tick on which a piece is in play, or its only one if it was dropped as it appeared.
pub(super) fn decision_tick(spawned: Tick, locked: Tick) -> Tick {
    Tick(locked.0.saturating_sub(1)).max(spawned)
}

/// The tick on which each round's piece came into play.
pub(super) fn spawn_ticks(
    timeline: &Timeline<Tetris>,
    rules: &Rules,
) -> impl Iterator<Item = Tick> {
    std::iter::once(Tick(0)).chain(
        timeline
            .events()
            .iter()
            .map(|round| round.tick.plus(round.resolution.pause(rules))),
    )
}

impl Marks {
    pub(super) fn of_tetris(
        timeline: &Timeline<Tetris>,
        rules: &Rules,
        interruptions: &[Interruption],
    ) -> Self {
        let ticks = |wanted: fn(&RoundEnd) -> bool| {
            timeline
                .events()
                .iter()
                .filter(|round| wanted(round))
                .map(|round| round.tick)
                .collect()
        };
        let rounds = spawn_ticks(timeline, rules).zip(timeline.events());
        let decisions = rounds.map(|(spawned, round)| decision_tick(spawned, round.tick));
        Self {
            decisions: decisions.collect(),
            collapses: ticks(|round| !round.resolution.collapses.is_empty()),
            clears: ticks(|round| !round.resolution.cleared.is_empty()),
            interruptions: interruptions
                .iter()
                .map(|interruption| interruption.tick.min(timeline.end()))
                .collect(),
        }
    }

    /// For two games: the rounds of this one, and the collapses of both.
    pub(super) fn shared_with(&self, collapses: impl Iterator<Item = Tick>) -> Self {
        let mut collapses: Vec<_> = collapses.chain(self.collapses.iter().copied()).collect();
        collapses.sort();
        Self {
            decisions: self.decisions.clone(),
            collapses,
            ..Self::default()
        }
    }
}
