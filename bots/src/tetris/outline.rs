//! A piece in one orientation, measured once for all of its placements.

use games::tetris::Shape;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Outline {
    /// The offsets of its outermost cells from the pivot.
    pub(super) span: (i32, i32),
    pub(super) breadth: (i32, i32),
    /// As [`Shape::columns`] gives them.
    pub(super) columns: u64,
    /// Its unbroken runs of cells along a row.
    pub(super) runs: u32,
}

impl Outline {
    pub(super) fn of(shape: Shape) -> Self {
        let (_, columns) = shape.columns();
        Self {
            span: shape.span(),
            breadth: shape.breadth(),
            columns,
            runs: (columns & !(columns << 8)).count_ones(),
        }
    }
}
