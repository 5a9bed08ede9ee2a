//! How our types go into columns and come out again.

use std::fmt::Display;
use std::str::FromStr;

use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, Params, Row, ToSql};

use crate::protocol::Answer;
use crate::{Id, ParticipantCode, Time};

macro_rules! stored_as_text {
    ($($name:ty),*) => {$(
        impl ToSql for $name {
            fn to_sql(&self, column: Assign) -> rusqlite::Result<()> {
                self.to_string().to_sql(column)
            }
        }

        impl FromSql for $name {
            fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
                parsed(value.as_str()?).map_err(|error| FromSqlError::Other(error.into()))
            }
        }
    )*};
}

stored_as_text!(Id, Time, ParticipantCode);

impl ToSql for Answer {
    fn to_sql(&self, column: Assign) -> rusqlite::Result<()> {
        match self {
            Self::Number(number) if *number as i64 as f64 == *number => {
                (*number as i64).to_sql(column)
            }
            Self::Number(number) => number.to_sql(column),
            Self::Text(text) => text.to_sql(column),
        }
    }
}

impl FromSql for Answer {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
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
