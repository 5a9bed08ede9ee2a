//! A file a table: UTF-8, commas, LF, and quotes where RFC 4180 needs them.

use std::borrow::Cow;
use std::fs::File;
use std::path::Path;

use polars_core::prelude::{Column, DataFrame, IntoColumn, StringChunked};
use polars_io::SerWriter;
use polars_io::csv::write::{BatchedWriter, CsvWriter, QuoteStyle};
use store::files::formula;

use super::{Writer, explained};
use crate::export::table::TableSpec;
use crate::{Folder, Result};

pub(super) struct Csv<'a> {
    writers: Vec<BatchedWriter<File>>,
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
        let open = |table_spec: &TableSpec| {
            CsvWriter::new(folder.create(&file(table_spec.name))?)
                .with_quote_style(QuoteStyle::Never)
                .with_float_scientific(Some(false))
                .batched(&table_spec.schema())
                .map_err(explained(out))
        };
        Ok(Self {
            writers: table_specs.iter().map(open).collect::<Result<_>>()?,
            out,
        })
    }
}

impl Writer for Csv<'_> {
    fn write(&mut self, table: usize, frame: &DataFrame) -> Result<()> {
        let safe = DataFrame::new(
            frame.height(),
            frame.columns().iter().map(safe_column).collect(),
        )?;
        self.writers[table]
            .write_batch(&safe)
            .map_err(explained(self.out))
    }

    fn finish(mut self: Box<Self>, _: &mut Folder) -> Result<Vec<String>> {
        self.writers
            .iter_mut()
            .try_for_each(BatchedWriter::finish)
            .map_err(explained(self.out))?;
        Ok(Vec::new())
    }
}

fn safe_column(column: &Column) -> Column {
    let Ok(texts) = column.str() else {
        return column.clone();
    };
    // The long tables have only ids, which need no copy.
    let mut last = "";
    let mut changed = texts
        .iter()
        .flatten()
        .filter(|&text| std::mem::replace(&mut last, text) != text);
    if changed.all(|text| matches!(safe(text), Cow::Borrowed(_))) {
        return column.clone();
    }
    let texts: StringChunked = texts
        .iter()
        .map(|text| text.map(|it| safe(it).into_owned()))
        .collect();
    texts.with_name(column.name().clone()).into_column()
}

/// Quoted here, since polars would leave a semicolon or a tab bare. A spreadsheet may split there and find a formula.
fn safe(text: &str) -> Cow<'_, str> {
    let text = formula::guard(text);
    if text.contains([',', '"', '\n', '\r', ';', '\t']) {
        format!("\"{}\"", text.replace('"', "\"\"")).into()
    } else {
        text
    }
}
