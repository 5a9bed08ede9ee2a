//! Which cells of the field are taken, one bit a cell.

use super::Placement;
use super::shape::transposed;

/// The field, up to 32 by 64. `x` counts from the left and `y` from the top; all four edges are
/// walls.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    rows: [u32; Self::MAX_HEIGHT as usize],
    width: u8,
    height: u8,
}

impl Field {
    pub const MAX_WIDTH: u8 = 32;
    pub const MAX_HEIGHT: u8 = 64;

    pub(super) fn empty(width: u8, height: u8) -> Self {
        Self {
            rows: [0; Self::MAX_HEIGHT as usize],
            width,
            height,
        }
    }

    pub fn width(&self) -> i32 {
        self.width.into()
    }

    pub fn height(&self) -> i32 {
        self.height.into()
    }

    /// The rows, top first. Bit `x` is set where a cell is taken.
    #[inline]
    pub fn rows(&self) -> &[u32] {
        &self.rows[..usize::from(self.height)]
    }

    /// The columns, left first, and then zeros. Bit 0 is the bottom row.
    #[inline]
    pub fn columns(&self) -> [u64; Self::MAX_WIDTH as usize] {
        // Squares of 8 by 8 cells are turned over whole. Most of a field is empty, and is skipped.
        let mut columns = [0; Self::MAX_WIDTH as usize];
        for (band, rows) in self
            .rows()
            .rchunks(8)
            .enumerate()
            .filter(|(_, rows)| rows.iter().any(|&row| row != 0))
        {
            for (block, columns) in columns
                .chunks_exact_mut(8)
                .take(self.width.div_ceil(8).into())
                .enumerate()
            {
                let square = rows.iter().fold(0, |square, row| {
                    square << 8 | u64::from(row >> (8 * block) & 0xff)
                });
                for (column, byte) in columns.iter_mut().zip(transposed(square).to_le_bytes()) {
                    *column |= u64::from(byte) << (8 * band);
                }
            }
        }
        columns
    }

    /// A row with every cell taken.
    pub fn full_row(&self) -> u32 {
        u32::MAX >> (32 - self.width)
    }

    /// Whether the cell is taken. Outside the field it is not.
    pub fn is_taken(&self, x: i32, y: i32) -> bool {
        (0..self.width()).contains(&x)
            && self
                .rows()
                .get(y as usize)
                .is_some_and(|row| row >> x & 1 == 1)
    }

    /// Whether `placement` lies on free cells, all in the columns of the mask `lane`.
    #[inline]
    pub fn fits(&self, placement: &Placement, lane: u32) -> bool {
        let shape = placement.shape();
        let mut rows = self
            .rows()
            .get((placement.y + shape.top()) as usize..)
            .unwrap_or_default()
            .iter();
        shape.rows_at(placement.x).all(|cells| {
            let is_room = |row: &u32| {
                let free = u64::from(lane & !row);
                cells & !free == 0
            };
            rows.next().is_some_and(is_room)
        })
    }

    /// How many rows `placement`, which lies within the field, can fall straight down.
    #[inline]
    pub fn room_below(&self, placement: &Placement) -> i32 {
        let shape = placement.shape();
        let (top, bottom) = shape.span();
        let mut room = (self.height() - 1 - placement.y - bottom).max(0) as usize;
        // Each row of the piece can only shorten the fall that the rows above it allow.
        for (next, cells) in ((placement.y + top + 1) as usize..).zip(shape.rows_at(placement.x)) {
            let below = self.rows.get(next..next + room).unwrap_or_default();
            room = below
                .iter()
                .take_while(|&row| row & cells as u32 == 0)
                .count();
        }
        room as i32
    }

    #[inline]
    pub(super) fn set(&mut self, cells: impl Iterator<Item = (i32, i32)>, taken: bool) {
        for (x, y) in cells {
            let row = &mut self.rows[y as usize];
            *row = *row & !(1 << x) | u32::from(taken) << x;
        }
    }

    /// Removes a row. Those above it move down by one.
    pub(super) fn remove_row(&mut self, y: usize) {
        self.rows.copy_within(..y, 1);
        self.rows[0] = 0;
    }
}
