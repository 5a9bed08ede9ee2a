//! A workbook of Excel 97 to 2003. Its records are described in Microsoft's [MS-XLS], section 2.4.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use calamine::{Reader, Xls, XlsError, XlsOptions};

use super::appearance::{Appearance, CellSink, Position, Unreadable, Workbook, damaged};
use super::{MAX_SHEETS, shared_strings};
use crate::sheet::{MAX_BYTES, MAX_CELLS};

const FORMULA: u16 = 0x0006;
const END_OF_SHEET: u16 = 0x000a;
const CONTINUE: u16 = 0x003c;
const BOUND_SHEET: u16 = 0x0085;
const SHORT_NUMBERS: u16 = 0x00bd;
const STYLE: u16 = 0x00e0;
const SHARED_STRINGS: u16 = 0x00fc;
const SHARED_STRING: u16 = 0x00fd;
const NUMBER: u16 = 0x0203;
const ROW: u16 = 0x0208;
const SHORT_NUMBER: u16 = 0x027e;
const FORMAT: u16 = 0x041e;
const START_OF_SHEET: u16 = 0x0809;

const ROW_IS_HIDDEN: u16 = 0x20;
/// A formula's result that is the empty text.
const EMPTY_RESULT: [u8; 8] = [3, 0, 0, 0, 0, 0, 0xff, 0xff];

pub(super) struct XlsBook<'a> {
    values: Xls<Cursor<&'a [u8]>>,
    stream: Vec<u8>,
    /// Where in `stream` each tab begins.
    starts: Vec<usize>,
    /// The id of each style's number format, and the formats that are not built in.
    styles: Vec<u16>,
    formats: BTreeMap<u16, String>,
}

#[derive(Clone, Copy)]
struct Record<'a> {
    kind: u16,
    data: &'a [u8],
}

impl<'a> XlsBook<'a> {
    pub(super) fn open(bytes: &'a [u8]) -> Result<Self, Unreadable> {
        let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(damaged)?;
        if file.is_stream("EncryptedPackage") {
            return Err(Unreadable::Password);
        }
        let mut stream = Vec::new();
        let other = "an old Office file that is no workbook of Excel 97 or later. Save it as xlsx";
        file.open_stream("Workbook")
            .map_err(|_| Unreadable::Other(other.to_owned()))?
            .take(bytes.len() as u64)
            .read_to_end(&mut stream)
            .map_err(damaged)?;
        let all = |kind| records(&stream, 0).filter(move |record| record.kind == kind);
        let starts: Vec<_> = all(BOUND_SHEET).map(|it| it.double_word(0)).collect();
        if starts.len() > MAX_SHEETS {
            return Err(Unreadable::TooManySheets(MAX_SHEETS));
        }
        // First, because calamine gives each cell a copy of the text that it shares.
        if shared_text(&stream, &starts) > MAX_BYTES {
            return Err(Unreadable::TooLarge(MAX_BYTES >> 20));
        }
        let mut options = XlsOptions::default();
        options.max_cells = MAX_CELLS;
        let values = Xls::new_with_options(Cursor::new(bytes), options);
        let values = values.map_err(|error| match error {
            XlsError::Password => Unreadable::Password,
            XlsError::CellLimitExceeded { .. } => Unreadable::TooManyCells(MAX_CELLS),
            other => damaged(other),
        })?;
        Ok(Self {
            values,
            starts,

            styles: all(STYLE).map(|it| it.word(2)).collect(),
            formats: all(FORMAT).map(|it| (it.word(0), it.text(2))).collect(),
            stream,
        })
    }

    fn records(&self, tab: &str) -> impl Iterator<Item = Record<'_>> {
        let index = self.tabs().iter().position(|it| it.name == tab);
        let start = index.and_then(|index| self.starts.get(index));
        records(&self.stream, start.copied().unwrap_or(usize::MAX))
    }

    fn format(&self, style: u16) -> Option<&str> {
        let id = self.styles.get(usize::from(style))?;
        let own = self.formats.get(id).map(String::as_str);
        own.or_else(|| ssfmt::format_code_from_id((*id).into()))
    }
}

