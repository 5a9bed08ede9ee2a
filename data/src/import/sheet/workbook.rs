//! An xlsx workbook, read cell by cell so that a small file cannot claim much memory.

use std::fmt::Display;
use std::io::{self, Cursor, Read as _};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Style, Xlsx};

use super::{MAX_BYTES, Read, Row, Sheet, check_size, with_plain_breaks};
use crate::import::export::PARTICIPANTS;
use crate::import::preview::Place;
use crate::import::words::quoted;
use crate::import::{Preview, Remark};

const MAX_UNPACKED_BYTES: u64 = 256 << 20;
const MAX_SHEETS: usize = 100;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// What the sheets so far hold. One long text can be shared by any number of cells.
#[derive(Default)]
struct Size {
    cells: usize,
    bytes: usize,
}

pub(super) fn read(
    name: &str,
    bytes: &[u8],
    wanted: &[String],
    preview: &mut Preview,
) -> Read<Vec<Sheet>> {
    check_unpacked_size(name, bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(|error| unreadable(name, error))?;
    let all: Vec<_> = workbook
        .sheets_metadata()
        .iter()
        .filter(|it| it.typ == SheetType::WorkSheet)
        .cloned()
        .collect();
    if all.len() > MAX_SHEETS {
        return Err(Place::file(name)
            .says(format!(
                "the workbook is over the limit of {MAX_SHEETS} sheets"
            ))
            .into());
    }
    let has = |name: &str| all.iter().any(|sheet| sheet.name == name);
    if !wanted.is_empty() && !wanted.iter().any(|name| has(name)) {
        let text = format!(
            "it has no sheet {}, which the map asks for",
            quoted(&wanted.join("` or `"))
        );
        return Err(Place::file(name).says(text).into());
    }
    let is_export = has(PARTICIPANTS) && has("codebook");
    let (mut sheets, mut size) = (Vec::new(), Size::default());
    for sheet in &all {
        let title = if all.len() == 1 {
            name.to_owned()
        } else {
            format!("{name}, sheet {}", quoted(&sheet.name))
        };
        match wanted {
            [] if is_export && sheet.name != PARTICIPANTS => {}
            [] if sheet.visible != SheetVisible::Visible => {
                preview.note(Place::file(&title), "hidden, so not read")
            }
            [_, ..] if !wanted.contains(&sheet.name) => {}
            _ => {
                let rows = rows(&mut workbook, &sheet.name, &title, &mut size)?;
                sheets.push(Sheet {
                    name: title,
                    rows,
                    ..Sheet::default()
                });
            }
        }
    }
    Ok(sheets)
}

fn unreadable(name: &str, error: impl Display) -> Box<Remark> {
    let text = format!(
        "this is no xlsx workbook, or a damaged one ({error}). Unpack it, or save it as xlsx or CSV"
    );
    Place::file(name).says(text).into()
}

/// By unpacking, since the sizes that an archive states can be false.
fn check_unpacked_size(name: &str, bytes: &[u8]) -> Read<()> {
    let mut archive =
        zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| unreadable(name, error))?;
    let mut left = MAX_UNPACKED_BYTES;
    for index in 0..archive.len() {
        let part = archive
            .by_index(index)
            .map_err(|error| unreadable(name, error))?;
        let size = match part.size() {
            stated if stated > left => stated,
            _ => io::copy(&mut part.take(left + 1), &mut io::sink())
                .map_err(|error| unreadable(name, error))?,
        };
        left = left.checked_sub(size).ok_or_else(|| {
            let limit = MAX_UNPACKED_BYTES >> 20;
            Place::file(name).says(format!(
                "unpacked, it is over the limit of {limit} MiB. Save the table as CSV"
            ))
        })?;
    }
    Ok(())
}

fn rows(workbook: &mut Workbook<'_>, sheet: &str, title: &str, size: &mut Size) -> Read<Vec<Row>> {
    let mut reader = workbook
        .worksheet_cells_reader(sheet)
        .map_err(|error| unreadable(title, error))?;
    let mut rows: Vec<Row> = Vec::new();
    while let Some((cell, style)) = reader
        .next_cell_with_style_id()
        .map_err(|error| unreadable(title, error))?
    {
        let text = text(cell.get_value(), reader.styles().get(style));
        if text.is_empty() {
            continue;
        }
        let (number, column) = (
            cell.get_position().0 as usize + 1,
            cell.get_position().1 as usize,
        );
        if rows.last().is_none_or(|row| row.number != number) {
            rows.push(Row {
                number,
                cells: Vec::new(),
            });
        }
        let last = rows.len() - 1;
        let cells = &mut rows[last].cells;
        size.cells += (column + 1).saturating_sub(cells.len());
        size.bytes += text.len();
        check_size(title, number, column + 1, size.cells)?;
        if size.bytes > MAX_BYTES {
            return Err(Place::file(title)
                .says(format!(
                    "its text is over the limit of {} MiB",
                    MAX_BYTES >> 20
                ))
                .into());
        }
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = text;
    }
    Ok(rows)
}

fn text(value: &DataRef<'_>, style: Option<&Style>) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            with_plain_breaks(text)
        }
        DataRef::SharedString(text) => with_plain_breaks(text),
        DataRef::Bool(value) => value.to_string(),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => digits(*number, style),
        DataRef::Error(error) => error.to_string(),
        // Not its serial number, which would pass for a score.
        DataRef::DateTime(date) => {
            let (year, month, day, hour, minute, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}")
        }
    }
}

fn digits(number: f64, style: Option<&Style>) -> String {
    let format = style
        .and_then(|style| style.number_format.as_ref())
        .map_or("", |format| &format.format_code);
    // The format `000` shows the code 7 as 007.
    let width = if format.bytes().all(|byte| byte == b'0') {
        format.len().min(40)
    } else {
        0
    };
    let text = format!("{number:0width$}");
    // A fourth decimal keeps 1.234 from looking like a thousand.
    if text
        .split_once('.')
        .is_some_and(|(_, decimals)| decimals.len() == 3)
    {
        text + "0"
    } else {
        text
    }
}
