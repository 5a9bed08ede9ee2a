//! Solves quantum tic-tac-toe, and plays each level against the one below. `docs/other-games.md`
//! has the results.

use std::io::{Write, stdout};
use std::time::{Duration, Instant};

use bots::Opponent;
use bots::tic_tac_toe::Solver;
use games::tic_tac_toe::TicTacToe;
use games::turns::TurnBased;
use games::{Random, Seed};

const GAMES: u32 = 40;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let start = TicTacToe::default();
    let mut solver = Solver::perfect();
    let began = Instant::now();
    let lead = |halves| f64::from(halves) / 2.0;
    writeln!(
        stdout(),
        "X leads by {} with perfect play ({:.2?})",
        lead(solver.value(&start)),
        began.elapsed()
    )?;
    for opening in start.legal_moves() {
        writeln!(
            stdout(),
            "  after {opening}: {}",
            lead(solver.value(&start.after(opening)?))
        )?;
    }
    let mut random = Random::new(Seed(1), 0);
    for level in 1..TicTacToe::LEVELS.len() {
        let mut total = 0.0;
        let mut slowest = Duration::ZERO;
        for seat in (0..GAMES as usize).map(|game| game % 2) {
            let mut game = start;
            while let Some(mover) = game.to_move() {
                let began = Instant::now();
                game.play(TicTacToe::choose(
                    level - usize::from(mover.index() != seat),
                    &game,
                    &mut random,
                ))?;
                slowest = slowest.max(began.elapsed());
            }
            total += lead(game.half_points()[seat] as i8 - game.half_points()[1 - seat] as i8);
        }
        let [weaker, stronger] = [level - 1, level].map(|level| TicTacToe::LEVELS[level].id);
        let mean = total / f64::from(GAMES);
        writeln!(
            stdout(),
            "{stronger} leads {weaker} by {mean:.2} over {GAMES} games; slowest move {slowest:.2?}"
        )?;
    }
    Ok(())
}
