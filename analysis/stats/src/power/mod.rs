//! How often the study's own tests would succeed, by simulation. docs/statistics.md describes the
//! model.

mod arms;
mod curve;
mod population;

use games::{Random, Seed};
use rayon::prelude::*;

pub use curve::{Needed, PowerCurve, Rate, TARGET};
pub use population::{CORRELATION, PersonValues, Population, TieCuts};

use self::arms::ArmMeans;
use crate::{ALPHA, Trend, conclude, friedman, holm, kruskal_wallis, wilcoxon};

/// The numbers of people that are tried, close enough together to interpolate between.
const SIZES: [usize; 27] = [
    6, 8, 10, 12, 16, 20, 25, 30, 35, 40, 50, 60, 70, 80, 100, 125, 150, 175, 200, 250, 300, 400,
    500, 650, 800, 1000, 1400,
];
/// Larger studies are not tried once every curve is this high.
const ENOUGH: f64 = 0.9;

/// What counts as success. The rank tests have Holm's correction across the conditions or their
/// pairs, as in the report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PowerGoal {
    TrendInAny,
    TrendInAll,
    KruskalWallisInAny,
    EquivalentInAll,
    EquivalentInAny,
    Friedman,
    WilcoxonInAny,
    /// The test of any difference between the arms, which are the groups.
    Arms,
    ArmsByCondition,
}

impl PowerGoal {
    pub fn id(self) -> &'static str {
        match self {
            Self::TrendInAny => "trend_in_any",
            Self::TrendInAll => "trend_in_all",
            Self::KruskalWallisInAny => "kruskal_wallis_in_any",
            Self::EquivalentInAll => "equivalent_in_all",
            Self::EquivalentInAny => "equivalent_in_any",
            Self::Friedman => "friedman",
            Self::WilcoxonInAny => "wilcoxon_in_any",
            Self::Arms => "arms",
            Self::ArmsByCondition => "arms_by_condition",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct PowerSimulation {
    pub population: Population,
    pub goals: Vec<PowerGoal>,
    pub smallest_effect: f64,
    /// How many studies are simulated at each size.
    pub studies: usize,
    pub seed: Seed,
}

impl PowerSimulation {
    /// A curve for each goal. It passes through `planned`, and ends at `largest` unless that is
    /// more than needed. An error from `progress` stops it.
    pub fn curves<E>(
        &self,
        planned: usize,
        largest: usize,
        progress: impl Fn(usize, usize) -> Result<(), E>,
    ) -> Result<Vec<PowerCurve>, E> {
        let mut sizes: Vec<_> = SIZES
            .into_iter()
            .filter(|&n| n < largest)
            .chain([planned, largest])
            .collect();
        sizes.sort_unstable();
        sizes.dedup();
        let mut curves: Vec<_> = self
            .goals
            .iter()
            .map(|&goal| PowerCurve {
                goal,
                rates: Vec::new(),
            })
            .collect();
        for (done, &n) in sizes.iter().enumerate() {
            progress(done, sizes.len())?;
            let is_high =
                |curve: &PowerCurve| curve.rates.last().is_some_and(|rate| rate.power >= ENOUGH);
            if n == planned || !curves.iter().all(is_high) {
                curves
                    .iter_mut()
                    .zip(self.at(n))
                    .for_each(|(curve, rate)| curve.rates.push(rate));
            }
        }
        Ok(curves)
    }

    /// The rate of each goal with `n` people. A larger study extends a smaller one, which keeps a
    /// curve smooth.
    pub fn at(&self, n: usize) -> Vec<Rate> {
        let study = |stream: usize| {
            let mut random = Random::new(self.seed, stream as u64);
            self.successes(
                &(0..n)
                    .map(|_| self.population.draw(&mut random))
                    .collect::<Vec<_>>(),
            )
        };
        let studies: Vec<_> = (0..self.studies).into_par_iter().map(study).collect();
        let rate = |goal: usize| {
            Rate::new(
                n,
                studies.iter().filter(|study| study[goal]).count(),
                self.studies,
            )
        };
        (0..self.goals.len()).map(rate).collect()
    }

    fn successes(&self, people: &[PersonValues]) -> Vec<bool> {
        let conditions = || 0..people.first().map_or(0, |person| person.values.len());
        let grouped = |at: usize| {
            people
                .iter()
                .map(|person| (person.group, person.values[at]))
                .collect::<Vec<_>>()
        };
        let trends = std::cell::LazyCell::new(|| {
            conditions()
                .map(|at| Trend::of(&grouped(at)).ok())
                .collect::<Vec<_>>()
        });
        let trending = || {
            let rejected = rejections(trends.iter().map(|trend| Some(trend.as_ref()?.test.p)));
            rejected
                .zip(trends.iter())
                .map(|(rejected, trend)| rejected && trend.is_some_and(|trend| !trend.thin))
        };
        let equivalent = || {
            conclude(&trends, Some(self.smallest_effect))
                .into_iter()
                .map(|one| one.verdict.is_bounded())
        };
        let pair = |(a, b): (usize, usize)| {
            let pairs: Vec<_> = people
                .iter()
                .map(|person| (person.values[a], person.values[b]))
                .collect();
            Some(wilcoxon(&pairs).ok()?.p)
        };
        let arms = std::cell::LazyCell::new(|| ArmMeans::of(people));
        let succeeds = |goal: &PowerGoal| match goal {
            PowerGoal::TrendInAny => trending().any(|found| found),
            PowerGoal::TrendInAll => trending().all(|found| found),
            PowerGoal::EquivalentInAny => equivalent().any(|found| found),
            PowerGoal::EquivalentInAll => equivalent().all(|found| found),
            PowerGoal::KruskalWallisInAny => {
                rejections(conditions().map(|at| Some(kruskal_wallis(&grouped(at)).ok()?.p)))
                    .any(|found| found)
            }
            PowerGoal::Arms => arms.as_ref().is_some_and(ArmMeans::differ),
            PowerGoal::ArmsByCondition => arms.as_ref().is_some_and(ArmMeans::differ_by_condition),
            PowerGoal::Friedman => {
                let rows: Vec<_> = people.iter().map(|person| person.values.clone()).collect();
                friedman(&rows).is_ok_and(|test| test.p < ALPHA)
            }
            PowerGoal::WilcoxonInAny => rejections(
                conditions()
                    .flat_map(|b| (0..b).map(move |a| (a, b)))
                    .map(pair),
            )
            .any(|found| found),
        };
        self.goals.iter().map(succeeds).collect()
    }
}

fn rejections(family: impl Iterator<Item = Option<f64>>) -> impl Iterator<Item = bool> {
    holm(&family.collect::<Vec<_>>())
        .into_iter()
        .map(|p| p.is_some_and(|p| p < ALPHA))
}
