//! How many participants a study needs. docs/statistics.md describes it.

mod design;
mod plan;

pub use design::PilotSample;
use games::Seed;
pub use plan::{Aim, Pilot, Plan};
pub use stats::power::{Needed, PowerCurve, PowerGoal, Rate, TARGET};
use stats::power::{Population, PowerSimulation};
use study::{Progress, Protocol, Study};

use self::design::Design;
use crate::{Error, Result};

/// Curves, and everything that they assume.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Power {
    pub aim: Aim,
    pub outcome: String,
    /// `None` if the pilot's people were drawn again as they are.
    pub effect: Option<f64>,
    pub smallest_effect: f64,
    /// Relative sizes. Empty for [`Aim::Conditions`].
    pub groups: Vec<f64>,
    pub conditions: usize,
    pub levels: Option<usize>,
    pub pilot: Option<PilotSample>,
    /// The planned number, which every curve passes through.
    pub participants: usize,
    pub simulations: usize,
    pub seed: Seed,
    /// The first is the report's conclusion.
    pub curves: Vec<PowerCurve>,
}

impl Power {
    /// For a study that has no data, or none to be used.
    pub fn of_protocol(protocol: &Protocol, plan: &Plan, progress: &Progress) -> Result<Self> {
        plan.check()?;
        if plan.pilot.is_some() {
            return Err(Error::Power(
                "Pilot data comes from a study, so name one.".to_owned(),
            ));
        }
        let design = Design::of_protocol(protocol, plan)?;
        Self::new(protocol, plan, design, progress)
    }

    pub fn of_study(study: &Study, plan: &Plan, progress: &Progress) -> Result<Self> {
        let Some(pilot) = plan.pilot else {
            return Self::of_protocol(study.protocol(), plan, progress);
        };
        plan.check()?;
        let design = Design::of_pilot(study, pilot, plan)?;
        Self::new(study.protocol(), plan, design, progress)
    }

    fn new(protocol: &Protocol, plan: &Plan, design: Design, progress: &Progress) -> Result<Self> {
        let smallest_effect = plan.smallest_effect.unwrap_or(protocol.smallest_effect);
        let effect = plan.assumed_effect(protocol);
        let conditions = design.ties.len();
        let population = population(plan, &design, effect)?;
        let goals = match (plan.aim, conditions) {
            (Aim::Trend, 1) => vec![PowerGoal::TrendInAny, PowerGoal::KruskalWallisInAny],
            (Aim::Trend, _) => vec![
                PowerGoal::TrendInAny,
                PowerGoal::TrendInAll,
                PowerGoal::KruskalWallisInAny,
            ],
            (Aim::Equivalence, 1) => vec![PowerGoal::EquivalentInAll],
            (Aim::Equivalence, _) => vec![PowerGoal::EquivalentInAll, PowerGoal::EquivalentInAny],
            (Aim::Conditions, _) => vec![PowerGoal::Friedman, PowerGoal::WilcoxonInAny],
            (Aim::Arms, _) => vec![PowerGoal::Arms],
            (Aim::ArmsByCondition, _) => vec![PowerGoal::ArmsByCondition, PowerGoal::Arms],
        };
        let (least, most) = Plan::PARTICIPANTS.into_inner();
        let participants = plan
            .participants
            .unwrap_or(protocol.target_participants.clamp(least, most));
        let simulation = PowerSimulation {
            population,
            goals,
            smallest_effect,
            studies: plan.simulations,
            seed: plan.seed,
        };
        Ok(Self {
            aim: plan.aim,
            outcome: design.outcome,
            effect,
            smallest_effect,
            groups: if plan.aim == Aim::Conditions {
                Vec::new()
            } else {
                design.groups
            },
            conditions,
            levels: design.levels,
            pilot: design.pilot.map(|(sampled, _)| sampled),
            participants,
            simulations: plan.simulations,
            seed: plan.seed,
            curves: simulation.curves(
                participants,
                plan.max_participants.max(participants),
                |done, all| progress.step(done, all),
            )?,
        })
    }
}

fn population(plan: &Plan, design: &Design, effect: Option<f64>) -> Result<Population> {
    if let Some(why) = obstacle(plan, design, effect) {
        return Err(Error::Power(why.to_owned()));
    }
    if let (None, Some((_, people))) = (effect, &design.pilot) {
        return Ok(Population::pilot(people.clone()));
    }
    let effect = effect.unwrap_or(0.0);
    let ties = &design.ties;
    match plan.aim {
        Aim::Conditions => Ok(Population::difference(ties.len(), &ties[0], effect)),
        Aim::Arms | Aim::ArmsByCondition => {
            let first = if plan.aim == Aim::Arms { effect } else { 0.0 };
            let leads = std::iter::once(first).chain(std::iter::repeat(effect));
            Ok(Population::arms(
                &design.groups,
                ties.iter().cloned().zip(leads),
            ))
        }
        Aim::Trend | Aim::Equivalence => {
            Population::trend(&design.groups, ties.clone(), effect).map_err(out_of_reach)
        }
    }
}

/// Why the plan cannot be simulated with this design.
fn obstacle(plan: &Plan, design: &Design, effect: Option<f64>) -> Option<&'static str> {
    let is_one_group = design.groups.contains(&design.groups.iter().sum());
    Some(match plan.aim {
        Aim::Conditions | Aim::ArmsByCondition if design.ties.len() < 2 => {
            "Comparing conditions takes at least two of them."
        }
        Aim::Conditions if plan.groups.is_some() => {
            "Comparing conditions uses no groups, so leave them out."
        }
        Aim::Trend | Aim::Equivalence if is_one_group => {
            "A trend needs people in at least two groups."
        }
        Aim::Arms | Aim::ArmsByCondition if is_one_group => {
            "Comparing arms needs people in at least two of them."
        }
        _ if effect.is_none() && plan.groups.is_some() => {
            "To change the pilot's groups, assume an effect as well."
        }
        _ => return None,
    })
}

fn out_of_reach(largest: f64) -> Error {
    let largest = (largest * 100.0).floor() / 100.0;
    Error::Power(format!(
        "With these groups and ties, tau-b cannot be simulated beyond {largest}. Assume less."
    ))
}
