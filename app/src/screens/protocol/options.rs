//! The options of a question and the rows of a grid: lines of a text and what it is stored as.

use std::collections::BTreeMap;

use egui::Ui;
use study::protocol::{Kind, Named, QuestionKey, RowKey, Value, default_codes};

use super::control::{number, shown, typed};
use super::form::{Form, row};
use super::list::{Move, moves};
use crate::widgets;

/// What is stored, and what participants read.
type Line = (Value, String);

enum Edit {
    Typed,
    Moved(Move, usize),
    Added,
}

/// The code and the label of each option.
pub(super) fn coded(form: &Form<'_>) -> Vec<Line> {
    let given = form.list(QuestionKey::Codes);
    let unused = default_codes().skip(given.len()).map(Value::from);
    let labels = form.list(QuestionKey::Options);
    given
        .into_iter()
        .chain(unused)
        .zip(labels.iter().map(shown))
        .collect()
}

pub(super) fn options(ui: &mut Ui, form: &mut Form<'_>, kind: Kind) {
    let mut lines = coded(form);
    let fallback = kind.fallback(QuestionKey::Ordered);
    let ordered = form
        .get(QuestionKey::Ordered)
        .or(fallback.value())
        .and_then(Value::as_bool)
        .unwrap_or_default();
    let edit = row(
        ui,
        QuestionKey::Options.name(),
        "Options, and their codes",
        |ui, _| show(ui, &mut lines, ("option", "Code"), number),
    );
    if let Some(edit) = edit {
        let (mut codes, mut labels): (Vec<_>, Vec<_>) = lines.into_iter().unzip();
        match edit {
            Edit::Typed => {}
            // Codes that rank the options stay in place. Any other goes with its label, so that it keeps its meaning.
            Edit::Moved(how @ (Move::Up | Move::Down), index) if ordered => {
                how.apply(&mut labels, index)
            }
            Edit::Moved(how, index) => {
                how.apply(&mut labels, index);
                how.apply(&mut codes, index);
            }
            Edit::Added => {
                let code = codes
                    .iter()
                    .filter_map(Value::as_integer)
                    .max()
                    .unwrap_or(0)
                    .saturating_add(1);
                labels.push(format!("Option {code}"));
                codes.push(code.into());
            }
        }
        let is_usual = default_codes()
            .zip(&codes)
            .all(|(usual, code)| code.as_integer() == Some(usual.into()));
        form.set_all([
            (QuestionKey::Options, Some(labels.into())),
            (
                QuestionKey::Codes,
                (!is_usual).then_some(Value::Array(codes)),
            ),
        ]);
    }
}

pub(super) fn rows(ui: &mut Ui, form: &mut Form<'_>) {
    let part = |row: &Value, key: RowKey| row.get(key.name()).map(shown).unwrap_or_default();
    let mut lines: Vec<Line> = form
        .list(QuestionKey::Rows)
        .iter()
        .map(|row| (part(row, RowKey::Id).into(), part(row, RowKey::Text)))
        .collect();
    let edit = row(
        ui,
        QuestionKey::Rows.name(),
        "Rows, and their ids",
        |ui, _| show(ui, &mut lines, ("row", "Id"), |id| id.into()),
    );
    let Some(edit) = edit else { return };
    let mut rows: Vec<_> = lines.into_iter().map(table).collect();
    match edit {
        Edit::Typed => {}
        Edit::Moved(how, index) => how.apply(&mut rows, index),
        Edit::Added => rows.push(new_row(&rows)),
    }
    form.set(QuestionKey::Rows, Some(rows.into()));
}

pub(super) fn new_row(rows: &[Value]) -> Value {
    let is_free = |number: &usize| {
        rows.iter()
            .all(|row| row.get(RowKey::Id.name()) != Some(&format!("row_{number}").into()))
    };
    let number = (1..=rows.len() + 1).rfind(is_free).unwrap_or(1);
    table((format!("row_{number}").into(), format!("Row {number}")))
}

fn table((id, text): Line) -> Value {
    BTreeMap::from([(RowKey::Id.name(), id), (RowKey::Text.name(), text.into())]).into()
}

/// `noun` names a line, and `stored` what it is stored as.
fn show(
    ui: &mut Ui,
    lines: &mut [Line],
    (noun, stored): (&str, &str),
    read: fn(&str) -> Value,
) -> Option<Edit> {
    let count = lines.len();
    let mut edit = None;
    for (index, (value, text)) in lines.iter_mut().enumerate() {
        let name = format!("{noun} {}", index + 1);
        widgets::from_the_right(ui, |ui| {
            if let Some(how) = moves(ui, &name, index, count) {
                edit = Some(Edit::Moved(how, index));
            }
            let (field, new) = typed(ui, &shown(value), 80.0, "");
            if field
                .accessible_name(format!("{stored} of {name}"))
                .changed()
            {
                *value = read(&new);
                edit = Some(Edit::Typed);
            }
            let (field, new) = typed(ui, text, f32::INFINITY, "");
            if field.accessible_name(format!("Text of {name}")).changed() {
                *text = new;
                edit = Some(Edit::Typed);
            }
        });
    }
    if widgets::button(ui, format!("Add another {noun}")).clicked() {
        Some(Edit::Added)
    } else {
        edit
    }
}
