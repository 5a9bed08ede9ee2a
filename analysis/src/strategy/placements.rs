//! Where in the field pieces were put.

use games::tetris::Rules;

use crate::{Condition, Dataset};

/// The placements of one kind of piece in one condition.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HeatMap<'a> {
    pub condition: &'a Condition,
    pub rules: &'a Rules,
    /// Of superpositions, or else of classical pieces.
    pub superpositions: bool,
    pub people: usize,
    /// Each cell's share of the cells that were covered, in reading order. Every person weighs the same.
    pub shares: Vec<f64>,
}

impl<'a> HeatMap<'a> {
    /// Classical pieces and then superpositions for each condition, where any were placed.
    pub fn all(dataset: &'a Dataset) -> Vec<Self> {
        let kinds = dataset
            .conditions
            .iter()
            .flat_map(|condition| [(condition, false), (condition, true)]);
        kinds
            .filter_map(|(condition, superpositions)| Self::new(dataset, condition, superpositions))
            .collect()
    }

    fn new(dataset: &Dataset, condition: &'a Condition, superpositions: bool) -> Option<Self> {
        let rules = condition.scored_rules()?;
        let mut shares = vec![0.0; usize::from(rules.width) * usize::from(rules.height)];
        let mut people = 0;
        for person in dataset
            .people
            .iter()
            .filter(|person| condition.applies_to(person))
        {
            let games = condition
                .games(person)
                .filter_map(|game| dataset.summaries.get(&game.id));
            let games: Vec<_> = games
                .map(|summary| &summary.covered[usize::from(superpositions)])
                .collect();
            let total: f64 = games
                .iter()
                .copied()
                .flatten()
                .map(|&count| f64::from(count))
                .sum();
            if total > 0.0 {
                people += 1;
                for covered in games {
                    shares
                        .iter_mut()
                        .zip(covered)
                        .for_each(|(share, &count)| *share += f64::from(count) / total);
                }
            }
        }
        let shares = shares.into_iter().map(|sum| sum / people as f64);
        (people > 0).then(|| Self {
            condition,
            rules,
            superpositions,
            people,
            shares: shares.collect(),
        })
    }
}
