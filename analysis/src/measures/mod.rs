//! The measures of a recorded game, as the numbers that exports and reports use. `docs/measures.md` is the reference.
//!
//! [`MeasuredStudy`] is the way in for a report, and [`read`] for whatever needs every round.

mod cache;
mod columns;
mod outcomes;
mod packing;
mod stages;
mod twins;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use bots::tetris::review::EVALUATOR;
use bots::tetris::review::Review;
use bots::tetris::twin::{Choice, Comparison};
use bots::tetris::{Habits, Strategies};
pub(crate) use cache::{BATCH, read_with_logs};
pub use cache::{MeasuredStudy, read, summaries};
pub(crate) use columns::OF_GAME;
pub use columns::{MeasureColumn, OF_ROUND};
use games::tetris::{Input, Placement, Rules, Setup, Tetris};
pub use outcomes::PlayMeasure;
pub use packing::{pack, unpack};
use recorder::Recording;
pub use stages::{ROUNDS_IN_STAGE, STAGES};
use study::{GameRecord, Id};
use twins::TwinRecord;

/// The summary of each game that has one, by the game's id.
pub type Summaries = Arc<BTreeMap<Id, Arc<MeasureSummary>>>;

/// A value as a whole number of its measure's steps, so that a cached one is exactly a fresh one.
type Steps = Option<i64>;

/// Everything that is measured in one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Measures {
    pub summary: MeasureSummary,
    rounds: Vec<[Steps; OF_ROUND.len()]>,
}

/// What a report needs of one game. Its size does not depend on the game's length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MeasureSummary {
    values: [Steps; OF_GAME.len()],
    /// How often each cell was covered by a classical piece and by a superposition as it locked, in reading order.
    pub(crate) covered: [Vec<u16>; 2],
    /// Follows from the rounds, so it is not cached.
    stages: [Steps; STAGES],
    twin: TwinRecord,
}

/// A game's measures, with the choices that a twin needs. Those are too many to cache.
#[derive(Clone, Debug)]
pub struct ReviewedGame {
    measures: Measures,
    rules: Rules,
    choices: Vec<Choice>,
}

impl ReviewedGame {
    /// Of a recording that has been verified.
    pub fn of(recording: &Recording<Tetris>) -> Self {
        let review = review(recording);
        let rules = *recording.settings.rules();
        let rounds = review.rounds.iter();
        let choices = rounds.filter_map(|it| Choice::of(&rules, &it.before, &it.decision.chosen));
        Self {
            measures: Measures::of_review(&recording.settings, &review),
            choices: choices.collect(),
            rules,
        }
    }
}

/// The measures of all of one person's counted `games`, twin included, from a review of each.
pub fn of_person(
    games: &[&GameRecord],
    reviewed: Vec<Option<ReviewedGame>>,
) -> Vec<Option<Measures>> {
    let sound = reviewed.iter().flatten();
    let choices: Vec<_> = sound.map(|it| (&it.rules, &it.choices[..])).collect();
    let mut comparisons = twins::compare(&choices).into_iter();
    let basis = twins::basis(games);
    let with_twin = |game: Option<ReviewedGame>| {
        let mut measures = game?.measures;
        measures.summary.twin = TwinRecord::new(basis, comparisons.next()?);
        Some(measures)
    };
    reviewed.into_iter().map(with_twin).collect()
}

fn review(recording: &Recording<Tetris>) -> Review {
    let log = &recording.log;
    let inputs = log.inputs.iter();
    let inputs = inputs.filter_map(|input| Some((input.tick, Input::try_from(input.code).ok()?)));
    let end = log.progress.tick;
    Review::of(&recording.settings, recording.seed, inputs, end)
}

impl Measures {
    /// Of a recording that has been verified, without a twin.
    pub(crate) fn of(recording: &Recording<Tetris>) -> Self {
        Self::of_review(&recording.settings, &review(recording))
    }

    fn of_review(settings: &Setup, review: &Review) -> Self {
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
        let summary = review.summary();
        let strategies = Strategies::of(rounds, &habits);
        let of_round = |(round, habits)| {
            OF_ROUND
                .each_ref()
                .map(|measure| measure.steps(round, habits))
        };
        let rounds: Vec<_> = rounds.iter().zip(&habits).map(of_round).collect();
        Self {
            summary: MeasureSummary {
                values: OF_GAME.each_ref().map(|it| it.steps(&summary, &strategies)),
                covered,
                twin: TwinRecord::default(),
                stages: stages::accuracy(&rounds),
            },
            rounds,
        }
    }

    /// The measure at `index` of [`OF_ROUND`], in the round at `row`, from 0.
    pub fn in_round(&self, row: usize, index: usize) -> Option<f64> {
        Some(OF_ROUND[index].value(self.rounds.get(row)?[index]?))
    }
}

impl MeasureSummary {
    /// The mean accuracy in each of the first [`STAGES`], if the game lasted well beyond them.
    pub(crate) fn accuracy_by_stage(&self) -> Option<Vec<f64>> {
        stages::values(self.stages)
    }

    /// Of a game in a quantum version, if the player has a twin.
    pub(crate) fn twin(&self) -> Option<Comparison> {
        self.twin.comparison()
    }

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
