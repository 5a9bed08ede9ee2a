//! The same timed keys through our rules and through `falling-tetromino-engine`.

use std::hint::black_box;
use std::time::Duration;

use anyhow::{Context, Result};
use falling_tetromino_engine as rival;
use games::tetris::{Handling, Input, Key, Rules, Setup, Tetris, Version};
use games::{Game, Random, Seed, Tick};

use crate::table::{Target, row, timed};

const GAMES: u64 = 4000;
/// More than random keys ever last.
const PIECES: u32 = 40;

/// Each of `Key::ALL` in the other engine.
const BUTTONS: [rival::Button; 6] = {
    use rival::Button::*;
    [
        MoveLeft,
        MoveRight,
        RotateRight,
        RotateLeft,
        DropSoft,
        DropHard,
    ]
};

pub(crate) fn measure() -> Result<()> {
    let setup = Setup::new(Rules::preset(Version::Classical, Handling::Standard));
    let fall = duration(Tick(
        setup
            .rules()
            .ticks_per_row(0)
            .context("there is no gravity")?,
    ));
    let ours: Vec<_> = (0..GAMES).map(script).collect();
    let translated = |&(tick, Input { key, pressed }): &(Tick, Input)| {
        let edge = if pressed {
            rival::Input::Activate
        } else {
            rival::Input::Deactivate
        };
        (duration(tick), edge(BUTTONS[key as usize]))
    };
    let theirs: Vec<Vec<_>> = ours
        .iter()
        .map(|script| script.iter().map(translated).collect())
        .collect();

    let rate = |play: &dyn Fn(u64) -> u32| {
        let (seconds, pieces) = timed(|| (0..GAMES).map(play).sum::<u32>());
        f64::from(pieces) / seconds
    };
    let [ours, theirs] = crate::in_turns([
        &|| rate(&|seed| play_ours(&setup, seed, &ours[seed as usize])),
        &|| rate(&|seed| play_theirs(fall, seed, &theirs[seed as usize])),
    ]);
    let detail = format!("{ours:.0} against {theirs:.0} pieces a second");
    row(
        "Replaying inputs, against `falling-tetromino-engine`",
        Target::AtLeast(2.0, "x"),
        ours / theirs,
        &detail,
    )
}

/// Every three seconds, three random shifts or turns and a hard drop, each a press and a release.
fn script(seed: u64) -> Vec<(Tick, Input)> {
    let mut random = Random::new(Seed(seed), 99);
    let tap = |tap: u32| {
        let key = if tap % 4 == 3 {
            Key::HardDrop
        } else {
            Key::ALL[random.below(4)]
        };
        let tick = Tick((tap + 1) * 3 * Tick::PER_SECOND / 4);
        [
            (tick, Input::press(key)),
            (tick.plus(5), Input::release(key)),
        ]
    };
    (0..4 * PIECES).flat_map(tap).collect()
}

fn duration(ticks: Tick) -> Duration {
    Duration::from_secs(ticks.0.into()) / Tick::PER_SECOND
}

/// Returns the pieces that locked.
fn play_ours(setup: &Setup, seed: u64, script: &[(Tick, Input)]) -> u32 {
    let mut game = Tetris::new(setup, Seed(seed));
    let mut events = Vec::new();
    for &(tick, input) in script {
        game.advance_to(tick, &mut events);
        if game.apply(input, &mut events).is_err() {
            break;
        }
        black_box(&mut events).clear();
    }
    game.outcome().rounds
}

fn play_theirs(fall: Duration, seed: u64, script: &[(Duration, rival::Input)]) -> u32 {
    let mut game = rival::Game::builder()
        .seed(seed)
        .tetromino_generator(rival::MiscTetGens::uniform())
        .generate_piece_preview(1)
        .fall_delay_curve(rival::DelayCurve::Left(rival::DelayParameters::constant(
            fall.into(),
        )))
        .build();
    for &(time, input) in script {
        if black_box(game.update(time, Some(input))).is_err() {
            break;
        }
    }
    game.state().pieces_locked.iter().sum()
}
