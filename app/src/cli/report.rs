//! `qtetris report`.

use std::path::PathBuf;

use anyhow::Result;
use data::Store;
use data::study::Action;

use super::output::{Output, progress};

/// Write a study's report, with its figures and tables
#[derive(clap::Args)]
#[command(after_help = "Examples:
  qtetris report pilot.sqlite --out report
  qtetris report pilot.sqlite --out by-gaming --by game_frequency")]
pub(super) struct Report {
    /// The study file
    study: PathBuf,
    /// The folder for report.html, figures/ and tables/
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Also group people by this question, such as tetris_familiarity. The protocol's primary results stay
    #[arg(long, value_name = "QUESTION")]
    by: Option<String>,
    /// De-identify: fresh codes, and no dates, notes or free text
    #[arg(long)]
    share: bool,
    /// Keep only some people or games, such as age>=30, station=A or at-limit=no. It may be given several times
    #[arg(long = "where", value_name = "FILTER")]
    filters: Vec<analysis::Filter>,
}

impl Report {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let mut store = Store::open(&self.study)?;
        let bar = progress("Writing the report");
        let study = store.measured_study(&bar)?;
        let study = if self.share {
            study.share().study
        } else {
            study
        };
        let written = reports::write(
            &study,
            &self.out,
            &reports::Options {
                by: self.by,
                filters: self.filters,
                progress: bar.clone(),
            },
        )?;
        drop(bar);
        store.note(Action::Report, &self.out);
        let data = if study.is_simulated() {
            ", from simulated participants"
        } else {
            ""
        };
        out.line(format!("Wrote {}{data}.", written.html.display()))
    }
}
