//! `qtetris merge`.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::{Value, json};
use store::{Store, Taken};
use study::{Clash, Difference, ParticipantCode};

use super::output::{Output, warn};

/// Add the data of other stations, or other copies, of a study
///
/// It is all or nothing, changes only the first file, and can be repeated in any order with the same result.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  qtetris merge study.sqlite library.sqlite lab2.sqlite")]
pub(super) struct Merge {
    /// The file to merge into
    study: PathBuf,
    /// The files to merge from
    #[arg(required = true, value_name = "OTHER")]
    others: Vec<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Merge {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let mut store = Store::open(&self.study)?;
        let merged = store.merge(&self.others, &super::output::progress("Merging"))?;
        if self.json {
            return out.json(&json!({
                "files": merged.files.iter().map(file).collect::<Value>(),
                "erased": merged.erased,
                "new_revision": merged.revision,
                "clashes": store.study()?.clashes().iter().map(clash).collect::<Value>(),
                "warnings": merged.all_warnings(),
            }));
        }
        out.line(&merged)?;
        for warning in merged.all_warnings() {
            warn(warning);
        }
        super::identity::hint(&self.study, &store.study()?);
        Ok(())
    }
}

fn file(taken: &Taken) -> Value {
    json!({
        "file": taken.path.to_string_lossy(),
        "changed": taken.changed,
        "added": taken.added,
        "updated": taken.updated,
        "games": taken.games,
        "revisions": taken.revisions,
        "withdrawn": taken.withdrawn,
        "diverged_games": taken.diverged.iter().map(|game| game.to_string()).collect::<Value>(),
        "conflicts": taken.conflicts.iter().map(conflict).collect::<Value>(),
    })
}

/// Both values are in the study: `kept` is the earlier record's, and `dropped` is what a join in that order sets aside.
fn conflict((code, it): &(ParticipantCode, Difference)) -> Value {
    json!({ "participant": code.as_str(), "field": it.field.to_string(), "kept": it.first.to_string(), "dropped": it.second.to_string() })
}

fn clash(clash: &Clash<'_>) -> Value {
    let sessions = clash.sessions.iter().map(|session| session.id.to_string());
    json!({ "participant": clash.code.as_str(), "sessions": sessions.collect::<Value>() })
}
