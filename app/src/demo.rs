//! The demo: a simulated replication of the thesis's study, with its report.

use std::path::{Path, PathBuf};

use anyhow::Result;
use data::protocol::Template;
use data::simulation::Simulation;
use data::study::Action;
use data::{Progress, Store};
use games::Seed;

/// As many as took part in the thesis's study.
pub const PARTICIPANTS: usize = 20;
pub const SEED: Seed = Seed(2024);
/// How many folders are tried for the report.
const MAX_REPORTS: usize = 20;

/// Where the demo's files are.
#[derive(Clone, Debug)]
pub struct Demo {
    pub study: PathBuf,
    /// The page `report.html`.
    pub report: PathBuf,
    /// Whether the study was there already.
    pub reopened: bool,
}

/// Simulates a study into `dir`, whole or not at all, unless one is there, and writes its report.
pub fn prepare(dir: &Path, participants: usize, seed: Seed, progress: &Progress) -> Result<Demo> {
    let study = dir.join("study.sqlite");
    let reopened = study.exists();
    let mut store = if reopened {
        Store::open(&study)?
    } else {
        let simulation = Simulation {
            participants,
            seed,
            familiarity_effect: 0.0,
        };
        Store::create_with(&study, &Template::Thesis.protocol(), |store| {
            simulation.run(store, progress)
        })?
    };
    let options = reports::Options {
        progress: progress.clone(),
        ..reports::Options::default()
    };
    let files = reports::Files::new(&store.measured_study(progress)?, &options)?;
    // Someone's edits are never overwritten, and they are no reason for the demo to fail.
    let mut others = (2..=MAX_REPORTS).map(|number| dir.join(format!("report-{number}")));
    let written = files.write(&dir.join("report")).or_else(|error| {
        others
            .find_map(|folder| files.write(&folder).ok())
            .ok_or(error)
    })?;
    store.note(Action::Report, written.html.parent().unwrap_or(dir));
    Ok(Demo {
        study,
        report: written.html,
        reopened,
    })
}
