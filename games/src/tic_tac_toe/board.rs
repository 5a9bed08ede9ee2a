//! The marks on the board, and how moves change them.

use std::fmt;

use super::{Move, Square};
use crate::Refused;
use crate::turns::{Seat, TurnBased};

/// The marks of one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    /// 1 to 9.
    pub number: u8,
    /// Where it was put. The same square twice if it took the last one outright.
    pub squares: [Square; 2],
}

impl Mark {
    /// Who makes the mark with this number.
    pub fn seat_of(number: u8) -> Seat {
        if number % 2 == 1 {
            Seat::First
        } else {
            Seat::Second
        }
    }

    pub fn seat(self) -> Seat {
        Self::seat_of(self.number)
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{}",
            TicTacToe::SEATS[self.seat().index()],
            self.number
        )
    }
}

/// A game of quantum tic-tac-toe, small enough to copy in a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TicTacToe {
    squares: [[Square; 2]; 9],
    made: u8,
    /// The number of each square's classical mark, or 0.
    pub(super) numbers: [u8; 9],
    /// The squares with a classical mark of each seat, a bit each.
    pub(super) held: [u16; 2],
    /// For each uncollapsed square, the others that it is entangled with, a bit each.
    entangled: [u16; 9],
    must_collapse: bool,
}

impl TicTacToe {
    pub fn marks_made(&self) -> u8 {
        self.made
    }

    /// Every mark so far, collapsed or not, oldest first.
    pub fn marks(&self) -> impl Iterator<Item = Mark> {
        (1..=self.made).map(|number| self.mark(number))
    }

    /// The marks that are still in two squares.
    pub fn spooky_marks(&self) -> impl Iterator<Item = Mark> {
        self.marks().filter(|mark| self.is_open(mark.squares[0]))
    }

    pub fn classical(&self, square: Square) -> Option<Mark> {
        (!self.is_open(square)).then(|| self.mark(self.numbers[square.index()]))
    }

    /// Where a mark has collapsed to.
    pub fn square_of(&self, mark: Mark) -> Option<Square> {
        mark.squares
            .into_iter()
            .find(|square| self.numbers[square.index()] == mark.number)
    }

    /// Whether the last mark closed a cycle whose outcome is still to be chosen.
    pub fn must_collapse(&self) -> bool {
        self.must_collapse
    }

    pub fn is_over(&self) -> bool {
        self.open() == 0 || self.has_row()
    }

    /// As [`TurnBased::moves`], with no allocation.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + use<> {
        let open = if self.is_over() { 0 } else { self.open() };
        let outcomes = self
            .must_collapse
            .then(|| self.mark(self.made).squares.map(Move::Collapse));
        let free = if self.must_collapse { 0 } else { open };
        let last = Square::among(if free.is_power_of_two() { free } else { 0 }).map(Move::Last);
        let pairs = move |a: Square| {
            Square::among(free & !(2 * a.bit() - 1)).map(move |b| Move::Spooky(a, b))
        };
        outcomes
            .into_iter()
            .flatten()
            .chain(last)
            .chain(Square::among(free).flat_map(pairs))
    }

    /// The game after a move, or why the move is not allowed.
    pub fn after(mut self, chosen: Move) -> Result<Self, Refused> {
        match chosen {
            _ if self.is_over() => return Err(Refused::GameOver),
            Move::Collapse(_) if !self.must_collapse => {
                return Err(Refused::NoCycle);
            }
            Move::Collapse(square) if self.mark(self.made).squares.contains(&square) => {
                self.collapse(square)
            }
            Move::Collapse(_) => {
                return Err(Refused::MarkNotInSquare);
            }
            _ if self.must_collapse => return Err(Refused::CycleFirst),
            Move::Last(square) if self.open() == square.bit() => {
                self.add([square; 2]);
                self.collapse(square);
            }
            Move::Spooky(a, b) if a < b && self.is_open(a) && self.is_open(b) => {
                self.entangle(a, b)
            }
            Move::Spooky(..) | Move::Last(_) => {
                return Err(Refused::SquaresNotOpen);
            }
        }
        Ok(self)
    }

    fn mark(&self, number: u8) -> Mark {
        Mark {
            number,
            squares: self.squares[usize::from(number - 1)],
        }
    }

    fn open(&self) -> u16 {
        0x1ff & !(self.held[0] | self.held[1])
    }

    fn is_open(&self, square: Square) -> bool {
        self.open() & square.bit() != 0
    }

    fn add(&mut self, squares: [Square; 2]) {
        self.squares[usize::from(self.made)] = squares;
        self.made += 1;
    }

    fn entangle(&mut self, a: Square, b: Square) {
        self.add([a, b]);
        self.must_collapse = self.entangled[a.index()] & b.bit() != 0;
        let joined = self.entangled[a.index()] | self.entangled[b.index()] | a.bit() | b.bit();
        Square::among(joined)
            .for_each(|square| self.entangled[square.index()] = joined & !square.bit());
    }

    /// The newest mark takes `square`, and each mark that finds one of its squares taken goes to
    /// its other one.
    fn collapse(&mut self, square: Square) {
        let reach = self.entangled[square.index()] | square.bit();
        self.fix(self.mark(self.made), square);
        while self.open() & reach != 0 {
            for number in 1..self.made {
                let mark = self.mark(number);
                match mark.squares.map(|square| self.is_open(square)) {
                    [true, false] => self.fix(mark, mark.squares[0]),
                    [false, true] => self.fix(mark, mark.squares[1]),
                    _ => {}
                }
            }
        }
        self.must_collapse = false;
    }

    fn fix(&mut self, mark: Mark, square: Square) {
        self.numbers[square.index()] = mark.number;
        self.held[mark.seat().index()] |= square.bit();
    }
}
