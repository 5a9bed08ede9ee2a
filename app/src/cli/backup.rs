//! `qtetris backup`.

use std::path::PathBuf;

use anyhow::Result;
use store::Store;

use super::output::Output;

/// Write a consistent copy of a study
///
/// It can run while a session is live. An existing file is never overwritten.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  qtetris backup pilot.sqlite /media/stick/pilot-monday.sqlite")]
pub(super) struct Backup {
    /// A study, or a player's library
    study: PathBuf,
    /// The file to create
    file: PathBuf,
}

impl Backup {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let mut store = Store::open(&self.study)?;
        store.save_copy(&self.file, &super::output::progress("Copying"))?;

        out.line(format!(
            "Copied {} to {}.",
            self.study.display(),
            self.file.display()
        ))
    }
}
