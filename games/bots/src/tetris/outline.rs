//! A piece in one orientation, measured once for all of its placements.

use games::tetris::Shape;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Outline {
    /// The offsets from the pivot of its top and bottom cells.
    pub(super) span: (i32, i32),
    /// The same of its leftmost and rightmost.
    pub(super) breadth: (i32, i32),
    /// As [`Shape::columns`] gives them.
    pub(super) columns: u64,
    /// Its unbroken runs of cells along a row.
    pub(super) runs: u32,
}

impl Outline {
    pub(super) fn of(shape: Shape) -> Self {
        let (_, columns) = shape.columns();
        // A column is a byte, so these are the cells with none to their left.
        let run_starts = columns & !(columns << 8);
        Self {
            span: shape.span(),
            breadth: shape.breadth(),
            columns,
            runs: run_starts.count_ones(),
        }
    }
}
