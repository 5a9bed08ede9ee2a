//! The features of a field with a piece added, from the few columns that the piece touches.
//!
//! A bot values dozens of placements on one field, and each changes a few columns. So the field is
//! counted once, with running totals from either side. A placement then costs its own columns and
//! two look-ups: [`FeatureCache::with`] is exact, and [`FeatureCache::at_least`] a cheaper bound.
//!
//! A column is a word with the floor at bit 0. A *level* counts rows up from the floor, where the
//! game's `y` counts down from the top.

use games::tetris::{Field, Placement};

use super::Features;
use super::outline::Outline;

/// Columns of wall on each side, so that the neighbours of a piece's neighbours exist.
const WALL: usize = 2;

/// A piece is a byte for each of its columns, in which this bit is level with the pivot.
const PIVOT_BIT: i32 = 4;

/// The totals of the columns on either side of one.
#[derive(Clone, Copy, Debug)]
struct Sides {
    left: ColumnTotals,
    right: ColumnTotals,
}

/// What some columns add up to.
#[derive(Clone, Copy, Debug)]
struct ColumnTotals {
    /// A bit for each level at which one of them has a hole.
    holed: u64,
    /// A bit for each level at which all of them are taken.
    full: u64,
    heights: u32,
    /// Cells with no free one below.
    solid: u32,
    wells: u32,
}

impl ColumnTotals {
    const NONE: Self = Self {
        holed: 0,
        full: u64::MAX,
        heights: 0,
        solid: 0,
        wells: 0,
    };

    /// With one more column, but for its wells, which depend on its neighbours.
    #[inline]
    fn with(self, column: u64) -> Self {
        let height = height_of(column);
        Self {
            holed: self.holed | (!column & levels_below(height)),
            full: self.full & column,
            heights: self.heights + height,
            solid: self.solid + column.trailing_ones(),
            ..self
        }
    }

    /// With the wells of the middle column, taken one unbroken run of walled-in cells at a time.
    #[inline]
    fn with_wells(self, [left, column, right]: [u64; 3]) -> Self {
        let mut open = left & right & !column;
        let mut wells = self.wells;
        while open != 0 {
            let bottom = open.trailing_zeros();
            let beneath = below_lowest_bit(open);
            let depth = (open >> bottom).trailing_ones();
            let floor = height_of(column & beneath);
            // Each cell counts the free cells from it down: 1 + 2 + ... within the run, and then
            // those between the run and whatever is below it.
            wells += depth * (depth + 1) / 2 + depth * (bottom - floor);
            open = without_lowest_run(open);
        }
        Self { wells, ..self }
    }
}

/// A field, counted by columns. It keeps its memory from one field to the next.
#[derive(Clone, Debug, Default)]
pub(super) struct FeatureCache {
    columns: Vec<u64>,
    /// For each column. The right of the left wall is the whole field.
    sides: Vec<Sides>,
    /// The cells that `with` adds to each column. All 0 between calls.
    added: Vec<u64>,
    heights: Vec<i32>,
    /// Of the field with nothing added. Its wells are in `sides`.
    features: Features,
    /// How many cells are taken.
    cells: u32,
    /// The `y` of level 0.
    bottom: i32,
}

impl FeatureCache {
    /// Counts `field`, in place of the one before.
    pub(super) fn survey(&mut self, field: &Field) {
        let width = field.width() as usize;
        let walls = [u64::MAX; WALL];
        self.columns.clear();
        for part in [&walls, &field.columns()[..width], &walls] {
            self.columns.extend_from_slice(part);
        }
        self.added.resize(self.columns.len(), 0);
        self.sides.resize(
            self.columns.len(),
            Sides {
                left: ColumnTotals::NONE,
                right: ColumnTotals::NONE,
            },
        );
        let mut left = ColumnTotals::NONE;
        let mut right = ColumnTotals::NONE;
        for (x, three) in (WALL..).zip(self.columns[WALL - 1..].array_windows().take(width)) {
            self.sides[x].left = left;
            left = left.with(three[1]).with_wells(*three);
        }
        self.sides[WALL + width] = Sides { left, right };
        for x in (WALL..WALL + width).rev() {
            self.sides[x].right = right;
            // The first pass has counted the wells: those from here on are all less those before.
            right = ColumnTotals {
                wells: left.wells - self.sides[x].left.wells,
                ..right.with(self.columns[x])
            };
        }
        self.sides[WALL - 1] = Sides {
            left: ColumnTotals::NONE,
            right,
        };
        self.heights.clear();
        self.heights
            .extend(self.columns.iter().map(|&column| height_of(column) as i32));
        self.count(left, field.height());
    }

    /// The features of the field itself, given the totals of all of its columns.
    fn count(&mut self, all: ColumnTotals, height: i32) {
        let columns = &self.columns[WALL - 1..=self.columns.len() - WALL];
        let rows = u64::MAX >> (64 - height);
        let inner = &columns[1..columns.len() - 1];
        self.cells = inner.iter().map(|column| column.count_ones()).sum();
        self.bottom = height - 1;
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
        let mut bytes = piece.columns;
        // The column that stops the piece first decides. A byte's lowest bit is its lowest cell.
        let mut level = 0;
        for height in &self.heights
            [(x + piece.breadth.0) as usize + WALL..=(x + piece.breadth.1) as usize + WALL]
        {
            level = level.max(height + PIVOT_BIT - bytes.trailing_zeros() as i32);
            bytes >>= 8;
        }
        self.bottom - level
    }

