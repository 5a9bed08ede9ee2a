//! The people whom a simulated study recruits.

use std::f64::consts::{SQRT_2, TAU};

use games::Random;
use statrs::function::erf::{erf, erfc};

use crate::ranks::dot;
use crate::tails;

/// Between one person's results in two conditions, within a group and before ties.
pub const CORRELATION: f64 = 0.5;
const STRONGEST: f64 = 0.9999;

#[derive(Clone, Debug, PartialEq)]
pub struct PersonValues {
    pub group: usize,
    /// One for each condition.
    pub values: Vec<f64>,
}

/// Where a standard normal ability is cut into tied levels. The default has no ties.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TieCuts(Vec<f64>);

impl TieCuts {
    /// So many levels, equally common.
    pub fn even(levels: usize) -> Self {
        Self(
            (1..levels)
                .map(|level| tails::normal_quantile(level as f64 / levels as f64))
                .collect(),
        )
    }

    /// Levels about as common as the different `values` are.
    pub fn like(values: impl IntoIterator<Item = f64>) -> Self {
        let mut values: Vec<_> = values.into_iter().collect();
        values.sort_unstable_by(f64::total_cmp);
        let steps = (1..values.len()).filter(|&below| values[below] != values[below - 1]);
        Self(
            steps
                .map(|below| tails::normal_quantile(below as f64 / values.len() as f64))
                .collect(),
        )
    }

