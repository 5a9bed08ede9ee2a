//! Plays two levels of the chess opponent against each other, changing colours:
//! `chess_levels easy medium 100`. `random` is a player that picks any legal move.

use std::error::Error;
use std::io::{Write, stdout};
use std::time::{Duration, Instant};

use bots::Opponent;
use games::chess::{Action, Chess, Rules};
use games::turns::TurnBased;
use games::{Random, Seed};

#[derive(Default)]
struct Tally {
    wins: u32,
    moves: u32,
    splits: u32,
    thinking: Duration,
    longest: Duration,
}

fn play(
    levels: [Option<usize>; 2],
    number: usize,
    tallies: &mut [Tally; 2],
) -> Result<(), Box<dyn Error>> {
    let seed = Seed(number as u64);
    let mut game = Chess::new(&Rules::default(), seed);
    let mut random = Random::new(seed, 1);
    while let Some(seat) = game.to_move() {
        let player = (seat.index() + number) % 2;
        let start = Instant::now();
        let chosen = match levels[player] {
            Some(level) => Chess::choose(level, &game.view(Some(seat)), &mut random),
            None => game.moves()[random.below(game.moves().len())],
        };
        let tally = &mut tallies[player];
        tally.thinking += start.elapsed();
        tally.longest = tally.longest.max(start.elapsed());
        tally.moves += 1;
        tally.splits += u32::from(chosen.action == Action::Split);
        game.play(chosen)?;
    }
    if let Some(seat) = game.half_points().iter().position(|&halves| halves == 2) {
        tallies[(seat + number) % 2].wins += 1;
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [first, second, games] = &arguments[..] else {
        return Err("give two levels and a number of games".into());
    };
    let level = |name: &str| match Chess::LEVELS.iter().position(|level| level.id == name) {
        None if name != "random" => Err(format!("there is no level `{name}`")),
        level => Ok(level),
    };
    let levels = [level(first)?, level(second)?];
    let games = games.parse()?;
    let mut tallies = <[Tally; 2]>::default();
    (0..games).try_for_each(|number| play(levels, number, &mut tallies))?;
    for (
        name,
        Tally {
            wins,
            moves,
            splits,
            thinking,
            longest,
        },
    ) in [first, second].into_iter().zip(tallies)
    {
        let mean = thinking / moves.max(1);
        writeln!(
            stdout(),
            "{name}: won {wins} of {games}; {splits} splits in {moves} moves; \
             {mean:.1?} a move, at most {longest:.1?}"
        )?;
    }
    Ok(())
}
