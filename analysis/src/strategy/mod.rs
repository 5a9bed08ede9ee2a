//! How people played, from the measures of their recordings. `docs/measures.md` defines all of it.

mod claims;
mod measure;
mod placements;

use recorder::EndReason;
use stats::survival::Curve;

pub use claims::{Claim, Contrast};
pub use measure::Measure;
pub use placements::HeatMap;

use crate::{Condition, Dataset};

/// How many rounds people lasted in each condition that has a recorded game. A game that reached its limit is censored.
///
/// It takes each person's first counted game, since two games of one person are not independent.
pub fn survival(dataset: &Dataset) -> Vec<(&Condition, Curve)> {
    let curve = |condition: &Condition| {
        let people = dataset
            .people
            .iter()
            .filter(|person| condition.applies_to(person));
        let games =
            people.filter_map(|person| condition.games(person).find(|game| game.played.is_some()));
        let ends = games.map(|game| {
            (
                game.progress.outcome.rounds.into(),
                game.progress.end == Some(EndReason::Limit),
            )
        });
        Curve::of(&ends.collect::<Vec<_>>())
    };
    dataset
        .scored()
        .map(|it| (it, curve(it)))
        .filter(|(_, curve)| !curve.0.is_empty())
        .collect()
}
