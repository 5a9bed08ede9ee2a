//! Searches for the weights of the policy `best`. Its last line is what `tuned` in `bot.rs` holds.
//!
//! `cargo run -p bots --example tune VERSION`

use std::error::Error;
use std::io::{self, Write, stdout};

use bots::tetris::{Bot, Evaluator, Weights};
use bots::{Mean, WeightSearch};
use games::tetris::{Handling, Limit, Rules, Setup, Version};
use games::{Game, Seed};

/// Far from the seeds that the published figures use.
const FIRST_SEED: u64 = 1 << 40;
const MAX_ROUNDS: u32 = 1000;

struct Effort {
    generations: u64,
    draws: usize,
    /// Each draw of a generation plays the same seeds.
    games: u64,
}

/// Classical games end only on a low field.
fn height(version: Version) -> u8 {
    if version == Version::Classical { 7 } else { 20 }
}

fn main() -> Result<(), Box<dyn Error>> {
    let version: Version = std::env::args().nth(1).ok_or("name a version")?.parse()?;
    let rules = Rules::preset(version, Handling::Standard)
        .with(|options| options.height = height(version))?;
    let setup = Setup::new(rules).with_limit(Limit {
        rounds: Some(MAX_ROUNDS),
        seconds: None,
        rows: None,
    })?;
    if version == Version::FixedAge {
        search(
            &setup,
            Effort {
                generations: 20,
                draws: 50,
                games: 12,
            },
            Evaluator::with_outlook,
        )?;
    } else {
        search(
            &setup,
            Effort {
                generations: 12,
                draws: 30,
                games: 10,
            },
            |weights| Evaluator::new(Weights(weights)),
        )?;
    }
    Ok(())
}

/// Starts from the BCTS weights, and from zero for any beyond those.
fn search<const N: usize>(
    setup: &Setup,
    effort: Effort,
    evaluator: fn([f64; N]) -> Evaluator,
) -> io::Result<()> {
    let start = std::array::from_fn(|index| Weights::BCTS.0.get(index).copied().unwrap_or(0.0));
    let mut search = WeightSearch::new(start, Seed(1));
    for generation in 0..effort.generations {
        let rows = search.generation(effort.draws, |weights| {
            let seeds =
                (0..effort.games).map(|game| Seed(FIRST_SEED + generation * effort.games + game));
            let games =
                seeds.map(|seed| Bot::greedy(evaluator(weights)).play(setup, seed, &mut |_| true));
            Mean::of(games.map(|game| game.outcome().rows)).mean
        });
        writeln!(
            stdout(),
            "generation {}: {rows:.1} rows, {:.2?}",
            generation + 1,
            search.centre()
        )?;
    }
    Ok(())
}
