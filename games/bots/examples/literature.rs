//! Checks our features against the published result for BCTS on a field of 10 by 10.
//!
//! `cargo run -p bots --example literature [GAMES]`

use std::error::Error;
use std::io::{Write, stdout};

use bots::Mean;
use bots::tetris::{Weights, literature};
use games::Seed;

fn main() -> Result<(), Box<dyn Error>> {
    let games: u64 = std::env::args()
        .nth(1)
        .map_or(Ok(2000), |games| games.parse())?;
    let rows = (1..=games).map(|seed| literature::rows_cleared(Weights::BCTS, 10, 10, Seed(seed)));
    let rows = Mean::of(rows.collect::<Result<Vec<_>, _>>()?);
    let [low, high] = rows.interval().ok_or("play at least 30 games")?;
    Ok(writeln!(
        stdout(),
        "{games} games: {:.0} rows a game (95% interval {low:.0} to {high:.0})",
        rows.mean
    )?)
}
