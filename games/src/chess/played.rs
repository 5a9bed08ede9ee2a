//! A move that has been made, and what came of it.

use std::fmt;

use super::{Action, Family, Fate, Move, Piece, Position, Square, Squares};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Played {
    pub before: Position,
    pub chosen: Move,
    pub capture: Option<Capture>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capture {
    pub square: Square,
    /// As it was before the capture.
    pub family: Family,
    pub fate: Fate,
}

impl Capture {
    /// Where the pieces stood that left the board.
    pub fn lost(self) -> Squares {
        match self.fate {
            Fate::Alone => self.square.bitboard(),
            Fate::WholeFamily => self.family.members,
        }
    }
}

/// In lower case.
pub fn piece_name(piece: Piece) -> &'static str {
    match piece {
        Piece::Pawn => "pawn",
        Piece::Knight => "knight",
        Piece::Bishop => "bishop",
        Piece::Rook => "rook",
        Piece::Queen => "queen",
        Piece::King => "king",
    }
}

/// Such as `pawn takes knight; the whole family of 2 goes (1 in 2)`.
impl fmt::Display for Played {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |square| {
            self.before
                .at(square)
                .map_or("piece", |(_, piece)| piece_name(piece))
        };
        let Move { from, to, action } = self.chosen;
        match self.capture {
            Some(capture) => write!(f, "{} takes {}", name(from), name(capture.square))?,
            None if action == Action::Split => write!(f, "{} splits to {to}", name(from))?,
            None if self.before.castling_rook(self.chosen).is_some() => write!(f, "king castles")?,
            None => write!(f, "{} to {to}", name(from))?,
        }
        if self.capture.is_some_and(|capture| capture.square != to) {
            write!(f, " en passant")?;
        }
        if let Action::Promote(piece) = action {
            write!(f, ", becomes a {}", piece_name(piece))?;
        }
        let Some(Capture { family, fate, .. }) =
            self.capture.filter(|capture| capture.family.is_at_risk())
        else {
            return Ok(());
        };
        let one_in = family.one_in();
        match fate {
            Fate::WholeFamily => write!(
                f,
                "; the whole family of {} goes (1 in {one_in})",
                family.members.len()
            ),
            Fate::Alone => write!(f, "; its family survives ({} in {one_in})", one_in - 1),
        }
    }
}
