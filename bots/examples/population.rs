//! Prints the scores and the pace of simulated people in each version, as `docs/simulation.md` lists them.

use std::io::{self, Write};

use bots::tetris::{Person, Traits};
use games::tetris::{Handling, Rules, Setup, Tetris, Version};
use games::{Game, Random, Seed, Tick};

const PEOPLE: usize = 400;

fn main() -> io::Result<()> {
    let mut out = io::stdout().lock();
    writeln!(
        out,
        "| handling | version | 5% | 25% | median | 75% | 95% | rounds a game | seconds a round |"
    )?;
    writeln!(out, "|---|---|--:|--:|--:|--:|--:|--:|--:|")?;
    for handling in [Handling::Thesis, Handling::Standard] {
        for version in Version::STUDY {
            let setup = Setup::new(Rules::preset(version, handling));
            let mut random = Random::new(Seed(1), 0);
            let games: Vec<_> = (0..PEOPLE)
                .map(|_| play(&setup, Traits::draw(&mut random, 0.0), Seed(random.bits())))
                .collect();
            let mut scores: Vec<_> = games.iter().map(|game| game.outcome().score).collect();
            scores.sort_unstable();
            let scores = [5, 25, 50, 75, 95]
                .map(|percent| scores[PEOPLE * percent / 100].to_string())
                .join(" | ");
            let rounds: f64 = games
                .iter()
                .map(|game| f64::from(game.outcome().rounds))
                .sum();
            let seconds: f64 = games
                .iter()
                .map(|game| f64::from(game.tick().0) / f64::from(Tick::PER_SECOND))
                .sum();
            let (length, pace) = (rounds / PEOPLE as f64, seconds / rounds);
            writeln!(
                out,
                "| {} | {version} | {scores} | {length:.0} | {pace:.1} |",
                handling.id()
            )?;
        }
    }
    Ok(())
}

fn play(setup: &Setup, traits: Traits, seed: Seed) -> Tetris {
    let (mut game, mut person, mut rounds) = (
        Tetris::new(setup, seed),
        Person::new(traits, seed),
        Vec::new(),
    );
    while game.ending().is_none() {
        let action = person.next(&game.view());
        if let Some(input) = action.input {
            game.apply(input, &mut rounds)
                .expect("a person presses only keys that are up");
        }
        game.advance_to(game.tick().plus(action.wait), &mut rounds);
    }
    game
}
