//! How our types go into columns and come out again.

use std::fmt::Display;
use std::str::FromStr;

use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, Null, ToSqlOutput, Value, ValueRef};
use rusqlite::{Connection, Params, Row, RowIndex};
use study::protocol::Answer;
use study::{Id, ParticipantCode, Time};

/// As rusqlite's `ToSql`, which only the crate that owns a type may implement. `study` knows nothing of SQLite.
pub(crate) trait ToColumn {
    fn to_column(&self) -> ToSqlOutput<'_>;
}

/// As rusqlite's `FromSql`.
pub(crate) trait FromColumn: Sized {
    fn from_column(value: ValueRef<'_>) -> FromSqlResult<Self>;
}

/// The values for a statement's `?` marks.
macro_rules! params {
    ($($value:expr),+ $(,)?) => { [$($crate::columns::ToColumn::to_column(&$value)),+] };
}
pub(crate) use params;

pub(crate) trait RowValues {
    fn value<T: FromColumn>(&self, column: impl RowIndex) -> rusqlite::Result<T>;
}

impl RowValues for Row<'_> {
    fn value<T: FromColumn>(&self, column: impl RowIndex) -> rusqlite::Result<T> {
        struct Read<T>(T);
        impl<T: FromColumn> FromSql for Read<T> {
            fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
                T::from_column(value).map(Self)
            }
        }
        self.get(column).map(|Read(value)| value)
    }
}

/// A wide row, read by name. rusqlite would ask SQLite for every name before the one that it seeks, each time.
pub(crate) struct NamedRow<'a> {
    row: &'a Row<'a>,
    names: Vec<&'a str>,
}

impl<'a> NamedRow<'a> {
    pub(crate) fn of(row: &'a Row<'a>) -> Self {
        let names = row.as_ref().column_names().collect();
        Self { row, names }
    }

    pub(crate) fn value<T: FromColumn>(&self, name: &str) -> rusqlite::Result<T> {
        let column = self.names.iter().position(|known| *known == name);
        let column = column.ok_or_else(|| rusqlite::Error::InvalidColumnName(name.to_owned()))?;
        self.row.value(column)
    }
}

macro_rules! stored_as {
    ($($name:ty: $encode:expr, $decode:expr;)*) => {$(
        impl ToColumn for $name {
            fn to_column(&self) -> ToSqlOutput<'_> {
                let encode: fn(&Self) -> ToSqlOutput<'_> = $encode;
                encode(self)
            }
        }

        impl FromColumn for $name {
            fn from_column(value: ValueRef<'_>) -> FromSqlResult<Self> {
                $decode(value)
            }
        }
    )*};
}

stored_as! {
    bool: |it| (*it).into(), FromSql::column_result;
    u8: |it| (*it).into(), FromSql::column_result;
    u16: |it| (*it).into(), FromSql::column_result;
    u32: |it| (*it).into(), FromSql::column_result;
    i64: |it| (*it).into(), FromSql::column_result;
    f64: |it| (*it).into(), FromSql::column_result;
    String: |it| it.as_str().into(), FromSql::column_result;
    Vec<u8>: |it| it.as_slice().into(), FromSql::column_result;
    Value: |it| ToSqlOutput::Borrowed(it.into()), FromSql::column_result;
    Id: |it| it.to_string().into(), from_text;
    Time: |it| it.to_string().into(), from_text;
    ParticipantCode: |it| it.as_str().into(), from_text;
}

fn from_text<T: FromStr<Err: Display>>(value: ValueRef<'_>) -> FromSqlResult<T> {
    parsed(value.as_str()?).map_err(|error| FromSqlError::Other(error.into()))
}

impl ToColumn for str {
    fn to_column(&self) -> ToSqlOutput<'_> {
        self.into()
    }
}

impl<T: ToColumn + ?Sized> ToColumn for &T {
    fn to_column(&self) -> ToSqlOutput<'_> {
        T::to_column(self)
    }
}

impl<T: ToColumn> ToColumn for Option<T> {
    fn to_column(&self) -> ToSqlOutput<'_> {
        self.as_ref().map_or(Null.into(), T::to_column)
    }
}

impl<T: FromColumn> FromColumn for Option<T> {
    fn from_column(value: ValueRef<'_>) -> FromSqlResult<Self> {
        match value {
            ValueRef::Null => Ok(None),
            value => T::from_column(value).map(Some),
        }
    }
}

impl ToColumn for Answer {
    fn to_column(&self) -> ToSqlOutput<'_> {
        match self {
            Self::Number(number) if *number as i64 as f64 == *number => (*number as i64).into(),
            Self::Number(number) => (*number).into(),
            Self::Text(text) => text.as_str().into(),
        }
    }
}

impl FromColumn for Answer {
    fn from_column(value: ValueRef<'_>) -> FromSqlResult<Self> {
        match value {
            ValueRef::Text(_) => String::column_result(value).map(Self::Text),
            _ => f64::column_result(value).map(Self::Number),
        }
    }
}

pub(super) fn parsed<T: FromStr<Err: Display>>(text: &str) -> Result<T, String> {
    text.parse()
        .map_err(|error| format!("`{text:.60}` cannot be read: {error}"))
}

/// The error for a value that no qtetris would have written.
pub(super) fn damaged(problem: impl Display) -> rusqlite::Error {
    rusqlite::Error::FromSqlConversionFailure(
        0,
        rusqlite::types::Type::Text,
        problem.to_string().into(),
    )
}

/// The one of `all` whose id is `text`.
pub(super) fn named<T: Copy>(
    all: &[T],
    id: fn(T) -> &'static str,
    text: &str,
) -> rusqlite::Result<T> {
    all.iter()
        .copied()
        .find(|&value| id(value) == text)
        .ok_or_else(|| damaged(format!("`{text:.60}` is unknown")))
}

/// Every row of a query.
pub(super) fn select<T>(
    connection: &Connection,
    sql: &str,
    params: impl Params,
    read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
) -> rusqlite::Result<Vec<T>> {
    connection
        .prepare_cached(sql)?
        .query_map(params, read)?
        .collect()
}

pub(super) fn execute(
    connection: &Connection,
    sql: &str,
    params: impl Params,
) -> rusqlite::Result<()> {
    connection.prepare_cached(sql)?.execute(params).map(drop)
}
