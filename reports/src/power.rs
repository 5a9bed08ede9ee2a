//! A power analysis in words, the same on the command line and in the app.

use analysis::power::{Aim, Power, PowerCurve, TARGET};
use analysis::stats::power::CORRELATION;

use crate::scenario::{goal, percent, scenario};
use crate::words::{counted, fixed};
use crate::{Figure, Result, Table};

/// Below this, a pilot's own effect is little more than a guess.
const SMALL_PILOT: usize = 50;

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PowerReport {
    /// How many participants are needed, and the power of the planned number.
    pub answer: String,
    pub assumptions: String,
    pub cautions: Vec<String>,
    /// A row for each curve.
    pub table: Table,
    pub figure: Figure,
}

impl PowerReport {
    pub fn new(power: &Power) -> Result<Self> {
        let planned = format!("With {}", power.participants);
        let header = [
            "Success is".to_owned(),
            planned,
            format!("n for {}", percent(TARGET)),
            "95% range".to_owned(),
        ];
        let rows = power.curves.iter().map(|curve| row(power, curve)).collect();
        Ok(Self {
            answer: answer(power),
            assumptions: assumptions(power),
            cautions: cautions(power),
            table: Table {
                title: "Power, with its Monte Carlo error".to_owned(),
                header: header.into(),
                text_columns: 1,
                rows,
                notes: Vec::new(),
            },
            figure: Figure::power(power)?,
        })
    }
}

fn row(power: &Power, curve: &PowerCurve) -> Vec<String> {
    let last = curve.rates.last().map_or(0, |rate| rate.n);
    let planned = curve.at(power.participants).map_or(String::new(), |rate| {
        format!(
            "{} (SE {})",
            percent(rate.power),
            fixed(100.0 * rate.standard_error, 1)
        )
    });
    let (needed, range) = match curve.needed() {
        None => (format!("over {last}"), "–".to_owned()),
        Some(needed) if needed.n == curve.rates[0].n => {
            (format!("{} or fewer", needed.n), "–".to_owned())
        }
        Some(needed) => {
            let high = needed
                .high
                .map_or(format!("over {last}"), |high| high.to_string());
            (needed.n.to_string(), format!("{} to {high}", needed.low))
        }
    };
    vec![goal(power, curve.goal), planned, needed, range]
}

fn answer(power: &Power) -> String {
    let curve = &power.curves[0];
    let several = power.conditions > 1;
    let aim = match power.aim {
        Aim::Trend if several => "finding a trend in at least one condition",
        Aim::Trend => "finding a trend",
        Aim::Equivalence if several => "showing equivalence in every condition",
        Aim::Equivalence => "showing equivalence",
        Aim::Conditions => "finding that the conditions differ",
        Aim::Arms => "finding that the arms differ",
        Aim::ArmsByCondition => "finding that the gap between the arms depends on the condition",
    };
    let size = match curve.needed() {
        Some(needed) if needed.n == curve.rates[0].n => {
            format!("As few as {} participants give", needed.n)
        }
        Some(needed) => format!("About {} participants give", needed.n),
        None => format!(
            "Even {} participants do not give",
            curve.rates.last().map_or(0, |rate| rate.n)
        ),
    };
    let planned = curve.at(power.participants).map_or(0.0, |rate| rate.power);
    format!(
        "{size} an {} chance of {aim}. With {}, the chance is {}.",
        percent(TARGET),
        power.participants,
        percent(planned)
    )
}

fn assumptions(power: &Power) -> String {
    let correlated = match power.effect.is_some() && power.conditions > 1 {
        true => format!(" A person's results in two conditions correlate at {CORRELATION}."),
        false => String::new(),
    };
    let correction = if power.aim.is_about_arms() {
        ""
    } else {
        " with Holm's correction"
    };
    format!(
        "{}{correlated} The tests are the report's, at 5%{correction}.",
        scenario(power)
    )
}

fn cautions(power: &Power) -> Vec<String> {
    let mut cautions = Vec::new();
    if let Some(pilot) = &power.pilot {
        if power.effect.is_none() && pilot.people < SMALL_PILOT {
            cautions.push(format!(
                "Chance patterns among these {} people are treated as real, which overstates power. It is safer to \
                 assume the smallest effect that would matter.",
                pilot.people
            ));
        }
        if pilot.incomplete > 0 {
            cautions.push(format!(
                "Left out: {} without every value.",
                counted(pilot.incomplete, "participant")
            ));
        }
        cautions.extend(
            pilot
                .constant
                .iter()
                .map(|name| format!("Left out: {name}, where all values are tied.")),
        );
    }
    let is_false = power.effect.is_some_and(|effect| match power.aim {
        Aim::Equivalence => effect.abs() >= power.smallest_effect,
        _ => effect == 0.0,
    });
    if is_false {
        cautions.push(
            "With this effect every success is a false one, so the curves are error rates."
                .to_owned(),
        );
    }
    cautions
}