impl Workbook for XlsBook<'_> {
    fn tabs(&self) -> Vec<calamine::Sheet> {
        self.values.sheets_metadata().to_vec()
    }

    fn appearance(&mut self, tab: &str) -> Result<Appearance, Unreadable> {
        let all = |kind| self.records(tab).filter(move |record| record.kind == kind);
        let hidden = all(ROW).filter(|row| row.word(12) & ROW_IS_HIDDEN != 0);
        // Programs that do not calculate give every formula an empty result.
        let has_results = all(FORMULA).any(|it| it.data.get(6..14) != Some(&EMPTY_RESULT));
        let uncalculated = all(FORMULA).filter(|_| !has_results);
        Ok(Appearance {
            hidden_rows: hidden.map(|row| row.word(0).into()).collect(),
            merged: self
                .values
                .merge_cells_by_sheet_name(tab)
                .map_err(damaged)?,
            uncalculated: uncalculated.map(Record::position).collect(),
            counts_from_1904: self.values.has_1904_epoch(),
            ..Appearance::default()
        })
    }

    fn cells(&mut self, tab: &str, sink: &mut CellSink<'_>) -> Result<(), Unreadable> {
        let mut styles = BTreeMap::new();
        for record in self.records(tab) {
            let count = match record.kind {
                FORMULA | NUMBER | SHORT_NUMBER => 1,
                SHORT_NUMBERS => record.data.len().saturating_sub(6) / 6,
                _ => 0,
            };
            let (row, first) = record.position();
            let style = |index: usize| ((row, first + index as u32), record.word(4 + 6 * index));
            styles.extend((0..count).map(style));
        }
        let range = self.values.worksheet_range(tab).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        range.used_cells().try_for_each(|(row, column, value)| {
            let position = (top + row as u32, left + column as u32);
            let format = styles.get(&position).and_then(|style| self.format(*style));
            sink(position, value, format.unwrap_or_default())
        })
    }
}

/// The characters in all the cells that have a shared text, each counted as often as it is used.
fn shared_text(stream: &[u8], starts: &[usize]) -> usize {
    let mut table = Vec::new();
    let mut is_in_table = false;
    for record in records(stream, 0) {
        if record.kind == SHARED_STRINGS {
            table.clear();
        }
        is_in_table = record.kind == SHARED_STRINGS || is_in_table && record.kind == CONTINUE;
        table.extend(is_in_table.then_some(record.data));
    }
    let lengths = shared_strings::lengths(&table);
    let cells = starts.iter().flat_map(|start| records(stream, *start));
    let cells = cells.filter(|record| record.kind == SHARED_STRING);
    // A text that could not be followed may be as long as any can be.
    let length = |cell: Record<'_>| {
        lengths
            .get(cell.double_word(6))
            .copied()
            .unwrap_or(u16::MAX)
    };
    cells
        .map(length)
        .fold(0, |sum, length| sum.saturating_add(length.into()))
}

/// The records of the workbook's head or of one tab, without those of the charts in it.
fn records(stream: &[u8], start: usize) -> impl Iterator<Item = Record<'_>> {
    let mut rest = stream.get(start..).unwrap_or_default();
    let next = move || {
        let (kind, after) = rest.split_first_chunk()?;
        let (length, after) = after.split_first_chunk()?;
        let (data, after) = after.split_at_checked(u16::from_le_bytes(*length).into())?;
        rest = after;
        let kind = u16::from_le_bytes(*kind);
        Some(Record { kind, data })
    };
    let with_depth = std::iter::from_fn(next).scan(0_usize, |depth, record| {
        match record.kind {
            START_OF_SHEET => *depth += 1,
            END_OF_SHEET if *depth <= 1 => return None,
            END_OF_SHEET => *depth -= 1,
            _ => {}
        }
        Some((*depth, record))
    });
    with_depth.filter_map(|(depth, record)| (depth <= 1).then_some(record))
}

impl Record<'_> {
    /// 0 beyond the record's end.
    fn word(self, at: usize) -> u16 {
        let bytes = self.data.get(at..).and_then(<[u8]>::first_chunk);
        bytes.map_or(0, |bytes| u16::from_le_bytes(*bytes))
    }

    fn double_word(self, at: usize) -> usize {
        usize::from(self.word(at)) | usize::from(self.word(at + 2)) << 16
    }

    fn position(self) -> Position {
        (self.word(0).into(), self.word(2).into())
    }

    /// A length, a flag for wide characters, and then the characters up to the record's end.
    fn text(self, at: usize) -> String {
        match self.data.get(at + 2..) {
            Some([0, narrow @ ..]) => encoding_rs::mem::decode_latin1(narrow).into_owned(),
            Some([_, wide @ ..]) => encoding_rs::UTF_16LE.decode(wide).0.into_owned(),
            _ => String::new(),
        }
    }
}
