//! `qtetris solve`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::value_parser;
use serde_json::json;
use store::{FileProblem, files};
use study::counted;
use study::puzzle::{Chance, Puzzle};
use study::solving::{Answer, Limit, Limits, Solved};

use super::output::{Output, progress, warn};

/// Decide a puzzle, with a replay as proof
///
/// The answer is yes, no after a complete search, or unknown at a limit. With superpositions it gives the best chance of
/// success for a player who knows the pieces, but no collapse before it happens. Any answer has exit status 0.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  qtetris solve --list
  qtetris solve either-way --print > mine.toml
  qtetris solve mine.toml --out proof.qtr
  qtetris solve mine.toml --seconds 600 --memory 4096 --json")]
pub(super) struct Solve {
    /// A puzzle file, or a name from --list
    #[arg(required_unless_present = "list")]
    puzzle: Option<PathBuf>,
    /// Save the proof of a yes as a new replay file
    #[arg(long, value_name = "FILE.qtr")]
    out: Option<PathBuf>,
    /// Give up after this time
    #[arg(long, value_name = "S", default_value = "60", value_parser = value_parser!(u32).range(1..=1_000_000))]
    seconds: u32,
    /// Give up when the search holds this many MiB
    #[arg(long, value_name = "MIB", default_value = "1024", value_parser = value_parser!(u32).range(1..=1_000_000))]
    memory: u32,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// List the puzzles that come with qtetris
    #[arg(long, exclusive = true)]
    list: bool,
    /// Check the puzzle and print its text, in place of solving it
    #[arg(long, conflicts_with_all = ["out", "json"])]
    print: bool,
}

impl Solve {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let Some(path) = &self.puzzle else {
            return list(out);
        };
        let puzzle = store::read_puzzle(path)?;
        if self.print {
            return out.verbatim(&puzzle.text);
        }
        if let Some(file) = &self.out {
            // Now, rather than after a long search.
            ensure!(
                !file.exists(),
                "{}: {}",
                file.display(),
                FileProblem::Exists
            );
        }
        let bytes = (self.memory as usize).saturating_mul(1 << 20);
        let limits = Limits {
            time: Duration::from_secs(self.seconds.into()),
            bytes,
        };
        let solved = puzzle.solve(limits, &progress("Searching, in seconds"))?;
        let saved = match (&solved.answer, &self.out) {
            (Answer::Yes { proof, .. }, Some(file)) => {
                files::write_new(file, &proof.to_file()?).map(|()| Some(file))?
            }
            _ => None,
        };
        if let Some((stated, found)) = puzzle
            .chance
            .zip(solved.answer.chance())
            .filter(|(a, b)| a != b)
        {
            warn(format!(
                "the puzzle states a chance of {stated}, but the best is {found}."
            ));
        }
        if self.json {
            out.json(&as_json(&puzzle, &solved, saved))
        } else {
            self.print_text(&solved, saved, out)
        }
    }

    fn print_text(&self, solved: &Solved, saved: Option<&PathBuf>, out: &mut Output) -> Result<()> {
        out.line(match solved.answer {
            Answer::Yes {
                chance: Chance::CERTAIN,
                ..
            } => "yes: the best play always succeeds.".to_owned(),
            Answer::Yes { chance, .. } => {
                format!("yes, with luck: the best play succeeds with chance {chance}.")
            }
            Answer::No => "no: the search was complete, and nothing succeeds.".to_owned(),
            Answer::Unknown(Limit::Time) => format!(
                "unknown: {} s were not enough. Raise --seconds.",
                self.seconds
            ),
            Answer::Unknown(Limit::Memory) => format!(
                "unknown: {} MiB were not enough. Raise --memory.",
                self.memory
            ),
        })?;
        out.line(format!(
            "Searched {} in {:.2} s.",
            counted(solved.effort.positions, "position"),
            solved.time.as_secs_f64()
        ))?;
        match (saved, &solved.answer) {
            (Some(file), _) => out.line(format!(
                "Watch the proof with `qtetris replay {}`.",
                file.display()
            )),
            (None, Answer::Yes { .. }) => out.line("Add --out FILE.qtr to save the proof."),
            (None, _) => Ok(()),
        }
    }
}

fn as_json(puzzle: &Puzzle, solved: &Solved, saved: Option<&PathBuf>) -> serde_json::Value {
    let (answer, limit) = match solved.answer {
        Answer::Yes { .. } => ("yes", None),
        Answer::No => ("no", None),
        Answer::Unknown(Limit::Time) => ("unknown", Some("time")),
        Answer::Unknown(Limit::Memory) => ("unknown", Some("memory")),
    };
    let chance = solved.answer.chance();
    json!({
        "title": puzzle.title, "answer": answer, "limit": limit,
        "chance": chance.map(Chance::approximately), "exact_chance": chance.map(|chance| chance.to_string()),
        "positions": solved.effort.positions, "seconds": solved.time.as_secs_f64(),
        "replay": saved.map(|file| file.display().to_string()),
    })
}

fn list(out: &mut Output) -> Result<()> {
    out.line("Play one with `qtetris play --puzzle NAME`.")?;
    let rows = Puzzle::set().iter().map(|(name, puzzle)| {
        let chance = puzzle
            .chance
            .map(|chance| chance.to_string())
            .unwrap_or_default();
        [
            (*name).to_owned(),
            puzzle.setup.rules().version.to_string(),
            chance,
            puzzle.title.clone(),
        ]
    });
    out.table(["name", "version", "best chance", "title"], rows)
}
