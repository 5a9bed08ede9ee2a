//! Whether the arm changes an outcome, and whether that depends on the condition.

use std::collections::BTreeSet;

use stats::mixed::{CellMeans, CellValue, JointTest};
use stats::{Defined, Estimate, Interval, MIN_GROUP, Undefined};

use super::contrasts::{ArmCell, Contrast, ContrastPlace, people_in};
use crate::{Arms, Dataset, Outcome, Source};

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ArmEffect {
    /// The outcome's id.
    pub outcome: String,
    pub primary: bool,
    pub model: Defined<ArmModel>,
}

/// `lmer(value ~ 0 + arm:condition + stratum + (1 | participant))`, tested by the jackknife over people.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ArmModel {
    pub people: usize,
    /// How many of them did not finish.
    pub dropouts: usize,
    pub strata: usize,
    /// Whether the arms differ anywhere.
    pub effect: Defined<JointTest>,
    /// Whether their difference is not the same everywhere.
    pub interaction: Defined<JointTest>,
    /// For each pair of arms: in each place, and then on average if there are several.
    pub differences: Vec<ArmDifference>,
    /// For each pair: how far the difference in each later place exceeds that in the first, which comes with it.
    pub shifts: Vec<(ArmDifference, ContrastPlace)>,
}

/// The first of two arms less the second.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ArmDifference {
    /// Indices into [`Arms::ids`].
    pub arms: [usize; 2],
    pub place: ContrastPlace,
    pub people: [usize; 2],
    /// On the model's scale.
    pub estimate: Estimate,
    /// Holm's, across the outcome's pairs and places. The averages are a family of their own. A shift has none.
    pub p_adjusted: Option<f64>,
    /// If that scale is a logarithm: the value, with its offset, that the estimate multiplies.
    base: Option<f64>,
}

impl ArmDifference {
    /// In the outcome's own units, with an interval that allows for picking it from `count`.
    pub fn size_among(&self, count: usize) -> (f64, Interval) {
        let size = |value: f64| self.base.map_or(value, |base| base * value.exp_m1());
        let interval = self.estimate.interval_among(count);
        (size(self.estimate.value), interval.map(size))
    }
}

impl ArmEffect {
    /// Of the people of `dataset`, which for a conclusion is [`Dataset::as_assigned`].
    pub(crate) fn all(dataset: &Dataset) -> Vec<Self> {
        let Some(arms) = &dataset.arms else {
            return Vec::new();
        };
        let effect = |outcome: &Outcome| Self {
            outcome: outcome.id.clone(),
            primary: dataset.is_primary(outcome, None),
            model: ArmModel::new(dataset, arms, outcome),
        };
        Self::outcomes(dataset).map(effect).collect()
    }

    /// The primary ones, and then each other reported one that an arm could have changed.
    pub(crate) fn outcomes(dataset: &Dataset) -> impl Iterator<Item = &Outcome> {
        let others = dataset.reported().filter(|it| {
            let is_baseline = matches!(
                it.source,
                Source::Question {
                    is_baseline: true,
                    ..
                }
            );
            it.has_values() && !is_baseline && !dataset.is_planned(it, None)
        });
        dataset.primary_outcomes().chain(others)
    }
}

impl ArmModel {
    fn new(dataset: &Dataset, arms: &Arms, outcome: &Outcome) -> Defined<Self> {
        let cells = cells(arms, outcome);
        let pairs = arms
            .pairs
            .iter()
            .map(|&pair| (pair, Contrast::all(&cells, &arms.ids, pair)));
        let pairs: Vec<_> = pairs
            .filter(|(_, contrasts)| !contrasts.is_empty())
            .collect();
        if pairs.is_empty() {
            return Err(Undefined::SmallArms(MIN_GROUP));
        }
        let means = fit(&cells, arms)?;
        let is_logged = outcome.log_offset().is_some();
        let difference = |arms, contrast: &Contrast, weights: &[f64], lift: f64| {
            Some(ArmDifference {
                arms,
                place: contrast.place.clone(),
                people: contrast.people(&cells),
                estimate: means.estimate(weights).ok()?,
                p_adjusted: None,
                base: is_logged.then(|| (contrast.base(&cells) + lift).exp()),
            })
        };
        let mut differences = Vec::new();
        let mut shifts = Vec::new();
        let mut of_effect = Vec::new();
        let mut of_interaction = Vec::new();
        for (pair, contrasts) in &pairs {
            let average = (contrasts.len() > 1).then(|| Contrast::average(contrasts));
            let shown = contrasts.iter().chain(&average);
            differences.extend(shown.filter_map(|it| difference(*pair, it, &it.weights, 0.0)));
            of_effect.extend(contrasts.iter().map(|it| it.weights.clone()));
            let first = &contrasts[0];
            let lift = means.estimate(&first.weights).map_or(0.0, |it| it.value);
            for later in &contrasts[1..] {
                let weights = later.beyond(first);
                shifts.extend(
                    difference(*pair, later, &weights, lift).zip(Some(first.place.clone())),
                );
                of_interaction.push(weights);
            }
        }
        adjust(&mut differences);
        let people = people_in(cells.iter());
        Ok(Self {
            people: people.len(),
            dropouts: people
                .iter()
                .filter(|&&it| !dataset.people[it].finished)
                .count(),
            strata: people
                .iter()
                .map(|&it| arms.strata[it])
                .collect::<BTreeSet<_>>()
                .len(),
            effect: means.test(&of_effect),
            interaction: if of_interaction.is_empty() {
                Err(Undefined::OneCondition)
            } else {
                means.test(&of_interaction)
            },
            differences,
            shifts,
        })
    }
}

/// Without those that have too few people to show how they vary.
fn cells<'a>(arms: &Arms, outcome: &'a Outcome) -> Vec<ArmCell<'a>> {
    let mut cells = Vec::new();
    for sample in &outcome.samples {
        for (arm, (_, part)) in arms.grouping.split(sample).enumerate() {
            let values = part
                .values
                .iter()
                .map(|it| (it.person, outcome.modelled(it.value)));
            cells.push(ArmCell {
                arm,
                condition: &sample.condition,
                values: values.collect(),
            });
        }
    }
    cells.retain(|cell| cell.values.len() >= MIN_GROUP);
    cells
}

fn fit(cells: &[ArmCell], arms: &Arms) -> Defined<CellMeans> {
    let mut values = Vec::new();
    for (index, cell) in cells.iter().enumerate() {
        values.extend(cell.values.iter().map(|&(person, value)| CellValue {
            person,
            cell: index,
            stratum: arms.strata[person],
            value,
        }));
    }
    let used: BTreeSet<_> = cells.iter().map(|cell| cell.arm).collect();
    CellMeans::fit(&values, used.len())
}

fn adjust(differences: &mut [ArmDifference]) {
    let (averages, others): (Vec<_>, Vec<_>) = differences
        .iter_mut()
        .partition(|it| it.place == ContrastPlace::Average);
    for family in [averages, others] {
        let chances: Vec<_> = family.iter().map(|it| Some(it.estimate.p())).collect();
        for (difference, p) in family.into_iter().zip(stats::holm(&chances)) {
            difference.p_adjusted = p;
        }
    }
}
