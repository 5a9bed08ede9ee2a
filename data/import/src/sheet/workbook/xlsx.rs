//! An xlsx workbook, read cell by cell so that a small file cannot claim much memory.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Reader, Xlsx};
use quick_xml::events::{BytesStart, Event};

use super::appearance::{Appearance, CellSink, Position, Unreadable, Workbook, damaged};
use super::archive::{Archive, attribute};

pub(super) struct XlsxBook<'a> {
    values: Xlsx<Cursor<&'a [u8]>>,
    archive: Archive<'a>,
    /// By tab, the part of the archive that holds it.
    parts: BTreeMap<String, String>,
    /// Whether the program that wrote it left the formulas to the next one, with 0 in place of each result.
    awaits_calculation: bool,
}

/// The cell that the XML has come to.
#[derive(Default)]
struct OpenCell {
    position: Position,
    is_text: bool,
    has_formula: bool,
    in_result: bool,
    result: Option<String>,
}

impl<'a> XlsxBook<'a> {
    pub(super) fn open(bytes: &'a [u8], mut archive: Archive<'a>) -> Result<Self, Unreadable> {
        let values = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
        let mut targets = BTreeMap::new();
        archive.walk("workbook.xml.rels", |event| {
            if let Event::Start(tag) = event {
                targets.extend(attribute(tag, "Id").zip(attribute(tag, "Target")));
            }
            Ok(())
        })?;
        let mut parts = BTreeMap::new();
        let mut awaits_calculation = false;
        archive.walk("workbook.xml", |event| {
            if let Event::Start(tag) = event {
                let part = attribute(tag, "id").and_then(|id| targets.remove(&id));
                parts.extend(attribute(tag, "name").zip(part));
                awaits_calculation |= is_set(tag, "fullCalcOnLoad");
            }
            Ok(())
        })?;
        Ok(Self {
            values,
            archive,
            parts,
            awaits_calculation,
        })
    }
}

impl Workbook for XlsxBook<'_> {
    fn tabs(&self) -> Vec<calamine::Sheet> {
        self.values.sheets_metadata().to_vec()
    }

    fn appearance(&mut self, tab: &str) -> Result<Appearance, Unreadable> {
        let part = self.parts.get(tab);
        let part = part.ok_or_else(|| damaged("a sheet is missing"))?;
        let mut appearance = Appearance {
            counts_from_1904: self.values.has_1904_epoch(),
            ..Appearance::default()
        };
        let mut next: Position = (0, 0);
        let mut cell = OpenCell::default();
        let mut has_merged = false;
        self.archive.walk(part, |event| {
            match event {
                Event::Start(tag) => match tag.local_name().as_ref() {
                    "row" => {
                        let stated = attribute(tag, "r").and_then(|it| it.parse::<u32>().ok());
                        next = (stated.map_or(next.0, |row| row.saturating_sub(1)), 0);
                        if is_set(tag, "hidden") || attribute(tag, "ht").is_some_and(|it| it == "0")
                        {
                            appearance.hidden_rows.insert(next.0);
                        }
                    }
                    "c" => {
                        let column = attribute(tag, "r").map_or(next.1, |name| column(&name));
                        cell = OpenCell {
                            position: (next.0, column),
                            is_text: attribute(tag, "t").is_some_and(|kind| kind == "str"),
                            ..OpenCell::default()
                        };
                        next.1 = column.saturating_add(1);
                    }
                    "f" => cell.has_formula = true,
                    "v" | "is" if cell.has_formula => {
                        cell.in_result = true;
                        cell.result = cell.is_text.then(String::new);
                    }
                    "mergeCell" => has_merged = true,
                    _ => {}
                },
                Event::Text(text) if cell.in_result => {
                    cell.result = Some(text.xml10_content().into_owned());
                }
                Event::End(tag) => match tag.local_name().as_ref() {
                    "row" => next.0 = next.0.saturating_add(1),
                    "v" | "is" => cell.in_result = false,
                    "c" if cell.has_formula => {
                        let is_stand_in = |result: &str| self.awaits_calculation && result == "0";
                        if cell.result.as_deref().is_none_or(is_stand_in) {
                            appearance.uncalculated.insert(cell.position);
                        }
                    }
                    _ => {}
                },
                _ => {}
            }
            Ok(())
        })?;
        if has_merged {
            appearance.merged = self
                .values
                .merge_cells_by_sheet_name(tab)
                .map_err(damaged)?;
        }
        Ok(appearance)
    }

    fn cells(&mut self, tab: &str, sink: &mut CellSink<'_>) -> Result<(), Unreadable> {
        let mut reader = self.values.worksheet_cells_reader(tab).map_err(damaged)?;
        while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(damaged)? {
            let style = reader.styles().get(style);
            let format = style.and_then(|style| style.number_format.as_ref());
            let format = format.map_or("", |format| &format.format_code);
            sink(
                cell.get_position(),
                &cell.get_value().clone().into(),
                format,
            )?;
        }
        Ok(())
    }
}

fn is_set(tag: &BytesStart<'_>, name: &str) -> bool {
    attribute(tag, name).is_some_and(|value| value == "1" || value == "true")
}

/// The column of a cell such as `AB12`, from 0.
fn column(name: &str) -> u32 {
    let letters = name.bytes().take_while(u8::is_ascii_alphabetic).take(4);
    let digits = letters.map(|letter| u32::from(letter.to_ascii_uppercase() - b'A') + 1);
    let from_one = digits.fold(0, |column, digit| column * 26 + digit);
    from_one.saturating_sub(1)
}
