//! `qtetris report`.

use std::path::PathBuf;

use analysis::export::{OTHER_FILES, holds_more};
use anyhow::{Result, ensure};
use store::Store;
use study::Action;

use super::output::{Output, progress, warn};
use super::sharing::{self, ShareOptions};

/// Write a study's report, with its figures and tables
#[derive(clap::Args)]
#[command(after_help = "Examples:
  qtetris report pilot.sqlite --out report
  qtetris report pilot.sqlite --out by-gaming --by game_frequency
  qtetris report study.sqlite --out trial --pilots")]
pub(super) struct Report {
    /// The study file
    study: PathBuf,
    /// The folder for report.html, figures/ and tables/
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Also group people by this question or score, or by arm or language. The protocol's primary results stay
    #[arg(long, value_name = "QUESTION")]
    by: Option<String>,
    #[command(flatten)]
    share: ShareOptions,
    /// Keep only some people or games, such as age>=30, arm=control or at-limit=no. It may be given several times
    #[arg(long = "where", value_name = "FILTER")]
    filters: Vec<analysis::Filter>,
    /// Report on the sessions that are marked as pilots, in place of those that count
    #[arg(long)]
    pilots: bool,
}

impl Report {
    pub(super) fn run(mut self, out: &mut Output) -> Result<()> {
        self.filters
            .extend(self.pilots.then(analysis::Filter::pilots));
        let of_pilots = self.filters.iter().any(analysis::Filter::is_pilots);
        let sharing = self.share.sharing();
        ensure!(
            !of_pilots || sharing.is_none(),
            "pilots are never shared, so leave out --share"
        );
        let mut store = Store::open(&self.study)?;
        let bar = progress("Writing the report");
        let (study, written) =
            store.write_out(Action::Report, &self.out, |store| -> Result<_> {
                let study = analysis::MeasuredStudy::read(store, &bar)?;
                let study = match sharing {
                    Some(sharing) => study.share(&sharing)?,
                    None => study,
                };
                let filtered = self.filters.iter().map(analysis::Filter::name);
                for question in filtered.chain(self.by.as_deref()) {
                    sharing::ensure_shared(&study.study.disclosure, question)?;
                }
                let written = reports::write(
                    &study,
                    &self.out,
                    &reports::Options {
                        by: self.by,
                        filters: self.filters,
                        progress: bar.clone(),
                    },
                )?;
                Ok((study.study, written))
            })?;
        drop(bar);
        for warning in study
            .hold_warning()
            .into_iter()
            .chain(study.fault_warning())
        {
            warn(warning);
        }
        let data = if of_pilots {
            ", from the pilots"
        } else if study.is_simulated() {
            ", from simulated participants"
        } else {
            ""
        };
        out.line(format!("Wrote {}{data}.", written.html.display()))?;
        if study.shared {
            if holds_more(&self.out, &written.files) {
                warn(OTHER_FILES);
            }
            sharing::tell(&study.disclosure, out)?;
        }
        Ok(())
    }
}
