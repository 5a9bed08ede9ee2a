//! `qtetris construct`.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use anyhow::{Result, anyhow, ensure};
use bots::construct::{self, Board, Construction, SearchLimit, SearchResult};
use clap::value_parser;
use games::Seed;
use games::tetris::{Rules, Tetris, trace};
use rayon::prelude::*;
use recorder::Timeline;
use serde_json::{Value, json};
use store::{FileProblem, files};
use study::{Replay, counted};

use super::output::{Output, progress};
use super::threads::Threads;

/// Find which bottom rows can be built
///
/// Each round deals I, O or a superposition of two different pieces. The search chooses the deals and the collapses, and
/// must leave the row alone on the field with nothing uncollapsed. Every game that it finds is played with key presses
/// and verified. Any answer has exit status 0.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  qtetris construct --width 7
  qtetris construct --width 5 --age 3 --out replays
  qtetris construct --width 7 --board '...#...' --trace")]
pub(super) struct Construct {
    /// Columns, from 4 to 10
    #[arg(long, value_name = "W", value_parser = value_parser!(u8).range(4..=10))]
    width: u8,
    /// A superposition's age, from 1 to 20
    #[arg(long, value_name = "N", default_value = "2", value_parser = value_parser!(u8).range(1..=20))]
    age: u8,
    /// Build this board instead: up to 8 rows of . and #, top first, with / between them. May be repeated
    #[arg(long, value_name = "ROWS")]
    board: Vec<String>,
    /// Build every board on which an L rests on a J instead
    #[arg(long, conflicts_with = "board")]
    l_on_j: bool,
    /// The longest game to try, up to 40
    #[arg(long, value_name = "N", default_value_t = SearchLimit::USUAL.pieces, value_parser = value_parser!(u32).range(1..=40))]
    max_pieces: u32,
    /// The most positions to keep after each piece, up to 100000
    #[arg(long, value_name = "N", default_value_t = SearchLimit::USUAL.beam, value_parser = value_parser!(u32).range(1..=100_000))]
    beam: u32,
    /// Save each game as a new .qtr file in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    /// Print every game round by round as JSON lines, in place of the table
    #[arg(long, conflicts_with = "json")]
    trace: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// One board's answer, with the recording of a game that builds it.
struct BoardResult {
    board: Board,
    answer: SearchResult,
    proof: Option<Replay>,
}

impl Construct {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let rules = construct::rules(self.width, self.age)?;
        let boards = self.boards(&rules)?;
        // Now, rather than after a long search.
        if let Some(folder) = &self.out {
            ensure!(
                !folder.is_file(),
                "{}: this is not a folder",
                folder.display()
            );
        }
        for file in boards.iter().filter_map(|board| self.file(board)) {
            ensure!(
                !file.exists(),
                "{}: {}",
                file.display(),
                FileProblem::Exists
            );
        }

        let started = Instant::now();
        let results = self.search(&rules, &boards)?;
        let seconds = started.elapsed().as_secs_f64();
        for BoardResult { board, proof, .. } in &results {
            if let Some((file, proof)) = self.file(board).zip(proof.as_ref()) {
                files::write_new(&file, &proof.to_file()?)?;
            }
        }
        if self.trace {
            print_trace(&results, out)
        } else if self.json {
            out.json(&self.as_json(&results, seconds))
        } else {
            self.print_table(&results, seconds, out)
        }
    }

    fn boards(&self, rules: &Rules) -> Result<Vec<Board>> {
        if self.board.is_empty() {
            return Ok(if self.l_on_j {
                Board::l_on_j(rules)
            } else {
                Board::bottom_rows(self.width)
            });
        }
        let mut boards = Vec::new();
        for text in &self.board {
            let board = Board::parse(text, self.width)
                .map_err(|problem| anyhow!("--board {text:.90}: {problem}"))?;
            ensure!(!boards.contains(&board), "--board {text} is given twice");
            boards.push(board);
        }
        Ok(boards)
    }

    fn file(&self, board: &Board) -> Option<PathBuf> {
        let name = board
            .to_string()
            .replace('.', "0")
            .replace('#', "1")
            .replace('/', "-");
        Some(
            self.out
                .as_ref()?
                .join(format!("simulated-age-{}-{name}.qtr", self.age)),
        )
    }

    fn search(&self, rules: &Rules, boards: &[Board]) -> Result<Vec<BoardResult>> {
        let show = progress("Building");
        let done = AtomicUsize::new(0);
        let bound = SearchLimit {
            pieces: self.max_pieces,
            beam: self.beam,
        };
        let settle = |board: &Board| {
            show.check()?;
            let answer = construct::construct(rules, board, bound, &|| show.is_cancelled())?;
            show.step(done.fetch_add(1, Ordering::Relaxed) + 1, boards.len())?;
            let proof = if let SearchResult::Built(game) = &answer {
                Some(prove(board, game)?)
            } else {
                None
            };
            Ok(BoardResult {
                board: board.clone(),
                answer,
                proof,
            })
        };
        let pool = self.threads.pool()?;
        pool.install(|| boards.par_iter().with_max_len(1).map(settle).collect())
    }

