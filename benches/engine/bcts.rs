//! The `bcts` bot with straight drops, against the same bot with the test oracle's features.

use anyhow::{Context, Result, ensure};
use bots::tetris::{Evaluator, Reach, Situation, Weights};
use games::tetris::{Falling, Handling, Rules, Setup, Tetris, Version};
use games::{Checksum, Game, Seed};

use crate::oracle::Grid;
use crate::table::{Target, row, timed};

const PIECES: u32 = 200_000;
/// The oracle plays fewer, being slow.
const ORACLE_PIECES: u32 = 20_000;

pub(crate) fn measure() -> Result<()> {
    let same = ours(ORACLE_PIECES).context("the bot topped out")?;
    ensure!(
        oracle(ORACLE_PIECES) == Some(same),
        "the oracle plays another game"
    );
    let rate = |pieces: u32, play: &dyn Fn() -> bool| match timed(play) {
        (seconds, true) => f64::from(pieces) / seconds,
        (_, false) => 0.0,
    };
    let side_by_side = || {
        let other = std::thread::spawn(|| ours(PIECES));
        ours(PIECES).is_some() && other.join().is_ok()
    };
    let [one, plain, two] = crate::in_turns([
        &|| rate(PIECES, &|| ours(PIECES).is_some()),
        &|| rate(ORACLE_PIECES, &|| oracle(ORACLE_PIECES).is_some()),
        &|| rate(2 * PIECES, &side_by_side),
    ]);
    let detail = format!("the oracle plays {plain:.0} pieces a second");
    row(
        "`bcts` on one core, against the cell-by-cell oracle",
        Target::AtLeast(8.0, "x"),
        one / plain,
        &detail,
    )?;
    row(
        "`bcts` on one core, pieces a second",
        Target::AtLeast(500_000.0, ""),
        one,
        "",
    )?;
    row(
        "`bcts` on two cores, against one",
        Target::AtLeast(1.8, "x"),
        two / one,
        "",
    )
}

fn ours(pieces: u32) -> Option<Checksum> {
    let mut evaluator = Evaluator::new(Weights::BCTS);
    play(pieces, |situation| {
        evaluator.appraise(situation).best_drop()
    })
}

fn oracle(pieces: u32) -> Option<Checksum> {
    play(pieces, |situation| {
        let grid = Grid::<10, 20>::of(situation.position.field());
        let mut best = None;
        let mut best_value = f64::MIN;
        Reach::straight_drops(situation, |landing| {
            let value = Weights::BCTS.value(&grid.after(&landing.placements()[0]));
            if value > best_value {
                best = Some(landing);
                best_value = value;
            }
        });
        best
    })
}

/// Classical Tetris on 10 by 20. `None` if it tops out.
fn play(pieces: u32, mut choose: impl FnMut(&Situation) -> Option<Falling>) -> Option<Checksum> {
    let mut game = Tetris::new(
        &Setup::new(Rules::preset(Version::Classical, Handling::Standard)),
        Seed(1),
    );
    for _ in 0..pieces {
        let chosen = choose(&Situation::of(&game.view())?)?;
        game.place(&chosen).ok()?;
    }
    Some(game.checksum())
}
