//! An alpha-beta search for the largest difference in score.

use std::collections::BTreeMap;

use games::tic_tac_toe::{Move, TicTacToe};
use games::turns::{Seat, TurnBased};

use super::key::key;

/// No game ends further from a draw, in half points.
const MOST: i8 = 4;

/// A game's value is X's half points less O's, when both play their best.
#[derive(Debug)]
pub struct Solver {
    last_mark: u8,
    /// The least and the most that a game is known to be worth.
    known: BTreeMap<u64, (i8, i8)>,
    /// For each number of marks, the last two moves that settled a question. They often settle the
    /// next.
    replies: [[Option<Move>; 2]; 10],
}

impl Solver {
    pub fn perfect() -> Self {
        Self::up_to_mark(9)
    }

    /// A search that takes a game as drawn once this mark is made and any cycle has collapsed.
    pub(super) fn up_to_mark(last_mark: u8) -> Self {
        Self {
            last_mark,
            known: BTreeMap::new(),
            replies: Default::default(),
        }
    }

    pub fn value(&mut self, game: &TicTacToe) -> i8 {
        // Games are close, so the questions start at a draw.
        if self.reaches(game, 1) {
            (2..=MOST)
                .take_while(|&goal| self.reaches(game, goal))
                .last()
                .unwrap_or(1)
        } else {
            (1 - MOST..=0)
                .rev()
                .find(|&goal| self.reaches(game, goal))
                .unwrap_or(-MOST)
        }
    }

    /// The first of `moves`, which are all the legal ones, that keeps the game's value.
    pub(super) fn best_of(&mut self, game: &TicTacToe, moves: Vec<Move>) -> Option<Move> {
        let value = self.value(game);
        let is_x = game.to_move()? == Seat::First;
        let goal = if is_x { value } else { value + 1 };
        moves.into_iter().find(|&chosen| {
            game.after(chosen)
                .is_ok_and(|next| self.reaches(&next, goal) == is_x)
        })
    }

    /// Whether the game is worth at least `goal`.
    fn reaches(&mut self, game: &TicTacToe, goal: i8) -> bool {
        let in_sight = game.marks_made() < self.last_mark || game.must_collapse();
        let Some(seat) = game.to_move().filter(|_| in_sight) else {
            let [x, o] = game.half_points();
            return x as i8 - o as i8 >= goal;
        };
        let key = key(game);
        let (least, most) = key
            .and_then(|key| self.known.get(&key).copied())
            .unwrap_or((-MOST, MOST));
        if goal <= least || goal > most {
            return goal <= least;
        }
        let is_x = seat == Seat::First;
        let reached = self.can_force(game, goal, is_x) == is_x;
        if let Some(key) = key {
            self.known.insert(
                key,
                if reached {
                    (goal, most)
                } else {
                    (least, goal - 1)
                },
            );
        }
        reached
    }

    /// Whether some move makes [`Self::reaches`] answer `wanted`.
    fn can_force(&mut self, game: &TicTacToe, goal: i8, wanted: bool) -> bool {
        let made = usize::from(game.marks_made());
        let replies = if game.must_collapse() {
            [None; 2]
        } else {
            self.replies[made]
        };
        let others = game
            .legal_moves()
            .filter(|&chosen| !replies.contains(&Some(chosen)));
        let works = |&chosen: &Move| {
            game.after(chosen)
                .is_ok_and(|next| self.reaches(&next, goal) == wanted)
        };
        let found = replies.into_iter().flatten().chain(others).find(works);
        if matches!(found, Some(Move::Spooky(..))) && found != replies[0] {
            self.replies[made] = [found, replies[0]];
        }
        found.is_some()
    }
}
