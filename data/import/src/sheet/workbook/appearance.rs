//! What each format of workbook has to tell.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use calamine::{Data, Dimensions};

use crate::preview::Remark;

/// A row and a column, from 0.
pub(super) type Position = (u32, u32);

/// Takes a cell's value, and the code of its number format.
pub(super) type CellSink<'a> = dyn FnMut(Position, &Data, &str) -> Result<(), Unreadable> + 'a;

pub(super) trait Workbook {
    fn tabs(&self) -> Vec<calamine::Sheet>;

    fn appearance(&mut self, tab: &str) -> Result<Appearance, Unreadable>;

    /// Gives the cells row by row.
    fn cells(&mut self, tab: &str, sink: &mut CellSink<'_>) -> Result<(), Unreadable>;
}

/// What a person sees of a sheet, beyond its values.
#[derive(Default)]
pub(super) struct Appearance {
    pub(super) hidden_rows: BTreeSet<u32>,
    pub(super) merged: Vec<Dimensions>,
    /// Formulas whose result is not in the file.
    pub(super) uncalculated: BTreeSet<Position>,
    /// The text of numbers and dates, where the file has that in place of a number format.
    pub(super) shown: BTreeMap<Position, String>,
    /// Whether its dates are days since 1904, as in old workbooks from a Mac.
    pub(super) counts_from_1904: bool,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Unreadable {
    #[error("this is a damaged workbook or archive ({0}). Save or download it again")]
    Damaged(String),
    /// What the file is instead, and what to do about it.
    #[error("this is {0}")]
    Other(String),
    #[error("this workbook is protected by a password. Save it without one")]
    Password,
    #[error("unpacked, it is over the limit of {0} MiB. Save the table as CSV")]
    TooLarge(usize),
    #[error("the workbook is over the limit of {0} cells")]
    TooManyCells(usize),
    #[error("the workbook is over the limit of {0} sheets")]
    TooManySheets(usize),
    #[error("{0}")]
    Table(Box<Remark>),
}

pub(super) fn damaged(error: impl Display) -> Unreadable {
    Unreadable::Damaged(error.to_string())
}
