//! An OpenDocument spreadsheet.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Dimensions, Ods, Reader};
use quick_xml::events::{BytesStart, Event};

use super::appearance::{Appearance, CellSink, Unreadable, Workbook, damaged};
use super::archive::{Archive, attribute};
use crate::sheet::{MAX_BYTES, MAX_CELLS};

pub(super) struct OdsBook<'a> {
    values: Ods<Cursor<&'a [u8]>>,
    looks: BTreeMap<String, Appearance>,
}

/// Follows the XML through its tables. One element can stand for many equal rows or cells.
#[derive(Default)]
struct ContentReader {
    looks: BTreeMap<String, Appearance>,
    tab: String,
    appearance: Appearance,
    row: u32,
    rows_repeated: u32,
    is_hidden: bool,
    column: u32,
    cell: OpenCell,
    /// The rows and columns of this table that hold something.
    extent: (usize, usize),
    /// Those of the earlier tables.
    cells: usize,
    bytes: usize,
}

#[derive(Default)]
struct OpenCell {
    repeated: u32,
    /// Its type of value, if it has a value.
    kind: Option<String>,
    number: Option<String>,
    has_formula: bool,
    in_comment: bool,
    text: String,
    /// At least the size of its text and its formula.
    bytes: usize,
}

impl<'a> OdsBook<'a> {
    pub(super) fn open(bytes: &'a [u8], archive: &mut Archive<'_>) -> Result<Self, Unreadable> {
        archive.walk("META-INF/manifest.xml", |event| match event {
            Event::Start(tag) if tag.local_name().as_ref() == "encryption-data" => {
                Err(Unreadable::Password)
            }
            _ => Ok(()),
        })?;
        // First, because calamine spells out every repeated cell, and the walk refuses too many.
        let mut walk = ContentReader::default();
        archive.walk("content.xml", |event| walk.step(event))?;
        Ok(Self {
            values: Ods::new(Cursor::new(bytes)).map_err(damaged)?,
            looks: walk.looks,
        })
    }
}

impl Workbook for OdsBook<'_> {
    fn tabs(&self) -> Vec<calamine::Sheet> {
        self.values.sheets_metadata().to_vec()
    }

    fn appearance(&mut self, tab: &str) -> Result<Appearance, Unreadable> {
        Ok(self.looks.remove(tab).unwrap_or_default())
    }

    fn cells(&mut self, tab: &str, sink: &mut CellSink<'_>) -> Result<(), Unreadable> {
        let range = self.values.worksheet_range(tab).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        range.used_cells().try_for_each(|(row, column, value)| {
            sink((top + row as u32, left + column as u32), value, "")
        })
    }
}

impl ContentReader {
    fn step(&mut self, event: &Event<'_>) -> Result<(), Unreadable> {
        match event {
            Event::Start(tag) => self.start(tag),
            Event::Text(text) if !self.cell.in_comment => {
                let text = text.xml10_content();
                self.cell.bytes += text.len();
                self.cell.text += &text;
            }
            Event::GeneralRef(_) => self.cell.bytes += 1,
            Event::End(tag) => match tag.local_name().as_ref() {
                "annotation" => self.cell.in_comment = false,
                "table-cell" | "covered-table-cell" => self.end_cell()?,
                "table-row" => self.row = self.row.saturating_add(self.rows_repeated),
                "table" => {
                    self.cells += self.extent.0 * self.extent.1;
                    let appearance = std::mem::take(&mut self.appearance);
                    self.looks.insert(std::mem::take(&mut self.tab), appearance);
                }
                _ => {}
            },
            _ => {}
        }
        Ok(())
    }

    fn start(&mut self, tag: &BytesStart<'_>) {
        let count = |name| {
            let stated = attribute(tag, name).and_then(|it| it.parse::<u64>().ok());
            u32::try_from(stated.unwrap_or(1).max(1)).unwrap_or(u32::MAX)
        };
        match tag.local_name().as_ref() {
            "table" => {
                self.tab = attribute(tag, "name").unwrap_or_default();
                self.row = 0;
                self.extent = (0, 0);
            }
            "table-row" => {
                self.rows_repeated = count("number-rows-repeated");
                self.is_hidden = attribute(tag, "visibility").is_some_and(|it| it != "visible");
                self.column = 0;
            }
            "table-cell" | "covered-table-cell" => {
                self.cell = OpenCell {
                    repeated: count("number-columns-repeated"),
                    kind: attribute(tag, "value-type"),
                    number: attribute(tag, "value"),
                    has_formula: attribute(tag, "formula").is_some(),
                    bytes: attribute(tag, "string-value").map_or(0, |it| it.len())
                        + attribute(tag, "formula").map_or(0, |it| it.len()),
                    ..OpenCell::default()
                };
                let start = (self.row, self.column);
                let end = (
                    self.row.saturating_add(count("number-rows-spanned") - 1),
                    self.column
                        .saturating_add(count("number-columns-spanned") - 1),
                );
                if end != start {
                    self.appearance.merged.push(Dimensions { start, end });
                }
            }
            "annotation" => self.cell.in_comment = true,
            // A paragraph, even an empty one, is a formula's result.
            "p" if !self.cell.in_comment => self.cell.has_formula &= self.cell.kind.is_some(),
            "s" => self.cell.bytes += count("c") as usize,
            _ => {}
        }
    }

    fn end_cell(&mut self) -> Result<(), Unreadable> {
        let cell = std::mem::take(&mut self.cell);
        let rows = self.row..self.row.saturating_add(self.rows_repeated);
        let columns = self.column..self.column.saturating_add(cell.repeated);
        self.column = columns.end;
        if cell.kind.is_none() && cell.number.is_none() && cell.bytes == 0 {
            return Ok(());
        }
        self.extent = (rows.end as usize, self.extent.1.max(columns.end as usize));
        let copies = rows.len().saturating_mul(columns.len());
        self.bytes = self.bytes.saturating_add(copies.saturating_mul(cell.bytes));
        let cells = self.extent.0.saturating_mul(self.extent.1);
        if cells > MAX_CELLS.saturating_sub(self.cells) {
            return Err(Unreadable::TooManyCells(MAX_CELLS));
        } else if self.bytes > MAX_BYTES {
            return Err(Unreadable::TooLarge(MAX_BYTES >> 20));
        }
        if self.is_hidden {
            self.appearance.hidden_rows.extend(rows.clone());
        }
        let positions = rows.flat_map(|row| columns.clone().map(move |column| (row, column)));
        let text = cell.text.trim();
        match cell.kind.as_deref() {
            None if cell.has_formula => self.appearance.uncalculated.extend(positions),
            None | Some("string" | "boolean") => {}
            _ if text.is_empty() || cell.number.as_deref() == Some(text) => {}
            _ => {
                let texts = positions.map(|position| (position, text.to_owned()));
                self.appearance.shown.extend(texts);
            }
        }
        Ok(())
    }
}
