//! A file a table, in row groups of a bounded size.

use std::fs::File;
use std::path::Path;

use polars::io::parquet::write::BatchedWriter;
use polars::prelude::{
    Column, CompatLevel, DataFrame, DataType, KeyValueMetadata, ParquetWriter, PolarsError,
    PolarsResult, Schema, SchemaExt,
};
use polars_parquet::write::schema_to_metadata_key;

use super::{Writer, failed};
use crate::export::table::{Batch, Cell, ColumnSpec, ColumnType, TableSpec, Values};
use crate::{Error, Folder, Result};

/// A row group is written once this many cells wait.
const GROUP_CELLS: usize = 1 << 20;

pub(super) struct Parquet<'a> {
    tables: Vec<OpenTable<'a>>,
    out: &'a Path,
}

struct OpenTable<'a> {
    writer: BatchedWriter<File>,
    table_spec: &'a TableSpec,
    rows: usize,
    columns: Vec<PendingValues>,
}

/// The values of one column since the last row group.
enum PendingValues {
    /// Each text with the number of rows in a run that have it.
    Text(Vec<(Option<String>, usize)>),
    Integer(Vec<Option<i64>>),
    Number(Vec<Option<f64>>),
}

impl<'a> Parquet<'a> {
    pub(super) fn begin(
        table_specs: &'a [TableSpec],
        folder: &mut Folder,
        out: &'a Path,
    ) -> Result<Self> {
        let open = |table_spec: &'a TableSpec| {
            let kind = |spec: &ColumnSpec| match spec.kind {
                ColumnType::Text => DataType::String,
                ColumnType::Integer => DataType::Int64,
                ColumnType::Number => DataType::Float64,
            };
            let schema: Schema = table_spec
                .columns
                .iter()
                .map(|spec| (spec.name.as_str().into(), kind(spec)))
                .collect();
            let file = folder.create(&format!("{}.parquet", table_spec.name))?;
            let writer = ParquetWriter::new(file)
                .with_key_value_metadata(Some(portable(&schema)))
                .batched(&schema);
            let columns = table_spec.columns.iter().map(PendingValues::new).collect();
            Ok(OpenTable {
                writer: writer.map_err(explained(out))?,
                table_spec,
                rows: 0,
                columns,
            })
        };
        Ok(Self {
            tables: table_specs.iter().map(open).collect::<Result<_>>()?,
            out,
        })
    }
}

/// Arrow's readers follow the schema in a file's metadata. There polars would call its strings `utf8_view`, which
/// R's arrow cannot read and pyarrow cannot filter. The data is the same either way.
fn portable(schema: &Schema) -> KeyValueMetadata {
    let plain = schema.to_arrow(CompatLevel::oldest());
    KeyValueMetadata::Static(vec![schema_to_metadata_key(&plain)])
}

impl Writer for Parquet<'_> {
    fn write(&mut self, table: usize, batch: &Batch<'_>) -> Result<()> {
        let open = &mut self.tables[table];
        for (waiting, values) in open.columns.iter_mut().zip(&batch.columns) {
            match values {
                Values::Same(cell) => waiting.push(cell, batch.rows),
                Values::Each(cells) => cells.iter().for_each(|cell| waiting.push(cell, 1)),
            }
        }
        open.rows += batch.rows;
        if open.rows * open.columns.len() >= GROUP_CELLS {
            open.flush().map_err(explained(self.out))
        } else {
            Ok(())
        }
    }

    fn finish(mut self: Box<Self>, _: &mut Folder) -> Result<Vec<String>> {
        for open in &mut self.tables {
            open.flush()
                .and_then(|()| open.writer.finish())
                .map_err(explained(self.out))?;
        }
        Ok(Vec::new())
    }
}

impl OpenTable<'_> {
    fn flush(&mut self) -> PolarsResult<()> {
        let columns = self.columns.iter_mut().zip(&self.table_spec.columns);
        let columns = columns.map(|(waiting, spec)| {
            std::mem::replace(waiting, PendingValues::new(spec)).column(spec)
        });
        let group = DataFrame::new(std::mem::take(&mut self.rows), columns.collect())?;
        self.writer.write_batch(&group)
    }
}

impl PendingValues {
    fn new(spec: &ColumnSpec) -> Self {
        match spec.kind {
            ColumnType::Text => Self::Text(Vec::new()),
            ColumnType::Integer => Self::Integer(Vec::new()),
            ColumnType::Number => Self::Number(Vec::new()),
        }
    }

    fn push(&mut self, cell: &Cell<'_>, times: usize) {
        match (self, cell) {
            (Self::Text(runs), Cell::Text(text)) => runs.push((Some(text.to_string()), times)),
            (Self::Text(runs), _) => runs.push((None, times)),
            (Self::Integer(all), &Cell::Integer(number)) => {
                all.resize(all.len() + times, Some(number))
            }
            (Self::Integer(all), _) => all.resize(all.len() + times, None),
            (Self::Number(all), &Cell::Number(number)) => {
                all.resize(all.len() + times, Some(number))
            }
            (Self::Number(all), &Cell::Integer(number)) => {
                all.resize(all.len() + times, Some(number as f64))
            }
            (Self::Number(all), _) => all.resize(all.len() + times, None),
        }
    }

    fn column(self, spec: &ColumnSpec) -> Column {
        let name = spec.name.as_str().into();
        match self {
            Self::Text(runs) => {
                let mut texts = Vec::new();
                runs.iter()
                    .for_each(|(text, times)| texts.resize(texts.len() + times, text.as_deref()));
                Column::new(name, texts)
            }
            Self::Integer(all) => Column::new(name, all),
            Self::Number(all) => Column::new(name, all),
        }
    }
}

fn explained(out: &Path) -> impl Fn(PolarsError) -> Error {
    move |error| failed(out)(std::io::Error::other(error))
}
