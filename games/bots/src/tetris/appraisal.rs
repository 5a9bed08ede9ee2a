//! The values of many placements of one piece. Most clear nothing and are far from the top, and so
//! need neither a copy of the position nor a count of the whole field.
//!
//! There are three ways to a value, from the cheapest:
//!
//! 1. A bound from [`FeatureCache::at_least`] shows that the placement cannot beat the best so far.
//! 2. [`FeatureCache::with`] gives its exact features, if it is low and clears nothing.
//! 3. The round is played out by the game's own rules.
//!
//! All three lead to the same choice, so they differ only in speed.

use games::tetris::{Deal, Falling, Pick, Placement, Position, Rules, Version};

use super::feature_cache::FeatureCache;
use super::open_collapses::OpenCollapses;
use super::outline::Outline;
use super::{Evaluator, Situation};

/// An evaluator that has studied a situation.
#[derive(Debug)]
pub struct Appraisal<'a> {
    pub(super) evaluator: &'a mut Evaluator,
    pub(super) situation: &'a Situation<'a>,
    open: OpenCollapses,
    /// The evaluator's caches serve a placement that is wholly below this row. It is `i32::MAX`
    /// where they serve none.
    ceiling: i32,
    /// Of each of the deal's pieces, by turns.
    pub(super) outlines: [[Outline; 4]; 2],
    /// In `maximal_age`, what a full collapse would leave under each outcome.
    settled: Vec<Position>,
}

impl Evaluator {
    /// For valuing the placements of the piece in play.
    pub fn appraise<'a>(&'a mut self, situation: &'a Situation<'a>) -> Appraisal<'a> {
        let open = OpenCollapses::after(situation.position, situation.falling.placements());
        self.appraise_over(situation, open)
    }

    /// The same, with values that are means over the combinations of `open`.
    pub(super) fn appraise_over<'a>(
        &'a mut self,
        situation: &'a Situation<'a>,
        open: OpenCollapses,
    ) -> Appraisal<'a> {
        let Situation {
            rules,
            position,
            falling,
            ..
        } = situation;
        let mut settled = Vec::new();
        let is_ageless = position.is_ageless(rules);
        let cascades = rules.cascade && open.outcomes().len() > 1;
        // Least features bound a value only if every weight is a cost. Nor do the caches know of
        // the outlook's features, or of a field that settles after a collapse.
        let ceiling = ceiling(situation).filter(|_| {
            self.weights().are_costs() && !(self.has_outlook() || is_ageless || cascades)
        });
        if is_ageless {
            settled.extend(
                open.outcomes()
                    .map(|outcome| situation.settled(|round| open.pick(outcome, round))),
            );
        } else if ceiling.is_some() {
            // One field for each way in which the waiting superpositions can collapse.
            let fields = if position.superpositions().is_empty() {
                1
            } else {
                open.outcomes().len()
            };
            self.caches
                .resize_with(self.caches.len().max(fields), FeatureCache::default);
            for (outcome, cache) in (0..).zip(&mut self.caches[..fields]) {
                match position.superpositions() {
                    [] => cache.survey(position.field()),
                    _ => cache.survey(
                        position
                            .with_all_collapsed(|round| open.pick(outcome, round))
                            .field(),
                    ),
                }
            }
        }
        let deal = falling.deal();
        let mut outlines = [[Outline::default(); 4]; 2];
        for (outlines, &piece) in outlines.iter_mut().zip(deal.pieces()) {
            for (outline, turns) in outlines.iter_mut().zip(0..deal.orientations()) {
                *outline = Outline::of(
                    Placement {
                        deal: Deal::classical(piece),
                        x: 0,
                        y: 0,
                        turns,
                    }
                    .shape(),
                );
            }
        }
        Appraisal {
            evaluator: self,
            situation,
            open,
            outlines,
            ceiling: ceiling.unwrap_or(i32::MAX),
            settled,
        }
    }
}

/// The lowest row that could end the game. `None` if the game may end whatever is placed.
fn ceiling(situation: &Situation) -> Option<i32> {
    let field = Some(situation.field()).filter(|field| field.rows()[0] == 0)?;
    let Some(deal) = situation.foreseen() else {
        return Some(0);
    };
    let at = Falling::spawn(situation.rules, field, deal)?.placements()[0];
    // A partner may appear higher than it lay in the pair.
    let spawns = |&piece| Falling::spawn(situation.rules, field, Deal::classical(piece)).is_some();
    (situation.rules.version != Version::EntangledSequential || deal.pieces().iter().all(spawns))
        .then(|| at.y + at.shape().span().1)
}

