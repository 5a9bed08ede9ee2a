//! The simplified Tetris for which results are published, to check our features against them:
//! uniform pieces, straight drops from above the field, and no preview. It is over when a piece
//! sticks out of the top.

use games::tetris::{Deal, Falling, Handling, Pick, Piece, Rules, RulesError, Setup, Version};
use games::{Random, Seed};

use super::{Evaluator, Reach, Situation, Weights};

/// Rows above the field, in which any piece can turn. Being empty, they add the same to the value
/// of every placement.
const SKY: u8 = 4;

/// The rows that `weights` clear in one game. A losing placement is taken only when there is no
/// other.
pub fn rows_cleared(
    weights: Weights,
    width: u8,
    height: u8,
    seed: Seed,
) -> Result<u32, RulesError> {
    let rules = Rules::preset(Version::Classical, Handling::Standard)
        .with(|options| (options.width, options.height) = (width, height.saturating_add(SKY)))?;
    let mut position = Setup::new(rules).start();
    let mut evaluator = Evaluator::new(weights);
    let mut random = Random::new(seed, 0);
    let mut rows = 0;
    loop {
        let deal = Deal::classical(Piece::ALL[random.below(Piece::ALL.len())]);
        let Some(falling) = Falling::spawn(&rules, position.field(), deal) else {
            return Ok(rows);
        };
        let situation = Situation {
            rules: &rules,
            position: &position,
            falling,
            next: None,
            rows,
        };
        let mut best = None;
        let mut best_value = f64::MIN;
        let mut appraisal = evaluator.appraise(&situation);
        Reach::straight_drops(&situation, |landing| {
            let at = landing.placements()[0];
            if at.y + at.shape().span().0 >= SKY.into()
                && let Some(value) = appraisal.value_above(&[at], best_value)
            {
                best = Some(at);
                best_value = value;
            }
        });
        let Some(at) = best else { return Ok(rows) };
        rows += position
            .end_round(&rules, &[at], |_| Pick::First)
            .cleared
            .len() as u32;
    }
}
