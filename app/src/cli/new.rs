//! `qtetris new` and `qtetris template`.

use std::path::PathBuf;

use anyhow::Result;
use store::Store;
use study::counted;
use study::protocol::Template;

use super::output::{Output, warn};

/// Create a study
///
/// An existing file is never overwritten.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  qtetris new pilot.sqlite
  qtetris new replication.sqlite --template thesis
  qtetris new primer.sqlite --template experiment
  qtetris new study.sqlite --protocol protocol.toml")]
pub(super) struct New {
    /// The file to create
    study: PathBuf,
    /// The built-in protocol to use
    #[arg(
        long,
        value_name = "standard|thesis|experiment",
        default_value = "standard"
    )]
    template: Template,
    /// A protocol of your own, as TOML. `qtetris template` prints one to start from
    #[arg(long, value_name = "FILE", conflicts_with = "template")]
    protocol: Option<PathBuf>,
}

impl New {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let protocol = self.protocol.map_or_else(
            || Ok(self.template.protocol()),
            |file| store::read_protocol(&file),
        )?;
        Store::create(&self.study, &protocol)?;
        for warning in protocol
            .warnings()
            .into_iter()
            .chain(store::folder_warning(&self.study))
        {
            warn(warning);
        }
        let path = self.study.display();
        let conditions = counted(protocol.conditions.len(), "condition");
        out.line(format!(
            "Created {path}, with {conditions}: {}",
            protocol.title
        ))?;
        out.line(format!("Run a participant with `qtetris run {path}`."))
    }
}

/// Print a built-in protocol, to edit and give to `new --protocol`
#[derive(clap::Args)]
#[command(after_help = "Example:\n  qtetris template standard > protocol.toml")]
pub(super) struct PrintTemplate {
    /// standard, thesis or experiment
    template: Template,
}

impl PrintTemplate {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        self.template
            .text()
            .lines()
            .try_for_each(|line| out.line(line))
    }
}
