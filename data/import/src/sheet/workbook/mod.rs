//! Workbooks in xlsx, ods and xls. Calamine reads their values, and a module for each format adds how they look.

mod appearance;
mod archive;
mod builder;
mod ods;
mod shared_strings;
mod shown;
mod xls;
mod xlsx;

use calamine::{SheetType, SheetVisible};

use super::Sheet;
use crate::OrProblem;
use crate::export::PARTICIPANTS;
use crate::preview::{Place, Preview};
use crate::words::{alternatives, quoted};
use appearance::{Unreadable, Workbook};
use archive::Archive;
use builder::{SheetBuilder, Size};

const MAX_SHEETS: usize = 100;
const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

/// Whether the bytes are packed as a workbook would be.
pub(super) fn is_container(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE)
}

/// `wanted` are the map's sheets.
pub(super) fn read(
    name: &str,
    id: &str,
    bytes: &[u8],
    wanted: &[String],
    preview: &mut Preview,
) -> OrProblem<Vec<Sheet>> {
    let refusal = |text: String| Box::new(Place::file(name).says(text));
    let mut workbook = open(bytes).map_err(|error| refusal(error.to_string()))?;
    let mut tabs = workbook.tabs();
    tabs.retain(|tab| tab.typ == SheetType::WorkSheet);
    if tabs.len() > MAX_SHEETS {
        return Err(refusal(Unreadable::TooManySheets(MAX_SHEETS).to_string()));
    }
    let has = |name: &str| tabs.iter().any(|tab| tab.name == name);
    if !wanted.is_empty() && !wanted.iter().any(|name| has(name)) {
        let wanted = alternatives(wanted.iter().map(String::as_str));
        let text = format!("it has no sheet {wanted}, which the map asks for");
        return Err(refusal(text));
    }
    let is_export = has(PARTICIPANTS) && has("codebook");
    let mut sheets = Vec::new();
    let mut size = Size::default();
    for tab in &tabs {
        let mut sheet = Sheet {
            name: name.to_owned(),
            id: id.to_owned(),
            tab: Some(tab.name.clone()),
            ..Sheet::default()
        };
        if tabs.len() > 1 {
            sheet.name += &format!(", sheet {}", quoted(&tab.name));
            sheet.id += &format!("/{}", tab.name);
        }
        match wanted {
            [] if is_export && tab.name != PARTICIPANTS => {}
            [] if tab.visible != SheetVisible::Visible => {
                preview.note(Place::file(&sheet.name), "hidden, so not read");
            }
            [_, ..] if !wanted.contains(&tab.name) => {}
            _ => {
                let here = Place::file(&sheet.name);
                fill(&mut *workbook, &tab.name, &mut sheet, &mut size).map_err(
                    |error| match error {
                        Unreadable::Table(problem) => problem,
                        other => here.says(other.to_string()).into(),
                    },
                )?;
                sheets.push(sheet);
            }
        }
    }
    Ok(sheets)
}

fn open(bytes: &[u8]) -> Result<Box<dyn Workbook + '_>, Unreadable> {
    if bytes.starts_with(COMPOUND_FILE) {
        return Ok(Box::new(xls::XlsBook::open(bytes)?));
    }
    let mut archive = Archive::open(bytes)?;
    if archive.is_ods() {
        Ok(Box::new(ods::OdsBook::open(bytes, &mut archive)?))
    } else if let Some(other) = archive.other_than_xlsx() {
        Err(Unreadable::Other(other))
    } else {
        Ok(Box::new(xlsx::XlsxBook::open(bytes, archive)?))
    }
}

fn fill(
    workbook: &mut dyn Workbook,
    tab: &str,
    sheet: &mut Sheet,
    size: &mut Size,
) -> Result<(), Unreadable> {
    let appearance = workbook.appearance(tab)?;
    let mut builder = SheetBuilder::new(sheet, &appearance, size);
    workbook.cells(tab, &mut |position, value, format| {
        builder.add(position, value, format)
    })?;
    builder.end_row()
}
