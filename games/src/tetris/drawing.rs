//! A shape as text: `#` for a cell, `o` for the pivot, `.` for a gap and `/` between rows.

use super::Shape;
use super::catalogue::MAX_CELLS;
use super::shape::REACH;

const MAX_CHARS: usize = 200;

/// Why a drawing is no piece.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DrawingError {
    #[error("it is longer than {MAX_CHARS} characters")]
    TooLong,
    #[error("it has lines of different lengths: write `.` for every gap")]
    UnevenLines,
    #[error("it has {0:?}, but a drawing has only `#`, `.`, `/` and one `o`")]
    UnknownSign(char),
    #[error("it has {0} cells, but a piece has at most {MAX_CELLS}")]
    TooManyCells(usize),
    #[error("it has no cells")]
    NoCells,
    #[error("it has more than one pivot `o`")]
    SeveralPivots,
    #[error("it has a cell more than {REACH} rows or columns from its pivot")]
    FarFromPivot,
    #[error("its cells are not joined edge to edge")]
    NotJoined,
}

impl Shape {
    /// Such as `.#./#o#`.
    pub fn drawing(self) -> String {
        let (top, bottom) = self.span();
        let (left, right) = self.sides();
        let sign = |cell| match cell {
            (0, 0) => 'o',
            _ if self.cells_at(0, 0).any(|own| own == cell) => '#',
            _ => '.',
        };
        let row = |y| (left..=right).map(|x| sign((x, y))).collect::<String>();
        (top..=bottom).map(row).collect::<Vec<_>>().join("/")
    }

    /// The same cells around their usual pivot, if none is then too far from it.
    pub(super) fn centred(self) -> Option<Self> {
        let cells: Vec<_> = self.cells_at(0, 0).collect();
        around(&cells, usual_pivot(&cells)?)
    }

    pub(super) fn from_drawing(text: &str) -> Result<Self, DrawingError> {
        if text.len() > MAX_CHARS {
            return Err(DrawingError::TooLong);
        }
        // Indentation is dropped, so spaces that were meant as gaps would silently shift a row.
        let mut lengths = text.lines().map(|line| line.trim().chars().count());
        if lengths
            .next()
            .is_some_and(|first| lengths.any(|length| length != first))
        {
            return Err(DrawingError::UnevenLines);
        }
        let mut cells = Vec::new();
        let mut pivots = Vec::new();
        for (y, row) in (0..).zip(text.split(['/', '\n'])) {
            for (x, sign) in (0..)
                .zip(row.trim().chars())
                .filter(|&(_, sign)| sign != '.')
            {
                match sign {
                    '#' => {}
                    'o' => pivots.push((x, y)),
                    _ => {
                        return Err(DrawingError::UnknownSign(sign));
                    }
                }
                cells.push((x, y));
            }
        }
        if cells.len() > MAX_CELLS as usize {
            return Err(DrawingError::TooManyCells(cells.len()));
        }
        let pivot = match pivots[..] {
            [] => usual_pivot(&cells).ok_or(DrawingError::NoCells)?,
            [pivot] => pivot,
            _ => return Err(DrawingError::SeveralPivots),
        };
        around(&cells, pivot).ok_or(DrawingError::FarFromPivot)
    }
}

/// The cell nearest the middle of the box around them; of several, the lowest and then the
/// leftmost.
fn usual_pivot(cells: &[(i32, i32)]) -> Option<(i32, i32)> {
    let ends = |of: fn(&(i32, i32)) -> i32| {
        Some(cells.iter().map(of).min()? + cells.iter().map(of).max()?)
    };
    let across = ends(|cell| cell.0)?;
    let down = ends(|cell| cell.1)?;
    cells
        .iter()
        .copied()
        .min_by_key(|&(x, y)| ((2 * x - across).pow(2) + (2 * y - down).pow(2), -y, x))
}

fn around(cells: &[(i32, i32)], pivot: (i32, i32)) -> Option<Shape> {
    let offsets: Vec<_> = cells
        .iter()
        .map(|(x, y)| (x - pivot.0, y - pivot.1))
        .collect();
    offsets
        .iter()
        .all(|(dx, dy)| dx.abs().max(dy.abs()) <= REACH)
        .then(|| Shape::of(&offsets))
}
