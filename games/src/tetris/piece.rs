//! A piece and its name.

use std::fmt;
use std::str::FromStr;

use super::catalogue::{self, BY_SIZE};
use super::{DrawingError, Shape};

/// A classical piece in its spawn orientation. It is only a number, since searches copy and compare
/// millions.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece(u16);

impl Piece {
    pub const S: Self = Self(0);
    pub const Z: Self = Self(1);
    pub const L: Self = Self(2);
    pub const J: Self = Self(3);
    pub const T: Self = Self(4);
    pub const I: Self = Self(5);
    pub const O: Self = Self(6);

    /// The seven, in the order in which draws pick them.
    pub const ALL: [Self; 7] = [
        Self::S,
        Self::Z,
        Self::L,
        Self::J,
        Self::T,
        Self::I,
        Self::O,
    ];
    /// Those that take part in superpositions under the usual rules.
    pub const QUANTUM: [Self; 5] = [Self::S, Self::Z, Self::L, Self::J, Self::T];

    /// Every one-sided piece of 1 to 6 cells; none for another size. Those of four are the seven.
    pub fn of_size(cells: usize) -> impl Iterator<Item = Self> + Clone {
        BY_SIZE
            .get(cells.wrapping_sub(1))
            .cloned()
            .unwrap_or_default()
            .map(Self)
    }

    /// Such as `T`, `D` or `P7`. A piece that is not one of [`Piece::of_size`] is named by its
    /// drawing.
    pub fn name(&self) -> &'static str {
        catalogue::name(self.0)
    }

    /// Different for every piece. Of the seven, it is the place in [`Piece::ALL`].
    pub fn number(self) -> u16 {
        self.0
    }

    #[inline]
    pub fn shape(self) -> Shape {
        self.turned(0)
    }

    #[inline]
    pub(super) fn turned(self, turns: u8) -> Shape {
        catalogue::form(self.0).turned[usize::from(turns % 4)]
    }

    #[inline]
    pub(super) fn orientations(self) -> u8 {
        catalogue::form(self.0).orientations
    }

    /// What stands for it in a checksum, which must not depend on the catalogue's order.
    pub(super) fn encoding(self) -> u64 {
        if usize::from(self.0) < Self::ALL.len() {
            self.0.into()
        } else {
            self.shape().bits()
        }
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Text that is no piece. Each has the start of that text, on one line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PieceError {
    #[error("`{text}` is not a piece: {problem}")]
    Drawing { text: String, problem: DrawingError },
    #[error(
        "`{text}` is not a piece: use S, Z, L, J, T, I or O; M, D, I3, L3, P1 to P18 or \
         H1 to H60; or a drawing such as .#./###"
    )]
    UnknownName { text: String },
}

/// Reads a name, or a drawing such as `.#./###/.#.`.
impl FromStr for Piece {
    type Err = PieceError;

    fn from_str(text: &str) -> Result<Self, PieceError> {
        let text = text.trim();
        if text.starts_with(['#', '.', 'o']) {
            return Shape::from_drawing(text)
                .and_then(|shape| catalogue::number_of(shape).ok_or(DrawingError::NotJoined))
                .map(Self)
                .map_err(|problem| PieceError::Drawing {
                    text: quoted(text),
                    problem,
                });
        }
        // The seven are asked for most.
        let named = [4, 1, 2, 3, 5, 6]
            .into_iter()
            .flat_map(Self::of_size)
            .find(|piece| piece.name() == text);
        named.ok_or_else(|| PieceError::UnknownName { text: quoted(text) })
    }
}

/// As much of a user's text as a message shows.
fn quoted(text: &str) -> String {
    text.replace('\n', "/")
        .chars()
        .filter(|sign| !sign.is_control())
        .take(60)
        .collect()
}