impl Appraisal<'_> {
    /// The first of `landings` with the highest value, and that value.
    pub fn best(&mut self, landings: impl IntoIterator<Item = Falling>) -> Option<(Falling, f64)> {
        landings.into_iter().fold(None, |best, at| {
            let floor = best.map_or(f64::NEG_INFINITY, |(_, value)| value);
            self.value_above(at.placements(), floor)
                .map(|value| (at, value))
                .or(best)
        })
    }

    /// Exactly [`Evaluator::value`].
    pub(crate) fn value(&mut self, placed: &[Placement]) -> f64 {
        match *placed {
            [at] if self.open.outcomes().len() == 1 && self.is_low(&at) => {
                self.cached_value(0, Pick::First, placed, &[at])
            }
            _ => self.mean(placed, None),
        }
    }

    /// The value, if it is more than `floor`. A poor placement is seen to be so long before its
    /// value is known.
    #[inline(always)]
    pub fn value_above(&mut self, placed: &[Placement], floor: f64) -> Option<f64> {
        if let [at] = placed
            && self.is_low(at)
            && self.at_most(at) <= floor
        {
            return None;
        }
        Some(self.value(placed)).filter(|&value| value > floor)
    }

    /// Never below the value: each feature is at its least and each weight a cost. That holds for
    /// floats too, since both sums are made in the same order and rounding keeps the order of
    /// numbers.
    #[inline(always)]
    fn at_most(&self, at: &Placement) -> f64 {
        if self.open.outcomes().len() == 1 {
            self.at_most_on(0, &self.outlines[0][usize::from(at.turns % 4)], at)
        } else {
            self.mean_at_most(at)
        }
    }

    /// A mean of bounds is a bound of the mean.
    fn mean_at_most(&self, at: &Placement) -> f64 {
        let landed = Pick::BOTH
            .map(|pick| fallen(self.situation.rules, self.situation.position, &[*at], pick)[0]);
        self.open.mean(|outcome| {
            // The lowest bit is the placement's own collapse, if it has one.
            let piece = outcome as usize & usize::from(at.deal.is_superposition());
            self.at_most_on(
                self.cache(outcome),
                &self.outlines[piece][usize::from(at.turns % 4)],
                &landed[piece],
            )
        })
    }

    /// Infinite where there is no bound, so that the placement is always valued in full.
    #[inline(always)]
    pub(super) fn at_most_on(&self, cache: usize, piece: &Outline, at: &Placement) -> f64 {
        match self.evaluator.caches[cache].at_least(piece, at.x, at.y) {
            Some(features) => self.evaluator.weights().value(&features),
            None => f64::INFINITY,
        }
    }

    /// Which cache holds the field under `outcome`.
    #[inline(always)]
    fn cache(&self, outcome: u32) -> usize {
        if self.situation.position.superpositions().is_empty() {
            0
        } else {
            outcome as usize
        }
    }

    /// Whether no collapse is open, and the field has been surveyed.
    pub(super) fn has_one_cache(&self) -> bool {
        self.open.outcomes().len() == 1 && self.ceiling != i32::MAX
    }

    /// The gap in value between the two things that `placed` could become; 0 for a classical piece.
    pub(super) fn risk(&mut self, placed: &[Placement]) -> f64 {
        if !placed[0].deal.is_superposition() {
            return 0.0;
        }
        (self.mean(placed, Some(Pick::First)) - self.mean(placed, Some(Pick::Second))).abs()
    }

    /// `own` is the placement's own collapse, if that is given.
    fn mean(&mut self, placed: &[Placement], own: Option<Pick>) -> f64 {
        let Situation {
            rules, position, ..
        } = *self.situation;
        let open = self.open;
        // The placement's own collapse is the newest, and so the lowest bit.
        let own = |outcome: u32| own.unwrap_or(Pick::of_lowest_bit(outcome));
        if !placed.iter().all(|at| self.is_low(at)) {
            return open.mean(|outcome| self.played_out(outcome, own(outcome), placed));
        }
        let landed = Pick::BOTH.map(|pick| fallen(rules, position, placed, pick));
        open.mean(|outcome| match landed[own(outcome) as usize] {
            [at, _] if placed.len() == 1 => self.cached_value(outcome, own(outcome), placed, &[at]),
            pair => self.cached_value(outcome, own(outcome), placed, &pair),
        })
    }

    /// Whether it is too low to end the game, whichever piece it becomes.
    #[inline(always)]
    fn is_low(&self, at: &Placement) -> bool {
        let turns = usize::from(at.turns % 4);
        let first_top = self.outlines[0][turns].span.0;
        let second_top = self.outlines[1][turns].span.0;
        at.y + first_top.min(second_top) > self.ceiling
    }

    /// `landed` is what `placed` has become. A full row is beyond the cache, and is played out.
    #[inline(always)]
    fn cached_value(
        &mut self,
        outcome: u32,
        own: Pick,
        placed: &[Placement],
        landed: &[Placement],
    ) -> f64 {
        let cache = self.cache(outcome);
        match self.evaluator.caches[cache].with(landed) {
            Some(features) => self.evaluator.weights().value(&features),
            None => self.played_out(outcome, own, placed),
        }
    }

    fn played_out(&mut self, outcome: u32, own: Pick, placed: &[Placement]) -> f64 {
        let newest = self.situation.position.rounds() + 1;
        let pick = |round| {
            if round == newest {
                own
            } else {
                self.open.pick(outcome, round)
            }
        };
        match self.settled.get(outcome as usize) {
            Some(settled) => self
                .evaluator
                .value_on(self.situation, settled, &placed[0], own),
            None => self.evaluator.value_if(self.situation, placed, pick),
        }
    }
}

/// Where the one or two copies of `placed` come to rest as `pick`, if nothing else in `position`
/// moves.
#[inline(always)]
pub(super) fn fallen(
    rules: &Rules,
    position: &Position,
    placed: &[Placement],
    pick: Pick,
) -> [Placement; 2] {
    let slides = placed[0].deal.is_superposition() && rules.slides() && !position.is_ageless(rules);
    let fall = |at: &Placement, pick| {
        let piece = at.only(at.deal.piece(pick));
        piece.moved(
            0,
            if slides {
                position.field().room_below(&piece)
            } else {
                0
            },
        )
    };
    let first = fall(&placed[0], pick);
    [
        first,
        placed.get(1).map_or(first, |at| fall(at, pick.other())),
    ]
}
