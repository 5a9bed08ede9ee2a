//! The computer at quantum tic-tac-toe: one search, which looks further ahead at each level.

mod key;
mod solver;

use games::Random;
use games::tic_tac_toe::{Move, Square, TicTacToe};
pub use solver::Solver;

use crate::{Level, Opponent};

/// How many marks each level looks ahead.
const SIGHT: [u8; 4] = [1, 2, 4, 9];

impl Opponent for TicTacToe {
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
            id: "hard",
            label: "Hard",
        },
        Level {
            id: "perfect",
            label: "Perfect",
        },
    ];

    fn choose(level: usize, game: &Self, random: &mut Random) -> Move {
        let mut moves: Vec<_> = game.legal_moves().collect();
        random.shuffle(&mut moves);
        let mut solver = Solver::up_to_mark(game.marks_made() + SIGHT[level.min(SIGHT.len() - 1)]);
        solver
            .best_of(game, moves)
            .unwrap_or(Move::Last(Square::default()))
    }
}
