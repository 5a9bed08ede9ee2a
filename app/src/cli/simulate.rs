//! `qtetris simulate`.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::RangedU64ValueParser;
use games::Seed;
use serde_json::json;
use simulation::{PlantedEffects, Simulation, Strategy};
use store::Store;
use study::{Overview, counted};

use super::output::{Output, progress, warn};

/// Add simulated participants to a study
///
/// They play through the same keys, recorder and session flow as real people, and are always marked as simulated.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  qtetris simulate pilot.sqlite --participants 20 --seed 7
  qtetris simulate pilot.sqlite --participants 60 --familiarity-effect 0.5 --learning 0.2
  qtetris simulate pilot.sqlite --participants 40 --strategy sides --skyline
  qtetris simulate experiment.sqlite --participants 80 --arm-effect 1")]
pub(super) struct Simulate {
    /// The study file
    study: PathBuf,
    /// How many to add
    #[arg(long, value_name = "N", value_parser = participants())]
    participants: usize,
    /// The same seed gives the same people and games
    #[arg(long, value_name = "S", default_value = "1")]
    seed: Seed,
    /// Standard deviations of skill gained for each level of the protocol's grouping question, from -3 to 3
    #[arg(long, value_name = "D", default_value = "0", allow_negative_numbers = true, value_parser = effect)]
    familiarity_effect: f64,
    /// Standard deviations of skill gained with each game that a person plays, from -3 to 3
    #[arg(long, value_name = "D", default_value = "0", allow_negative_numbers = true, value_parser = effect)]
    learning: f64,
    /// Standard deviations of skill that the first arm has more in the quantum versions, from -3 to 3
    #[arg(long, value_name = "D", default_value = "0", allow_negative_numbers = true, value_parser = effect)]
    arm_effect: f64,
    /// What about half of them take up in the quantum versions, and say so: single-rows, sides, gaps or caution
    #[arg(long, value_name = "NAME")]
    strategy: Option<Strategy>,
    /// They judge by the heights of the columns alone, and by none of the evaluator's features
    #[arg(long)]
    skyline: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn participants() -> RangedU64ValueParser<usize> {
    (1..=Simulation::MAX_PARTICIPANTS as u64).into()
}

fn effect(text: &str) -> Result<f64, String> {
    let limit = Simulation::MAX_EFFECT;
    let effect = text
        .parse()
        .ok()
        .filter(|effect: &f64| effect.abs() <= limit);
    effect.ok_or_else(|| format!("give a number from -{limit} to {limit}, such as 0.5"))
}

impl Simulate {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let Self {
            study,
            participants,
            seed,
            familiarity_effect,
            learning,
            arm_effect,
            strategy,
            skyline,
            json,
        } = self;
        let plant = PlantedEffects {
            strategy,
            by_skyline: skyline,
            learning,
            arm_effect,
        };
        let mut store = Store::open(&study)?;
        Simulation {
            participants,
            seed,
            familiarity_effect,
        }
        .run_with(plant, &mut store, &progress("Simulating"))?;
        if !store.study()?.is_simulated() {
            warn(Overview::SIMULATED_LEFT_OUT);
        }
        if json {
            let seed = seed.to_string();
            return out.json(&json!({
                "simulated": participants,
                "seed": seed,
                "familiarity_effect": familiarity_effect,
                "learning": learning,
                "arm_effect": arm_effect,
            }));
        }
        out.line(format!(
            "Added {} to {}, with seed {seed}.",
            counted(participants, "simulated participant"),
            study.display()
        ))
    }
}
