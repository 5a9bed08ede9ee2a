//! Where two arms can be compared.

use std::collections::BTreeSet;

use crate::Condition;
use crate::words::list;

/// One arm in one condition.
pub(super) struct ArmCell<'a> {
    pub(super) arm: usize,
    pub(super) condition: &'a Condition,
    /// Each person's index, and their value as the model takes it.
    pub(super) values: Vec<(usize, f64)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ContrastPlace {
    /// One that both arms play.
    Condition(Box<Condition>),
    /// The names of the conditions that only the first arm plays, and of those that only the second does.
    Own([Vec<String>; 2]),
    /// The mean of the other places.
    Average,
}

impl ContrastPlace {
    /// In a file. The last two have a hyphen, which no condition's id has.
    pub(crate) fn id(&self) -> Option<&str> {
        match self {
            Self::Condition(condition) => condition.cell(),
            Self::Own(_) => Some("own-conditions"),
            Self::Average => Some("all-conditions"),
        }
    }

    /// In a table or a figure.
    pub fn heading(&self) -> String {
        match self {
            Self::Condition(condition) => condition.heading().to_owned(),
            Self::Own([first, second]) => format!("{} vs. {}", list(first), list(second)),
            Self::Average => "Average".to_owned(),
        }
    }

    /// In a sentence, after a space, such as ` in Classical`.
    pub(crate) fn phrase(&self) -> String {
        match self {
            Self::Condition(condition) if condition.is_whole_sample() => String::new(),
            Self::Condition(condition) => format!(" in {}", condition.name),
            Self::Own(_) => format!(" in their own conditions ({})", self.heading()),
            Self::Average => " on average over the conditions".to_owned(),
        }
    }
}

/// The first arm of a pair less the second, in one place.
#[derive(Clone)]
pub(super) struct Contrast {
    pub(super) place: ContrastPlace,
    /// One for each cell. Those of the first arm sum to 1, and those of the second to −1.
    pub(super) weights: Vec<f64>,
}

impl Contrast {
    /// One for each condition that both arms have, and one more if the design gives each some of its own.
    pub(super) fn all(cells: &[ArmCell], ids: &[String], pair: [usize; 2]) -> Vec<Self> {
        let of = |arm: usize| (0..cells.len()).filter(move |&cell| cells[cell].arm == arm);
        let between = |place, sides: [Vec<usize>; 2]| {
            let mut weights = vec![0.0; cells.len()];
            for (side, sign) in sides.iter().zip([1.0, -1.0]) {
                side.iter()
                    .for_each(|&cell| weights[cell] = sign / side.len() as f64);
            }
            Self { place, weights }
        };
        let [first, second] = pair;
        let mut all = Vec::new();
        for cell in of(first) {
            let condition = cells[cell].condition;
            if let Some(other) = of(second).find(|&it| cells[it].condition == condition) {
                all.push(between(
                    ContrastPlace::Condition(Box::new(condition.clone())),
                    [vec![cell], vec![other]],
                ));
            }
        }
        let own = [[first, second], [second, first]].map(|[arm, other]| {
            of(arm)
                .filter(|&cell| !cells[cell].condition.is_for(&ids[other]))
                .collect::<Vec<_>>()
        });
        if own.iter().all(|side| !side.is_empty()) {
            let name = |&cell: &usize| cells[cell].condition.name.clone();
            let names = own.each_ref().map(|side| side.iter().map(name).collect());
            all.push(between(ContrastPlace::Own(names), own));
        }
        all
    }

    /// Of at least one.
    pub(super) fn average(all: &[Self]) -> Self {
        let mean =
            |cell: usize| all.iter().map(|it| it.weights[cell]).sum::<f64>() / all.len() as f64;
        Self {
            place: ContrastPlace::Average,
            weights: (0..all[0].weights.len()).map(mean).collect(),
        }
    }

    /// The weights of how far it exceeds another.
    pub(super) fn beyond(&self, other: &Self) -> Vec<f64> {
        self.weights
            .iter()
            .zip(&other.weights)
            .map(|(a, b)| a - b)
            .collect()
    }

    /// The second arm's mean there, as observed.
    pub(super) fn base(&self, cells: &[ArmCell]) -> f64 {
        let mean = |cell: &ArmCell| {
            cell.values.iter().map(|it| it.1).sum::<f64>() / cell.values.len() as f64
        };
        cells
            .iter()
            .zip(&self.weights)
            .map(|(cell, weight)| mean(cell) * (-weight).max(0.0))
            .sum()
    }

    /// How many people of each arm have a value there.
    pub(super) fn people(&self, cells: &[ArmCell]) -> [usize; 2] {
        [1.0, -1.0].map(|sign| {
            let used = cells
                .iter()
                .zip(&self.weights)
                .filter(|(_, weight)| *weight * sign > 0.0);
            people_in(used.map(|(cell, _)| cell)).len()
        })
    }
}

pub(super) fn people_in<'a>(cells: impl Iterator<Item = &'a ArmCell<'a>>) -> BTreeSet<usize> {
    let values = cells.flat_map(|cell| &cell.values);
    values.map(|&(person, _)| person).collect()
}
