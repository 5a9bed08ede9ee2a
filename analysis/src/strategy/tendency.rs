//! The ways of playing in which a person is compared with their twin.

use bots::tetris::twin::{Comparison, Totals};

use crate::{Dataset, Person};

/// Each is in points: percent of the chances for single rows, and percentiles among the places on
/// offer for the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tendency {
    SingleRows,
    Sides,
    GapFilling,
    Risk,
}

/// A tendency's mean over one person's rounds in the quantum versions, and their twin's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PersonAndTwin {
    pub(crate) person: f64,
    pub(crate) twin: f64,
}

impl PersonAndTwin {
    pub fn departure(self) -> f64 {
        self.person - self.twin
    }
}

impl Tendency {
    pub const ALL: [Self; 4] = [Self::SingleRows, Self::Sides, Self::GapFilling, Self::Risk];

    pub fn label(self) -> &'static str {
        match self {
            Self::SingleRows => "Taking of single rows",
            Self::Sides => "Use of the sides",
            Self::GapFilling => "Gap filling",
            Self::Risk => "Risk taking",
        }
    }

    /// What people did if their departure has the sign of `departure`. "Than" can follow it.
    pub fn deed(self, departure: f64) -> &'static str {
        match (self, departure > 0.0) {
            (Self::SingleRows, true) => "took more single rows",
            (Self::SingleRows, false) => "took fewer single rows",
            (Self::Sides, true) => "kept superpositions more to the sides",
            (Self::Sides, false) => "kept superpositions more to the middle",
            (Self::GapFilling, true) => "filled more gaps",
            (Self::GapFilling, false) => "filled fewer gaps",
            (Self::Risk, true) => "took more risk",
            (Self::Risk, false) => "took less risk",
        }
    }

    /// A mean departure up to this may be the twin's own error. A twin is only a model, and enough
    /// people would show any flaw in it as a change of strategy. `docs/calibration.md` has the
    /// errors that are seen when nobody changes.
    pub fn margin(self) -> f64 {
        match self {
            Self::SingleRows => 10.0,
            Self::Sides | Self::GapFilling | Self::Risk => 5.0,
        }
    }

    /// For each of the dataset's people, if they have a twin and a round with this tendency.
    pub fn of_people(self, dataset: &Dataset) -> Vec<Option<PersonAndTwin>> {
        let of_person = |person: &Person| {
            let games = dataset
                .scored()
                .filter(|condition| condition.applies_to(person))
                .flat_map(|condition| condition.games(person));
            let games = games.filter_map(|game| dataset.summaries.get(&game.id)?.twin());
            self.of_games(&games.collect::<Vec<_>>())
        };
        dataset.people.iter().map(of_person).collect()
    }

    fn of_games(self, games: &[Comparison]) -> Option<PersonAndTwin> {
        let mean = |of: fn(&Comparison) -> Totals| {
            let totals = || games.iter().map(of);
            let rounds: f64 = totals().map(|it| f64::from(it.rounds)).sum();
            (rounds > 0.0).then(|| PersonAndTwin {
                person: totals().map(|it| it.person).sum::<f64>() / rounds,
                twin: totals().map(|it| it.twin).sum::<f64>() / rounds,
            })
        };
        match self {
            Self::SingleRows => mean(|game| game.single_rows),
            Self::GapFilling => mean(|game| game.gap_filling),
            Self::Risk => mean(|game| game.risk),
            Self::Sides => {
                let superpositions = mean(|game| game.outward_of_superpositions)?;
                let classical = mean(|game| game.outward_of_classical_pieces)?;
                Some(PersonAndTwin {
                    person: superpositions.person - classical.person,
                    twin: superpositions.twin - classical.twin,
                })
            }
        }
    }
}
