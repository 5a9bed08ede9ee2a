//! One value of a table, on its way into a polars column and out of one.

use std::borrow::Cow;

use polars_core::prelude::{
    ChunkedBuilder, Column, DataType, Float64Type, Int64Type, IntoColumn, PolarsResult,
    PrimitiveChunkedBuilder, StringChunkedBuilder,
};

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

    pub(super) fn data_type(self) -> DataType {
        match self {
            Self::Text => DataType::String,
            Self::Integer => DataType::Int64,
            Self::Number => DataType::Float64,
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

pub(super) enum ColumnBuilder {
    Text(StringChunkedBuilder),
    Integer(PrimitiveChunkedBuilder<Int64Type>),
    Number(PrimitiveChunkedBuilder<Float64Type>),
}

impl ColumnBuilder {
    pub(super) fn new(kind: ColumnType) -> Self {
        match kind {
            ColumnType::Text => Self::Text(StringChunkedBuilder::new("".into(), 0)),
            ColumnType::Integer => Self::Integer(PrimitiveChunkedBuilder::new("".into(), 0)),
            ColumnType::Number => Self::Number(PrimitiveChunkedBuilder::new("".into(), 0)),
        }
    }

    pub(super) fn push(&mut self, cell: &Cell<'_>, times: usize) {
        for _ in 0..times {
            match (&mut *self, cell) {
                (Self::Text(column), Cell::Text(text)) => column.append_value(text),
                (Self::Text(column), _) => column.append_null(),
                (Self::Integer(column), &Cell::Integer(number)) => column.append_value(number),
                (Self::Integer(column), _) => column.append_null(),
                (Self::Number(column), &Cell::Number(number)) => column.append_value(number),
                (Self::Number(column), &Cell::Integer(number)) => {
                    column.append_value(number as f64)
                }
                (Self::Number(column), _) => column.append_null(),
            }
        }
    }

    pub(super) fn finish(self, name: &str) -> Column {
        let column = match self {
            Self::Text(column) => column.finish().into_column(),
            Self::Integer(column) => column.finish().into_column(),
            Self::Number(column) => column.finish().into_column(),
        };
        column.with_name(name.into())
    }
}

/// The values of a column of one of the three types.
pub(super) fn of_column(column: &Column) -> PolarsResult<Box<dyn Iterator<Item = Cell<'_>> + '_>> {
    Ok(match column.dtype() {
        DataType::String => Box::new(column.str()?.iter().map(Cell::from)),
        DataType::Int64 => Box::new(
            column
                .i64()?
                .iter()
                .map(|it| it.map_or(Cell::Missing, Cell::Integer)),
        ),
        _ => Box::new(column.f64()?.iter().map(Cell::from)),
    })
}
