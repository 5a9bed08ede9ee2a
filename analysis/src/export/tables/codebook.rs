//! `codebook`: a row for each column of each table, its own included.

use crate::export::cells::ColumnType;
use crate::export::table::{Table, TableSpec, number, text};

pub(super) fn table() -> Table<'static, TableSpec> {
    let kinds =
        [ColumnType::Text, ColumnType::Integer, ColumnType::Number].map(|kind| (kind.id(), ""));
    Table::<TableSpec>::new("codebook", "One row for each column of each table.", |it| {
        it.columns.len()
    })
    .same(text("table", "The table."), |it| it.name.into())
    .each(text("column", "The column's name."), |it, row| {
        it.columns[row].name.as_str().into()
    })
    .each(
        text("type", "What it holds. A missing value is empty.").levels(kinds),
        |it, row| it.columns[row].kind.id().into(),
    )
    .each(text("meaning", "What it says."), |it, row| {
        it.columns[row].meaning.as_str().into()
    })
    .each(text("units", "Its units or notation."), |it, row| {
        it.columns[row].units.into()
    })
    .each(
        text("levels", "The values that it can have, with their labels."),
        |it, row| it.columns[row].levels_text().into(),
    )
    .each(number("min", "The least number allowed."), |it, row| {
        it.columns[row].range.map(|it| it.0).into()
    })
    .each(number("max", "The greatest number allowed."), |it, row| {
        it.columns[row].range.map(|it| it.1).into()
    })
    .each(
        text(
            "question",
            "The question as it was put, with a grid's row in brackets.",
        ),
        |it, row| it.columns[row].question.as_str().into(),
    )
}
