//! The colours of the classical cells. The rules never look at them.

use super::{Field, Piece, ResolutionStep, Rules};

/// A place in the screen's palette: a piece's place in its set, passing over [`Colour::BOARD`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub u8);

impl Colour {
    /// The cells of a starting board.
    const BOARD: Self = Self(7);

    pub fn of(rules: &Rules, piece: Piece) -> Self {
        if rules.pieces.is_standard() {
            return Self(piece.number() as u8);
        }
        let place = rules
            .pieces
            .iter()
            .position(|own| own == piece)
            .unwrap_or(0) as u8;
        Self(place + u8::from(place >= Self::BOARD.0))
    }
}

/// A colour for each classical cell of the field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Paint {
    width: usize,
    cells: Vec<Option<Colour>>,
}

impl Paint {
    pub(super) fn of_board(field: &Field) -> Self {
        let width = field.width() as usize;
        let mut paint = Self {
            width,
            cells: vec![None; width * field.rows().len()],
        };
        for (y, _) in (0..).zip(field.rows()).filter(|(_, row)| **row != 0) {
            paint.fill(
                (0..field.width())
                    .filter(|&x| field.is_taken(x, y))
                    .map(|x| (x, y)),
                Colour::BOARD,
            );
        }
        paint
    }

    /// Every coloured cell.
    pub fn cells(&self) -> impl Iterator<Item = ((i32, i32), Colour)> {
        let place = |index: usize| ((index % self.width) as i32, (index / self.width) as i32);
        self.cells
            .iter()
            .enumerate()
            .filter_map(move |(index, colour)| Some((place(index), (*colour)?)))
    }

    /// Takes one of `colours` for each collapse.
    pub(super) fn follow(
        &mut self,
        step: ResolutionStep<'_>,
        colours: &mut impl Iterator<Item = Colour>,
    ) {
        match step {
            ResolutionStep::Collapse(collapses) => {
                collapses
                    .iter()
                    .zip(colours)
                    .for_each(|(collapse, colour)| self.fill(collapse.rest().cells(), colour));
            }
            ResolutionStep::Settle(falls) => {
                let index = |(x, y): (i32, i32)| y as usize * self.width + x as usize;
                falls
                    .iter()
                    .for_each(|fall| self.cells.swap(index(fall.from), index(fall.to())));
            }
            ResolutionStep::Clear(rows) => rows.iter().for_each(|&y| self.remove_row(y as usize)),
        }
    }

    pub(super) fn fill(&mut self, cells: impl Iterator<Item = (i32, i32)>, colour: Colour) {
        for (x, y) in cells {
            self.cells[y as usize * self.width + x as usize] = Some(colour);
        }
    }

    fn remove_row(&mut self, y: usize) {
        self.cells.copy_within(..y * self.width, self.width);
        self.cells[..self.width].fill(None);
    }
}
