//! How accuracy runs through the opening of a game.

use super::{OF_ROUND, PlayMeasure, Steps};

pub const STAGES: usize = 5;
pub const ROUNDS_IN_STAGE: usize = 5;

/// The mean accuracy in each stage. A game must outlast them by one more, since its last rounds leave little choice.
pub(super) fn accuracy(rounds: &[[Steps; OF_ROUND.len()]]) -> [Steps; STAGES] {
    let lasted = rounds.len() >= (STAGES + 1) * ROUNDS_IN_STAGE;
    std::array::from_fn(|stage| {
        let column = column().filter(|_| lasted)?;
        let own = &rounds[stage * ROUNDS_IN_STAGE..][..ROUNDS_IN_STAGE];
        // Wide, because cached numbers are not taken on trust.
        let values: Vec<i128> = own
            .iter()
            .filter_map(|round| round[column])
            .map(i128::from)
            .collect();
        let mean = values
            .iter()
            .sum::<i128>()
            .checked_div(values.len() as i128)?;
        mean.try_into().ok()
    })
}

/// In percent, if every stage has a value.
pub(super) fn values(stages: [Steps; STAGES]) -> Option<Vec<f64>> {
    let column = &OF_ROUND[column()?];
    stages
        .into_iter()
        .map(|steps| Some(column.value(steps?)))
        .collect()
}

fn column() -> Option<usize> {
    OF_ROUND
        .iter()
        .position(|column| column.id == PlayMeasure::ACCURACY.column)
}
