//! `qtetris power`.

use std::path::PathBuf;

use analysis::power::{Aim, Pilot, Plan, Power, PowerCurve, Rate, TARGET};
use anyhow::Result;
use games::Seed;
use reports::PowerReport;
use serde_json::{Value, json};
use store::Store;
use study::protocol::Template;

use super::choices::one_of;
use super::output::{Output, progress, warn};

/// Simulate how many participants an effect needs
///
/// It runs the report's own tests on simulated studies of rising size. What is not given comes from the pilot
/// data, or else from the study's protocol, or else from the standard template.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  qtetris power --effect 0.3 --groups 6:6:4:2:2
  qtetris power study.sqlite --for equivalence --figure power.svg
  qtetris power study.sqlite --for conditions --pilot pilots
  qtetris power study.sqlite --for arms-by-condition --effect 0.5")]
pub(super) struct SimulatePower {
    /// The study file
    study: Option<PathBuf>,
    /// What to show: a trend across the groups, that there is none worth noting, that the conditions differ, that the
    /// arms do, or that their gap depends on the condition [default: arms if the study has any, else trend]
    #[arg(long = "for", value_name = "AIM", value_parser = one_of(Aim::ALL, Aim::id))]
    aim: Option<Aim>,
    /// The true tau-b, for conditions the rank-biserial r, or for arms Cohen's d [default: the smallest effect; 0 for
    /// equivalence; 0.5 for conditions; 0.4 for arms]

    #[arg(long, value_name = "E", allow_negative_numbers = true)]
    effect: Option<f64>,
    /// Draw people from the study's pilots or results; with --effect, take only their ties and groups
    #[arg(long, value_name = "WHO", requires = "study", value_parser = one_of(Pilot::ALL, Pilot::id))]
    pilot: Option<Pilot>,
    /// The relative sizes of the groups or arms, such as 6:6:4:2:2 [default: equal]
    #[arg(long, value_name = "SIZES")]
    groups: Option<String>,
    /// How many conditions are tested
    #[arg(long, value_name = "K", conflicts_with = "pilot")]
    conditions: Option<usize>,
    /// How many different values the outcome has [default: a rating's points, a puzzle's tries plus one, or no ties]
    #[arg(long, value_name = "L", conflicts_with = "pilot")]
    levels: Option<usize>,
    /// The smallest tau-b that would matter [default: the protocol's `smallest_effect`, which is 0.3 if it is left out]
    #[arg(long, value_name = "E")]
    smallest_effect: Option<f64>,
    /// The outcome [default: the first primary one]
    #[arg(long, value_name = "ID")]
    outcome: Option<String>,
    /// The question whose answers group people
    #[arg(long, value_name = "QUESTION")]
    by: Option<String>,
    /// The planned number of participants
    #[arg(long, value_name = "N")]
    participants: Option<usize>,
    /// The largest number to try
    #[arg(long, value_name = "N", default_value_t = Plan::DEFAULT_MAX_PARTICIPANTS)]
    max_participants: usize,
    /// How many studies to simulate at each size
    #[arg(long, value_name = "N", default_value_t = Plan::DEFAULT_SIMULATIONS)]
    simulations: usize,
    /// The same seed gives the same curves
    #[arg(long, value_name = "S", default_value = "1")]
    seed: Seed,
    /// Save the curves as a new .svg or .png file
    #[arg(long, value_name = "FILE")]
    figure: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl SimulatePower {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let open = |path: &PathBuf| Store::open(path)?.verified_study(&study::Progress::default());
        let study = self.study.as_ref().map(open).transpose()?;
        let plan = Plan {
            aim: self
                .aim
                .or(study.as_ref().map(|it| Aim::usual(it.protocol())))
                .unwrap_or(Aim::Trend),
            pilot: self.pilot,
            effect: self.effect,
            groups: self.groups.as_deref().map(Plan::parse_groups).transpose()?,
            conditions: self.conditions,
            levels: self.levels,
            smallest_effect: self.smallest_effect,
            participants: self.participants,
            outcome: self.outcome,
            by: self.by,
            max_participants: self.max_participants,
            simulations: self.simulations,
            seed: self.seed,
        };
        let power = match &study {
            Some(study) => Power::of_study(study, &plan, &progress("Simulating"))?,

            None => Power::of_protocol(
                &Template::Standard.protocol(),
                &plan,
                &progress("Simulating"),
            )?,
        };
        let report = PowerReport::new(&power)?;
        if let Some(path) = &self.figure {
            report.figure.save(path)?;
        }
        report.cautions.iter().for_each(warn);
        if self.json {
            out.json(&as_json(&power))
        } else {
            print(out, &power, &report)
        }
    }
}

fn print(out: &mut Output, power: &Power, report: &PowerReport) -> Result<()> {
    out.line(format!("{}\n\n{}", report.answer, report.assumptions))?;
    let header: [&str; 4] = std::array::from_fn(|column| report.table.header[column].as_str());
    out.table(
        header,
        report
            .table
            .rows
            .iter()
            .map(|row| std::array::from_fn(|column| row[column].clone())),
    )?;
    let row = |rate: &Rate| {
        [
            rate.n.to_string(),
            format!("{:.3}", rate.power),
            format!("{:.3}", rate.standard_error),
        ]
    };
    out.table(
        ["n", &report.table.rows[0][0], "SE"],
        power.curves[0].rates.iter().map(row),
    )
}

fn as_json(power: &Power) -> Value {
    let point = |rate: &Rate| json!({ "n": rate.n, "power": rate.power, "standard_error": rate.standard_error });
    let curve = |curve: &PowerCurve| {
        let needed = curve.needed();
        json!({
            "goal": curve.goal.id(),
            "power": curve.at(power.participants).map(|rate| rate.power),
            "needed": needed.map(|needed| needed.n),
            "needed_low": needed.map(|needed| needed.low),
            "needed_high": needed.and_then(|needed| needed.high),
            "points": curve.rates.iter().map(point).collect::<Value>(),
        })
    };
    json!({
        "for": power.aim.id(),
        "outcome": power.outcome,
        "effect": power.effect,
        "smallest_effect": power.smallest_effect,
        "groups": power.groups,
        "conditions": power.conditions,
        "levels": power.levels,
        "pilot": power.pilot.as_ref().map(|pilot| json!({ "people": pilot.people, "simulated": pilot.simulated })),
        "participants": power.participants,
        "target_power": TARGET,
        "simulations": power.simulations,
        "seed": power.seed.to_string(),
        "curves": power.curves.iter().map(curve).collect::<Value>(),
    })
}
