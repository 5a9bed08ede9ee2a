//! One worksheet (ECMA-376), compressed into a temporary file as its rows come.

use std::fmt::Write as _;
use std::fs::File;
use std::io::{self, BufWriter, IntoInnerError, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::export::cells::Cell;
use crate::export::table::TableSpec;

pub(super) const MAIN: &str = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
pub(super) const PROLOGUE: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";
/// Quick to compress, and with a fixed date.
pub(super) const PART: SimpleFileOptions = SimpleFileOptions::DEFAULT
    .compression_method(CompressionMethod::Deflated)
    .compression_level(Some(1));
/// What a cell holds, in UTF-16 units.
pub(super) const CELL_UNITS: usize = 32_767;
pub(super) const CUT: &str = " [cut: too long for a cell]";

pub(super) struct Sheet {
    /// The number in the name of its part.
    pub(super) number: usize,
    pub(super) rows: usize,
    part: BufWriter<ZipWriter<File>>,
}

impl Sheet {
    /// A sheet with a bold, frozen row of headings.
    pub(super) fn begin(number: usize, table_spec: &TableSpec) -> io::Result<Self> {
        let mut zip = ZipWriter::new(tempfile::tempfile()?);
        zip.start_file(format!("xl/worksheets/sheet{number}.xml"), PART)?;
        let mut part = BufWriter::with_capacity(1 << 16, zip);
        let pane = r#"<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>"#;
        write!(part, r#"{PROLOGUE}<worksheet xmlns="{MAIN}"><sheetViews>"#)?;
        write!(
            part,
            r#"<sheetView workbookViewId="0">{pane}</sheetView></sheetViews><cols>"#
        )?;
        for (column, spec) in (1..).zip(&table_spec.columns) {
            let is_prose = ["meaning", "levels", "question", "about"].contains(&spec.name.as_str());
            let width = if is_prose {
                70
            } else {
                spec.name.len().max(10) + 3
            };
            write!(
                part,
                r#"<col min="{column}" max="{column}" width="{width}" customWidth="1"/>"#
            )?;
        }
        part.write_all(b"</cols><sheetData>")?;
        let mut sheet = Self {
            number,
            rows: 0,
            part,
        };
        let mut headings = String::new();
        for spec in &table_spec.columns {
            string(&spec.name, &mut headings);
        }
        sheet.row(&headings.replace("<c ", "<c s=\"1\" "))?;

        Ok(sheet)
    }

    pub(super) fn row(&mut self, cells: &str) -> io::Result<()> {
        self.rows += 1;
        write!(self.part, "<row r=\"{}\">{cells}</row>", self.rows)
    }

    pub(super) fn finish(mut self) -> io::Result<ZipArchive<File>> {
        self.part.write_all(b"</sheetData></worksheet>")?;
        Ok(self
            .part
            .into_inner()
            .map_err(IntoInnerError::into_error)?
            .finish_into_readable()?)
    }
}

/// Appends a cell, and returns whether it had to be cut. Text is a string, which no spreadsheet runs or converts.
pub(super) fn encode(cell: &Cell<'_>, xml: &mut String) -> bool {
    // Writing to a string cannot fail.
    let _ = match cell {
        Cell::Missing => xml.write_str("<c/>"),
        Cell::Integer(number) => write!(xml, "<c><v>{number}</v></c>"),
        Cell::Number(number) => write!(xml, "<c><v>{number}</v></c>"),
        Cell::Text(text) if text.len() > CELL_UNITS && text.encode_utf16().count() > CELL_UNITS => {
            let mut units = CUT.len();
            let fits = |c: &char| {
                units += c.len_utf16();
                units <= CELL_UNITS
            };
            string(
                &(text.chars().take_while(fits).collect::<String>() + CUT),
                xml,
            );
            return true;
        }
        Cell::Text(text) => {
            string(text, xml);
            Ok(())
        }
    };
    false
}

fn string(text: &str, xml: &mut String) {
    xml.push_str("<c t=\"inlineStr\"><is>");
    let has_margin = text.starts_with(char::is_whitespace) || text.ends_with(char::is_whitespace);
    xml.push_str(if has_margin {
        "<t xml:space=\"preserve\">"
    } else {
        "<t>"
    });
    for (at, c) in text.char_indices() {
        match c {
            '&' => xml.push_str("&amp;"),
            '<' => xml.push_str("&lt;"),
            '>' => xml.push_str("&gt;"),
            '\r' => xml.push_str("&#13;"),
            '\n' | '\t' => xml.push(c),
            // What XML cannot hold is spelled `_x0007_`, so text that looks like that has its `_` spelled too.
            '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => {
                xml.push_str(&format!("_x{:04X}_", u32::from(c)))
            }
            '_' if looks_spelled(&text.as_bytes()[at..]) => xml.push_str("_x005F_"),
            _ => xml.push(c),
        }
    }
    xml.push_str("</t></is></c>");
}

fn looks_spelled(text: &[u8]) -> bool {
    text.starts_with(b"_x")
        && text
            .get(2..6)
            .is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit))
}
