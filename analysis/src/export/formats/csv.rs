//! A file a table: UTF-8, commas, LF, and quotes where RFC 4180 needs them.

use std::fmt::Write as _;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use super::{Writer, failed, headings, lines};
use crate::export::table::{Batch, Cell, TableSpec};
use crate::{Folder, Result};

pub(super) struct Csv<'a> {
    files: Vec<BufWriter<File>>,
    out: &'a Path,
}

impl<'a> Csv<'a> {
    /// `file` names the file of a table.
    pub(super) fn begin(
        table_specs: &[TableSpec],
        file: fn(&str) -> String,
        folder: &mut Folder,
        out: &'a Path,
    ) -> Result<Self> {
        let mut csv = Self {
            files: Vec::new(),
            out,
        };
        for (index, table_spec) in table_specs.iter().enumerate() {
            csv.files.push(BufWriter::with_capacity(
                1 << 16,
                folder.create(&file(table_spec.name))?,
            ));
            csv.write(index, &headings(table_spec))?;
        }
        Ok(csv)
    }
}

impl Writer for Csv<'_> {
    fn write(&mut self, table: usize, batch: &Batch<'_>) -> Result<()> {
        let file = &mut self.files[table];
        let line = |line: &mut String| {
            line.push('\n');
            // Every cell begins with a comma, which the first does not need.
            file.write_all(&line.as_bytes()[1..])
        };
        lines(batch, encode, line).map_err(failed(self.out))
    }

    fn finish(mut self: Box<Self>, _: &mut Folder) -> Result<Vec<String>> {
        self.files
            .iter_mut()
            .try_for_each(Write::flush)
            .map_err(failed(self.out))?;
        Ok(Vec::new())
    }
}

fn encode(cell: &Cell<'_>, line: &mut String) {
    line.push(',');
    // Writing to a string cannot fail.
    let _ = match cell {
        Cell::Missing => Ok(()),
        Cell::Integer(number) => write!(line, "{number}"),
        Cell::Number(number) => write!(line, "{number}"),
        Cell::Text(text) => {
            let text = store::files::formula::guard(text);
            // Semicolons and tabs too, since a spreadsheet may split there and find a formula behind one.
            if text
                .bytes()
                .any(|byte| matches!(byte, b',' | b'"' | b'\n' | b'\r' | b';' | b'\t'))
            {
                write!(line, "\"{}\"", text.replace('"', "\"\""))
            } else {
                line.write_str(&text)
            }
        }
    };
}
