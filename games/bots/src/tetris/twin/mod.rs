//! A model of how one person chooses in classical Tetris, set before the places that they met in
//! another version. Whatever the rules do to the places on offer, they do to both.
//! `docs/measures.md` has the method.

mod choice;
mod model;

use choice::ASPECTS;
pub use choice::Choice;
use model::Prediction;

/// One person's way of choosing.
#[derive(Clone, Debug, PartialEq)]
pub struct Twin {
    weights: [f64; ASPECTS],
}

/// A person and their twin in one game. Each is in percent or percentiles.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub single_rows: Totals,
    pub outward_of_superpositions: Totals,
    pub outward_of_classical_pieces: Totals,
    pub gap_filling: Totals,
    pub risk: Totals,
}

/// One measure, summed over the rounds that have it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Totals {
    pub rounds: u32,
    pub person: f64,
    pub twin: f64,
}

impl Twin {
    /// Fewer choices say too little about anyone.
    const MIN_CHOICES: usize = 10;

    /// Of someone who made these choices, if there are enough.
    pub fn fit(choices: &[&Choice]) -> Option<Self> {
        let choices: Vec<_> = choices.iter().map(|it| &it.alternatives).collect();
        (choices.len() >= Self::MIN_CHOICES).then(|| Self {
            weights: model::fit(&choices, 0.0),
        })
    }

    /// What the person did in a game, and what the twin would be expected to do in the same rounds.
    pub fn compare(&self, game: &[Choice]) -> Comparison {
        // The twin keeps its likings, but follows them as closely as the person did in this game.
        // Otherwise, merely playing better or worse would pass for another strategy.
        let valued: Vec<_> = game
            .iter()
            .map(|choice| choice.alternatives.valued(&self.weights))
            .collect();
        let [care] = model::fit(&valued.iter().collect::<Vec<_>>(), 1.0);
        let mut comparison = Comparison::default();
        for (choice, valued) in game.iter().zip(&valued) {
            comparison.add(choice, &valued.predict(&[care.max(0.0)]));
        }
        comparison
    }
}

impl Comparison {
    fn add(&mut self, choice: &Choice, prediction: &Prediction) {
        let habits = &choice.habits;
        let chosen = choice.alternatives.chosen;
        let outward = if choice.is_superposition {
            &mut self.outward_of_superpositions
        } else {
            &mut self.outward_of_classical_pieces
        };
        outward.add(chosen, prediction, |place| habits[place].outward);
        self.single_rows.add(chosen, prediction, |place| {
            Some(100.0 * f64::from(habits[place].took_single?))
        });
        self.gap_filling
            .add(chosen, prediction, |place| habits[place].gap_filling);
        self.risk
            .add(chosen, prediction, |place| choice.risks[place]);
    }
}

impl Totals {
    /// In one round, either every place has the measure or none has.
    fn add(&mut self, chosen: usize, prediction: &Prediction, of: impl Fn(usize) -> Option<f64>) {
        let Some(person) = of(chosen) else { return };
        let chances = prediction.chances.iter().enumerate();
        let expected: f64 = chances
            .filter_map(|(place, chance)| Some(chance * of(place)?))
            .sum();
        self.rounds += 1;
        self.person += person;
        // As far as the placement looks like a slip, the twin makes the same slip.
        self.twin += prediction.meant * expected + (1.0 - prediction.meant) * person;
    }
}
