//! The computer at quantum chess: an alpha-beta search that averages over the odds of each capture.

mod judge;
mod order;
mod search;

use games::Random;
use games::chess::{Chess, Move, View};

use crate::{Level, Opponent};

/// How hard a level thinks. Nothing depends on the clock, so the same view and draws give the same
/// move.
#[derive(Clone, Copy)]
struct Strength {
    /// The most moves to look ahead, before the captures that follow.
    depth: i32,
    /// The most positions to visit, unless looking one move ahead takes more.
    nodes: u32,
    /// The most by which it misjudges a move. A pawn is about 1,100 in an even game.
    blur: usize,
}

const STRENGTHS: [Strength; 3] = [
    Strength {
        depth: 1,
        nodes: 0,
        blur: 3_000,
    },
    Strength {
        depth: 2,
        nodes: 20_000,
        blur: 400,
    },
    Strength {
        depth: 12,
        nodes: 400_000,
        blur: 30,
    },
];

impl Opponent for Chess {
    const LEVELS: &'static [Level] = &[
        Level {
            id: "easy",
            label: "Easy",
        },
        Level {
            id: "medium",
            label: "Medium",
        },
        Level {
            id: "strong",
            label: "Strong",
        },
    ];

    fn choose(level: usize, view: &View, random: &mut Random) -> Move {
        search::best_move(
            &view.position,
            STRENGTHS[level.min(STRENGTHS.len() - 1)],
            random,
        )
    }
}
