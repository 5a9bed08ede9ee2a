//! What `best` weighs in fixed age besides the eight features. Holes are seldom dug out there, so
//! it is the top of the stack that counts: whether rows there can still be filled, and whether the
//! next pieces will fit.

use games::tetris::Field;

/// A weight each for: the rows cleared; the fill of open rows; bumpiness, and the variety of steps,
/// once all has collapsed; and bumpiness and holes while the waiting superpositions still block the
/// way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Outlook(pub(super) [f64; 6]);

impl Outlook {
    /// Of the field as the next piece finds it.
    pub(super) fn of_blocked(&self, field: &Field) -> f64 {
        let top = StackTop::of(field);
        self.0[4] * f64::from(top.bumpiness) + self.0[5] * f64::from(top.holes)
    }

    /// Of the field once all has collapsed, which took `cleared` rows.
    pub(super) fn of_collapsed(&self, field: &Field, cleared: usize) -> f64 {
        let top = StackTop::of(field);
        let fill = f64::from(top.open_fill) / f64::from(field.width());
        self.of_rows(cleared)
            + self.0[1] * fill
            + self.0[2] * f64::from(top.bumpiness)
            + self.0[3] * f64::from(top.steps)
    }

    pub(super) fn of_rows(&self, cleared: usize) -> f64 {
        // Scaled like the others, so that one search can move them all.
        self.0[0] * 10.0 * cleared as f64
    }
}

#[derive(Debug, Default, PartialEq)]
struct StackTop {
    /// The differences in height between neighbouring columns, summed.
    bumpiness: u32,
    /// How many of the differences from -2 to 2 occur.
    steps: u32,
    holes: u32,
    /// For each row without a hole, the square of its taken cells.
    open_fill: u32,
}

impl StackTop {
    fn of(field: &Field) -> Self {
        let mut top = Self::default();
        let mut heights = [0_i32; 32];
        let mut covered = 0;
        for (&row, height) in field
            .rows()
            .iter()
            .zip((1..=field.height()).rev())
            .skip_while(|(row, _)| **row == 0)
        {
            match covered & !row {
                0 => top.open_fill += row.count_ones().pow(2),
                holes => top.holes += holes.count_ones(),
            }
            let mut peaks = row & !covered;
            while peaks != 0 {
                heights[peaks.trailing_zeros() as usize] = height;
                peaks &= peaks - 1;
            }
            covered |= row;
        }
        let mut steps = 0_u32;
        for step in heights[..field.width() as usize]
            .windows(2)
            .map(|pair| pair[1] - pair[0])
        {
            top.bumpiness += step.unsigned_abs();
            steps |= if step.abs() <= 2 { 1 << (step + 2) } else { 0 };
        }
        Self {
            steps: steps.count_ones(),
            ..top
        }
    }
}

#[cfg(test)]
mod tests {
    use games::tetris::{Handling, Rules, Setup, Version};

    use super::*;

    #[test]
    fn counts_a_small_field() {
        let rules = Rules::preset(Version::Classical, Handling::Standard)
            .with(|options| options.width = 5)
            .unwrap();
        let position = Setup::new(rules)
            .with_board(&[".##..", ".#.##", ".####"])
            .unwrap()
            .start();
        // The heights are 0, 3, 3, 2, 2, and the middle row has the hole.
        assert_eq!(
            StackTop::of(position.field()),
            StackTop {
                bumpiness: 3 + 1,
                steps: 2,
                holes: 1,
                open_fill: 2 * 2 + 4 * 4
            }
        );
    }
}
