//! `values`: the frame that the report's tests and figures are made from.

use polars::prelude::{
    AnyValue, DataFrame, DataFrameJoinOps, JoinArgs, JoinType, MaintainOrderJoin, df,
};
use study::Study;

use crate::export::table::{Cell, Table, flag, integer, number, text};
use crate::tables::Values;
use crate::{Dataset, Result};

pub(super) fn table<'a>() -> Table<'a, DataFrame> {
    let condition =
        "The condition. One whose rules were later changed has its revision, as in fixed_age@1.";
    let value =
        "The median of the person's counted games or answers, or for a success rate their mean.";
    let columns = [
        super::participant(),
        super::origin(),
        text("outcome", "What was measured, such as score or enjoyment."),
        text("condition", condition),
        integer(
            "group",
            "The code of the person's group by the protocol's group_by question.",
        ),
        number("value", value),
        integer("based_on", "How many games or answers that is."),
        flag("at_limit", "Whether the limit ended one of those games."),
        flag(
            "censored",
            "Whether it is a number of rounds that is only a lower bound.",
        ),
    ];
    let meaning = "One row for each person who counts, reported outcome and condition.";
    columns.into_iter().fold(
        Table::new("values", meaning, DataFrame::height),
        |table, spec| {
            let name = spec.name.clone();
            table.each(spec, move |frame, row| cell(frame, &name, row))
        },
    )
}

pub(super) fn frame(study: &Study, dataset: &Dataset) -> Result<DataFrame> {
    let sessions = dataset
        .people
        .iter()
        .map(|person| study.session(person.session));
    let origins = df!(
        "person" => (0..dataset.people.len() as u32).collect::<Vec<_>>(),
        "origin" => sessions.map(|session| Some(session?.origin.id())).collect::<Vec<_>>(),
    )?;
    let values = Values::new(dataset, dataset.planned_grouping())?.into_frame();
    let how = JoinArgs {
        maintain_order: MaintainOrderJoin::Left,
        ..JoinArgs::new(JoinType::Left)
    };
    Ok(values.join(&origins, ["person"], ["person"], how, None)?)
}

fn cell<'a>(frame: &'a DataFrame, column: &str, row: usize) -> Cell<'a> {
    match frame[column].get(row) {
        Ok(AnyValue::String(text)) => text.into(),
        // A column with one value throughout gives a copy.
        Ok(AnyValue::StringOwned(text)) => text.to_string().into(),
        Ok(AnyValue::Boolean(is_so)) => is_so.into(),
        Ok(AnyValue::Int32(number)) => Cell::Integer(number.into()),
        Ok(AnyValue::UInt32(number)) => number.into(),
        Ok(AnyValue::Float64(number)) => number.into(),
        _ => Cell::Missing,
    }
}
