//! `qtetris export`.

use std::path::PathBuf;

use analysis::export::{Export, Format, Replays};
use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::{Map, json};
use store::Store;
use study::Sharing;

use super::output::{self, Output};
use super::sharing::{self, ShareOptions};

/// Write a study's data as tidy tables, with a codebook, or its games as replay files
#[derive(clap::Args)]
#[command(after_help = "Examples:
  qtetris export pilot.sqlite --out data
  qtetris export pilot.sqlite --out public --format psych-ds --share
  qtetris export pilot.sqlite --out public --share --coarsen game_frequency
  qtetris export pilot.sqlite --out games --format replays")]
pub(super) struct ExportTables {
    /// The study file, or for replays a player's library too
    study: PathBuf,
    /// The folder for the files
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The kind of files
    #[arg(long, default_value = Format::default().id(), value_parser = formats())]
    format: Files,
    #[command(flatten)]
    share: ShareOptions,
    /// Put the participant's code and the date inside each replay file
    #[arg(long, conflicts_with = "share")]
    identify: bool,
    /// Print the files and their numbers of rows as JSON
    #[arg(long)]
    json: bool,
}

const REPLAYS: &str = "replays";

/// The format of the tables, or none for replays.
#[derive(Clone, Copy)]
struct Files(Option<Format>);

fn formats() -> impl TypedValueParser<Value = Files> {
    let named = |id: String| Files(Format::ALL.into_iter().find(|format| format.id() == id));
    PossibleValuesParser::new(Format::ALL.map(Format::id).into_iter().chain([REPLAYS])).map(named)
}

impl ExportTables {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let Files(format) = self.format;
        let progress = output::progress("Exporting");
        ensure!(
            format.is_none() || !self.identify,
            "--identify goes with --format replays. Tables have the codes anyway."
        );
        let sharing = self.share.sharing();
        ensure!(
            format.is_some() || sharing.as_ref().is_none_or(|it| *it == Sharing::default()),
            "--coarsen and --drop go with tables. Replays have no answers."
        );
        let mut store = Store::open(&self.study)?;
        let done = match format {
            Some(format) => Export::new(format, sharing).write(&mut store, &self.out, &progress),
            None if sharing.is_some() => Replays::Shared.write(&mut store, &self.out, &progress),
            None if self.identify => Replays::Identified.write(&mut store, &self.out, &progress),
            None => Replays::Anonymous.write(&mut store, &self.out, &progress),
        }?;
        drop(progress);
        done.warnings.iter().for_each(output::warn);
        if self.json {
            return out.json(&json!({
                "format": format.map_or(REPLAYS, Format::id),
                "shared": done.shared,
                "sharing": done.disclosure.as_ref().map(sharing::to_json),
                "participants": done.participants,
                "simulated": done.simulated,
                "files": done.files.iter().map(|file| file.to_string_lossy()).collect::<Vec<_>>(),
                "rows": done.tables.iter().map(|&(name, rows)| (name.to_owned(), rows.into())).collect::<Map<_, _>>(),
                "warnings": done.warnings,
            }));
        }
        out.line(done.summary(&self.out))?;
        if let Some(disclosure) = &done.disclosure {
            sharing::tell(disclosure, out)?;
        }
        if done.tables.is_empty() {
            return Ok(());
        }
        out.table(
            ["Table", "Rows"],
            done.tables
                .iter()
                .map(|(name, rows)| [name.to_string(), rows.to_string()]),
        )
    }
}
