//! Which piece each cell came from, and how far that lets it fall.

use super::{Fall, Field, Placement};

/// The origin of a starting board's cells, which are joined to nothing, and of free cells.
const NONE: u32 = 0;

/// For each cell, a number for the piece that it came from. Empty under rules by which the field
/// never settles.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Origins {
    width: usize,
    cells: Vec<u32>,
}

impl Clone for Origins {
    fn clone(&self) -> Self {
        Self {
            width: self.width,
            cells: self.cells.clone(),
        }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        if self.width != 0 || source.width != 0 {
            self.width = source.width;
            self.cells.clone_from(&source.cells);
        }
    }
}

impl Origins {
    pub(super) fn of_board(field: &Field) -> Self {
        let width = field.width() as usize;
        Self {
            width,
            cells: vec![NONE; width * field.rows().len()],
        }
    }

    /// Notes that `placement` is the piece of a round, or a copy of it.
    #[inline]
    pub(super) fn add(&mut self, placement: &Placement, round: u32, copy: u8) {
        self.set(placement, 2 * round + u32::from(copy));
    }

    #[inline]
    pub(super) fn remove(&mut self, placement: &Placement) {
        self.set(placement, NONE);
    }

    #[inline]
    fn set(&mut self, placement: &Placement, origin: u32) {
        if self.width != 0 {
            placement
                .cells()
                .for_each(|(x, y)| self.cells[y as usize * self.width + x as usize] = origin);
        }
    }

    #[inline]
    pub(super) fn remove_row(&mut self, y: usize) {
        if self.width != 0 {
            self.cells.copy_within(..y * self.width, self.width);
            self.cells[..self.width].fill(NONE);
        }
    }

    /// Lets every unsupported body fall, and adds the cells that moved to `falls`, the lowest
    /// first.
    pub(super) fn settle(&mut self, field: &mut Field, falls: &mut Vec<Fall>) {
        for (index, rows) in self
            .drops(field)
            .into_iter()
            .enumerate()
            .rev()
            .filter(|&(_, rows)| rows > 0)
        {
            let fall = Fall {
                from: ((index % self.width) as i32, (index / self.width) as i32),
                rows: rows.into(),
            };
            field.set([fall.from].into_iter(), false);
            field.set([fall.to()].into_iter(), true);
            self.cells
                .swap(index, index + usize::from(rows) * self.width);
            falls.push(fall);
        }
    }

    /// How far each cell falls. All fall equally fast, so a cell stops when it meets one that has
    /// stopped or when a cell joined to it does. The distances start too long, and are shortened
    /// until none breaks either rule.
    fn drops(&self, field: &Field) -> Vec<u8> {
        let width = self.width;
        let height = field.rows().len();
        let mut drops = vec![0; self.cells.len()];
        for pass in 0.. {
            let mut changed = false;
            // In each column, the row above where the last cell seen comes to rest.
            let mut free = [height as i32 - 1; Field::MAX_WIDTH as usize];
            for (y, row) in field
                .rows()
                .iter()
                .enumerate()
                .rev()
                .filter(|(_, row)| **row != 0)
            {
                for x in (0..width).filter(|x| row >> x & 1 == 1) {
                    let index = y * width + x;
                    let mut rows = (free[x] - y as i32) as u8;
                    if pass > 0 {
                        rows = self
                            .joined(x, y)
                            .fold(rows.min(drops[index]), |rows, other| rows.min(drops[other]));
                    }
                    changed |= std::mem::replace(&mut drops[index], rows) != rows;
                    free[x] = y as i32 + i32::from(rows) - 1;
                }
            }
            if !changed {
                break;
            }
        }
        drops
    }

    /// The places of a cell's neighbours from the same piece.
    fn joined(&self, x: usize, y: usize) -> impl Iterator<Item = usize> {
        let index = y * self.width + x;
        let left = (x > 0).then(|| index - 1);
        let right = (x + 1 < self.width).then_some(index + 1);
        let around = [
            left,
            right,
            index.checked_sub(self.width),
            Some(index + self.width),
        ];
        let origin = self.cells[index];
        around
            .into_iter()
            .flatten()
            .filter(move |&other| origin != NONE && self.cells.get(other) == Some(&origin))
    }
}
