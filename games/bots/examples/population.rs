//! Prints the scores and the pace of simulated people in each version, as `docs/simulation.md`
//! lists them.

use std::io::{self, Write};

use bots::tetris::{SimulatedPlayer, Traits};
use games::tetris::{Handling, Rules, Setup, Tetris, Version};
use games::{Game, Random, Seed, Tick};

const PEOPLE: usize = 1000;

fn main() -> io::Result<()> {
    let mut out = io::stdout().lock();
    writeln!(
        out,
        "| handling | version | 5% | 25% | median | 75% | 95% | rounds | SD of log rounds \
         | seconds a round | at the limit |"
    )?;
    writeln!(out, "|---|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|")?;
    // As in the templates of the same names.
    for (handling, seconds) in [(Handling::Thesis, None), (Handling::Standard, Some(600))] {
        for version in Version::STUDY {
            let setup = Setup::new(Rules::preset(version, handling));
            let limit = seconds.map_or(Tick::MAX, |it| Tick(it * Tick::PER_SECOND));
            let mut random = Random::new(Seed(1), 0);
            let games: Vec<_> = (0..PEOPLE)
                .map(|_| {
                    play(
                        &setup,
                        Traits::draw(&mut random, 0.0),
                        Seed(random.bits()),
                        limit,
                    )
                })
                .collect();
            writeln!(out, "| {} | {version} | {} |", handling.id(), cells(&games))?;
        }
    }
    Ok(())
}

fn cells(games: &[Tetris]) -> String {
    let mut scores: Vec<_> = games.iter().map(|game| game.outcome().score).collect();
    scores.sort_unstable();
    let scores = [5, 25, 50, 75, 95]
        .map(|percent| scores[PEOPLE * percent / 100].to_string())
        .join(" | ");
    let mean = |of: &dyn Fn(&Tetris) -> f64| games.iter().map(of).sum::<f64>() / PEOPLE as f64;
    let rounds = |game: &Tetris| f64::from(game.outcome().rounds);
    let log_length = mean(&|game| rounds(game).ln());
    let spread = mean(&|game| (rounds(game).ln() - log_length).powi(2)).sqrt();
    let pace = mean(&|game| f64::from(game.tick().0) / rounds(game)) / f64::from(Tick::PER_SECOND);
    let at_limit = 100.0 * mean(&|game| game.ending().is_none().into());
    let length = log_length.exp();
    format!("{scores} | {length:.0} | {spread:.2} | {pace:.1} | {at_limit:.0}%")
}

fn play(setup: &Setup, traits: Traits, seed: Seed, limit: Tick) -> Tetris {
    let mut game = Tetris::new(setup, seed);
    let mut person = SimulatedPlayer::new(traits, seed);
    let mut rounds = Vec::new();
    while game.ending().is_none() && game.tick() < limit {
        let action = person.next(&game.view());
        if let Some(input) = action.input {
            game.apply(input, &mut rounds)
                .expect("a person presses only keys that are up");
        }
        game.advance_to(game.tick().plus(action.wait), &mut rounds);
    }
    game
}
