//! Tables whose columns each carry their codebook entry and the way to their values, and that fill data frames.

use polars_core::prelude::{Column, DataFrame, Schema};

use super::cells::{Cell, ColumnBuilder, ColumnType};
use crate::Result;

/// A frame is handed on once it has this many cells, so that memory does not grow with the study.
const FRAME_CELLS: usize = 1 << 20;

/// A column's entry in the codebook.
#[derive(Clone, Debug)]
pub(super) struct ColumnSpec {
    pub(super) name: String,
    pub(super) kind: ColumnType,
    pub(super) meaning: String,
    pub(super) units: &'static str,
    /// Each value that it can have, with its label.
    pub(super) levels: Vec<(String, String)>,
    pub(super) range: Option<(f64, f64)>,
    pub(super) question: String,
    /// Whether sharing empties it.
    pub(super) private: bool,
}

impl ColumnSpec {
    pub(super) fn new(kind: ColumnType, name: &str, meaning: &str) -> Self {
        let name = name.to_owned();
        let meaning = meaning.to_owned();
        let question = String::new();
        Self {
            name,
            kind,
            meaning,
            units: "",
            levels: Vec::new(),
            range: None,
            question,
            private: false,
        }
    }

    pub(super) fn units(self, units: &'static str) -> Self {
        Self { units, ..self }
    }

    pub(super) fn levels(
        self,
        levels: impl IntoIterator<Item = (impl ToString, impl ToString)>,
    ) -> Self {
        Self {
            levels: levels
                .into_iter()
                .map(|(code, label)| (code.to_string(), label.to_string()))
                .collect(),
            ..self
        }
    }

    pub(super) fn private(self) -> Self {
        Self {
            private: true,
            ..self
        }
    }

    /// Such as `1 = Never; 2 = Rarely`.
    pub(super) fn levels_text(&self) -> String {
        let level = |(code, label): &(String, String)| {
            if label.is_empty() {
                code.clone()
            } else {
                format!("{code} = {label}")
            }
        };
        self.levels.iter().map(level).collect::<Vec<_>>().join("; ")
    }
}

pub(super) fn text(name: &str, meaning: &str) -> ColumnSpec {
    ColumnSpec::new(ColumnType::Text, name, meaning)
}

pub(super) fn integer(name: &str, meaning: &str) -> ColumnSpec {
    ColumnSpec::new(ColumnType::Integer, name, meaning)
}

pub(super) fn number(name: &str, meaning: &str) -> ColumnSpec {
    ColumnSpec::new(ColumnType::Number, name, meaning)
}

pub(super) fn flag(name: &str, meaning: &str) -> ColumnSpec {
    integer(name, meaning).levels([(0, "No"), (1, "Yes")])
}

/// A table without its rows.
#[derive(Clone, Debug)]
pub(super) struct TableSpec {
    pub(super) name: &'static str,
    pub(super) meaning: &'static str,
    pub(super) columns: Vec<ColumnSpec>,
}

impl TableSpec {
    pub(super) fn schema(&self) -> Schema {
        let fields = self
            .columns
            .iter()
            .map(|spec| (spec.name.as_str().into(), spec.kind.data_type()));
        fields.collect()
    }

    /// Its columns of a frame that the report has too, in its order and with its types.
    pub(super) fn select(&self, frame: &DataFrame) -> Result<DataFrame> {
        let column =
            |spec: &ColumnSpec| Ok(frame.column(&spec.name)?.cast(&spec.kind.data_type())?);
        let columns = self.columns.iter().map(column).collect::<Result<_>>()?;
        Ok(DataFrame::new(frame.height(), columns)?)
    }
}

/// Adds a source's number of rows to a column.
type Fill<'a, S> = Box<dyn Fn(&S, usize, &mut ColumnBuilder) + 'a>;

/// A table that gets some rows from each source `S`.
pub(super) struct Table<'a, S> {
    pub(super) table_spec: TableSpec,
    rows: fn(&S) -> usize,
    columns: Vec<(Fill<'a, S>, ColumnBuilder)>,
    /// How many rows the next frame has so far.
    height: usize,
}

impl<'a, S> Table<'a, S> {
    pub(super) fn new(name: &'static str, meaning: &'static str, rows: fn(&S) -> usize) -> Self {
        Self {
            table_spec: TableSpec {
                name,
                meaning,
                columns: Vec::new(),
            },
            rows,
            columns: Vec::new(),
            height: 0,
        }
    }

    /// Adds a column that has one value for all the rows of a source.
    pub(super) fn same(self, spec: ColumnSpec, read: impl Fn(&S) -> Cell<'_> + 'a) -> Self {
        self.with(
            spec,
            Box::new(move |source, rows, column| column.push(&read(source), rows)),
        )
    }

    /// Adds a column whose `read` is given the index of the row within its source.
    pub(super) fn each(self, spec: ColumnSpec, read: impl Fn(&S, usize) -> Cell<'_> + 'a) -> Self {
        self.with(
            spec,
            Box::new(move |source, rows, column| {
                (0..rows).for_each(|row| column.push(&read(source, row), 1));
            }),
        )
    }

    fn with(mut self, spec: ColumnSpec, fill: Fill<'a, S>) -> Self {
        self.columns.push((fill, ColumnBuilder::new(spec.kind)));
        self.table_spec.columns.push(spec);
        self
    }

    /// Empties the private columns, where a shared study has only stand-ins. They stay, so scripts work on both.
    pub(super) fn withhold(&mut self) {
        let columns = self.table_spec.columns.iter_mut().zip(&mut self.columns);
        for (spec, (fill, _)) in columns.filter(|(spec, _)| spec.private) {
            spec.meaning += " Left empty in this de-identified export.";
            *fill = Box::new(|_, rows, column| column.push(&Cell::Missing, rows));
        }
    }

    /// Returns a frame once there are enough rows for one.
    pub(super) fn add(&mut self, source: &S) -> Result<Option<DataFrame>> {
        let rows = (self.rows)(source);
        for (fill, column) in &mut self.columns {
            fill(source, rows, column);
        }
        self.height += rows;
        (self.height * self.columns.len() >= FRAME_CELLS)
            .then(|| self.take())
            .transpose()
    }

    /// The rows that were added since the last frame.
    pub(super) fn take(&mut self) -> Result<DataFrame> {
        let columns = self.table_spec.columns.iter().zip(&mut self.columns);
        let columns = columns.map(|(spec, (_, column))| {
            std::mem::replace(column, ColumnBuilder::new(spec.kind)).finish(&spec.name)
        });
        let columns: Vec<Column> = columns.collect();
        Ok(DataFrame::new(std::mem::take(&mut self.height), columns)?)
    }
}
