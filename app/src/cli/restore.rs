//! `qtetris restore`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::{Value, json};
use store::backups::{self, Backup};
use study::counted;

use super::output::Output;

/// List a study's automatic backups, or put one in its place
///
/// The study may be damaged or gone. The file that is replaced is kept among the backups, and nobody who has withdrawn
/// comes back.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  qtetris restore pilot.sqlite
  qtetris restore pilot.sqlite 1
  qtetris restore pilot.sqlite /media/stick/pilot-monday.sqlite")]
pub(super) struct Restore {
    /// The study file
    study: PathBuf,
    /// A number from the list, or any copy of the study. Without it, the backups are listed
    backup: Option<PathBuf>,
    /// Print the list as JSON
    #[arg(long, conflicts_with = "backup")]
    json: bool,
}

impl Restore {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let listed = backups::list(&self.study)?;
        let Some(named) = &self.backup else {
            return self.list(out, &listed);
        };
        let restored = backups::restore(&self.study, choose(named, &listed)?)?;
        let sessions = counted(restored.study.sessions.len(), "session");
        out.line(format!(
            "Restored {}, with {sessions}.",
            self.study.display()
        ))?;
        restored.kept.map_or(Ok(()), |kept| {
            out.line(format!(
                "The file that it replaced is now {}.",
                kept.display()
            ))
        })
    }

    fn list(&self, out: &mut Output, listed: &[Backup]) -> Result<()> {
        if listed.is_empty() {
            // A mistyped name should not pass for a study without backups.
            store::Store::open(&self.study).context("there are no backups")?;
        }
        let numbered = (1_usize..).zip(listed);
        if self.json {
            let entry = |(number, it): (usize, &Backup)| {
                let at = it.at.to_string();
                let file = it.path.to_string_lossy();
                json!({ "number": number, "at": at, "occasion": it.occasion.id(), "sessions": it.sessions(), "file": file })
            };
            return out.json(&json!({ "backups": numbered.map(entry).collect::<Value>() }));
        }
        if listed.is_empty() {
            return out
                .line("There are no backups yet. One is made after each session and each change.");
        }
        out.line(format!(
            "{} in {}",
            counted(listed.len(), "backup"),
            backups::folder(&self.study).display()
        ))?;
        let rows = numbered.map(|(number, it)| {
            let sessions = it
                .sessions()
                .map_or("unreadable".to_owned(), |sessions| sessions.to_string());
            [
                number.to_string(),
                it.at.local(),
                it.occasion.label().to_owned(),
                sessions,
            ]
        });
        out.table(["Number", "Made", "Why", "Sessions"], rows)?;
        out.line(format!(
            "\nRestore one with `qtetris restore {} NUMBER`.",
            self.study.display()
        ))
    }
}

fn choose<'a>(named: &'a Path, listed: &'a [Backup]) -> Result<&'a Path> {
    let Some(number) = named.to_str().and_then(|text| text.parse::<usize>().ok()) else {
        return Ok(named);
    };
    let backup = number.checked_sub(1).and_then(|index| listed.get(index));
    let missing = || format!("there is no backup {number}. Leave out the number to list them.");
    Ok(&backup.with_context(missing)?.path)
}
