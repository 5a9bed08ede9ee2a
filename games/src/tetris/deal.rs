//! What a round deals, and where it is put.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Piece, PieceError, Shape};

/// Which of its two pieces a superposition becomes. The numbers are places in a [`Deal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pick {
    First = 0,
    Second = 1,
}

impl Pick {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// The first for an even number, and the second for an odd one.
    #[inline]
    pub fn of_lowest_bit(bits: u32) -> Self {
        if bits & 1 == 0 {
            Self::First
        } else {
            Self::Second
        }
    }

    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// What one round deals: a classical piece, or a superposition of two different ones. Written `T`
/// or `S+Z`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Deal([Piece; 2]);

impl Deal {
    /// The same piece twice is a classical piece.
    pub fn new(first: Piece, second: Piece) -> Self {
        Self([first, second])
    }

    pub fn classical(piece: Piece) -> Self {
        Self([piece, piece])
    }

    pub fn is_superposition(self) -> bool {
        self.0[0] != self.0[1]
    }

    /// Its one or two pieces.
    #[inline]
    pub fn pieces(&self) -> &[Piece] {
        &self.0[..1 + usize::from(self.is_superposition())]
    }

    pub fn piece(self, pick: Pick) -> Piece {
        self.0[pick as usize]
    }

    /// The union of its pieces, in spawn orientation.
    #[inline]
    pub fn shape(self) -> Shape {
        self.0[0].shape().union(self.0[1].shape())
    }

    /// Inside a superposition every piece turns rigidly, through four orientations.
    #[inline]
    pub fn orientations(self) -> u8 {
        if self.is_superposition() {
            4
        } else {
            self.0[0].orientations()
        }
    }
}

impl fmt::Display for Deal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0[0].name())?;
        if self.is_superposition() {
            write!(f, "+{}", self.0[1].name())
        } else {
            Ok(())
        }
    }
}

impl FromStr for Deal {
    type Err = PieceError;

    fn from_str(text: &str) -> Result<Self, PieceError> {
        let (first, second) = text.split_once('+').unwrap_or((text, text));
        Ok(Self::new(first.parse()?, second.parse()?))
    }
}

impl TryFrom<String> for Deal {
    type Error = PieceError;

    fn try_from(text: String) -> Result<Self, PieceError> {
        text.parse()
    }
}

impl From<Deal> for String {
    fn from(deal: Deal) -> Self {
        deal.to_string()
    }
}

/// A deal at a place in the field: its pivot, and its clockwise turns from the spawn orientation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    pub deal: Deal,
    pub x: i32,
    pub y: i32,
    pub turns: u8,
}

impl Placement {
    #[inline]
    pub fn shape(&self) -> Shape {
        let [first, second] = self.deal.0.map(|piece| piece.turned(self.turns));
        first.union(second)
    }

    /// Every cell that it takes up.
    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = (i32, i32)> + Clone + use<> {
        self.shape().cells_at(self.x, self.y)
    }

    /// One of its pieces alone, where that piece lies inside it.
    #[must_use]
    pub fn only(&self, piece: Piece) -> Self {
        Self {
            deal: Deal::classical(piece),
            ..*self
        }
    }

    #[must_use]
    pub fn moved(&self, dx: i32, dy: i32) -> Self {
        Self {
            x: self.x + dx,
            y: self.y + dy,
            ..*self
        }
    }
}
