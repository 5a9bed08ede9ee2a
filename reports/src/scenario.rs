//! The words that a power analysis and its figure share.

use analysis::power::{Aim, Power, PowerGoal};

use crate::words::{counted, fixed, number};

pub(crate) fn goal(power: &Power, goal: PowerGoal) -> String {
    let (what, place) = match goal {
        PowerGoal::TrendInAny => ("A trend", "any"),
        PowerGoal::TrendInAll => ("A trend", "every"),
        PowerGoal::KruskalWallisInAny => ("Kruskal-Wallis", "any"),
        PowerGoal::EquivalentInAll => ("Equivalence", "every"),
        PowerGoal::EquivalentInAny => ("Equivalence", "any"),
        PowerGoal::Arms => return "An effect of the arm".to_owned(),
        PowerGoal::ArmsByCondition => return "Arm by condition".to_owned(),
        PowerGoal::Friedman => return "Friedman".to_owned(),
        PowerGoal::WilcoxonInAny => return "Wilcoxon for any pair".to_owned(),
    };
    if power.conditions == 1 {
        what.to_owned()
    } else {
        format!("{what} in {place} condition")
    }
}

pub(crate) fn percent(share: f64) -> String {
    format!("{}%", fixed(100.0 * share, 0))
}

/// Enough to tell one saved figure from another.
pub(crate) fn scenario(power: &Power) -> String {
    let conditions = counted(power.conditions, "condition");
    let mut parts = vec![match (power.effect.map(number), power.aim) {
        (None, _) => format!(
            "The pilot's own effects on {} in {conditions}",
            power.outcome
        ),
        (Some(r), Aim::Conditions) => {
            format!("One of {conditions} differs from the rest by a rank-biserial r of {r}")
        }
        (Some(d), Aim::Arms) => {
            format!("The first arm leads by {d} standard deviations in {conditions}")
        }
        (Some(d), Aim::ArmsByCondition) => {
            format!("The first arm leads by {d} standard deviations in all but one of {conditions}")
        }
        (Some(tau), _) => format!("A true tau-b of {tau} in {conditions}"),
    }];
    if power.aim == Aim::Equivalence {
        parts.push(format!(
            "smallest effect of interest {}",
            number(power.smallest_effect)
        ));
    }
    if !power.groups.is_empty() {
        let sizes: Vec<_> = power.groups.iter().map(|&size| number(size)).collect();
        let groups = if power.aim.is_about_arms() {
            "arms"
        } else {
            "groups"
        };
        parts.push(format!("{groups} in the ratio {}", sizes.join(":")));
    }
    parts.push(match (&power.pilot, power.levels) {
        (Some(pilot), _) => {
            let who = counted(
                pilot.people,
                if pilot.simulated {
                    "simulated participant"
                } else {
                    "participant"
                },
            );
            format!(
                "{} {who}",
                if power.effect.is_some() {
                    "ties as among"
                } else {
                    "people drawn from"
                }
            )
        }
        (None, Some(levels)) => format!("{levels} equally common values"),
        (None, None) => "no ties".to_owned(),
    });
    format!(
        "{}. {} simulated studies at each size, seed {}.",
        parts.join("; "),
        power.simulations,
        power.seed
    )
}
