//! `qtetris verify`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use serde_json::{Value, json};
use store::{Failure, Source, SourceKind, Verdict};
use study::counted;

use super::output::{Output, progress};

/// Replay every game and compare it with what is stored
///
/// If any differs, it names the first game and round that do, and exits with status 1.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  qtetris verify pilot.sqlite")]
pub(super) struct Verify {
    /// A study, a player's library or a .qtr replay file
    source: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Verify {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let source = Source::open(&self.source)?;
        let verdict = source.verify(&progress("Replaying"))?;
        let Verdict {
            games,
            rounds,
            inputs,
            imported,
            failures,
        } = &verdict;
        if self.json {
            out.json(&as_json(&verdict))?;
        } else if failures.is_empty() {
            let games = counted(*games, "game");
            out.line(format!(
                "Verified {games} ({rounds} rounds, {inputs} inputs): all replay exactly as stored."
            ))?;
            if *imported > 0 {
                out.line(format!(
                    "Left out {}, with a score but no recording.",
                    counted(*imported, "imported game")
                ))?;
            }
        } else if source.kind() != SourceKind::File {
            failures
                .iter()
                .try_for_each(|failure| out.line(describe(failure)))?;
        }
        if let Some(first) = failures.first() {
            if source.kind() == SourceKind::File {
                bail!(
                    "{}: {}.\n`qtetris replay` plays that much. Ask for a new copy.",
                    self.source.display(),
                    first.problem
                );
            }
            bail!(
                "{}: {} of {} did not replay as stored. The first is {}.\n\
                 The file was changed or damaged after play. Keep it, and compare it with a backup.",
                self.source.display(),
                failures.len(),
                counted(*games, "game"),
                describe(first),
            );
        }
        Ok(())
    }
}

fn describe(
    Failure {
        game,
        participant,
        condition,
        round,
        problem,
    }: &Failure,
) -> String {
    let participant = participant
        .as_ref()
        .map(|code| format!("participant {code}, "))
        .unwrap_or_default();
    let round = round
        .map(|round| format!(", round {round}"))
        .unwrap_or_default();
    format!("game {game} ({participant}{condition}){round}: {problem}")
}

fn as_json(
    Verdict {
        games,
        rounds,
        inputs,
        imported,
        failures,
    }: &Verdict,
) -> Value {
    let failure = |failure: &Failure| {
        json!({
            "game": failure.game.to_string(),
            "participant": failure.participant.as_ref().map(ToString::to_string),
            "condition": failure.condition,
            "round": failure.round,
            "problem": failure.problem,
        })
    };
    json!({
        "ok": failures.is_empty(),
        "games": games,
        "rounds": rounds,
        "inputs": inputs,
        "imported": imported,
        "failures": failures.iter().map(failure).collect::<Value>(),
    })
}