    /// Features of which none is greater than [`Self::with`] would give, at a fraction of its cost.
    /// `None` if the piece may fill a row or a hole, which may be worth any amount.
    ///
    /// Otherwise the piece lies on top of each of its columns and nothing clears, so it can only
    /// add holes. What is left out, such as a gap inside one of the piece's own columns, would add
    /// more.
    #[inline(always)]
    pub(super) fn at_least(&self, piece: &Outline, x: i32, y: i32) -> Option<Features> {
        let first = (x + piece.breadth.0) as usize + WALL;
        let last = (x + piece.breadth.1) as usize + WALL;
        let level = self.bottom - y;
        let left = &self.sides[first].left;
        let right = &self.sides[last].right;
        let all = &self.sides[WALL - 1].right;
        // A row can fill only if the other columns are taken there, at or above the piece's lowest
        // cell. One that is full already has waited for a collapse.
        let may_fill = (left.full & right.full) >> (level - piece.span.1);
        if may_fill | all.full != 0 {
            return None;
        }
        let mut bytes = piece.columns;
        let mut beside = 0;
        let mut holes = 0;
        let mut overhangs = 0;
        let mut holed = 0;
        // Lines a column of the field up with a byte of the piece. A rotation serves as a shift
        // either way.
        let near = |column: u64| column.rotate_right((level - PIVOT_BIT) as u32);
        for (&[left, _, right], &height) in self.columns[first - 1..last + 2]
            .array_windows()
            .zip(&self.heights[first..])
        {
            // The free cells that the piece covers. Below zero, it is under an overhang.
            let gap =
                u32::try_from(level - PIVOT_BIT + bytes.trailing_zeros() as i32 - height).ok()?;
            beside += count_low_byte(bytes & near(left)) + count_low_byte(bytes & near(right));
            holes += gap;
            overhangs += u32::from(gap > 0);
            holed |= ((1_u64 << gap) - 1) << height;
            bytes >>= 8;
        }
        Some(Features {
            landing_height: f64::from(2 * level - piece.span.0 - piece.span.1) / 2.0,
            eroded_cells: 0,
            // Exact: each run of the piece has two ends, and an end at a taken cell undoes one.
            row_transitions: self.features.row_transitions + 2 * piece.runs - 2 * beside,
            // A covered gap has a top and a bottom. The top of the column only moves up.
            column_transitions: self.features.column_transitions + 2 * overhangs,
            holes: self.features.holes + holes,
            // The piece may fill the wells in its own columns, but no others.
            wells: left.wells + right.wells,
            // At least one cell lies over each new gap.
            hole_depth: self.features.hole_depth + overhangs,
            // Several new rows count as one, which spares counting them.
            rows_with_holes: self.features.rows_with_holes + u32::from(holed & !all.holed != 0),
        })
    }

    /// As [`Features::of`], for the field with `landed` on its free cells. `None` if a row would be
    /// full.
    #[inline(always)]
    pub(super) fn with(&mut self, landed: &[Placement]) -> Option<Features> {
        // The columns `first..end` change. Of a pair, the left copy comes first.
        let mut first = usize::MAX;
        let mut end = 0;
        for at in landed {
            let (left, mut bytes) = at.shape().columns();
            end = (at.x + left) as usize + WALL;
            first = first.min(end);
            while bytes != 0 {
                self.added[end] =
                    (bytes & 0xff).rotate_left((self.bottom - at.y - PIVOT_BIT) as u32);
                end += 1;
                bytes >>= 8;
            }
        }
        let columns = &self.columns;
        let right = self.sides[end - 1].right;
        // The wells of the column on each side change too, so those two are counted again.
        let mut all = ColumnTotals {
            wells: self.sides[first - 1].left.wells + self.sides[end].right.wells,
            ..self.sides[first].left
        };
        let mut before = columns[first - 2];
        let mut left = columns[first - 1];
        let mut cells = 0;
        // How often a new cell touches a taken one: to a side, and above or below.
        let mut beside = 0;
        let mut stacked = 0;
        for x in first..end {
            let added = std::mem::take(&mut self.added[x]);
            let column = columns[x] | added;
            // Brings the new cells into the lowest byte. A column between two copies has none.
            let shift = added.trailing_zeros() % 64;
            cells += count_low_byte(added >> shift);
            beside += count_low_byte((added & left) >> shift)
                + count_low_byte((added & columns[x + 1]) >> shift);
            stacked += count_low_byte((added & (column << 1 | 1)) >> shift)
                + count_low_byte((added & columns[x] >> 1) >> shift);
            // Wells lag one column behind, since they need the new column to their right.
            all = all.with(column).with_wells([before, left, column]);
            before = left;
            left = column;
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

/// The level above its highest taken cell.
#[inline(always)]
fn height_of(column: u64) -> u32 {
    64 - column.leading_zeros()
}

/// A bit for each level below `height`, which may be 64.
#[inline(always)]
fn levels_below(height: u32) -> u64 {
    ((1_u128 << height) - 1) as u64
}

/// `word` is not 0.
#[inline(always)]
fn below_lowest_bit(word: u64) -> u64 {
    !word & (word - 1)
}

/// Adding 1 carries through the lowest run of set bits, once the bits below it are set too.
#[inline(always)]
fn without_lowest_run(word: u64) -> u64 {
    word & (word | below_lowest_bit(word)).wrapping_add(1)
}

/// How many of the lowest eight are set. The build assumes no instruction for counting them.
#[inline(always)]
fn count_low_byte(word: u64) -> u32 {
    BITS_IN_BYTE[usize::from(word as u8)].into()
}

static BITS_IN_BYTE: [u8; 256] = {
    let mut table = [0; 256];
    let mut byte = 0;
    while byte < table.len() {
        table[byte] = byte.count_ones() as u8;
        byte += 1;
    }
    table
};
