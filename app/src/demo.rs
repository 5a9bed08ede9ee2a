//! The demo: a simulated replication of the thesis's study, with its report.

use std::path::{Path, PathBuf};

use anyhow::Result;
use games::Seed;
use simulation::Simulation;
use store::Store;
use study::protocol::Template;
use study::{Action, Progress};

/// As many as took part in the thesis's study.
pub(crate) const PARTICIPANTS: usize = 20;
/// One whose people come near the thesis's median scores.
pub(crate) const SEED: Seed = Seed(10);
/// How many folders are tried for the report.
const MAX_REPORTS: usize = 20;

/// Where the demo's files are.
#[derive(Clone, Debug)]
pub struct Demo {
    pub(crate) study: PathBuf,
    /// The page `report.html`.
    pub(crate) report: PathBuf,
    /// Whether the study was there already.
    pub(crate) reopened: bool,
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
    let files = reports::ReportFiles::new(
        &analysis::MeasuredStudy::read(&mut store, progress)?,
        &options,
    )?;
    // Someone's edits are never overwritten, and they are no reason for the demo to fail.
    let mut others = (2..=MAX_REPORTS).map(|number| dir.join(format!("report-{number}")));
    let mut write =
        |folder: &Path| store.write_out(Action::Report, folder, |_| files.write(folder));
    let written = write(&dir.join("report"))
        .or_else(|error| others.find_map(|folder| write(&folder).ok()).ok_or(error))?;
    Ok(Demo {
        study,
        report: written.html,
        reopened,
    })
}
