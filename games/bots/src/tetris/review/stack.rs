//! The shape of the stack.

use games::tetris::Field;

/// Four measures of a field, or their change. Uncollapsed cells count as taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StackMeasures {
    /// Of the tallest column.
    pub height: i32,
    /// Free cells with a taken cell somewhere above.
    pub holes: i32,
    /// The differences in height between neighbouring columns, summed.
    pub bumpiness: i32,
    /// How far each column lies below the lower of its neighbours, summed. A wall is as tall as the
    /// field.
    pub wells: i32,
}

impl StackMeasures {
    pub fn of(field: &Field) -> Self {
        let width = field.width() as usize;
        let columns = field.columns();
        let mut walled = [field.height(); Field::MAX_WIDTH as usize + 2];
        walled[1..=width]
            .iter_mut()
            .zip(columns)
            .for_each(|(it, column)| *it = 64 - column.leading_zeros() as i32);
        let heights = &walled[1..=width];
        Self {
            height: heights.iter().copied().max().unwrap_or(0),
            holes: heights
                .iter()
                .zip(columns)
                .map(|(height, column)| height - column.count_ones() as i32)
                .sum(),
            bumpiness: heights
                .windows(2)
                .map(|pair| (pair[0] - pair[1]).abs())
                .sum(),
            wells: walled[..width + 2]
                .windows(3)
                .map(|three| (three[0].min(three[2]) - three[1]).max(0))
                .sum(),
        }
    }

    pub(super) fn less(self, before: Self) -> Self {
        Self {
            height: self.height - before.height,
            holes: self.holes - before.holes,
            bumpiness: self.bumpiness - before.bumpiness,
            wells: self.wells - before.wells,
        }
    }
}
