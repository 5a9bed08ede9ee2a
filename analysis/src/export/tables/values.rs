//! `values` and `assigned`: the frames that the report's tests and figures are made from.

use polars_core::prelude::{DataFrame, df};
use study::Study;

use crate::export::table::{ColumnSpec, TableSpec, flag, integer, number, text};
use crate::tables::{Values, assigned_frame};
use crate::{Dataset, Result};

pub(super) fn spec() -> TableSpec {
    let columns = vec![
        super::participant(),
        super::origin(),
        outcome(),
        condition(),
        integer(
            "group",
            "The code of the person's group by the protocol's group_by question.",
        ),
        value(),
        integer("based_on", "How many games or answers that is."),
        flag("at_limit", "Whether the limit ended one of those games."),
        flag(
            "censored",
            "Whether it is a number of rounds that is only a lower bound.",
        ),
    ];
    let meaning = "One row for each person who counts, reported outcome and condition.";
    TableSpec {
        name: "values",
        meaning,
        columns,
    }
}

pub(super) fn assigned_spec() -> TableSpec {
    let columns = vec![
        super::participant(),
        super::origin(),
        text("arm", "The arm that the person was assigned to."),
        integer(
            "stratum",
            "The set of people among whom that arm was drawn, as the model takes it.",
        ),
        flag("finished", "Whether the person finished."),
        outcome(),
        condition(),
        value(),
    ];
    let meaning = "One row for each value that the arms are compared on, those of people who did not finish included.";
    TableSpec {
        name: "assigned",
        meaning,
        columns,
    }
}

fn outcome() -> ColumnSpec {
    text("outcome", "What was measured, such as score or enjoyment.")
}

fn condition() -> ColumnSpec {
    text(
        "condition",
        "The condition, if it is about one. One whose rules were later changed has its revision, as in fixed_age@1.",
    )
}

fn value() -> ColumnSpec {
    number(
        "value",
        "The median of the person's counted games or answers, or for a success rate their mean.",
    )
}

pub(super) fn frame(study: &Study, dataset: &Dataset) -> Result<DataFrame> {
    let values = Values::new(dataset, dataset.planned_grouping())?.into_frame();
    spec().select(&with_origins(&values, study, dataset)?)
}

pub(super) fn assigned(study: &Study, dataset: &Dataset) -> Result<DataFrame> {
    assigned_spec().select(&with_origins(
        &assigned_frame(dataset)?,
        study,
        dataset.as_assigned(),
    )?)
}

/// `values` has each `person` as an index into those of `dataset`.
fn with_origins(values: &DataFrame, study: &Study, dataset: &Dataset) -> Result<DataFrame> {
    let sessions = dataset
        .people
        .iter()
        .map(|person| study.session(person.session));
    let origins = df!(
        "origin" => sessions.map(|session| Some(session?.origin.id())).collect::<Vec<_>>(),
    )?;
    let of_rows = origins.take(values["person"].u32()?)?;
    Ok(values.hstack(of_rows.columns())?)
}
