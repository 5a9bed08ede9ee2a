//! Eight measures of a move: Dellacherie's six and the two that Thiery and Scherrer added in
//! *Building Controllers for Tetris* (2009). They are counted a row at a time, with no allocation.

use games::tetris::{Field, Placement};

/// What a move did, and the field that it left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Features {
    /// The middle of the piece above the floor, in rows; the mean of the two for an entangled pair.
    pub landing_height: f64,
    /// The rows cleared, times the piece's own cells in them.
    pub eroded_cells: u32,
    /// Changes between taken and free along each row. The walls count as taken.
    pub row_transitions: u32,
    /// The same down each column. The floor counts as taken, and what is above the field as free.
    pub column_transitions: u32,
    /// Free cells with a taken cell somewhere above.
    pub holes: u32,
    /// For each free cell between two taken ones, the free cells from it downwards: 1 + 2 + 3 for a
    /// well three deep.
    pub wells: u32,
    /// Taken cells with a hole somewhere below.
    pub hole_depth: u32,
    pub rows_with_holes: u32,
}

impl Features {
    /// `landed` is where the piece came to rest before the rows `cleared` went, and `field` what
    /// was left.
    pub fn of(landed: &[Placement], cleared: &[i32], field: &Field) -> Self {
        let own_cells = |row| {
            landed
                .iter()
                .flat_map(Placement::cells)
                .filter(|&(_, y)| y == row)
                .count()
        };
        Self {
            landing_height: Self::landing_height(landed, field.height() - 1),
            eroded_cells: cleared
                .iter()
                .map(|&y| own_cells(y) * cleared.len())
                .sum::<usize>() as u32,
            ..Self::of_field(field)
        }
    }

    /// `bottom` is the number of the field's last row.
    #[inline(always)]
    pub(super) fn landing_height(landed: &[Placement], bottom: i32) -> f64 {
        let mut twice_middles = 0;
        for placement in landed {
            let (top, bottom) = placement.shape().span();
            twice_middles += 2 * placement.y + top + bottom;
        }
        f64::from(bottom) - f64::from(twice_middles) / (2 * landed.len()) as f64
    }

    /// The six that depend on the field alone.
    pub(super) fn of_field(field: &Field) -> Self {
        let full = field.full_row();
        let empty_rows = field.rows().iter().take_while(|&&row| row == 0).count();
        let stack = &field.rows()[empty_rows..];
        let mut found = Self {
            row_transitions: 2 * empty_rows as u32,
            ..Self::default()
        };
        // Counting bits is the slow step, so the masks of several rows are packed into a word and
        // counted together.
        let stride = field.width() + 1;
        let mut above = 0;
        let mut covered = 0;
        let mut free_below = 0;
        let mut y = 0;
        while y < stack.len() {
            let mut words = [0_u64; 4];
            for _ in 0..usize::from(ROWS_IN_A_WORD[stride as usize]).min(stack.len() - y) {
                // The depth of holes is counted from the floor up, in the same pass.
                let row = stack[y];
                let rising = stack[stack.len() - 1 - y];
                // The row moved up a bit, with a taken cell added at each end for the walls.
                let walled = (u64::from(row) | (u64::from(full) + 1)) << 1 | 1;
                let borders = (walled ^ walled >> 1) & (u64::from(full) << 1 | 1);
                let holes = covered & !row;
                let masks = [
                    borders,
                    (row ^ above).into(),
                    holes.into(),
                    (rising & free_below).into(),
                ];
                words = std::array::from_fn(|index| words[index] << stride | masks[index]);
                found.rows_with_holes += u32::from(holes != 0);
                let between_taken = (walled & walled >> 2) as u32 & full;
                found.wells += well_cells(between_taken & !row, &stack[y + 1..]);
                above = row;
                covered |= row;
                free_below |= !rising;
                y += 1;
            }
            let [row_transitions, column_transitions, holes, hole_depth] =
                words.map(u64::count_ones);
            found.row_transitions += row_transitions;
            found.column_transitions += column_transitions;
            found.holes += holes;
            found.hole_depth += hole_depth;
        }
        found.column_transitions += (above ^ full).count_ones();
        found
    }
}

/// By the bits that a row takes. A table, since dividing costs as much as a row does.
const ROWS_IN_A_WORD: [u8; 34] = {
    let mut table = [0; 34];
    let mut stride = 1;
    while stride < table.len() {
        table[stride] = 64 / stride as u8;
        stride += 1;
    }
    table
};

/// The cells of `open`, and the unbroken run of free cells beneath each.
fn well_cells(mut open: u32, below: &[u32]) -> u32 {
    let mut cells = 0;
    let mut below = below.iter();
    while open != 0 {
        // There is seldom more than one well in a row.
        cells += if open.is_power_of_two() {
            1
        } else {
            open.count_ones()
        };
        open &= below.next().map_or(0, |row| !row);
    }
    cells
}

#[cfg(test)]
mod tests {
    use games::tetris::{Deal, Handling, Piece, Rules, Setup, Version};

    use super::*;

    fn features(board: &[&str], landed: Placement, cleared: &[i32]) -> Features {
        let rules = Rules::preset(Version::Classical, Handling::Standard)
            .with(|options| (options.width, options.height) = (board[0].len() as u8, 6));
        Features::of(
            &[landed],
            cleared,
            Setup::new(rules.unwrap())
                .with_board(board)
                .unwrap()
                .start()
                .field(),
        )
    }

    fn upright_i() -> Placement {
        Placement {
            deal: Deal::classical(Piece::I),
            x: 0,
            y: 3,
            turns: 1,
        }
    }

    #[test]
    fn counts_a_small_field() {
        let expected = Features {
            landing_height: 1.5,
            eroded_cells: 2 * 2,
            row_transitions: 3 * 2 + 4 + 4 + 2,
            column_transitions: 1 + 1 + 3 + 1 + 1,
            holes: 1,
            wells: (1 + 2 + 3) + 1,
            hole_depth: 1,
            rows_with_holes: 1,
        };
        assert_eq!(
            features(&[".##..", ".#.##", ".####"], upright_i(), &[4, 5]),
            expected
        );
    }

    #[test]
    fn the_widest_field_has_a_right_wall() {
        let found = features(&[&format!("{}.", "#".repeat(31))], upright_i(), &[]);
        assert_eq!(
            (found.row_transitions, found.column_transitions, found.wells),
            (12, 32, 1)
        );
    }
}
