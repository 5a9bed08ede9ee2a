//! Squares and moves, with their numbers and notation.

use std::fmt;

use crate::Refused;

/// One of the nine squares, numbered from 1 in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Square(u8);

impl Square {
    pub const ALL: [Self; 9] = [
        Self(0),
        Self(1),
        Self(2),
        Self(3),
        Self(4),
        Self(5),
        Self(6),
        Self(7),
        Self(8),
    ];

    pub fn numbered(number: u32) -> Option<Self> {
        Self::ALL.get(number.checked_sub(1)? as usize).copied()
    }

    /// 1 to 9.
    pub fn number(self) -> u8 {
        self.0 + 1
    }

    /// 0 to 8.
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub(super) fn bit(self) -> u16 {
        1 << self.0
    }

    /// The squares whose bits are set, lowest first.
    pub(super) fn among(mut bits: u16) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let lowest = (bits != 0).then(|| Self(bits.trailing_zeros() as u8))?;
            bits &= bits - 1;
            Some(lowest)
        })
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// What a player can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Two spooky marks, the lower square first. Written `1-5`, and numbered 15.
    Spooky(Square, Square),
    /// Collapses a cycle so that the mark that closed it lands here. Written `=5`, and numbered
    /// 105.
    Collapse(Square),
    /// Takes the only square left. Written `5`, and numbered 5.
    Last(Square),
}

impl Move {
    /// Spooky marks in two squares, given in either order.
    pub fn spooky(a: Square, b: Square) -> Self {
        Self::Spooky(a.min(b), a.max(b))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Spooky(a, b) => write!(f, "{a}-{b}"),
            Self::Collapse(square) => write!(f, "={square}"),
            Self::Last(square) => square.fmt(f),
        }
    }
}

impl From<Move> for u32 {
    fn from(chosen: Move) -> Self {
        Self::from(match chosen {
            Move::Spooky(a, b) => 10 * a.number() + b.number(),
            Move::Collapse(square) => 100 + square.number(),
            Move::Last(square) => square.number(),
        })
    }
}

impl TryFrom<u32> for Move {
    type Error = Refused;

    fn try_from(number: u32) -> Result<Self, Refused> {
        let read = Square::numbered(number % 10).and_then(|square| match number / 10 {
            0 => Some(Self::Last(square)),
            10 => Some(Self::Collapse(square)),
            tens => Square::numbered(tens)
                .filter(|&first| first < square)
                .map(|first| Self::Spooky(first, square)),
        });
        read.ok_or(Refused::UnknownMove)
    }
}
