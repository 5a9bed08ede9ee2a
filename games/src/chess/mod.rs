//! Quantum chess with clones, as `docs/other-games.md` gives it.
//!
//! `cozy-chess` supplies the squares, bitboards and attack tables. Its board allows only one king a
//! side.

mod family;
mod game;
mod moves;
mod played;
mod position;
mod reach;
mod rules;

pub use cozy_chess::{BitBoard as Squares, Color as Side, File, Piece, Rank, Square};
pub use family::Family;
pub use game::{Chess, View};
pub use moves::{Action, Move};
pub use played::{Capture, Played, piece_name};
pub use position::{Fate, Finish, Position};
pub use rules::Rules;

use crate::turns::Seat;

/// White has the first seat.
pub fn seat(side: Side) -> Seat {
    match side {
        Side::White => Seat::First,
        Side::Black => Seat::Second,
    }
}
