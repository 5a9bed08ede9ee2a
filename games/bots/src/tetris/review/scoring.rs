//! What a placement is worth to someone who plays for points. The evaluator plays to survive, so it
//! would take every row at once and never keep a well open.

use games::tetris::{Field, Pick, Placement, Position, Resolution};

use super::StackMeasures;
use crate::tetris::{Evaluator, Situation};

// In points, of which a hole costs about as many as it does of the evaluator's units.
const HOLE: f64 = 100.0;
const STEP: f64 = 20.0;
/// What a row is expected to score if it is kept: between the 100 of a single and the 200 of each
/// of four.
const KEPT_ROW: f64 = 150.0;
/// For each row that lacks only its cell in the well.
const READY_ROW: f64 = 40.0;
/// For each row by which the stack is too tall to wait for an I.
const TALL_ROW: f64 = 50.0;

/// Values the placements of one piece, in the same memory.
pub(super) struct Scoring<'a> {
    situation: &'a Situation<'a>,
    /// The tallest stack on which a player can afford to wait.
    safe_height: i32,
    can_wait: bool,
    after: Position,
    resolution: Resolution,
}

impl<'a> Scoring<'a> {
    pub(super) fn new(situation: &'a Situation<'a>) -> Self {
        let field = situation.field();
        let safe_height = field.height() * 2 / 3;
        Self {
            situation,
            safe_height,
            can_wait: StackMeasures::of(field).height <= safe_height,
            after: situation.position.clone(),
            resolution: Resolution::default(),
        }
    }

    /// The mean of two outcomes: every open collapse one way, and every one the other.
    pub(super) fn value(&mut self, placed: &[Placement]) -> f64 {
        let waits = !self.situation.position.superpositions().is_empty();
        if !waits && !placed[0].deal.is_superposition() {
            return self.value_if(placed, Pick::First);
        }
        f64::midpoint(
            self.value_if(placed, Pick::First),
            self.value_if(placed, Pick::Second),
        )
    }

    fn value_if(&mut self, placed: &[Placement], pick: Pick) -> f64 {
        let Situation {
            rules, position, ..
        } = *self.situation;
        self.after.clone_from(position);
        self.after
            .end_round_into(rules, placed, |_| pick, &mut self.resolution);
        let mut value = self.of_clears();
        let mut ends = self.situation.tops_out(&self.after);
        if !self.after.superpositions().is_empty() {
            self.after
                .collapse_all(rules, |_| pick, &mut self.resolution);
            value += self.of_clears();
            if position.is_ageless(rules) {
                ends = self.situation.tops_out(&self.after);
            }
        }
        value + self.of_field(self.after.field()) - f64::from(ends) * Evaluator::TOP_OUT
    }

    fn of_clears(&self) -> f64 {
        let kept = if self.can_wait { KEPT_ROW } else { 0.0 };
        f64::from(self.resolution.points()) - kept * self.resolution.cleared.len() as f64
    }

    fn of_field(&self, field: &Field) -> f64 {
        let stack = StackMeasures::of(field);
        let well = self.can_wait.then(|| Well::of(field));
        let well = well.filter(|well| well.ready_rows > 0).unwrap_or_default();
        READY_ROW * f64::from(well.ready_rows)
            - HOLE * f64::from(stack.holes)
            - STEP * f64::from(stack.bumpiness - well.bumpiness)
            - TALL_ROW * f64::from((stack.height - self.safe_height).max(0))
    }
}

/// The lowest column.
#[derive(Default)]
struct Well {
    /// The rows that an I would clear there.
    ready_rows: i32,
    /// What the field's bumpiness would lose if the column were not there.
    bumpiness: i32,
}

impl Well {
    fn of(field: &Field) -> Self {
        let columns = &field.columns()[..field.width() as usize];
        let height = |x: usize| Some(64 - columns.get(x)?.leading_zeros() as i32);
        let x = (0..columns.len()).min_by_key(|&x| height(x)).unwrap_or(0);
        let floor = height(x).unwrap_or(0);
        let is_ready = |row: &&u32| **row | 1 << x == field.full_row();
        let above = field.rows().iter().rev().skip(floor as usize);
        Self {
            ready_rows: above.take(4).take_while(is_ready).count() as i32,
            bumpiness: match [x.checked_sub(1).and_then(height), height(x + 1)] {
                [Some(left), Some(right)] => 2 * (left.min(right) - floor),
                [left, right] => left.or(right).map_or(0, |beside| beside - floor),
            },
        }
    }
}
