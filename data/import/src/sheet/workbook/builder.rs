//! Filling a sheet with a workbook's cells.

use std::collections::BTreeMap;

use calamine::Data;

use super::appearance::{Appearance, Position, Unreadable};
use super::shown;
use crate::sheet::{Flaw, Kind, MAX_BYTES, MAX_CELLS, MAX_COLUMNS, Sheet, check_size};

/// What the sheets so far hold. One long text can be shared by any number of cells.
#[derive(Default)]
pub(super) struct Size {
    cells: usize,
    bytes: usize,
}

pub(super) struct SheetBuilder<'a> {
    sheet: &'a mut Sheet,
    appearance: &'a Appearance,
    size: &'a mut Size,
    /// Where each merged range ends, by where it starts.
    merged: BTreeMap<Position, Position>,
    /// By column, the merged cells that reach down into further rows, each with its last row.
    reaching: BTreeMap<u32, (u32, (String, Kind))>,
    row: u32,
    cells: Vec<(String, Kind)>,
}

impl<'a> SheetBuilder<'a> {
    pub(super) fn new(
        sheet: &'a mut Sheet,
        appearance: &'a Appearance,
        size: &'a mut Size,
    ) -> Self {
        Self {
            sheet,
            appearance,
            size,
            merged: appearance
                .merged
                .iter()
                .map(|it| (it.start, it.end))
                .collect(),
            reaching: BTreeMap::new(),
            row: 0,
            cells: Vec::new(),
        }
    }

    pub(super) fn add(
        &mut self,
        position: Position,
        value: &Data,
        format: &str,
    ) -> Result<(), Unreadable> {
        let (row, column) = position;
        let cell = shown::cell(value, format, self.appearance, position);
        if cell.0.is_empty() && !self.appearance.uncalculated.contains(&position) {
            return Ok(());
        }
        if row != self.row {
            self.end_row()?;
            self.row = row;
        }
        if let Some(&(bottom, right)) = self.merged.get(&position) {
            let covered = (column..=right.min(MAX_COLUMNS as u32 - 1)).skip(1);
            let nothing = (bottom, (String::new(), Kind::Covered));
            self.reaching
                .extend(covered.map(|column| (column, nothing.clone())));
            self.reaching.insert(column, (bottom, cell.clone()));
        }
        self.set(column, cell)
    }

    /// A cell that is merged downwards stands in each of its rows.
    pub(super) fn end_row(&mut self) -> Result<(), Unreadable> {
        let row = self.row;
        self.reaching.retain(|_, (bottom, _)| *bottom >= row);
        for (column, (_, cell)) in self.reaching.clone() {
            self.set(column, cell)?;
        }
        for &(_, column) in self
            .appearance
            .uncalculated
            .range((row, 0)..=(row, u32::MAX))
        {
            self.set(column, (String::new(), Kind::Uncalculated))?;
        }
        let flaw = self
            .appearance
            .hidden_rows
            .contains(&row)
            .then_some(Flaw::Hidden);
        let cells = std::mem::take(&mut self.cells);
        self.sheet
            .push(row as usize + 1, &cells, flaw)
            .map_err(Unreadable::Table)
    }

    fn set(&mut self, column: u32, cell: (String, Kind)) -> Result<(), Unreadable> {
        let column = column as usize;
        check_size(&self.sheet.name, self.row as usize + 1, column + 1, 0)
            .map_err(Unreadable::Table)?;
        self.size.cells += (column + 1).saturating_sub(self.cells.len());
        self.size.bytes += cell.0.len();
        if self.size.cells > MAX_CELLS {
            return Err(Unreadable::TooManyCells(MAX_CELLS));
        } else if self.size.bytes > MAX_BYTES {
            return Err(Unreadable::TooLarge(MAX_BYTES >> 20));
        }
        if self.cells.len() <= column {
            self.cells.resize(column + 1, (String::new(), Kind::Text));
        }
        self.cells[column] = cell;
        Ok(())
    }
}
