//! The features of a field with a piece added, from the few columns that the piece touches.

use games::tetris::{Field, Placement};

use super::Features;
use super::outline::Outline;

/// Columns of wall on each side, so that the neighbours of a piece's neighbours exist.
const WALL: usize = 2;

/// What some columns add up to.
#[derive(Clone, Copy, Debug)]
struct Totals {
    /// The rows that have a hole in one of them, and those that are taken in all.
    holed: u64,
    full: u64,
    heights: u32,
    /// Cells with no free one below.
    solid: u32,
    wells: u32,
}

impl Totals {
    const NONE: Self = Self {
        holed: 0,
        full: u64::MAX,
        heights: 0,
        solid: 0,
        wells: 0,
    };

    #[inline]
    fn with(self, column: u64) -> Self {
        let height = 64 - column.leading_zeros();
        Self {
            holed: self.holed | !column & ((1_u128 << height) - 1) as u64,
            full: self.full & column,
            heights: self.heights + height,
            solid: self.solid + column.trailing_ones(),
            ..self
        }
    }

    #[inline]
    fn with_wells(self, [left, column, right]: [u64; 3]) -> Self {
        let (mut open, mut wells) = (left & right & !column, self.wells);
        while open != 0 {
            let (bottom, beneath) = (open.trailing_zeros(), !open & (open - 1));
            let (depth, floor) = (
                (open >> bottom).trailing_ones(),
                64 - (column & beneath).leading_zeros(),
            );
            wells += depth * (depth + 1) / 2 + depth * (bottom - floor);
            open &= (open | beneath).wrapping_add(1);
        }
        Self { wells, ..self }
    }
}

/// A field by columns, with the floor at bit 0. It keeps its memory from one field to the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Ground {
    columns: Vec<u64>,
    /// For each column, the totals of those to its left and of those to its right.
    sides: Vec<[Totals; 2]>,
    /// The cells that `with` adds to each column. All 0 between calls.
    added: Vec<u64>,
    heights: Vec<i32>,
    features: Features,
    cells: u32,
    bottom: i32,
}

impl Ground {
    pub(super) fn survey(&mut self, field: &Field) {
        let (width, walls) = (field.width() as usize, [u64::MAX; WALL]);
        self.columns.clear();
        for part in [&walls, &field.columns()[..width], &walls] {
            self.columns.extend_from_slice(part);
        }
        self.added.resize(self.columns.len(), 0);
        self.sides.resize(self.columns.len(), [Totals::NONE; 2]);
        let (mut left, mut right) = (Totals::NONE, Totals::NONE);
        for (x, three) in (WALL..).zip(self.columns[WALL - 1..].array_windows().take(width)) {
            self.sides[x][0] = left;
            left = left.with(three[1]).with_wells(*three);
        }
        self.sides[WALL + width] = [left, right];
        for x in (WALL..WALL + width).rev() {
            self.sides[x][1] = right;
            right = Totals {
                wells: left.wells - self.sides[x][0].wells,
                ..right.with(self.columns[x])
            };
        }
        self.sides[WALL - 1] = [Totals::NONE, right];
        self.heights.clear();
        self.heights.extend(
            self.columns
                .iter()
                .map(|column| 64 - column.leading_zeros() as i32),
        );
        self.count(left, field.height());
    }

    /// The features of the field itself, given the totals of all of its columns.
    fn count(&mut self, all: Totals, height: i32) {
        let (columns, rows) = (
            &self.columns[WALL - 1..=self.columns.len() - WALL],
            u64::MAX >> (64 - height),
        );
        let inner = &columns[1..columns.len() - 1];
        (self.cells, self.bottom) = (
            inner.iter().map(|column| column.count_ones()).sum(),
            height - 1,
        );
        // The floor is taken, and what is above the field is free.
        let ends = |column: &u64| (column ^ (column << 1 | 1)).count_ones() + (column >> 63) as u32;
        self.features = Features {
            row_transitions: columns
                .iter()
                .zip(&columns[1..])
                .map(|(a, b)| ((a ^ b) & rows).count_ones())
                .sum(),
            column_transitions: inner.iter().map(ends).sum(),
            holes: all.heights - self.cells,
            hole_depth: self.cells - all.solid,
            rows_with_holes: all.holed.count_ones(),
            ..Features::default()
        };
    }

    /// The pivot's row once `piece` has dropped from above the stack.
    #[inline(always)]
    pub(super) fn landing(&self, piece: &Outline, x: i32) -> i32 {
        let (mut bytes, mut level) = (piece.columns, 0);
        for height in &self.heights
            [(x + piece.breadth.0) as usize + WALL..=(x + piece.breadth.1) as usize + WALL]
        {
            level = level.max(height + 4 - bytes.trailing_zeros() as i32);
            bytes >>= 8;
        }
        self.bottom - level
    }

