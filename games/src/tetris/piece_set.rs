//! The pieces that a game deals from.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Piece;

/// The seven of the thesis, or any mix of whole sizes and single pieces.
///
/// Written `standard`, or as words such as `dominoes trominoes T .#./###/.#.`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "String")]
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

    /// All the pieces of these numbers of cells, and then `singles`. A piece given twice counts once.
    pub fn new(sizes: &[usize], singles: impl IntoIterator<Item = Piece>) -> Result<Self, String> {
        let mut set = Self::STANDARD;
        for &size in sizes {
            let has = set.sizes.get_mut(size.wrapping_sub(1));
            *has.ok_or_else(|| format!("whole sets have pieces of 1 to 6 cells, not {size}"))? =
                true;
        }
        for piece in singles {
            if set.is_standard() || !set.contains(piece) {
                let free = set.singles.get_mut(usize::from(set.count));
                *free.ok_or_else(|| {
                    format!("a set lists at most {} single pieces", Self::MAX_SINGLES)
                })? = piece;
                set.count += 1;
            }
        }
        if set.is_standard() {
            Err("a set needs at least one piece".to_owned())
        } else {
            Ok(set)
        }
    }

    #[inline]
    pub fn is_standard(&self) -> bool {
        self.count == 0 && self.sizes == [false; 6]
    }

    /// The numbers of cells of which it has every piece by name.
    pub fn sizes(&self) -> impl Iterator<Item = usize> + Clone {
        (1..=6).filter(|size| self.sizes[size - 1])
    }

    /// The pieces that were named or drawn one by one.
    pub fn singles(&self) -> &[Piece] {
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

    fn of_words<'a>(words: impl Iterator<Item = &'a str>) -> Result<Self, String> {
        const MAX_WORDS: usize = 200;
        let words: Vec<_> = words
            .map(str::trim)
            .filter(|word| !word.is_empty())
            .take(MAX_WORDS + 1)
            .collect();
        let (mut sizes, mut singles) = (Vec::new(), Vec::new());
        match words[..] {
            [word] if word.eq_ignore_ascii_case("standard") => return Ok(Self::STANDARD),
            _ if words.len() > MAX_WORDS => {
                return Err(format!("a set is written in at most {MAX_WORDS} words"));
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
                    return Err("`standard` stands alone: mix `tetrominoes`".to_owned());
                }
                None if word.len() > 3 && word.chars().all(char::is_alphabetic) => {
                    return Err(format!("the sets are standard, {}", Self::SIZES.join(", ")));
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
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // Rows on lines of their own would silently become a piece each.
        if text.trim().contains('\n') && text.contains('#') {
            return Err(
                "write `/` between the rows of a drawing, or make each drawing an item of a list"
                    .to_owned(),
            );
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
enum Written {
    Size(usize),
    Words(String),
    Sizes(Vec<usize>),
    List(Vec<String>),
}

impl TryFrom<Written> for PieceSet {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        match written {
            Written::Size(size) => Self::new(&[size], []),
            Written::Words(text) => text.parse(),
            Written::Sizes(sizes) => Self::new(&sizes, []),
            Written::List(words) => Self::of_words(words.iter().map(String::as_str)),
        }
    }
}
