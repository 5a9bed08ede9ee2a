//! `qtetris withdraw`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use store::Store;
use study::Receipt;
use study::{ParticipantCode, Trail};

use super::output::Output;

/// Erase one participant from a study and its automatic backups
///
/// It prints a receipt that lists the stations, copies, exports and reports that may still hold them. If it is cut
/// short, it is finished when the study is next opened.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  qtetris withdraw study.sqlite A007
  qtetris withdraw study.sqlite A007 --yes > receipt.txt")]
pub(super) struct Withdraw {
    /// The study file
    study: PathBuf,
    /// The participant's code, or their session's id if two people have it
    code: ParticipantCode,
    /// Do it. Without this, it only says what would be erased
    #[arg(long)]
    yes: bool,
    /// Print the receipt as JSON
    #[arg(long)]
    json: bool,
}

impl Withdraw {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let mut store = Store::open(&self.study)?;
        ensure!(
            self.yes,
            "nothing was erased. Add --yes to go ahead.\n{}",
            store.erasure(&self.code)?
        );
        let receipt = store.withdraw(&self.code, &super::output::progress("Erasing"))?;
        if self.json {
            out.json(&as_json(&receipt))
        } else {
            out.line(&receipt)
        }?;
        let failures = &receipt.cleaning.failures;
        ensure!(
            failures.is_empty(),
            "the withdrawal is not complete. {}",
            failures.join("\n")
        );
        Ok(())
    }
}

pub(super) fn as_json(
    Receipt {
        erasure, cleaning, ..
    }: &Receipt,
) -> Value {
    let file = |Trail {
                    action,
                    path,
                    station,
                    at,
                }: &Trail| json!({ "path": path, "action": action.id(), "station": station, "at": at.to_string() });
    json!({
        "participant": erasure.code.as_str(),
        "session": erasure.session.to_string(),
        "withdrawn_at": erasure.withdrawal.at.to_string(),
        "erased": erasure.held.map(|it| json!({ "games": it.games, "answers": it.answers, "log_entries": it.log_entries })),
        "backups_cleaned": cleaning.backups,
        "not_cleaned": cleaning.failures,
        "stations": erasure.stations,
        "imported_from": erasure.imported_from,
        "files": erasure.files.iter().map(file).collect::<Value>(),
    })
}
