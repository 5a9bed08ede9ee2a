//! The measures of a recorded game, as the numbers that exports and reports use. `docs/measures.md` is the reference.
//!
//! [`Store::measured_study`](crate::Store::measured_study) is the way in for a report, and
//! [`Store::measures`](crate::Store::measures) for whatever needs every round.

mod columns;
mod packing;

use std::collections::BTreeMap;
use std::sync::Arc;

use bots::tetris::review::Review;
use bots::tetris::{Habits, Strategies};
use games::tetris::{Input, Placement, Setup, Tetris};
use recorder::Recording;

pub use bots::tetris::review::EVALUATOR;
pub use columns::{Column, OF_GAME, OF_ROUND};
pub(crate) use packing::{pack, unpack};

use crate::Id;

/// The summary of each game that has one, by the game's id.
pub type Summaries = Arc<BTreeMap<Id, Arc<Summary>>>;

/// A value as a whole number of its measure's steps, so that a cached one is exactly a fresh one.
type Steps = Option<i64>;

/// Everything that is measured in one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Measures {
    pub summary: Summary,
    rounds: Vec<[Steps; OF_ROUND.len()]>,
}

/// What a report needs of one game. Its size does not depend on the game's length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    values: [Steps; OF_GAME.len()],
    /// How often each cell was covered by a classical piece and by a superposition as it locked, in reading order.
    pub covered: [Vec<u16>; 2],
}

impl Measures {
    /// `None` if the recording does not replay as it was stored.
    pub(crate) fn of(recording: &Recording<Tetris>) -> Option<Self> {
        recorder::verify(recording).ok()?;
        let Recording {
            settings,
            seed,
            log,
        } = recording;
        let inputs = log
            .inputs
            .iter()
            .filter_map(|input| Some((input.tick, Input::try_from(input.code).ok()?)));
        let review = Review::of(settings, *seed, inputs, log.progress.tick);
        let rounds = &review.rounds;
        let habits: Vec<_> = rounds
            .iter()
            .map(|it| Habits::of(settings.rules(), &it.before, &it.decision.chosen))
            .collect();

        let mut covered = [(); 2].map(|()| vec![0_u16; cells(settings)]);
        for round in rounds {
            for (x, y) in round.decision.chosen.iter().flat_map(Placement::cells) {
                let cell = y as usize * usize::from(settings.rules().width) + x as usize;
                let count = &mut covered[usize::from(round.deal.is_superposition())][cell];
                *count = count.saturating_add(1);
            }
        }
        let (summary, strategies) = (review.summary(), Strategies::of(rounds, &habits));
        let of_round = |(round, habits)| {
            OF_ROUND
                .each_ref()
                .map(|measure| measure.steps(round, habits))
        };
        Some(Self {
            summary: Summary {
                values: OF_GAME.each_ref().map(|it| it.steps(&summary, &strategies)),
                covered,
            },
            rounds: rounds.iter().zip(&habits).map(of_round).collect(),
        })
    }

    /// The measure at `index` of [`OF_ROUND`], in the round at `row`, from 0.
    pub fn in_round(&self, row: usize, index: usize) -> Option<f64> {
        Some(OF_ROUND[index].value(self.rounds.get(row)?[index]?))
    }
}

impl Summary {
    /// The measure of [`OF_GAME`] with this id, if the game gives it a value.
    pub fn get(&self, id: &str) -> Option<f64> {
        let (measure, steps) = OF_GAME
            .iter()
            .zip(self.values)
            .find(|(measure, _)| measure.id == id)?;
        Some(measure.value(steps?))
    }
}

fn cells(setup: &Setup) -> usize {
    usize::from(setup.rules().width) * usize::from(setup.rules().height)
}
