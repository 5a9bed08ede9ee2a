//! `qtetris bot`.

use std::time::Instant;

use anyhow::Result;
use bots::Mean;
use bots::tetris::{Bot, Policy};
use clap::value_parser;
use games::tetris::{Handling, Limit, RoundEnd, Rules, Setup, Tetris, Version, trace};
use games::{Ending, Game, Outcome, Seed};
use rayon::prelude::*;
use serde_json::json;
use study::counted;
use study::protocol::rules_with;

use super::output::{Output, progress};
use super::threads::Threads;

/// Games between two steps of the progress bar, for each thread.
const BATCH: usize = 64;

/// Let a bot play, with no clock
///
/// It sees what a player sees, and takes only placements that keys can reach. Nothing is recorded.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  qtetris bot entangled
  qtetris bot fixed_age --policy bcts --games 200 --json
  qtetris bot maximal_age --rule once --rule pieces=trominoes
  qtetris bot minimal_age --games 1 --seed 7 --trace")]
pub(super) struct PlayBot {
    /// classical, minimal_age, fixed_age, entangled, maximal_age or entangled_sequential
    version: Version,
    /// random, dellacherie, bcts or best
    #[arg(long, value_name = "P", default_value = "best")]
    policy: Policy,
    /// How many games to play
    #[arg(long, value_name = "N", default_value = "30", value_parser = value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// The seed of the first game. Each later game has the next number
    #[arg(long, value_name = "S", default_value = "1")]
    seed: Seed,
    /// Columns, from 4 to 32
    #[arg(long, value_name = "W", default_value = "10", value_parser = value_parser!(u8).range(4..=32))]
    width: u8,
    /// Rows, from 4 to 64
    #[arg(long, value_name = "H", default_value = "20", value_parser = value_parser!(u8).range(4..=64))]
    height: u8,
    /// Any other setting of a protocol's `rules`, such as cascade, age=5 or pieces=dominoes. It can be repeated
    #[arg(long = "rule", value_name = "NAME[=VALUE]")]
    rules: Vec<String>,
    /// Stop a game after this many rounds
    #[arg(long, value_name = "R", default_value = "2000", value_parser = value_parser!(u32).range(1..=1_000_000))]
    max_rounds: u32,
    #[command(flatten)]
    threads: Threads,
    /// Print every round as a line of JSON, in place of the summary
    #[arg(long)]
    trace: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl PlayBot {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let size = [
            format!("width={}", self.width),
            format!("height={}", self.height),
        ];
        let rules = rules_with(
            Rules::preset(self.version, Handling::Standard),
            &[&size[..], &self.rules].concat(),
        );
        let rules = rules.map_err(anyhow::Error::msg)?;
        let setup = Setup::new(rules).with_limit(Limit {
            rounds: Some(self.max_rounds),
            seconds: None,
            rows: None,
        })?;
        let seeds: Vec<_> = (0..self.games)
            .map(|game| Seed(self.seed.0.wrapping_add(game.into())))
            .collect();
        if self.trace {
            return self.print_trace(&setup, &seeds, out);
        }

        let pool = self.threads.pool()?;
        let started = Instant::now();
        let show = progress("Playing");
        let mut results = Vec::new();
        for batch in seeds.chunks(BATCH * pool.current_num_threads()) {
            show.step(results.len(), seeds.len())?;
            let games = batch
                .par_iter()
                .with_max_len(1)
                .map(|&seed| self.play(&setup, seed, &mut |_| true));
            pool.install(|| results.par_extend(games.map(|game| (game.outcome(), game.ending()))));
        }
        drop(show);
        self.print_summary(&rules, &results, started.elapsed().as_secs_f64(), out)
    }

    fn play(
        &self,
        setup: &Setup,
        seed: Seed,
        each_round: &mut dyn FnMut(&RoundEnd) -> bool,
    ) -> Tetris {
        Bot::new(self.policy, self.version, seed).play(setup, seed, each_round)
    }

    fn print_trace(&self, setup: &Setup, seeds: &[Seed], out: &mut Output) -> Result<()> {
        for &seed in seeds {
            let mut written = out.line(trace::header(
                &format!("bot-{}-{seed}", self.policy.id()),
                setup,
                seed,
            ));
            self.play(setup, seed, &mut |round| {
                written = out.line(trace::round(round));
                written.is_ok() && !out.is_closed()
            });
            written?;
            if out.is_closed() {
                break;
            }
        }
        Ok(())
    }

    fn print_summary(
        &self,
        rules: &Rules,
        results: &[(Outcome, Option<Ending>)],
        seconds: f64,
        out: &mut Output,
    ) -> Result<()> {
        let mean =
            |of: fn(&Outcome) -> u32| Mean::of(results.iter().map(|(outcome, _)| of(outcome)));
        let rows = mean(|outcome| outcome.rows);
        let score = mean(|outcome| outcome.score);
        let rounds: u64 = results
            .iter()
            .map(|(outcome, _)| u64::from(outcome.rounds))
            .sum();
        let stopped = results
            .iter()
            .filter(|(_, ending)| *ending == Some(Ending::Limit))
            .count();
        let interval = |mean: Mean| mean.interval().map(|[low, high]| [low.max(0.0), high]);
        let Self {
            version,
            policy,
            max_rounds,
            ..
        } = self;
        let width = rules.width;
        let height = rules.height;
        if self.json {
            return out.json(&json!({
                "version": version, "policy": policy.id(), "width": width, "height": height, "rules": rules,
                "seed": self.seed.to_string(), "max_rounds": max_rounds, "games": results.len(), "stopped": stopped,
                "mean_rows": rows.mean, "rows_interval": interval(rows),
                "mean_score": score.mean, "score_interval": interval(score),
                "rounds": rounds, "seconds": seconds,
            }));
        }
        let policy = policy.id();
        let games = counted(results.len(), "game");
        let rounds = counted(rounds as usize, "round");
        let with = if self.rules.is_empty() {
            String::new()
        } else {
            format!(" with {}", self.rules.join(", "))
        };
        out.line(format!(
            "{policy} played {games} of {version}{with} on {width} by {height}: {rounds} in {seconds:.1} s."
        ))?;
        for (name, mean) in [("Rows", rows), ("Score", score)] {
            let range =
                interval(mean).map(|[low, high]| format!(" (95% interval {low:.1} to {high:.1})"));
            out.line(format!(
                "{name} a game: {:.1}{}",
                mean.mean,
                range.unwrap_or_default()
            ))?;
        }
        if stopped > 0 {
            let stopped = counted(stopped, "game");
            out.line(format!("--max-rounds stopped {stopped} at round {max_rounds}, so the means are lower bounds."))?;
        }
        Ok(())
    }
}
