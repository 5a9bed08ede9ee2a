//! One round as a choice among places, each described by a few numbers.

use games::tetris::{Pick, Placement, Position, Resolution, Rules};

use super::model::Alternatives;
use crate::tetris::appraisal::fallen;
use crate::tetris::habits::percentile;
use crate::tetris::offer::Offer;
use crate::tetris::review::StackMeasures;
use crate::tetris::{Features, Habits, Weights};

/// The numbers that depend on how the collapses go.
const OF_OUTCOME: usize = 11;
/// All numbers that describe a place: those, and two of its [`Habits`].
pub(super) const ASPECTS: usize = OF_OUTCOME + 2;
/// With fewer free rows above the stack, a player takes whatever can be reached in time.
const FREE_ROWS: i32 = 5;

// One prior serves all weights, so each aspect is scaled to differ by a few units between places.
const PERCENTILES_IN_A_UNIT: f64 = 25.0;
const UNITS_OF_A_BLOCKED_SIDE: f64 = 4.0;

/// The places that a round offered, and which was taken.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub(super) alternatives: Alternatives<ASPECTS>,
    /// Of each place.
    pub(super) habits: Vec<Habits>,
    /// For each place, how far apart its two outcomes are in value, as a percentile.
    pub(super) risks: Vec<Option<f64>>,
    pub(super) is_superposition: bool,
}

impl Choice {
    /// Of locking `chosen` in `position`. `None` if the stack is near the top, or if superpositions
    /// wait for a full field, where nobody can see what a place will come to.
    pub fn of(rules: &Rules, position: &Position, chosen: &[Placement]) -> Option<Self> {
        let field = position.field();
        if field.height() - StackMeasures::of(field).height < FREE_ROWS
            || position.is_ageless(rules)
        {
            return None;
        }
        let offer = Offer::new(rules, position, chosen);
        let habits = Habits::of_each(rules, position, &offer);
        let mut trial = PlacementTrial::new(rules, position);
        let (aspects, stakes): (Vec<_>, Vec<_>) = offer
            .places()
            .zip(&habits)
            .map(|(placed, habits)| trial.describe(placed, habits))
            .unzip();
        Some(Self {
            alternatives: Alternatives {
                aspects,
                chosen: offer.chosen(),
            },
            risks: (0..stakes.len())
                .map(|place| percentile(&stakes, place))
                .collect(),
            habits,
            is_superposition: chosen[0].deal.is_superposition(),
        })
    }
}

/// Plays out one place after another, in the same memory.
struct PlacementTrial<'a> {
    rules: &'a Rules,
    position: &'a Position,
    after: Position,
    resolution: Resolution,
}

impl<'a> PlacementTrial<'a> {
    fn new(rules: &'a Rules, position: &'a Position) -> Self {
        Self {
            rules,
            position,
            after: position.clone(),
            resolution: Resolution::default(),
        }
    }

    /// A place's aspects, averaged over the collapses, and the value that its own collapse puts at
    /// stake. The waiting superpositions all go one way or all the other, which keeps each at even
    /// odds.
    fn describe(&mut self, placed: &[Placement], habits: &Habits) -> ([f64; ASPECTS], u32) {
        let ways = |is_open: bool| &Pick::BOTH[..if is_open { 2 } else { 1 }];
        let own_ways = ways(placed[0].deal.is_superposition());
        let waiting_ways = ways(!self.position.superpositions().is_empty());
        let share = 1.0 / (own_ways.len() * waiting_ways.len()) as f64;
        let mut aspects = [0.0; ASPECTS];
        let mut values = [0.0; 2];
        for (&own, value) in own_ways.iter().zip(&mut values) {
            for &waiting in waiting_ways {
                let (outcome, features) = self.play_out(placed, own, waiting);
                for (mean, aspect) in aspects.iter_mut().zip(outcome) {
                    *mean += share * aspect;
                }
                *value += Weights::BCTS.value(&features);
            }
        }
        for (aspect, habit) in aspects[OF_OUTCOME..]
            .iter_mut()
            .zip([habits.outward, habits.gap_filling])
        {
            *aspect = habit.unwrap_or(0.0) / PERCENTILES_IN_A_UNIT;
        }
        let stake = values[0] - values[own_ways.len() - 1];
        (aspects, stake.abs().round() as u32)
    }

    fn play_out(
        &mut self,
        placed: &[Placement],
        own: Pick,
        waiting: Pick,
    ) -> ([f64; OF_OUTCOME], Features) {
        let newest = self.position.rounds() + 1;
        let pick = |round| if round == newest { own } else { waiting };
        self.after.clone_from(self.position);
        self.after
            .end_round_into(self.rules, placed, pick, &mut self.resolution);
        if !self.after.superpositions().is_empty() {
            self.after = self.after.with_all_collapsed(pick);
        }
        let field = self.after.field();
        let cleared = &self.resolution.cleared;
        let landed = fallen(self.rules, self.position, placed, own);
        let features = Features::of(&landed[..placed.len()], cleared, field);
        let stack = StackMeasures::of(field);
        // Many players keep an outer column free until several rows can go at once.
        let blocks = |column: i32| {
            let mut cells = placed.iter().flat_map(Placement::cells);
            let blocks = cleared.len() < 2 && cells.any(|(x, _)| x == column);
            UNITS_OF_A_BLOCKED_SIDE * f64::from(blocks)
        };
        let aspects = [
            features.landing_height,
            features.eroded_cells.into(),
            features.row_transitions.into(),
            features.column_transitions.into(),
            features.holes.into(),
            features.wells.into(),
            stack.bumpiness.into(),
            stack.height.into(),
            (cleared.len() == 1).into(),
            blocks(0),
            blocks(field.width() - 1),
        ];
        (aspects, features)
    }
}
