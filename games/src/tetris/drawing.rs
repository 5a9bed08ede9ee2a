//! A shape as text: `#` for a cell, `o` for the pivot, `.` for a gap and `/` between rows.

use super::Shape;
use super::catalogue::MAX_CELLS;
use super::shape::REACH;

const MAX_CHARS: usize = 200;

impl Shape {
    /// Such as `.#./#o#`.
    pub fn drawing(self) -> String {
        let ((top, bottom), (left, right)) = (self.span(), self.sides());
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

    /// The error says what is wrong, to follow "it".
    pub(super) fn from_drawing(text: &str) -> Result<Self, String> {
        if text.len() > MAX_CHARS {
            return Err(format!("is longer than {MAX_CHARS} characters"));
        }
        // Indentation is dropped, so spaces that were meant as gaps would silently shift a row.
        let mut lengths = text.lines().map(|line| line.trim().chars().count());
        if lengths
            .next()
            .is_some_and(|first| lengths.any(|length| length != first))
        {
            return Err("has lines of different lengths: write `.` for every gap".to_owned());
        }
        let (mut cells, mut pivots) = (Vec::new(), Vec::new());
        for (y, row) in (0..).zip(text.split(['/', '\n'])) {
            for (x, sign) in (0..)
                .zip(row.trim().chars())
                .filter(|&(_, sign)| sign != '.')
            {
                match sign {
                    '#' => {}
                    'o' => pivots.push((x, y)),
                    _ => {
                        return Err(format!(
                            "has {sign:?}, but a drawing has only `#`, `.`, `/` and one `o`"
                        ));
                    }
                }
                cells.push((x, y));
            }
        }
        if cells.len() > MAX_CELLS as usize {
            return Err(format!(
                "has {} cells, but a piece has at most {MAX_CELLS}",
                cells.len()
            ));
        }
        let pivot = match pivots[..] {
            [] => usual_pivot(&cells).ok_or("has no cells")?,
            [pivot] => pivot,
            _ => return Err("has more than one pivot `o`".to_owned()),
        };
        around(&cells, pivot)
            .ok_or_else(|| format!("has a cell more than {REACH} rows or columns from its pivot"))
    }
}

/// The cell nearest the middle of the box around them; of several, the lowest and then the leftmost.
fn usual_pivot(cells: &[(i32, i32)]) -> Option<(i32, i32)> {
    let ends = |of: fn(&(i32, i32)) -> i32| {
        Some(cells.iter().map(of).min()? + cells.iter().map(of).max()?)
    };
    let (across, down) = (ends(|cell| cell.0)?, ends(|cell| cell.1)?);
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
