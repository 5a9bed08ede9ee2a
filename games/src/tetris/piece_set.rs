//! The pieces that a game deals from.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Piece, PieceError};

const MAX_WORDS: usize = 200;

/// Why some sizes, pieces or words make no set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PieceSetError {
    #[error("whole sets have pieces of 1 to 6 cells, not {0}")]
    UnknownSize(usize),
    #[error("the sets are standard, {}", PieceSet::SIZES.join(", "))]
    UnknownName,
    #[error("a set lists at most {} single pieces", PieceSet::MAX_SINGLES)]
    TooManySingles,
    #[error("a set is written in at most {MAX_WORDS} words")]
    TooManyWords,
    #[error("a set needs at least one piece")]
    Empty,
    #[error("`standard` stands alone: mix `tetrominoes`")]
    StandardMixed,
    #[error("write `/` between the rows of a drawing, or make each drawing an item of a list")]
    RowsOnLines,
    #[error(transparent)]
    Piece(#[from] PieceError),
}

/// The seven of the thesis, or any mix of whole sizes and single pieces.
///
/// WrittenSet `standard`, or as words such as `dominoes trominoes T .#./###/.#.`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "WrittenSet", into = "String")]
pub struct PieceSet {
    /// Whether it has all the pieces of 1 to 6 cells.
    sizes: [bool; 6],
    singles: [Piece; Self::MAX_SINGLES],
    count: u8,
}

impl PieceSet {
    pub(crate) const MAX_SINGLES: usize = 32;
    /// What the pieces of 1 to 6 cells are called.
    pub const SIZES: [&str; 6] = [
        "monominoes",
        "dominoes",
        "trominoes",
        "tetrominoes",
        "pentominoes",
        "hexominoes",
    ];
    /// The seven, of which I and O are classical unless the rules say `all_seven`.
    pub const STANDARD: Self = Self {
        sizes: [false; 6],
        singles: [Piece::S; Self::MAX_SINGLES],
        count: 0,
    };

    /// All the pieces of these numbers of cells, and then `singles`. A piece given twice counts
    /// once.
    pub fn new(
        sizes: &[usize],
        singles: impl IntoIterator<Item = Piece>,
    ) -> Result<Self, PieceSetError> {
        let mut set = Self::STANDARD;
        for &size in sizes {
            let has = set.sizes.get_mut(size.wrapping_sub(1));
            *has.ok_or(PieceSetError::UnknownSize(size))? = true;
        }
        for piece in singles {
            if set.is_standard() || !set.contains(piece) {
                let free = set.singles.get_mut(usize::from(set.count));
                *free.ok_or(PieceSetError::TooManySingles)? = piece;
                set.count += 1;
            }
        }
        if set.is_standard() {
            Err(PieceSetError::Empty)
        } else {
            Ok(set)
        }
    }

    #[inline]
    pub fn is_standard(&self) -> bool {
        self.count == 0 && self.sizes == [false; 6]
    }

    /// The numbers of cells of which it has every piece by name.
    fn sizes(&self) -> impl Iterator<Item = usize> + Clone {
        (1..=6).filter(|size| self.sizes[size - 1])
    }

    /// The pieces that were named or drawn one by one.
    fn singles(&self) -> &[Piece] {
        &self.singles[..self.count.into()]
    }

    /// Its pieces, in the order in which draws pick them.
    pub fn iter(&self) -> impl Iterator<Item = Piece> + Clone {
        let sizes = self
            .is_standard()
            .then_some(4)
            .into_iter()
            .chain(self.sizes());
        sizes
            .flat_map(Piece::of_size)
            .chain(self.singles().iter().copied())
    }

    pub fn contains(&self, piece: Piece) -> bool {
        self.iter().any(|own| own == piece)
    }

    fn of_words<'a>(words: impl Iterator<Item = &'a str>) -> Result<Self, PieceSetError> {
        let words: Vec<_> = words
            .map(str::trim)
            .filter(|word| !word.is_empty())
            .take(MAX_WORDS + 1)
            .collect();
        let mut sizes = Vec::new();
        let mut singles = Vec::new();
        match words[..] {
            [word] if word.eq_ignore_ascii_case("standard") => return Ok(Self::STANDARD),
            _ if words.len() > MAX_WORDS => {
                return Err(PieceSetError::TooManyWords);
            }
            _ => {}
        }
        for word in words {
            let named = Self::SIZES
                .iter()
                .position(|size| size.eq_ignore_ascii_case(word));
            match named.map(|index| index + 1).or_else(|| word.parse().ok()) {
                Some(size) => sizes.push(size),
                None if word == "standard" => {
                    return Err(PieceSetError::StandardMixed);
                }
                None if word.len() > 3 && word.chars().all(char::is_alphabetic) => {
                    return Err(PieceSetError::UnknownName);
                }
                None => singles.push(word.parse()?),
            }
        }
        Self::new(&sizes, singles)
    }
}

impl Default for PieceSet {
    fn default() -> Self {
        Self::STANDARD
    }
}

impl fmt::Display for PieceSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sizes = self.sizes().map(|size| Self::SIZES[size - 1]);
        let words: Vec<_> = sizes
            .chain(self.singles().iter().map(Piece::name))
            .collect();
        if self.is_standard() {
            f.write_str("standard")
        } else {
            f.write_str(&words.join(" "))
        }
    }
}

impl FromStr for PieceSet {
    type Err = PieceSetError;

    fn from_str(text: &str) -> Result<Self, PieceSetError> {
        // Rows on lines of their own would silently become a piece each.
        if text.trim().contains('\n') && text.contains('#') {
            return Err(PieceSetError::RowsOnLines);
        }
        Self::of_words(text.split(|sign: char| sign.is_whitespace() || sign == ','))
    }
}

impl From<PieceSet> for String {
    fn from(set: PieceSet) -> Self {
        set.to_string()
    }
}

/// A file may also give a list, in which a drawing can have a line for each row.
#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "expected a set such as \"pentominoes\", or a list of sets and pieces"
)]
enum WrittenSet {
    Size(usize),
    Words(String),
    Sizes(Vec<usize>),
    List(Vec<String>),
}

impl TryFrom<WrittenSet> for PieceSet {
    type Error = PieceSetError;

    fn try_from(written: WrittenSet) -> Result<Self, PieceSetError> {
        match written {
            WrittenSet::Size(size) => Self::new(&[size], []),
            WrittenSet::Words(text) => text.parse(),
            WrittenSet::Sizes(sizes) => Self::new(&sizes, []),
            WrittenSet::List(words) => Self::of_words(words.iter().map(String::as_str)),
        }
    }
}
