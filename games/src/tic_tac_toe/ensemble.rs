//! The classical games that a quantum board stands for.

use super::{Mark, Square, TicTacToe};

/// An ordinary board: the mark in each square.
pub type ClassicalGame = [Option<Mark>; 9];

/// Every classical game that is still possible. There are 1 to 27.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ensemble(pub Vec<ClassicalGame>);

impl Ensemble {
    /// In how many of the games `mark` is in `square`. Over the number of games, these are its
    /// odds.
    pub fn count(&self, mark: Mark, square: Square) -> usize {
        self.0
            .iter()
            .filter(|game| game[square.index()] == Some(mark))
            .count()
    }
}

impl TicTacToe {
    /// The board without its spooky marks.
    pub fn classical_marks(&self) -> ClassicalGame {
        Square::ALL.map(|square| self.classical(square))
    }

    /// Each spooky mark doubles the games, and those with two marks in a square are pruned.
    pub fn ensemble(&self) -> Ensemble {
        let mut games = vec![self.classical_marks()];
        for mark in self.spooky_marks() {
            let put = |mut game: ClassicalGame, at: Square| {
                game[at.index()].replace(mark).is_none().then_some(game)
            };
            games = games
                .into_iter()
                .flat_map(|game| mark.squares.map(|square| put(game, square)))
                .flatten()
                .collect();
        }
        Ensemble(games)
    }

    /// The marks on the cycle that is about to collapse. Its stems are left out: they land alike
    /// either way.
    pub fn cycle(&self) -> Vec<Mark> {
        let outcomes = self
            .legal_moves()
            .filter(|_| self.must_collapse())
            .filter_map(|chosen| self.after(chosen).ok());
        let [one, other] = outcomes.collect::<Vec<_>>()[..] else {
            return Vec::new();
        };
        self.marks()
            .filter(|&mark| one.square_of(mark) != other.square_of(mark))
            .collect()
    }
}
