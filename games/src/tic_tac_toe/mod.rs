//! Allan Goff's quantum tic-tac-toe. Nothing is hidden and nothing is drawn, so the game is its own
//! view.

mod board;
mod ensemble;
mod moves;
mod score;

pub use board::{Mark, TicTacToe};
pub use ensemble::{ClassicalGame, Ensemble};
pub use moves::{Move, Square};
pub use score::Row;
use serde::{Deserialize, Serialize};

use crate::turns::{Seat, TurnBased};
use crate::{Checksum, Refused, Seed, Versioned};

/// The game has no settings.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {}

impl Versioned for Rules {
    const NEWEST_VERSION: u32 = 1;
}

impl TurnBased for TicTacToe {
    const ID: &'static str = "tic_tac_toe";
    const LABEL: &'static str = "Quantum tic-tac-toe";
    const SEATS: [&'static str; 2] = ["X", "O"];

    type Rules = Rules;
    type Move = Move;
    type View = Self;

    fn new(_: &Rules, _: Seed) -> Self {
        Self::default()
    }

    fn to_move(&self) -> Option<Seat> {
        // Whoever chooses a collapse also makes the next mark.
        (!self.is_over()).then(|| Mark::seat_of(self.marks_made() + 1))
    }

    fn moves(&self) -> Vec<Move> {
        self.legal_moves().collect()
    }

    fn play(&mut self, chosen: Move) -> Result<String, Refused> {
        let before = *self;
        *self = self.after(chosen)?;
        let fixed = |mark: Mark| {
            let square = self
                .square_of(mark)
                .filter(|_| before.square_of(mark).is_none())?;
            Some(format!("{mark} in {square}"))
        };
        Ok(match (chosen, self.marks().last()) {
            (Move::Spooky(..), Some(mark)) if self.must_collapse() => {
                format!("{mark} closes a cycle")
            }
            (Move::Spooky(a, b), Some(mark)) => format!("{mark} in {a} and {b}"),
            _ => self
                .marks()
                .filter_map(fixed)
                .collect::<Vec<_>>()
                .join(", "),
        })
    }

    fn view(&self, _: Option<Seat>) -> Self {
        *self
    }

    fn half_points(&self) -> [u32; 2] {
        self.score()
    }

    fn checksum(&self) -> Checksum {
        let marks = self
            .marks()
            .flat_map(|mark| mark.squares.map(Square::number));
        let fixed = self
            .classical_marks()
            .map(|mark| mark.map_or(0, |mark| mark.number));
        Checksum::default().then(marks.chain(fixed).map(u64::from))
    }
}
