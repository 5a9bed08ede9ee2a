//! Skill and luck in a recorded game, round by round. `docs/measures.md` defines every measure.
//!
//! ```text
//! let review = Review::of(&setup, seed, inputs, last_tick);
//! let accuracy = review.summary().accuracy;
//! for round in review.costliest(3) { draw(&round.before, &round.decision.chosen,
//! &round.decision.best) }
//! ```
//!
//! A review is a pure function of its arguments and of [`EVALUATOR`], with the same figures on
//! every platform.

mod decision;
mod keys;
mod luck;
mod stack;
mod summary;

use games::tetris::{Deal, Falling, Input, Position, ResolutionStep, RoundEnd, Setup, Tetris};
use games::{Game, Seed, Tick};

use super::{Evaluator, Features, Situation, Weights};
pub use decision::Decision;
pub use keys::KeyUse;
pub use luck::{Branch, Fork, Luck};
pub use stack::StackMeasures;
pub use summary::Summary;

/// The name and version of the evaluator. The number rises whenever any measure of any game would
/// change, so a cache can be keyed by it.
pub const EVALUATOR: &str = "bcts-1";

/// A value in a unit that a player can picture: what the evaluator charges for one cell-sized hole
/// under a flat stack.
pub fn in_holes(value: f64) -> f64 {
    let flat = Features::default();
    let hole = Features {
        row_transitions: 2,
        column_transitions: 2,
        holes: 1,
        hole_depth: 1,
        rows_with_holes: 1,
        ..flat
    };
    value / -Weights::BCTS.value(&hole)
}

/// The measures of one round.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RoundReview {
    /// From 1.
    pub round: u32,
    pub deal: Deal,
    /// When the piece came into play.
    pub spawned: Tick,
    /// When it locked, which ended the round.
    pub locked: Tick,
    /// The position in which the piece was placed, as the player saw it.
    pub before: Position,
    /// The rows that this round cleared.
    pub cleared: u32,
    /// The rows of each clear in turn, but for those that a full collapse made.
    pub clears: Vec<u32>,
    /// The total after this round.
    pub score: u32,
    pub topped_out: bool,
    pub keys: KeyUse,
    /// The stack after the round.
    pub stack: StackMeasures,
    /// That less the stack before the round.
    pub stack_change: StackMeasures,
    pub decision: Decision,
    /// Zero in a round with no collapse.
    pub luck: Luck,
    /// One for each collapse at the end of this round; an entangled pair has one between them.
    pub forks: Vec<Fork>,
}

/// The measures of a game.
#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    /// Every completed round, in order.
    pub rounds: Vec<RoundReview>,
}

impl Review {
    /// Replays `inputs`, which are in order of time, and then on to the tick `end`. Refused inputs
    /// are passed over.
    pub fn of(
        setup: &Setup,
        seed: Seed,
        inputs: impl IntoIterator<Item = (Tick, Input)>,
        end: Tick,
    ) -> Self {
        Self::as_far_as(setup, seed, inputs, end, |_, _| true)
    }

