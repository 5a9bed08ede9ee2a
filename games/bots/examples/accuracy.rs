//! Prints how well simulated people's accuracy agrees between versions, as `docs/measures.md` lists
//! it, and where the costliest move of their lost games lies.

use std::io::{self, Write};

use bots::Mean;
use bots::tetris::review::Review;
use bots::tetris::{SimulatedPlayer, Style, Traits};
use games::tetris::{Handling, Rules, Setup, Tetris, Version};
use games::{Game, Random, Seed, Tick};

const PEOPLE: usize = 300;
/// As in the `standard` template.
const LIMIT: Tick = Tick(600 * Tick::PER_SECOND);

fn main() -> io::Result<()> {
    let mut out = io::stdout().lock();
    writeln!(
        out,
        "| handling | people judge by | mean r | lowest r | mean accuracy in each version \
         | costliest among the last five |"
    )?;
    writeln!(out, "|---|---|--:|--:|---|--:|")?;
    for handling in Handling::ALL {
        for (by_skyline, name) in [(false, "Dellacherie’s features"), (true, "the skyline")] {
            let style = Style {
                by_skyline,
                habit: None,
            };
            writeln!(
                out,
                "| {} | {name} | {} |",
                handling.id(),
                cells(handling, style)
            )?;
        }
    }
    Ok(())
}

fn cells(handling: Handling, style: Style) -> String {
    let mut random = Random::new(Seed(1), 0);
    let people: Vec<_> = (0..PEOPLE)
        .map(|_| Traits::draw(&mut random, 0.0))
        .collect();
    let mut late = Vec::new();
    let accuracies = Version::STUDY.map(|version| {
        let setup = Setup::new(Rules::preset(version, handling));
        let accuracy = |&traits: &Traits| {
            let review = review(&setup, traits, style, Seed(random.bits()));
            if let Some(last) = review.rounds.last().filter(|round| round.topped_out) {
                late.push(
                    review
                        .costliest(1)
                        .iter()
                        .any(|it| it.round + 5 > last.round),
                );
            }
            review.summary().accuracy.unwrap_or(f64::NAN)
        };
        people.iter().map(accuracy).collect::<Vec<_>>()
    });
    let mut correlations = Vec::new();
    for (index, first) in accuracies.iter().enumerate() {
        correlations.extend(
            accuracies[..index]
                .iter()
                .map(|second| correlation(first, second)),
        );
    }
    let lowest = correlations.iter().copied().fold(1.0, f64::min);
    let mean = Mean::of(correlations).mean;
    let means = accuracies
        .map(|all| format!("{:.0}", Mean::of(all).mean))
        .join(", ");
    let late = 100.0 * Mean::of(late).mean;
    format!("{mean:.2} | {lowest:.2} | {means} | {late:.0}%")
}

/// Pearson's.
fn correlation(first: &[f64], second: &[f64]) -> f64 {
    let mean = |all: &[f64]| Mean::of(all.iter().copied()).mean;
    let covariance = |a: &[f64], b: &[f64]| {
        Mean::of(a.iter().zip(b).map(|(a, b)| a * b)).mean - mean(a) * mean(b)
    };
    covariance(first, second) / (covariance(first, first) * covariance(second, second)).sqrt()
}

fn review(setup: &Setup, traits: Traits, style: Style, seed: Seed) -> Review {
    let mut game = Tetris::new(setup, seed);
    let mut person = SimulatedPlayer::new(traits, seed).with_style(style);
    let mut inputs = Vec::new();
    let mut rounds = Vec::new();
    while game.ending().is_none() && game.tick() < LIMIT {
        let action = person.next(&game.view());
        if let Some(input) = action.input {
            inputs.push((game.tick(), input));
            game.apply(input, &mut rounds)
                .expect("a person presses only keys that are up");
        }
        game.advance_to(game.tick().plus(action.wait), &mut rounds);
    }
    Review::of(setup, seed, inputs, game.tick())
}
