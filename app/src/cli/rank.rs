//! `qtetris rank`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use games::Tick;
use recorder::stopwatch_text;
use serde_json::{Value, json};
use store::ranking::{Entry, Ranking};
use study::{ChallengeCode, counted};

use super::output::{Output, progress};

/// Verify and rank the replay files of a challenge
///
/// Every file is replayed from its keys. One that is damaged, or of another deal, is left out with the reason.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  qtetris rank P800-0P3D handed-in
  qtetris rank P800-0P3D ann.qtr bo.qtr --json")]
pub(super) struct Rank {
    /// The challenge's code, from the app's Challenge screen
    code: ChallengeCode,
    /// Replay files, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Rank {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let ranking = Ranking::of(self.code, &self.paths, &progress("Replaying"))?;
        if self.json {
            out.json(&self.as_json(&ranking))?;
        } else {
            self.print(&ranking, out)?;
        }
        ensure!(
            !ranking.entries.is_empty(),
            "none of these files is a sound game of challenge {}. Check the code.",
            self.code
        );
        Ok(())
    }

    fn print(&self, ranking: &Ranking, out: &mut Output) -> Result<()> {
        let code = self.code;
        out.line(format!(
            "Challenge {code} ({}, {}): {} verified and ranked.",
            code.rules().version.label(),
            code.mode().id(),
            counted(ranking.entries.len(), "game"),
        ))?;
        let row = |entry: &Entry| {
            [
                entry.place.to_string(),
                entry.player.clone().unwrap_or_default(),
                entry.result.to_string(),
                entry.progress.outcome.rows.to_string(),
                stopwatch_text(entry.progress.tick),
                entry.pauses.to_string(),
                entry.file.display().to_string(),
            ]
        };
        if !ranking.entries.is_empty() {
            let headings = [
                "place", "player", "result", "rows", "time", "pauses", "file",
            ];
            out.table(headings, ranking.entries.iter().map(row))?;
        }
        let remarks = ranking.remarks(|file| file.display().to_string());
        if !remarks.is_empty() {
            out.line(format!("\n{}", remarks.join("\n")))?;
        }
        Ok(())
    }

    fn as_json(&self, ranking: &Ranking) -> Value {
        let entry = |entry: &Entry| {
            json!({
                "place": entry.place,
                "player": entry.player,
                "file": entry.file.to_string_lossy(),
                "score": entry.progress.outcome.score,
                "rows": entry.progress.outcome.rows,
                "seconds": f64::from(entry.progress.tick.0) / f64::from(Tick::PER_SECOND),
                "end": entry.progress.end.map(recorder::EndReason::id),
                "pauses": entry.pauses,
                "same_as": entry.same_as.as_deref().map(|file| file.to_string_lossy()),
            })
        };
        let left_out = |(file, why): &(PathBuf, String)| json!({"file": file.to_string_lossy(), "reason": why});
        json!({
            "code": self.code.to_string(),
            "version": self.code.rules().version.id(),
            "handling": self.code.rules().handling.id(),
            "mode": self.code.mode().id(),
            "seed": self.code.seed().0,
            "ranking": ranking.entries.iter().map(entry).collect::<Value>(),
            "left_out": ranking.left_out.iter().map(left_out).collect::<Value>(),
        })
    }
}
