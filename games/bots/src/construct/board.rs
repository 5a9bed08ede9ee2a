//! What is to be built.

use std::collections::BTreeSet;
use std::fmt;

use games::tetris::{Deal, Falling, Pick, Piece, Placement, Position, Rules, Setup};

use super::landings::landings;

/// The bottom rows of a field, none of them empty or full. Written top row first, as
/// `..#..../###....`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Board {
    /// Bottom first, a bit a column.
    pub(super) rows: Vec<u32>,
    width: u8,
}

/// Why a text is no board. Rows count from 1 at the top.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    #[error("it has more than {} rows", Board::MOST_ROWS)]
    TooManyRows,
    #[error("row {number} is not {width} characters of `.` and `#`")]
    NotARow { number: u32, width: u8 },
    #[error("row {number} is empty or full, and no game leaves such a row")]
    EmptyOrFull { number: u32 },
}

impl Board {
    pub(crate) const MOST_ROWS: usize = 8;

    pub fn parse(text: &str, width: u8) -> Result<Self, BoardError> {
        if text.split('/').count() > Self::MOST_ROWS {
            return Err(BoardError::TooManyRows);
        }
        let read = |(number, row): (u32, &str)| {
            if row.len() != usize::from(width) || row.contains(|cell| !".#".contains(cell)) {
                return Err(BoardError::NotARow { number, width });
            }
            if !row.contains('.') || !row.contains('#') {
                return Err(BoardError::EmptyOrFull { number });
            }
            Ok(row
                .bytes()
                .rev()
                .fold(0, |bits, cell| bits << 1 | u32::from(cell == b'#')))
        };
        let mut rows = (1..)
            .zip(text.split('/'))
            .map(read)
            .collect::<Result<Vec<_>, _>>()?;
        rows.reverse();
        Ok(Self { rows, width })
    }

    /// Every single row, those with the fewest cells first.
    pub fn bottom_rows(width: u8) -> Vec<Self> {
        let mut rows: Vec<_> = (1..u32::MAX >> (32 - width)).collect();
        rows.sort_by_key(|row| (row.count_ones(), !row.reverse_bits()));
        rows.into_iter()
            .map(|row| Self {
                rows: vec![row],
                width,
            })
            .collect()
    }

    /// Every board on which a classical J lies on the floor and a classical L rests on it, with no
    /// row cleared.
    pub fn l_on_j(rules: &Rules) -> Vec<Self> {
        let with = |position: &Position, piece| {
            let place = |landing: Falling| {
                let mut next = position.clone();
                next.end_round(rules, landing.placements(), |_| Pick::First);
                (landing.placements()[0], next)
            };
            landings(rules, position, Deal::classical(piece))
                .into_iter()
                .map(place)
                .collect::<Vec<_>>()
        };
        let mut boards = BTreeSet::new();
        for (j, below) in with(&Setup::new(*rules).start(), Piece::J) {
            let on_j = |l: &Placement| {
                l.cells()
                    .any(|(x, y)| j.cells().any(|cell| cell == (x, y + 1)))
            };
            boards.extend(
                with(&below, Piece::L)
                    .iter()
                    .filter(|(l, _)| on_j(l))
                    .filter_map(|(_, both)| Self::of(both)),
            );
        }
        boards
            .into_iter()
            .filter(|board| board.cells() == 8)
            .collect()
    }

    /// The taken cells of a position, if none is uncollapsed.
    pub fn of(position: &Position) -> Option<Self> {
        let field = position.field();
        let mut rows: Vec<_> = field
            .rows()
            .iter()
            .copied()
            .skip_while(|&row| row == 0)
            .collect();
        rows.reverse();
        position.superpositions().is_empty().then(|| Self {
            rows,
            width: field.width() as u8,
        })
    }

    pub fn cells(&self) -> u32 {
        self.rows.iter().map(|row| row.count_ones()).sum()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let draw = |row: &u32| {
            (0..self.width)
                .map(|x| if row >> x & 1 == 1 { '#' } else { '.' })
                .collect()
        };
        f.write_str(
            &self
                .rows
                .iter()
                .rev()
                .map(draw)
                .collect::<Vec<String>>()
                .join("/"),
        )
    }
}