    /// As [`Review::of`], but it ends early once `goes_on`, which hears how many of how many rounds
    /// are done, says no.
    pub fn as_far_as(
        setup: &Setup,
        seed: Seed,
        inputs: impl IntoIterator<Item = (Tick, Input)>,
        end: Tick,
        goes_on: impl Fn(usize, usize) -> bool,
    ) -> Self {
        let rules = setup.rules();
        let mut game = Tetris::new(setup, seed);
        let mut ends = Vec::new();
        let mut presses = Vec::new();
        for (tick, input) in inputs {
            game.advance_to(tick, &mut ends);
            let round = game.outcome().rounds + 1;
            if game.apply(input, &mut ends).is_ok() && input.pressed && input.key.works_under(rules)
            {
                presses.push(keys::Press {
                    round,
                    tick: game.tick(),
                    key: input.key,
                });
            }
        }
        game.advance_to(end, &mut ends);

        let view = game.view();
        let last_due = view
            .falling
            .map(|(falling, _)| falling.deal())
            .or(view.preview.first().map(|next| next.deal));
        let start = start(setup, ends.first().map(|first| &**first));
        let mut evaluator = Evaluator::new(Weights::BCTS);
        let rounds = ends
            .iter()
            .enumerate()
            .take_while(|&(done, _)| goes_on(done, ends.len()))
            .filter_map(|(index, end)| {
                let previous = ends[..index].last().map(|previous| &**previous);
                let position = previous.map_or(&start, |previous| &previous.position);
                let due = ends
                    .get(index + 1)
                    .map(|next| next.placed[0].deal)
                    .or(last_due);
                let situation = Situation {
                    rules,
                    position,
                    falling: Falling::spawn(rules, position.field(), end.placed[0].deal)?,
                    next: due.filter(|_| rules.preview > 0),
                    rows: previous.map_or(0, |previous| previous.outcome.rows),
                };
                let spawned = previous.map_or(
                    Tick(0),
                    |RoundEnd {
                         tick, resolution, ..
                     }| tick.plus(resolution.pause(rules)),
                );
                Some(RoundReview::of(
                    &mut evaluator,
                    &situation,
                    spawned,
                    &presses,
                    end,
                ))
            });
        Self {
            rounds: rounds.collect(),
        }
    }

    pub fn summary(&self) -> Summary {
        Summary::of(&self.rounds)
    }

    /// Up to `count` rounds with some regret, the greatest first.
    pub fn costliest(&self, count: usize) -> Vec<&RoundReview> {
        let mut rounds: Vec<_> = self
            .rounds
            .iter()
            .filter(|round| round.decision.regret > 0.0)
            .collect();
        rounds.sort_by(|a, b| b.decision.regret.total_cmp(&a.decision.regret));
        rounds.truncate(count);
        rounds
    }
}

/// The first position, with the first round's drawn age. That may be hidden, so it is read from the
/// round's end.
fn start(setup: &Setup, first: Option<&RoundEnd>) -> Position {
    let mut start = setup.start();
    if let Some(end) =
        first.filter(|end| setup.rules().random_age && end.placed[0].deal.is_superposition())
    {
        start.set_starting_age(
            end.position
                .superpositions()
                .first()
                .map_or(1, |waiting| waiting.age + 1),
        );
    }
    start
}

impl RoundReview {
    fn of(
        evaluator: &mut Evaluator,
        situation: &Situation,
        spawned: Tick,
        presses: &[keys::Press],
        end: &RoundEnd,
    ) -> Self {
        let stack = StackMeasures::of(end.position.field());
        let (luck, forks) = luck::of(evaluator, situation, end);
        let seen = situation.position.as_seen(situation.rules);
        let situation = &Situation {
            position: &seen,
            ..*situation
        };
        let is_own = |step: &ResolutionStep| {
            !(matches!(step, ResolutionStep::Collapse(_)) && seen.is_ageless(situation.rules))
        };
        let rows = |step| {
            if let ResolutionStep::Clear(rows) = step {
                Some(rows.len() as u32)
            } else {
                None
            }
        };
        Self {
            round: end.outcome.rounds,
            deal: situation.falling.deal(),
            spawned,
            locked: end.tick,
            clears: end
                .resolution
                .steps()
                .take_while(is_own)
                .filter_map(rows)
                .collect(),
            cleared: end.resolution.cleared.len() as u32,
            score: end.outcome.score,
            topped_out: end.topped_out_before.is_some(),
            keys: KeyUse::of(situation, spawned, presses, end),
            stack,
            stack_change: stack.less(StackMeasures::of(situation.field())),
            decision: Decision::of(evaluator, situation, &end.placed),
            luck,
            forks,
            before: seen,
        }
    }
}
