//! A file as rows of text.

mod decode;
mod delimited;
mod workbook;

use std::path::Path;

use super::columns::Matcher;
use super::preview::Place;
use super::{Preview, Read};
use crate::{Error, files};

const MAX_BYTES: usize = 64 << 20;
const MAX_ROWS: usize = 500_000;
const MAX_COLUMNS: usize = 4_000;
const MAX_CELLS: usize = 5_000_000;

/// Files that are mistaken for tables, by how they begin.
const OTHER_FORMATS: [(&[u8], &str); 7] = [
    (
        b"\xd0\xcf\x11\xe0",
        "an old or password-protected Excel file. Save it as plain xlsx or as CSV",
    ),
    (
        b"SQLite format",
        "a database, not a table. Another copy of a study is merged, not imported",
    ),
    (b"PAR1", "a Parquet file. Export as CSV or xlsx instead"),
    (b"$FL", "an SPSS file. Save it as CSV or xlsx"),
    (b"%PDF", "a PDF, not a table"),
    (b"{\\rtf", "a text document, not a table"),
    (b"\x1f\x8b", "a compressed file. Unpack it first"),
];

#[derive(Debug, Default)]
pub(super) struct Sheet {
    /// As messages call it.
    pub(super) name: String,
    /// Without the empty ones.
    pub(super) rows: Vec<Row>,
    /// Whether cells are told apart by a separator, which can go astray.
    pub(super) is_text: bool,
    /// How the text ends, if not with a whole line.
    pub(super) cut: Option<Cut>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cut {
    InLine,
    InQuotes,
}

#[derive(Debug)]
pub(super) struct Row {
    pub(super) number: usize,
    pub(super) cells: Vec<String>,
}

impl Sheet {
    pub(super) fn read(
        path: &Path,
        matcher: &Matcher<'_>,
        preview: &mut Preview,
    ) -> Read<Vec<Self>> {
        let name = path.display().to_string();
        let bytes = files::read(path, MAX_BYTES).map_err(|error| match error {
            Error::File { problem, .. } => Place::file(&name).says(problem.to_string()),
            other => Place::file(&name).says(other.to_string()),
        })?;
        if let Some((_, what)) = OTHER_FORMATS
            .iter()
            .find(|(start, _)| bytes.starts_with(start))
        {
            return Err(Place::file(&name).says(format!("this is {what}")).into());
        }
        let mut sheets = if bytes.starts_with(b"PK\x03\x04") {
            workbook::read(&name, &bytes, &matcher.map.sheets, preview)?
        } else {
            let text = decode::text(&name, &bytes, matcher.map.encoding.as_deref(), preview)?;
            vec![delimited::read(&name, &text, |cell| matcher.knows(cell))?]
        };
        for sheet in &mut sheets {
            sheet.rows.retain(|row| row.filled() > 0);
            // Short rows count as full ones, since each column is read to its end.
            let width = sheet
                .rows
                .iter()
                .map(|row| row.cells.len())
                .max()
                .unwrap_or(0);
            check_size(
                &sheet.name,
                sheet.rows.last().map_or(0, |row| row.number),
                width,
                width * sheet.rows.len(),
            )?;
        }
        sheets.retain(|sheet| !sheet.rows.is_empty());
        if sheets.is_empty() {
            Err(Place::file(&name).says("the file is empty").into())
        } else {
            Ok(sheets)
        }
    }

    pub(super) fn at(&self, row: &Row) -> Place {
        Place::file(&self.name).row(row.number)
    }
}

impl Row {
    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub(super) fn filled(&self) -> usize {
        self.cells
            .iter()
            .filter(|cell| !cell.trim().is_empty())
            .count()
    }
}

fn check_size(name: &str, row: usize, columns: usize, cells: usize) -> Read<()> {
    let sizes = [
        (row, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (cells, MAX_CELLS, "cells"),
    ];
    match sizes.into_iter().find(|(size, limit, _)| size > limit) {
        Some((_, limit, what)) => Err(Place::file(name)
            .row(row)
            .says(format!("the table is over the limit of {limit} {what}"))
            .into()),
        None => Ok(()),
    }
}

/// Line breaks within a cell are those of the system that saved it.
fn with_plain_breaks(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
