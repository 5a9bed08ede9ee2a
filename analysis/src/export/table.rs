//! A table whose columns each carry their codebook entry and the way to their values.

use std::borrow::Cow;

/// What a column holds. Formats that have types use these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ColumnType {
    Text,
    Integer,
    Number,
}

impl ColumnType {
    pub(super) fn id(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Integer => "integer",
            Self::Number => "number",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Cell<'a> {
    Missing,
    Text(Cow<'a, str>),
    Integer(i64),
    Number(f64),
}

impl<'a> From<&'a str> for Cell<'a> {
    fn from(text: &'a str) -> Self {
        if text.is_empty() {
            Self::Missing
        } else {
            Self::Text(text.into())
        }
    }
}

impl From<String> for Cell<'_> {
    fn from(text: String) -> Self {
        if text.is_empty() {
            Self::Missing
        } else {
            Self::Text(text.into())
        }
    }
}

impl From<u32> for Cell<'_> {
    fn from(number: u32) -> Self {
        Self::Integer(number.into())
    }
}

impl From<bool> for Cell<'_> {
    fn from(is_so: bool) -> Self {
        Self::Integer(is_so.into())
    }
}

impl From<f64> for Cell<'_> {
    fn from(number: f64) -> Self {
        if number.is_finite() {
            Self::Number(number)
        } else {
            Self::Missing
        }
    }
}

impl<T: Into<Self>> From<Option<T>> for Cell<'_> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Missing, Into::into)
    }
}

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

/// One column of a [`Batch`].
pub(super) enum Values<'a> {
    /// One value for all rows, so that a format encodes it once.
    Same(Cell<'a>),
    Each(Vec<Cell<'a>>),
}

/// The rows that one person or game adds to a table.
pub(super) struct Batch<'a> {
    pub(super) rows: usize,
    pub(super) columns: Vec<Values<'a>>,
}

type ReadColumn<'a, S> = Box<dyn Fn(&S, usize) -> Values<'_> + 'a>;

/// A table that gets some rows from each source `S`.
pub(super) struct Table<'a, S> {
    pub(super) table_spec: TableSpec,
    rows: fn(&S) -> usize,
    reads: Vec<ReadColumn<'a, S>>,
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
            reads: Vec::new(),
        }
    }

    /// Adds a column that has one value for all the rows of a source.
    pub(super) fn same(mut self, spec: ColumnSpec, read: impl Fn(&S) -> Cell<'_> + 'a) -> Self {
        self.table_spec.columns.push(spec);
        self.reads
            .push(Box::new(move |source, _| Values::Same(read(source))));
        self
    }

    /// Adds a column whose `read` is given the index of the row within its source.
    pub(super) fn each(
        mut self,
        spec: ColumnSpec,
        read: impl Fn(&S, usize) -> Cell<'_> + 'a,
    ) -> Self {
        self.table_spec.columns.push(spec);
        self.reads.push(Box::new(move |source, rows| {
            Values::Each((0..rows).map(|row| read(source, row)).collect())
        }));
        self
    }

    /// Empties the private columns, where a shared study has only stand-ins. They stay, so scripts work on both.
    pub(super) fn withhold(&mut self) {
        for (spec, read) in self
            .table_spec
            .columns
            .iter_mut()
            .zip(&mut self.reads)
            .filter(|(spec, _)| spec.private)
        {
            spec.meaning += " Left empty in this de-identified export.";
            *read = Box::new(|_, _| Values::Same(Cell::Missing));
        }
    }

    pub(super) fn batch<'s>(&self, source: &'s S) -> Batch<'s> {
        let rows = (self.rows)(source);
        Batch {
            rows,
            columns: self.reads.iter().map(|read| read(source, rows)).collect(),
        }
    }
}