    /// Features of which none is greater than [`Self::with`] would give, at a fraction of its cost. `None` if the piece
    /// may fill a row or a hole, which may be worth any amount.
    #[inline(always)]
    pub(super) fn at_least(&self, piece: &Outline, x: i32, y: i32) -> Option<Features> {
        let (first, last) = (
            (x + piece.breadth.0) as usize + WALL,
            (x + piece.breadth.1) as usize + WALL,
        );
        let (level, left, right, all) = (
            self.bottom - y,
            &self.sides[first][0],
            &self.sides[last][1],
            &self.sides[WALL - 1][1],
        );
        if (left.full & right.full) >> (level - piece.span.1) | all.full != 0 {
            return None;
        }
        let (mut bytes, mut beside, mut holes, mut overhangs, mut holed) =
            (piece.columns, 0, 0, 0, 0);
        let near = |column: u64| column.rotate_right((level - 4) as u32);
        for (&[left, _, right], &height) in self.columns[first - 1..last + 2]
            .array_windows()
            .zip(&self.heights[first..])
        {
            let gap = u32::try_from(level - 4 + bytes.trailing_zeros() as i32 - height).ok()?;
            beside += bits(bytes & near(left)) + bits(bytes & near(right));
            (holes, overhangs) = (holes + gap, overhangs + u32::from(gap > 0));
            holed |= ((1_u64 << gap) - 1) << height;
            bytes >>= 8;
        }
        Some(Features {
            landing_height: f64::from(2 * level - piece.span.0 - piece.span.1) / 2.0,
            eroded_cells: 0,
            row_transitions: self.features.row_transitions + 2 * piece.runs - 2 * beside,
            column_transitions: self.features.column_transitions + 2 * overhangs,
            holes: self.features.holes + holes,
            // The piece may fill the wells in its own columns, but no others.
            wells: left.wells + right.wells,
            hole_depth: self.features.hole_depth + overhangs,
            rows_with_holes: self.features.rows_with_holes + u32::from(holed & !all.holed != 0),
        })
    }

    /// As [`Features::of`], for the field with `landed` on its free cells. `None` if a row would be full.
    #[inline(always)]
    pub(super) fn with(&mut self, landed: &[Placement]) -> Option<Features> {
        let (mut first, mut end) = (usize::MAX, 0);
        for at in landed {
            let (left, mut bytes) = at.shape().columns();
            end = (at.x + left) as usize + WALL;
            first = first.min(end);
            while bytes != 0 {
                self.added[end] = (bytes & 0xff).rotate_left((self.bottom - at.y - 4) as u32);
                (end, bytes) = (end + 1, bytes >> 8);
            }
        }
        let (columns, right) = (&self.columns, self.sides[end - 1][1]);
        let mut all = Totals {
            wells: self.sides[first - 1][0].wells + self.sides[end][1].wells,
            ..self.sides[first][0]
        };
        let (mut before, mut left, mut cells, mut beside, mut stacked) =
            (columns[first - 2], columns[first - 1], 0, 0, 0);
        for x in first..end {
            let added = std::mem::take(&mut self.added[x]);
            let column = columns[x] | added;
            let shift = added.trailing_zeros() % 64;
            cells += bits(added >> shift);
            beside += bits((added & left) >> shift) + bits((added & columns[x + 1]) >> shift);
            stacked += bits((added & (column << 1 | 1)) >> shift)
                + bits((added & columns[x] >> 1) >> shift);
            all = all.with(column).with_wells([before, left, column]);
            (before, left) = (left, column);
        }
        all = all.with_wells([before, left, columns[end]]).with_wells([
            left,
            columns[end],
            columns[end + 1],
        ]);
        if all.full & right.full != 0 {
            return None;
        }
        // A new cell makes two transitions each way, less two for each taken neighbour.
        Some(Features {
            landing_height: Features::landing_height(landed, self.bottom),
            eroded_cells: 0,
            row_transitions: self.features.row_transitions + 2 * cells - 2 * beside,
            column_transitions: self.features.column_transitions + 2 * cells - 2 * stacked,
            holes: all.heights + right.heights - self.cells - cells,
            wells: all.wells,
            hole_depth: self.cells + cells - all.solid - right.solid,
            rows_with_holes: (all.holed | right.holed).count_ones(),
        })
    }
}

/// How many of the lowest eight are set. The build assumes no instruction for counting them.
#[inline(always)]
fn bits(word: u64) -> u32 {
    BITS[usize::from(word as u8)].into()
}

static BITS: [u8; 256] = {
    let (mut table, mut byte) = ([0; 256], 0);
    while byte < table.len() {
        table[byte] = byte.count_ones() as u8;
        byte += 1;
    }
    table
};
