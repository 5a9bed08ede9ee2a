//! `qtetris demo`.

use std::path::PathBuf;

use analysis::Dataset;
use anyhow::Result;
use games::Seed;
use serde_json::{Value, json};
use store::Store;
use study::counted;

use super::output::{Output, progress, warn};
use super::simulate::participants;
use crate::demo;
use crate::window::{self, Launch};

/// Simulate a study, write its report and open it in the app
///
/// A study that is in the folder already is reopened. With no display, it stops after the summary.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  qtetris demo
  qtetris demo larger --participants 60 --seed 7 --no-window")]
pub(super) struct Demo {
    /// The folder for study.sqlite and report/
    #[arg(default_value = "demo-study")]
    dir: PathBuf,
    #[arg(long, value_name = "N", value_parser = participants())]
    #[arg(help = format!("How many people to simulate [default: {}]", demo::PARTICIPANTS))]
    participants: Option<usize>,
    #[arg(long, value_name = "S", help = format!("The same seed gives the same study [default: {}]", demo::SEED))]
    seed: Option<Seed>,
    /// Do not open the app
    #[arg(long)]
    no_window: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Demo {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let participants = self.participants.unwrap_or(demo::PARTICIPANTS);
        let seed = self.seed.unwrap_or(demo::SEED);
        let files = demo::prepare(&self.dir, participants, seed, &progress("Simulating"))?;
        if files.reopened && (self.participants.is_some() || self.seed.is_some()) {
            warn(
                "The study was there already, so --participants and --seed have no effect. Name a new folder.",
            );
        }
        if !files.report.starts_with(self.dir.join("report")) {
            warn(
                "The folder `report` has been changed, so it is left as it is and the report has a new one.",
            );
        }
        let dataset = Dataset::unmeasured(&Store::open(&files.study)?.study()?)?;
        if self.json {
            out.json(&as_json(&files, &dataset))?;
        } else {
            summary(out, &files, &dataset)?;
        }
        // The demo's work is done, so a display that is named but cannot be reached is no failure either.
        if !self.no_window
            && window::has_display()
            && let Err(error) = window::open(Launch::Study(files.study))
        {
            warn(format!("{error:#}"));
        }
        Ok(())
    }
}

fn summary(out: &mut Output, files: &demo::Demo, dataset: &Dataset) -> Result<()> {
    let people = counted(
        dataset.people.len(),
        if dataset.simulated {
            "simulated participant"
        } else {
            "participant"
        },
    );
    out.line(format!(
        "{} a study of {people}.",
        if files.reopened {
            "Reopened"
        } else {
            "Created"
        }
    ))?;
    let rows = dataset.scores().map(|(condition, it)| {
        [
            condition.name.clone(),
            it.n.to_string(),
            it.median.to_string(),
        ]
    });
    if dataset.scored().next().is_some() {
        out.table(["Condition", "n", "Median score"], rows)?;
    }
    out.line(format!(
        "\nStudy:  {}\nReport: {}",
        files.study.display(),
        files.report.display()
    ))
}

fn as_json(files: &demo::Demo, dataset: &Dataset) -> Value {
    let conditions = dataset
        .scores()
        .map(|(condition, it)| json!({ "condition": condition.id, "n": it.n, "median_score": it.median }));
    json!({
        "study": files.study.to_string_lossy(),
        "report": files.report.to_string_lossy(),
        "simulated": dataset.simulated,
        "reopened": files.reopened,
        "participants": dataset.people.len(),
        "conditions": conditions.collect::<Value>(),
    })
}