    fn value(&self, ability: f64) -> f64 {
        if self.0.is_empty() {
            ability
        } else {
            self.0.partition_point(|&cut| cut < ability) as f64
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Population(ConditionKind);

#[derive(Clone, Debug, PartialEq)]
enum ConditionKind {
    Pilot(Vec<PersonValues>),
    Model(Groups, Vec<Condition>),
}

#[derive(Clone, Debug, PartialEq)]
struct Groups {
    shares: Vec<f64>,
    /// Evenly spaced, with mean 0 and variance 1 over people.
    places: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq)]
struct Condition {
    /// The correlation of ability with the group's place.
    slope: f64,
    shift: f64,
    /// What the first group has more.
    lead: f64,
    ties: TieCuts,
}

impl Population {
    /// People drawn with replacement from these, who must not be none.
    pub fn pilot(people: Vec<PersonValues>) -> Self {
        Self(ConditionKind::Pilot(people))
    }

    /// Groups of these relative sizes, at least two above zero, with this tau-b in a condition for
    /// each of `ties`. The error is the largest tau-b that the groups and ties allow.
    pub fn trend(sizes: &[f64], ties: Vec<TieCuts>, tau_b: f64) -> Result<Self, f64> {
        let groups = Groups::new(sizes);
        let reachable = ties
            .iter()
            .map(|ties| groups.tau_b(STRONGEST.copysign(tau_b), ties).abs())
            .fold(1.0, f64::min);
        if tau_b.abs() > reachable {
            return Err(reachable);
        }
        let condition = |ties: TieCuts| {
            let is_past =
                |slope: f64| groups.tau_b(slope.copysign(tau_b), &ties).abs() > tau_b.abs();
            Condition {
                slope: tails::solve(0.0, STRONGEST, 24, is_past).copysign(tau_b),
                shift: 0.0,
                lead: 0.0,
                ties,
            }
        };
        let conditions = ties.into_iter().map(condition).collect();
        Ok(Self(ConditionKind::Model(groups, conditions)))
    }

    /// The first of the conditions exceeds each other one by this rank-biserial r, before ties.
    pub fn difference(conditions: usize, ties: &TieCuts, rank_biserial: f64) -> Self {
        // r = 2 P(d + d' > 0) - 1 for two people's differences d and d', each of variance 2 (1 -
        // CORRELATION).
        let shift =
            tails::normal_quantile(rank_biserial.midpoint(1.0)) * (1.0 - CORRELATION).sqrt();
        let condition = |index| Condition {
            slope: 0.0,
            shift: if index == 0 { shift } else { 0.0 },
            lead: 0.0,
            ties: ties.clone(),
        };
        Self(ConditionKind::Model(
            Groups::new(&[1.0, 1.0]),
            (0..conditions).map(condition).collect(),
        ))
    }

    /// Arms of these relative sizes. Each condition has its ties, and the standard deviations by which the first arm
    /// leads in it before those.
    pub fn arms(sizes: &[f64], conditions: impl Iterator<Item = (TieCuts, f64)>) -> Self {
        let condition = |(ties, lead)| Condition {
            slope: 0.0,
            shift: 0.0,
            lead,
            ties,
        };
        Self(ConditionKind::Model(
            Groups::new(sizes),
            conditions.map(condition).collect(),
        ))
    }

    pub fn draw(&self, random: &mut Random) -> PersonValues {
        let (Groups { shares, places }, conditions) = match &self.0 {
            ConditionKind::Pilot(people) => return people[random.below(people.len())].clone(),
            ConditionKind::Model(groups, conditions) => (groups, conditions),
        };
        let mut left = uniform(random);
        let talent = normal(random);
        let is_theirs = |share: &f64| {
            left -= share;
            left < 0.0
        };
        let group = shares
            .iter()
            .position(is_theirs)
            .unwrap_or(shares.len() - 1);
        let value = |Condition {
                         slope,
                         shift,
                         lead,
                         ties,
                     }: &Condition| {
            let shift = if group == 0 { shift + lead } else { *shift };
            let own = CORRELATION.sqrt() * talent + (1.0 - CORRELATION).sqrt() * normal(random);
            ties.value(shift + slope * places[group] + (1.0 - slope * slope).sqrt() * own)
        };
        PersonValues {
            group,
            values: conditions.iter().map(value).collect(),
        }
    }
}

impl Groups {
    fn new(sizes: &[f64]) -> Self {
        let total: f64 = sizes.iter().sum();
        let shares: Vec<_> = sizes.iter().map(|size| size / total).collect();
        let places: Vec<_> = (0..sizes.len()).map(|place| place as f64).collect();
        let mean = dot(&shares, &places);
        let spread = shares
            .iter()
            .zip(&places)
            .map(|(share, place)| share * (place - mean).powi(2))
            .sum::<f64>()
            .sqrt();
        Self {
            places: places.iter().map(|place| (place - mean) / spread).collect(),
            shares,
        }
    }

    /// Exactly, from the chances that two people are in the same and in opposite orders.
    fn tau_b(&self, slope: f64, TieCuts(cuts): &TieCuts) -> f64 {
        let spread = (1.0 - slope * slope).sqrt();
        let apart = 1.0 - dot(&self.shares, &self.shares);
        if cuts.is_empty() {
            let leads = |from: f64| {
                self.places
                    .iter()
                    .map(|to| erf(slope * (to - from).abs() / spread / 2.0))
                    .collect::<Vec<_>>()
            };
            let leads: Vec<_> = self
                .places
                .iter()
                .map(|&from| dot(&self.shares, &leads(from)))
                .collect();
            return dot(&self.shares, &leads) / apart.sqrt();
        }
        // The chance of each level among the groups so far.
        let mut lower = vec![0.0; cuts.len() + 1];
        let mut lead = 0.0;
        for (share, place) in self.shares.iter().zip(&self.places) {
            let mut balance = -lower.iter().sum::<f64>();
            let mut reached = 0.0;
            for (lower, cut) in lower.iter_mut().zip(cuts.iter().chain([&f64::INFINITY])) {
                let up_to = share * erfc((slope * place - cut) / spread / SQRT_2) / 2.0;
                lead += 2.0 * (up_to - reached) * (balance + *lower);
                balance += 2.0 * *lower;
                *lower += up_to - reached;
                reached = up_to;
            }
        }
        let untied = apart * (1.0 - dot(&lower, &lower));
        if untied > 1e-12 {
            lead / untied.sqrt()
        } else {
            0.0
        }
    }
}

/// From 0 up to 1.
fn uniform(random: &mut Random) -> f64 {
    (random.bits() >> 11) as f64 / (1_u64 << 53) as f64
}

/// By Box and Muller's method.
fn normal(random: &mut Random) -> f64 {
    (-2.0 * (1.0 - uniform(random)).ln()).sqrt() * (TAU * uniform(random)).cos()
}
