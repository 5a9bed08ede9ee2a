//! Rows of three, and what they are worth.

use super::{Mark, Square, TicTacToe};
use crate::turns::Seat;

/// The eight lines, a bit a square.
const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// Three classical marks of one player in a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    line: u16,
    /// The highest number among its marks. The row with the lower one came first.
    pub age: u8,
}

impl Row {
    pub fn seat(self) -> Seat {
        Mark::seat_of(self.age)
    }

    /// From one end to the other.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        Square::among(self.line)
    }
}

impl TicTacToe {
    /// Never more than two.
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        let age =
            |line| Square::among(line).fold(0, |age, square| self.numbers[square.index()].max(age));
        LINES
            .into_iter()
            .filter(|&line| self.is_row(line))
            .map(move |line| Row {
                line,
                age: age(line),
            })
    }

    pub(super) fn has_row(&self) -> bool {
        LINES
            .iter()
            .fold(false, |found, &line| found | self.is_row(line))
    }

    /// A row is worth a point, or half of one if another came earlier.
    pub fn half_points_for(&self, row: Row) -> u32 {
        if self.rows().any(|other| other.age < row.age) {
            1
        } else {
            2
        }
    }

    pub(super) fn score(&self) -> [u32; 2] {
        let mut score = [0; 2];
        self.rows()
            .for_each(|row| score[row.seat().index()] += self.half_points_for(row));
        score
    }

    fn is_row(&self, line: u16) -> bool {
        (self.held[0] & line == line) | (self.held[1] & line == line)
    }
}
