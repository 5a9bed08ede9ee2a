//! A set of cells around a pivot.

/// How far a cell may lie from the pivot, in each direction.
pub(super) const REACH: i32 = 3;

/// Up to 7 by 7 cells around a pivot, one byte a row, so that union and turning are a few bit
/// operations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape(u64);

impl Shape {
    /// The shape with these `(dx, dy)` offsets, each within three cells of the pivot.
    pub(crate) const fn of(offsets: &[(i32, i32)]) -> Self {
        let mut bits = 0;
        let mut index = 0;
        while index < offsets.len() {
            let (dx, dy) = offsets[index];
            assert!(
                dx.abs() <= REACH && dy.abs() <= REACH,
                "a cell is too far from the pivot"
            );
            bits |= 1 << ((dy + REACH) * 8 + dx + REACH);
            index += 1;
        }
        Self(bits)
    }

    #[must_use]
    pub(crate) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// After `turns` clockwise turns, each taking `(dx, dy)` to `(-dy, dx)`.
    #[must_use]
    pub const fn turned(self, turns: u8) -> Self {
        if turns.is_multiple_of(4) {
            self
        } else {
            Self(transposed(self.0)).mirrored().turned(turns - 1)
        }
    }

    /// The offsets of its top and its bottom row from the pivot.
    #[inline]
    pub const fn span(self) -> (i32, i32) {
        (self.top(), (self.0.ilog2() / 8) as i32 - REACH)
    }

    /// The offsets of its leftmost and its rightmost column from the pivot.
    pub(crate) const fn sides(self) -> (i32, i32) {
        Self(transposed(self.0)).span()
    }

    pub fn width(self) -> i32 {
        let (left, right) = self.sides();
        right - left + 1
    }

    /// Bit `8 * (dy + 3) + dx + 3` is set for each cell.
    pub(super) fn bits(self) -> u64 {
        self.0
    }

    /// Whether the two differ only in where the pivot is.
    pub(super) const fn is_like(self, other: Self) -> bool {
        self.cornered() == other.cornered()
    }

    /// Its cells, moved into the top left corner.
    const fn cornered(self) -> u64 {
        self.0 >> ((self.top() + REACH) * 8 + self.sides().0 + REACH)
    }

    /// Each shape with one more cell, joined to it edge to edge.
    pub(super) fn grown(self) -> impl Iterator<Item = Self> {
        /// All 7 by 7 cells. The eighth column takes what a shift pushes over an edge.
        const SQUARE: u64 = 0x007f_7f7f_7f7f_7f7f;
        let around = (self.0 << 1 | self.0 >> 1 | self.0 << 8 | self.0 >> 8) & SQUARE & !self.0;
        Self(around)
            .cells_at(0, 0)
            .map(move |cell| self.union(Self::of(&[cell])))
    }

    /// How many rows or columns its farthest cell lies from the pivot.
    #[inline]
    pub(super) fn radius(self) -> i32 {
        /// The squares of 1, 3 and 5 cells a side around the pivot.
        const WITHIN: [u64; 3] = [0x0800_0000, 0x001c_1c1c_0000, 0x3e3e_3e3e_3e00];
        WITHIN
            .iter()
            .filter(|&square| self.0 & !square != 0)
            .count() as i32
    }

    /// Left to right: reversing all bits and then the bytes reverses each row.
    const fn mirrored(self) -> Self {
        Self(self.0.reverse_bits().swap_bytes() >> 1)
    }

    /// The cells with the pivot at `(x, y)`, top row first and left to right.
    #[inline]
    pub fn cells_at(self, x: i32, y: i32) -> impl Iterator<Item = (i32, i32)> + Clone {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let index = (bits != 0).then(|| bits.trailing_zeros())?;
            bits &= bits - 1;
            Some((
                x + (index % 8) as i32 - REACH,
                y + (index / 8) as i32 - REACH,
            ))
        })
    }

    /// The columns of each row from its top one down. Columns left of the field wrap round to the
    /// highest bits.
    #[inline]
    pub(super) fn rows_at(self, x: i32) -> impl Iterator<Item = u64> {
        let mut rows = self.rows();
        std::iter::from_fn(move || {
            let columns = (rows != 0).then_some(rows & 0xff)?;
            rows >>= 8;
            Some(columns.rotate_left((x - REACH) as u32))
        })
    }

    /// The offsets of its left and its right column from the pivot.
    #[inline]
    pub fn breadth(self) -> (i32, i32) {
        // Folds all rows onto the lowest byte.
        let columns = [32, 16, 8]
            .into_iter()
            .fold(self.0, |bits, half| bits | bits >> half) as u8;
        (
            columns.trailing_zeros() as i32 - REACH,
            7 - columns.leading_zeros() as i32 - REACH,
        )
    }

    /// Each row from the top one down: a byte whose bit 3 is the pivot's column.
    #[inline]
    pub fn rows(self) -> u64 {
        self.0 >> empty_low_bytes_in_bits(self.0)
    }

    /// The offset of its left column from the pivot, and each column from there on: a byte whose
    /// bit 4 is the pivot's row, and whose higher bits are higher rows.
    #[inline]
    pub fn columns(self) -> (i32, u64) {
        let columns = transposed(self.0.swap_bytes());
        let empty = empty_low_bytes_in_bits(columns);
        (empty as i32 / 8 - REACH, columns >> empty)
    }

    /// The offset of its top row from the pivot.
    #[inline]
    pub(super) const fn top(self) -> i32 {
        (self.0.trailing_zeros() / 8) as i32 - REACH
    }
}

/// The shift that drops the empty bytes at the low end of `word`.
#[inline]
fn empty_low_bytes_in_bits(word: u64) -> u32 {
    word.trailing_zeros() & 56
}

/// A square of 8 by 8 bits, with its rows and columns exchanged.
#[inline]
pub(super) const fn transposed(square: u64) -> u64 {
    const fn swap(bits: u64, mask: u64, distance: u32) -> u64 {
        let moved = (bits ^ (bits >> distance)) & mask;
        bits ^ moved ^ (moved << distance)
    }
    // Cells change places across the diagonal, then blocks of 2 by 2, then blocks of 4 by 4.
    let square = swap(square, 0x00aa_00aa_00aa_00aa, 7);
    let square = swap(square, 0x0000_cccc_0000_cccc, 14);
    swap(square, 0xf0f0_f0f0, 28)
}
