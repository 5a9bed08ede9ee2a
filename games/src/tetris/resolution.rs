//! What the end of a round did, step by step.

use super::{Piece, Placement, Rules, Superposition};

/// A superposition becoming one of its pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Collapse {
    pub was: Superposition,
    pub piece: Piece,
    /// Rows that the piece slid down afterwards.
    pub slide: i32,
}

impl Collapse {
    /// Where the piece came to rest, before the field settled or any row cleared.
    pub fn rest(&self) -> Placement {
        self.was.placement.only(self.piece).moved(0, self.slide)
    }
}

/// A cell that came down as the field settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fall {
    pub from: (i32, i32),
    pub rows: i32,
}

impl Fall {
    pub(crate) fn to(&self) -> (i32, i32) {
        (self.from.0, self.from.1 + self.rows)
    }
}

/// One thing that happened to the field. None is empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResolutionStep<'a> {
    Collapse(&'a [Collapse]),
    /// The lowest cells first.
    Settle(&'a [Fall]),
    /// Top first, numbered as they were before any moved.
    Clear(&'a [i32]),
}

impl ResolutionStep<'_> {
    /// The ticks for which play waits.
    pub fn pause(&self, rules: &Rules) -> u32 {
        match self {
            Self::Collapse(_) => rules.collapse_pause.into(),
            Self::Settle(falls) => {
                u32::from(rules.collapse_pause)
                    + 2 * falls.iter().map(|fall| fall.rows as u32).max().unwrap_or(0)
            }
            Self::Clear(rows) => {
                u32::from(rules.clear_pause)
                    * if rules.clear_pause_per_row {
                        rows.len() as u32
                    } else {
                        1
                    }
            }
        }
    }
}

/// What the end of a round did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Resolution {
    pub collapses: Vec<Collapse>,
    /// The rows of every clear, one clear after another. Only cascades and a full collapse make
    /// more than one.
    pub cleared: Vec<i32>,
    pub(super) falls: Vec<Fall>,
    /// How long the three lists were after each step.
    ends: Vec<[usize; 3]>,
}

impl Resolution {
    /// What happened, in order.
    pub fn steps(&self) -> impl Iterator<Item = ResolutionStep<'_>> {
        let starts = std::iter::once(&[0; 3]).chain(&self.ends);
        starts.zip(&self.ends).map(|(start, end)| {
            match [0, 1, 2].map(|list| start[list]..end[list]) {
                [collapses, ..] if !collapses.is_empty() => {
                    ResolutionStep::Collapse(&self.collapses[collapses])
                }
                [_, falls, _] if !falls.is_empty() => ResolutionStep::Settle(&self.falls[falls]),
                [.., cleared] => ResolutionStep::Clear(&self.cleared[cleared]),
            }
        })
    }

    /// The round's score: each clear counts on its own.
    pub fn points(&self) -> u32 {
        self.steps()
            .map(|step| {
                if let ResolutionStep::Clear(rows) = step {
                    points(rows.len() as u32)
                } else {
                    0
                }
            })
            .sum()
    }

    /// Where what is left of one collapse's piece lies once the round is over.
    pub fn remains(&self, collapse: &Collapse) -> Vec<(i32, i32)> {
        let mut cells = Vec::new();
        for step in self.steps() {
            match step {
                ResolutionStep::Collapse(collapses) if collapses.contains(collapse) => {
                    cells.extend(collapse.rest().cells())
                }
                ResolutionStep::Collapse(_) => {}
                ResolutionStep::Settle(falls) => {
                    for cell in &mut cells {
                        *cell = falls
                            .iter()
                            .find(|fall| fall.from == *cell)
                            .map_or(*cell, Fall::to);
                    }
                }
                ResolutionStep::Clear(rows) => {
                    cells.retain(|(_, y)| !rows.contains(y));
                    cells.iter_mut().for_each(|(_, y)| {
                        *y += rows.iter().filter(|&gone| gone > y).count() as i32
                    });
                }
            }
        }
        cells
    }

    /// The ticks before the next piece.
    pub fn pause(&self, rules: &Rules) -> u32 {
        self.steps().map(|step| step.pause(rules)).sum()
    }

    #[inline]
    pub(super) fn reset(&mut self) {
        self.collapses.clear();
        self.cleared.clear();
        self.falls.clear();
        self.ends.clear();
    }

    /// Makes a step of what has been added to one of the lists. Returns whether anything has.
    #[inline]
    pub(super) fn end_step(&mut self) -> bool {
        let end = [self.collapses.len(), self.falls.len(), self.cleared.len()];
        let happened = end != *self.ends.last().unwrap_or(&[0; 3]);
        if happened {
            self.ends.push(end);
        }
        happened
    }
}

/// The score for clearing `rows` rows at once.
pub fn points(rows: u32) -> u32 {
    rows / 4 * 800 + [0, 100, 300, 500][rows as usize % 4]
}