    /// The answer's name, and why there is no game if there is none.
    fn verdict(&self, answer: &SearchResult) -> (&'static str, Option<String>) {
        match answer {
            SearchResult::Built(_) => ("built", None),
            SearchResult::Impossible { step } => {
                let width = self.width;
                let why = format!("so the cells left are a multiple of {step}");
                (
                    "impossible",
                    Some(format!(
                        "a piece adds 4 cells and a clear takes {width}, {why}"
                    )),
                )
            }
            SearchResult::NotFound => {
                let pieces = counted(self.max_pieces as usize, "piece");
                (
                    "not_found",
                    Some(format!("within {pieces} and a beam of {}", self.beam)),
                )
            }
        }
    }

    fn tally(&self, results: &[BoardResult]) -> [usize; 3] {
        let named = |name| {
            results
                .iter()
                .filter(|it| self.verdict(&it.answer).0 == name)
                .count()
        };
        ["built", "impossible", "not_found"].map(named)
    }

    fn print_table(&self, results: &[BoardResult], seconds: f64, out: &mut Output) -> Result<()> {
        let [built, impossible, not_found] = self.tally(results);
        let Self { width, age, .. } = self;
        let tally = format!("{built} built, {impossible} impossible, {not_found} not found");
        out.line(format!(
            "Width {width}, age {age}: {tally}, in {seconds:.1} s."
        ))?;
        let rows = results.iter().map(|BoardResult { board, answer, .. }| {
            let (name, reason) = self.verdict(answer);
            let (pieces, how) = match answer {
                SearchResult::Built(game) => {
                    let doubt = if game.is_shortest { "" } else { " or fewer" };
                    (
                        format!("{}{doubt}", game.landings.len()),
                        deals(game).join(" "),
                    )
                }
                _ => (String::new(), reason.unwrap_or_default()),
            };
            [board.to_string(), name.replace('_', " "), pieces, how]
        });
        out.table(
            [
                "board",
                "answer",
                "pieces",
                "deals (a pair becomes its first piece), or why none",
            ],
            rows,
        )?;
        match &self.out {
            _ if built == 0 => Ok(()),
            Some(folder) => out.line(format!(
                "\nSaved {} in {}.",
                counted(built, "replay"),
                folder.display()
            )),
            None => out.line("\nAdd --out DIR to save the replays."),
        }
    }

    fn as_json(&self, results: &[BoardResult], seconds: f64) -> Value {
        let entry = |BoardResult { board, answer, .. }: &BoardResult| {
            let (name, reason) = self.verdict(answer);
            let game = if let SearchResult::Built(game) = answer {
                Some(&**game)
            } else {
                None
            };
            json!({
                "board": board.to_string(), "cells": board.cells(), "answer": name, "reason": reason,
                "pieces": game.map(|game| game.landings.len()), "shortest": game.map(|game| game.is_shortest),
                "deals": game.map(deals), "replay": game.and(self.file(board)).map(|file| file.display().to_string()),
            })
        };
        let [built, impossible, not_found] = self.tally(results);
        json!({
            "width": self.width, "age": self.age, "max_pieces": self.max_pieces, "beam": self.beam,
            "built": built, "impossible": impossible, "not_found": not_found, "seconds": seconds,
            "boards": results.iter().map(entry).collect::<Vec<_>>(),
        })
    }
}

/// Records the game as key presses, and plays the recording again to see that it ends on `board`.
fn prove(board: &Board, game: &Construction) -> Result<Replay> {
    let replay = Replay::performed(&game.setup, Seed(0), &game.landings)?;
    let end = Timeline::new(&replay.recording_of::<Tetris>()?)
        .events()
        .last()
        .and_then(|round| Board::of(&round.position));
    ensure!(
        replay.fault.is_none() && end.as_ref() == Some(board),
        "the game found for {board} does not build it"
    );
    Ok(replay)
}

fn deals(game: &Construction) -> Vec<String> {
    game.landings
        .iter()
        .map(|landing| landing.deal().to_string())
        .collect()
}

fn print_trace(results: &[BoardResult], out: &mut Output) -> Result<()> {
    for BoardResult { board, proof, .. } in results {
        let Some(proof) = proof else { continue };
        let recording = proof.recording_of::<Tetris>()?;
        out.line(trace::header(
            &format!("construct-{board}"),
            &recording.settings,
            recording.seed,
        ))?;
        Timeline::new(&recording)
            .events()
            .iter()
            .try_for_each(|round| out.line(trace::round(round)))?;
    }
    Ok(())
}
