//! The columns of `games` and `rounds` that are measured from a recording.

use super::ExportedGame;
use crate::export::cells::Cell;
use crate::export::table::{ColumnSpec, Table, integer, number, text};
use crate::measures::{EVALUATOR, MeasureColumn, OF_GAME, OF_ROUND};

pub(super) fn of_games<'a>(table: Table<'a, ExportedGame<'a>>) -> Table<'a, ExportedGame<'a>> {
    let evaluator = "The name and version of the evaluator behind accuracy, regret, risk and luck, here and in `rounds`. \
                     It and all the measures are empty for a game that was imported, is being played, fails `verify` or \
                     has no Tetris score.";
    let table = table.same(text("evaluator", evaluator), |it| {
        it.measures.as_ref().map(|_| EVALUATOR).into()
    });
    OF_GAME.iter().fold(table, |table, measure| {
        table.same(spec(measure), move |it| {
            cell(
                measure,
                it.measures
                    .as_ref()
                    .and_then(|it| it.summary.get(measure.id)),
            )
        })
    })
}

pub(super) fn of_rounds<'a>(table: Table<'a, ExportedGame<'a>>) -> Table<'a, ExportedGame<'a>> {
    OF_ROUND
        .iter()
        .enumerate()
        .fold(table, |table, (index, measure)| {
            table.each(spec(measure), move |it, row| {
                cell(
                    measure,
                    it.measures.as_ref().and_then(|it| it.in_round(row, index)),
                )
            })
        })
}

fn spec<A, B>(measure: &MeasureColumn<A, B>) -> ColumnSpec {
    let kind = if measure.is_whole { integer } else { number };
    kind(measure.id, measure.meaning).units(measure.units)
}

fn cell<A, B>(measure: &MeasureColumn<A, B>, value: Option<f64>) -> Cell<'static> {
    match value {
        Some(value) if measure.is_whole => Cell::Integer(value as i64),
        value => value.into(),
    }
}
