//! A file a table, in row groups of a bounded size.

use std::fs::File;
use std::path::Path;

use polars::io::parquet::write::BatchedWriter;
use polars::prelude::{
    Column, DataFrame, DataType, ParquetWriter, PolarsError, PolarsResult, Schema,
};

use super::{Writer, failed};
use crate::export::table::{About, Batch, Cell, Outline, Type, Values};
use crate::{Error, Folder, Result};

/// A row group is written once this many cells wait.
const GROUP_CELLS: usize = 1 << 20;

pub(super) struct Parquet<'a> {
    tables: Vec<Open<'a>>,
    out: &'a Path,
}

struct Open<'a> {
    writer: BatchedWriter<File>,
    outline: &'a Outline,
    rows: usize,
    columns: Vec<Waiting>,
}

/// The values of one column since the last row group.
enum Waiting {
    /// Each text with the number of rows in a run that have it.
    Text(Vec<(Option<String>, usize)>),
    Integer(Vec<Option<i64>>),
    Number(Vec<Option<f64>>),
}

impl<'a> Parquet<'a> {
    pub(super) fn begin(
        outlines: &'a [Outline],
        folder: &mut Folder,
        out: &'a Path,
    ) -> Result<Self> {
        let open = |outline: &'a Outline| {
            let kind = |about: &About| {
                [DataType::String, DataType::Int64, DataType::Float64][about.kind as usize].clone()
            };
            let schema: Schema = outline
                .columns
                .iter()
                .map(|about| (about.name.as_str().into(), kind(about)))
                .collect();
            let writer = ParquetWriter::new(folder.create(&format!("{}.parquet", outline.name))?)
                .batched(&schema);
            let columns = outline.columns.iter().map(Waiting::new).collect();
            Ok(Open {
                writer: writer.map_err(explained(out))?,
                outline,
                rows: 0,
                columns,
            })
        };
        Ok(Self {
            tables: outlines.iter().map(open).collect::<Result<_>>()?,
            out,
        })
    }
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

impl Open<'_> {
    fn flush(&mut self) -> PolarsResult<()> {
        let columns = self.columns.iter_mut().zip(&self.outline.columns);
        let columns = columns
            .map(|(waiting, about)| std::mem::replace(waiting, Waiting::new(about)).column(about));
        let group = DataFrame::new(std::mem::take(&mut self.rows), columns.collect())?;
        self.writer.write_batch(&group)
    }
}

impl Waiting {
    fn new(about: &About) -> Self {
        match about.kind {
            Type::Text => Self::Text(Vec::new()),
            Type::Integer => Self::Integer(Vec::new()),
            Type::Number => Self::Number(Vec::new()),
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

    fn column(self, about: &About) -> Column {
        let name = about.name.as_str().into();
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
