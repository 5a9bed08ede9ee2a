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

mod advice;
mod chance;
mod decision;
mod explanation;
mod keys;
mod luck;
mod scoring;
mod stack;
mod summary;

use games::tetris::{
    Deal, Falling, Input, Position, ResolutionStep, RoundEnd, Rules, Setup, Tetris,
};
use games::{Game, Seed, Tick};

use super::{Evaluator, Features, Situation, Weights};
pub use chance::{Standing, horizon};
pub use decision::{Decision, Grade};
pub use explanation::{Aftermath, Explanation, Reason};
pub use keys::KeyUse;
pub use luck::{Branch, Fork, Luck};
pub use stack::StackMeasures;
pub use summary::Summary;

/// The name and version of the evaluator. The number rises whenever any measure of any game would
/// change, so a cache can be keyed by it.
pub const EVALUATOR: &str = "bcts-2";

/// Values closer than this differ only by rounding.
const TIE: f64 = 1e-6;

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
    /// The next round's deal, if the player was shown it.
    pub next: Option<Deal>,
    /// The rows cleared before this round, which set gravity.
    pub(crate) rows_before: u32,
    /// The rows that this round cleared.
    pub cleared: u32,
    /// The rows of each clear in turn, but for those that a full collapse made.
    pub clears: Vec<u32>,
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

    /// Up to `count` mistakes, the greatest cost first.
    pub fn costliest(&self, count: usize) -> Vec<&RoundReview> {
        let mut rounds: Vec<_> = self
            .rounds
            .iter()
            .filter(|round| round.decision.is_mistake())
            .collect();
        rounds.sort_by(|a, b| b.decision.cost.total_cmp(&a.decision.cost));
        rounds.truncate(count);
        rounds
    }

    /// The chance as each round's piece arrived, and then that after the last round.
    pub fn chances(&self) -> Vec<f64> {
        let last = self.rounds.last().map(|round| match round.topped_out {
            true => 0.0,
            false => round.decision.chance - round.decision.cost,
        });
        let before = self.rounds.iter().map(|round| round.decision.chance);
        before.chain(last).collect()
    }

    /// Of a game that topped out: the costliest mistake after which the chance never came back to
    /// what it was, or with none such, the round of the greatest fall of that kind.
    pub fn turning_point(&self) -> Option<&RoundReview> {
        self.rounds.last().filter(|round| round.topped_out)?;
        let chances = self.chances();
        let mut highest_later = 0.0;
        let mut lasting_falls = Vec::new();
        for (round, &after) in self.rounds.iter().zip(&chances[1..]).rev() {
            let decision = &round.decision;
            highest_later = after.max(highest_later);
            if highest_later < decision.chance {
                let fall = match decision.is_mistake() {
                    true => (true, decision.cost),
                    false => (false, decision.chance - after),
                };
                lasting_falls.push((fall, round));
            }
        }
        let greatest = lasting_falls
            .into_iter()
            .max_by(|(a, _), (b, _)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        greatest.map(|(_, round)| round)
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
    /// What the player had to go on. `None` under other `rules` than the game's, if the piece cannot
    /// spawn.
    pub fn situation<'a>(&'a self, rules: &'a Rules) -> Option<Situation<'a>> {
        Some(Situation {
            rules,
            position: &self.before,
            falling: Falling::spawn(rules, self.before.field(), self.deal)?,
            next: self.next,
            rows: self.rows_before,
        })
    }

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
            next: situation.next,
            rows_before: situation.rows,
            spawned,
            locked: end.tick,
            clears: end
                .resolution
                .steps()
                .take_while(is_own)
                .filter_map(rows)
                .collect(),
            cleared: end.resolution.cleared.len() as u32,
            topped_out: end.topped_out_before.is_some(),
            keys: KeyUse::of(situation, spawned, presses, end),
            stack,
            stack_change: stack.less(StackMeasures::of(situation.field())),
            decision: Decision::by(evaluator, situation, &end.placed),
            luck,
            forks,
            before: seen,
        }
    }
}
