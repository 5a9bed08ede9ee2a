//! A file as rows of text.

mod decode;
mod delimited;
mod file;
mod workbook;

pub(crate) use file::File;

use crate::OrProblem;
use crate::fix::{Fix, RowChoice};
use crate::preview::Place;
use crate::words::shortened;

const MAX_BYTES: usize = 64 << 20;
const MAX_ROWS: usize = 500_000;
const MAX_COLUMNS: usize = 4_000;
const MAX_CELLS: usize = 5_000_000;

/// The cells lie end to end in one text, since a `String` for each would take ten times the file's size.
#[derive(Debug, Default)]
pub(crate) struct Sheet {
    /// As messages call it.
    pub(crate) name: String,
    /// As a map calls it.
    pub(crate) id: String,
    /// What its tab says, in a workbook.
    pub(crate) tab: Option<String>,
    /// How the text ends, if not with a whole line.
    pub(crate) truncation: Option<Truncation>,
    text: String,
    /// Where in `text` each cell ends.
    ends: Vec<u32>,
    /// By their index in `ends`, the few cells that are not just text.
    kinds: Vec<(u32, Kind)>,
    /// Without the empty ones.
    rows: Vec<RowEntry>,
    width: usize,
}

#[derive(Debug)]
struct RowEntry {
    number: u32,
    /// Indices in `Sheet::ends`.
    cells: std::ops::Range<u32>,
    flaw: Option<Flaw>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Text,
    /// A number that its text spells in another way, such as `1,300` or `P007`.
    Number(f64),
    /// A date or a time, which is no number even where it is shown as one.
    Moment,
    /// A formula whose result is not in the file.
    Uncalculated,
    /// Merged with a filled cell to its left.
    Covered,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    Hidden,
    /// A quoted cell goes on after its closing quote.
    StrayQuote,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Truncation {
    InLine,
    InQuotes,
}

#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    sheet: &'a Sheet,
    entry: &'a RowEntry,
}

impl Sheet {
    pub(crate) fn rows(&self) -> Vec<Row<'_>> {
        let row = |entry| Row { sheet: self, entry };
        self.rows.iter().map(row).collect()
    }

    /// Whether cells are told apart by a separator, which can go astray.
    pub(crate) fn is_text(&self) -> bool {
        self.tab.is_none()
    }

    /// Adds a row below the others, unless it is empty.
    fn push<T: AsRef<str>>(
        &mut self,
        number: usize,
        cells: &[(T, Kind)],
        flaw: Option<Flaw>,
    ) -> OrProblem<()> {
        check_size(&self.name, number, cells.len(), 0)?;
        let is_empty = |(text, kind): &(T, Kind)| {
            text.as_ref().trim().is_empty() && *kind != Kind::Uncalculated
        };
        if cells.iter().all(is_empty) {
            return Ok(());
        }
        // Short rows count as full ones, since each column is read to its end.
        self.width = self.width.max(cells.len());
        check_size(&self.name, number, 0, self.width * (self.rows.len() + 1))?;
        let first = self.ends.len() as u32;
        for (text, kind) in cells {
            if *kind != Kind::Text {
                self.kinds.push((self.ends.len() as u32, *kind));
            }
            // Line breaks within a cell are those of the system that saved it.
            match text.as_ref() {
                text if text.contains('\r') => self.text += &with_plain_breaks(text),
                text => self.text += text,
            }
            self.ends.push(self.text.len() as u32);
        }
        self.rows.push(RowEntry {
            number: number as u32,
            cells: first..self.ends.len() as u32,
            flaw,
        });
        Ok(())
    }
}

impl<'a> Row<'a> {
    /// As a spreadsheet numbers it.
    pub(crate) fn number(self) -> usize {
        self.entry.number as usize
    }

    pub(crate) fn place(self) -> Place {
        Place::file(&self.sheet.name).row(self.number())
    }

    pub(crate) fn flaw(self) -> Option<Flaw> {
        self.entry.flaw
    }

    pub(crate) fn is_last(self) -> bool {
        self.entry.cells.end as usize == self.sheet.ends.len()
    }

    pub(crate) fn width(self) -> usize {
        self.entry.cells.len()
    }

    /// What the cell shows.
    pub(crate) fn cell(self, column: usize) -> &'a str {
        if column >= self.width() {
            return "";
        }
        let ends = &self.sheet.ends;
        let index = self.entry.cells.start as usize + column;
        let start = index.checked_sub(1).map_or(0, |before| ends[before]);
        &self.sheet.text[start as usize..ends[index] as usize]
    }

    pub(crate) fn kind(self, column: usize) -> Kind {
        let kinds = &self.sheet.kinds;
        let index = self.entry.cells.start + column as u32;
        match kinds.binary_search_by_key(&index, |(index, _)| *index) {
            Ok(found) if column < self.width() => kinds[found].1,
            _ => Kind::Text,
        }
    }

    pub(crate) fn cells(self) -> impl Iterator<Item = &'a str> + Clone {
        (0..self.width()).map(move |column| self.cell(column))
    }

    /// The cells that are not empty, trimmed.
    pub(crate) fn filled(self) -> impl Iterator<Item = &'a str> + Clone {
        self.cells().map(str::trim).filter(|cell| !cell.is_empty())
    }

    /// The entry of a map that skips or keeps this row, as long as `code` stands in it.
    pub(crate) fn fix(self, choice: RowChoice, code: &str) -> Fix {
        Fix::Rows {
            choice,
            sheet: self.sheet.id.clone(),
            rows: vec![(self.number(), shortened(code))],
        }
    }
}

fn check_size(name: &str, row: usize, columns: usize, cells: usize) -> OrProblem<()> {
    let sizes = [
        (row, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (cells, MAX_CELLS, "cells"),
    ];
    match sizes.into_iter().find(|(size, limit, _)| size > limit) {
        Some((_, limit, what)) => {
            let text = format!("the table is over the limit of {limit} {what}");
            Err(Place::file(name).row(row).says(text).into())
        }
        None => Ok(()),
    }
}

fn with_plain_breaks(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
