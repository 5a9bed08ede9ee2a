//! A move and its features on a plain array, cell by cell. The benchmarks time it too.

use bots::tetris::Features;
use games::tetris::{Field, Placement};

/// `W` and `H` are at least the field's size.
#[derive(Clone, Copy)]
pub(crate) struct Grid<const W: usize, const H: usize> {
    /// The top row first.
    taken: [[bool; W]; H],
    width: usize,
    height: usize,
}

impl<const W: usize, const H: usize> Grid<W, H> {
    pub(crate) fn of(field: &Field) -> Self {
        let taken =
            std::array::from_fn(|y| std::array::from_fn(|x| field.is_taken(x as i32, y as i32)));
        Self {
            taken,
            width: field.width() as usize,
            height: field.height() as usize,
        }
    }

    /// The features of locking a classical piece and clearing the full rows.
    pub(crate) fn after(mut self, piece: &Placement) -> Features {
        let mut top = self.height;
        let mut bottom = 0;
        for (x, y) in piece.cells() {
            self.taken[y as usize][x as usize] = true;
            (top, bottom) = (top.min(y as usize), bottom.max(y as usize));
        }
        let mut cleared = 0;
        let mut own_cells = 0;
        for y in 0..self.height {
            if self.taken[y][..self.width].iter().all(|&taken| taken) {
                self.taken.copy_within(..y, 1);
                self.taken[0] = [false; W];
                cleared += 1;
                own_cells += piece.cells().filter(|&(_, row)| row as usize == y).count() as u32;
            }
        }
        let landing_height = (self.height - 1) as f64 - (top + bottom) as f64 / 2.0;
        let mut features = Features {
            landing_height,
            eroded_cells: cleared * own_cells,
            ..Features::default()
        };
        self.count_along_rows(&mut features);
        self.count_down_columns(&mut features);
        features
    }

    fn count_along_rows(&self, features: &mut Features) {
        for row in &self.taken[..self.height] {
            let mut left = true;
            for &taken in &row[..self.width] {
                features.row_transitions += u32::from(taken != left);
                left = taken;
            }
            features.row_transitions += u32::from(!left);
        }
    }

    fn count_down_columns(&self, features: &mut Features) {
        let mut has_hole = [false; H];
        for x in 0..self.width {
            // Of the cells above: the nearest, the taken ones, those over a hole, and the well
            // cells since a taken one.
            let mut above = false;
            let mut taken_cells = 0;
            let mut over_holes = 0;
            let mut well_cells = 0;
            for (y, row) in self.taken[..self.height].iter().enumerate() {
                features.column_transitions += u32::from(row[x] != above);
                above = row[x];
                if row[x] {
                    taken_cells += 1;
                    well_cells = 0;
                    continue;
                }
                if taken_cells > 0 {
                    features.holes += 1;
                    has_hole[y] = true;
                    over_holes = taken_cells;
                }
                well_cells +=
                    u32::from((x == 0 || row[x - 1]) && (x + 1 == self.width || row[x + 1]));
                features.wells += well_cells;
            }
            features.column_transitions += u32::from(!above);
            features.hole_depth += over_holes;
        }
        features.rows_with_holes = has_hole.iter().filter(|&&has| has).count() as u32;
    }
}
