//! Text with commas, semicolons, tabs or bars between its cells.

use std::collections::BTreeSet;

use csv::{Reader, ReaderBuilder, StringRecord};
use store::files::formula;

use super::{Flaw, Kind, Row, Sheet, Truncation, with_plain_breaks};
use crate::OrProblem;
use crate::preview::Place;
use crate::words::{has_digit, has_letter};

const SEPARATORS: [u8; 4] = *b"|\t;,";
const SAMPLE_ROWS: usize = 40;
const SAMPLE_CELLS: usize = 200;
const BREAKS: [char; 2] = ['\r', '\n'];

pub(super) fn read(
    name: &str,
    id: &str,
    text: &str,
    is_heading: impl Fn(&str) -> bool,
) -> OrProblem<Sheet> {
    let first_line = text.split(BREAKS).next().unwrap_or_default();
    let (separator, text) = match first_line.trim_matches('"').to_ascii_lowercase().as_bytes() {
        [b's', b'e', b'p', b'=', separator, ..] if separator.is_ascii() => {
            (*separator, &text[first_line.len()..])
        }
        _ => (separator(text, is_heading), text),
    };
    let mut sheet = parse(name, text, separator);
    // R's `write.table` and database tools put a backslash before a quote, where others double it.
    if !sheet.as_ref().is_ok_and(has_sound_quotes) && text.contains("\\\"") {
        let parts = text.split("\\\\").map(|part| part.replace("\\\"", "\"\""));
        let doubled = parse(name, &parts.collect::<Vec<_>>().join("\\"), separator);
        if doubled.as_ref().is_ok_and(has_sound_quotes) {
            sheet = doubled;
        }
    }
    let mut sheet = sheet?;
    sheet.id = id.to_owned();
    if has_row_names(&sheet.rows(), text.starts_with('"') || separator == b'\t') {
        head_row_names(&mut sheet);
    }
    Ok(sheet)
}

fn parse(name: &str, text: &str, separator: u8) -> OrProblem<Sheet> {
    let mut sheet = Sheet {
        name: name.to_owned(),
        truncation: (!text.ends_with(BREAKS)).then_some(Truncation::InLine),
        ..Sheet::default()
    };
    let mut reader = reader(text, separator);
    let mut record = StringRecord::new();
    let mut number = 1;
    let mut is_padded = None;
    while reader
        .read_record(&mut record)
        .map_err(|error| Place::file(name).says(error.to_string()))?
    {
        // The parser passes over empty lines, and a spreadsheet counts them.
        let position = record.position().map_or(0, |it| it.byte() as usize);
        let raw = text.get(position..).unwrap_or_default();
        let raw = raw.trim_start_matches(BREAKS);
        let before = &text[..text.len() - raw.len()];
        number += with_plain_breaks(&before[before.trim_end_matches(BREAKS).len()..]).len();

        let mut flaw = None;
        match misquoted(&record, raw) {
            Some((_, Misquoted::Unclosed)) => sheet.truncation = Some(Truncation::InQuotes),
            Some((column, _)) if record[column].contains(BREAKS) => {
                let cause = format!(
                    "cell {} opens a quote that it does not close, and swallows the next row",
                    column + 1
                );
                return Err(Place::file(name).row(number).says(cause).into());
            }
            Some(_) => flaw = Some(Flaw::StrayQuote),
            None => {}
        }
        // Where the first row has a space after every separator, that space belongs to the separator.
        if is_padded.is_none() && record.iter().filter(|it| !it.trim().is_empty()).count() > 1 {
            // A cell that holds the separator is in quotes, which no space may precede.
            let unquoted = record.iter().skip(1);
            let mut unquoted = unquoted
                .filter(|cell| !cell.contains(char::from(separator)))
                .peekable();
            is_padded =
                Some(unquoted.peek().is_some() && unquoted.all(|cell| cell.starts_with(' ')));
        }
        let cells = record.iter().map(|cell| {
            let unpadded = cell.strip_prefix(' ').filter(|_| is_padded == Some(true));
            (formula::unguard(unpadded.unwrap_or(cell)), Kind::Text)
        });
        sheet.push(number, &cells.collect::<Vec<_>>(), flaw)?;
    }
    Ok(sheet)
}

enum Misquoted {
    /// The text ends inside it.
    Unclosed,
    /// It goes on after its closing quote.
    Continued,
}

/// The first cell whose quotes the parser made the best of in silence. `raw` is the text from the record on.
fn misquoted(record: &StringRecord, mut raw: &str) -> Option<(usize, Misquoted)> {
    for (column, cell) in record.iter().enumerate() {
        let mut length = cell.len();
        if let Some(inside) = raw.strip_prefix('"') {
            let escaped = cell.replace('"', "\"\"");
            if inside == escaped {
                return Some((column, Misquoted::Unclosed));
            }
            // Spaces after the closing quote do no harm.
            let rest = inside.strip_prefix(escaped.trim_end_matches(' '));
            if !rest.is_some_and(|rest| rest.trim_start_matches(' ').starts_with('"')) {
                return Some((column, Misquoted::Continued));
            }
            length = escaped.len() + 2;
        }
        raw = raw.get(length + 1..)?;
    }
    None
}

fn has_sound_quotes(sheet: &Sheet) -> bool {
    sheet.truncation != Some(Truncation::InQuotes) && sheet.rows.iter().all(|it| it.flaw.is_none())
}

/// R begins each row with its name, and writes no heading for those. `is_like_r` says that the text is written as R would.
fn has_row_names(rows: &[Row<'_>], is_like_r: bool) -> bool {
    let [headings, body @ ..] = rows else {
        return false;
    };
    let width = headings.width();
    if width < 2 || body.is_empty() || body.iter().any(|row| row.width() != width + 1) {
        return false;
    }
    // A separator at the end of each row, or one inside a cell, also makes a row one cell longer.
    let names: BTreeSet<_> = body.iter().map(|row| row.cell(0)).collect();
    let is_code = |cell: &str| has_digit(cell) && has_letter(cell) && !cell.contains(' ');
    let counts_codes = (1..)
        .zip(body)
        .all(|(number, row)| row.cell(0).parse() == Ok(number) && is_code(row.cell(1)));
    let ends_filled = body.iter().any(|row| !row.cell(width).is_empty());
    counts_codes || is_like_r && ends_filled && names.len() == body.len()
}

/// Puts an empty cell before the first row's.
fn head_row_names(sheet: &mut Sheet) {
    sheet.ends.insert(0, 0);
    for row in &mut sheet.rows {
        row.cells = row.cells.start + 1..row.cells.end + 1;
    }
    sheet.rows[0].cells.start = 0;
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
        let rows = reader(sample, *separator).into_records().take(SAMPLE_ROWS);
        let rows: Vec<_> = rows.flatten().filter(|row| row.len() > 1).collect();
        let known = |row: &StringRecord| {
            let cells = row.iter().take(SAMPLE_CELLS);
            cells.filter(|cell| is_heading(cell)).count()
        };
        let alike = |row: &StringRecord| {
            let as_wide = rows.iter().filter(|other| other.len() == row.len());
            (as_wide.count(), row.len())
        };
        (rows.iter().map(known).max(), rows.iter().map(alike).max())
    };
    // R's `write.table` puts a space between quoted headings.
    let first_line = sample.split(BREAKS).next().unwrap_or_default();
    let space = first_line.contains("\" \"").then_some(b' ');
    let candidates = space.into_iter().chain(SEPARATORS);
    candidates.max_by_key(merit).unwrap_or(b',')
}
