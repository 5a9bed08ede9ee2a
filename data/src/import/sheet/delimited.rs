//! Text with commas, semicolons, tabs or bars between its cells.

use csv::{Reader, ReaderBuilder, StringRecord};

use super::{Cut, Read, Row, Sheet, check_size, with_plain_breaks};
use crate::files::formula;
use crate::import::preview::Place;

const SEPARATORS: [u8; 4] = *b"|\t;,";
const SAMPLE_ROWS: usize = 40;
const SAMPLE_CELLS: usize = 200;
const BREAKS: [char; 2] = ['\r', '\n'];

/// Put after the text. The parser ends an open quote silently, but then this has no row of its own.
const END: &str = "\0";

pub(super) fn read(name: &str, text: &str, is_heading: impl Fn(&str) -> bool) -> Read<Sheet> {
    let first_line = text.split(BREAKS).next().unwrap_or_default();
    let (separator, text) = match first_line.trim_matches('"').to_ascii_lowercase().as_bytes() {
        [b's', b'e', b'p', b'=', separator, ..] if separator.is_ascii() => {
            (*separator, &text[first_line.len()..])
        }
        _ => (separator(text, is_heading), text),
    };
    let cut = (!text.ends_with(BREAKS)).then_some(Cut::InLine);
    let mut sheet = Sheet {
        name: name.to_owned(),
        rows: Vec::new(),
        is_text: true,
        cut,
    };
    let text = format!("{text}\n{END}");
    let (mut reader, mut record) = (reader(&text, separator), StringRecord::new());
    let (mut number, mut cells) = (1, 0);
    while reader
        .read_record(&mut record)
        .map_err(|error| Place::file(name).says(error.to_string()))?
    {
        if record.len() == 1 && &record[0] == END {
            break;
        }
        // The parser passes over empty lines, and a spreadsheet counts them.
        let rest = text
            .get(record.position().map_or(0, |it| it.byte() as usize)..)
            .unwrap_or_default();
        let start = text.len() - rest.trim_start_matches(BREAKS).len();
        number +=
            with_plain_breaks(&text[text[..start].trim_end_matches(BREAKS).len()..start]).len();
        cells += record.len();
        check_size(name, number, record.len(), cells)?;
        let raw = text
            .get(start..reader.position().byte() as usize)
            .unwrap_or_default();
        let is_runaway = |cell: &str| {
            cell.contains(BREAKS) && !raw.contains(&format!("\"{}\"", cell.replace('"', "\"\"")))
        };
        if raw.ends_with(END) {
            sheet.cut = Some(Cut::InQuotes);
        } else if let Some(column) = record.iter().position(is_runaway) {
            let text = format!(
                "cell {} opens a quote that it does not close, and swallows the next row",
                column + 1
            );
            return Err(Place::file(name).row(number).says(text).into());
        }
        sheet.rows.push(Row {
            number,
            cells: record
                .iter()
                .map(formula::unguard)
                .map(with_plain_breaks)
                .collect(),
        });
    }
    drop_padding(&mut sheet.rows);
    Ok(sheet)
}

/// Where the first row has a space after every separator, that space belongs to the separator.
fn drop_padding(rows: &mut [Row]) {
    let first = rows.iter().find(|row| row.filled() > 1);
    if first.is_some_and(|row| row.cells[1..].iter().all(|cell| cell.starts_with(' '))) {
        for cell in rows
            .iter_mut()
            .flat_map(|row| &mut row.cells[1..])
            .filter(|cell| cell.starts_with(' '))
        {
            cell.remove(0);
        }
    }
}

fn reader(text: &str, separator: u8) -> Reader<&[u8]> {
    ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
}

/// The one that uncovers the most known headings, or else gives the most rows of one width.
fn separator(text: &str, is_heading: impl Fn(&str) -> bool) -> u8 {
    let sample = &text[..text.floor_char_boundary(1 << 20)];
    let merit = |separator: &u8| {
        let rows = reader(sample, *separator)
            .into_records()
            .take(SAMPLE_ROWS)
            .flatten();
        let rows: Vec<_> = rows.filter(|row| row.len() > 1).collect();
        let known = |row: &StringRecord| {
            row.iter()
                .take(SAMPLE_CELLS)
                .filter(|cell| is_heading(cell))
                .count()
        };
        let alike = |row: &StringRecord| {
            (
                rows.iter().filter(|other| other.len() == row.len()).count(),
                row.len(),
            )
        };
        (rows.iter().map(known).max(), rows.iter().map(alike).max())
    };
    SEPARATORS.into_iter().max_by_key(merit).unwrap_or(b',')
}
