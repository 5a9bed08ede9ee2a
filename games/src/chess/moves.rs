//! A move, its number in files and its notation.

use std::fmt;

use super::{Piece, Square};
use crate::Refused;

/// What a piece does. Castling is the king's move of two squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Go,
    /// The piece stays, and a clone appears.
    Split,
    Promote(Piece),
}

impl Action {
    pub const PROMOTIONS: [Piece; 4] = [Piece::Queen, Piece::Rook, Piece::Bishop, Piece::Knight];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub from: Square,
    pub to: Square,
    pub action: Action,
}

fn piece_number(piece: Piece) -> u32 {
    match piece {
        Piece::Pawn => 0,
        Piece::Knight => 1,
        Piece::Bishop => 2,
        Piece::Rook => 3,
        Piece::Queen => 4,
        Piece::King => 5,
    }
}

/// The place of its bit in a bitboard, which `cozy-chess` documents as a1, b1 and on to h8.
fn square_number(square: Square) -> u32 {
    square as u32
}

/// `from + 64 * to + 4096 * action`, with a1 as 0 and b1 as 1. The action is 0 to go, 1 to split,
/// and 2 to 5 to promote to a knight, bishop, rook or queen.
impl From<Move> for u32 {
    fn from(chosen: Move) -> Self {
        let action = match chosen.action {
            Action::Go => 0,
            Action::Split => 1,
            Action::Promote(piece) => 1 + piece_number(piece),
        };
        square_number(chosen.from) + 64 * square_number(chosen.to) + 4096 * action
    }
}

impl TryFrom<u32> for Move {
    type Error = Refused;

    fn try_from(number: u32) -> Result<Self, Refused> {
        let number = number as usize;
        let action = match number / 4096 {
            0 => Action::Go,
            1 => Action::Split,
            2 => Action::Promote(Piece::Knight),
            3 => Action::Promote(Piece::Bishop),
            4 => Action::Promote(Piece::Rook),
            5 => Action::Promote(Piece::Queen),
            _ => return Err(Refused::UnknownMove),
        };
        Ok(Self {
            from: Square::index(number % 64),
            to: Square::index(number / 64 % 64),
            action,
        })
    }
}

/// `g1-f3`, the split `g1^f3`, or `a7-a8=Q`.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { from, to, action } = *self;
        match action {
            Action::Go => write!(f, "{from}-{to}"),
            Action::Split => write!(f, "{from}^{to}"),
            Action::Promote(piece) => {
                write!(f, "{from}-{to}={}", char::from(piece).to_ascii_uppercase())
            }
        }
    }
}
