//! `qtetris rehearse`.

use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;
use games::Seed;

use super::output::Output;

/// Save simulated sessions as live ones are saved, to try out a laptop and its drive
///
/// It prints a JSON line whenever more is safely on disk. Kill it or cut the power, then run it again: it resumes.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  qtetris rehearse trial.sqlite --speed 10")]
pub(super) struct Rehearse {
    /// The study file. Use one made for the purpose
    study: PathBuf,
    /// How many sessions to finish
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=1000))]
    sessions: u32,
    /// How many times faster than a person, up to 1000
    #[arg(long, value_name = "X", default_value_t = 1, value_parser = value_parser!(u32).range(1..=1000))]
    speed: u32,
    /// Decides how the simulated people play and answer
    #[arg(long, value_name = "S", default_value = "1")]
    seed: Seed,
}

impl Rehearse {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        for _ in 0..self.sessions {
            let mut printed = Ok(());
            simulation::rehearse(&self.study, self.seed, self.speed, &mut |reached| {
                if printed.is_ok() {
                    printed = out.line(serde_json::json!(reached));
                }
            })?;
            printed?;
        }
        Ok(())
    }
}
