//! The options of a question and the rows of a grid: lines of a text and what it is stored as.

use std::collections::BTreeMap;

use egui::{Align, Event, Layout, Ui, vec2};
use study::protocol::{Kind, Named, QuestionKey, RowKey, Value, default_codes};

use super::control::{number, shown, typed};
use super::form::{Form, row};
use super::list::{MOVES_WIDTH, Move, moves};
use super::mistakes;
use crate::theme::{CONTROL_HEIGHT, GAP_SMALL};
use crate::widgets;

/// What is stored, and what participants read.
type Line = (Value, String);

enum Edit {
    Typed,
    Moved(Move, usize),
    Added,
    /// Several lines were pasted into the one with this index.
    Pasted(usize, Vec<String>),
}

const STORED_WIDTH: f32 = 100.0;
/// More than a question can have, so that a list which is too long is pointed out and not cut short.
const MAX_PASTED: usize = 100;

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
        &form.path(QuestionKey::Options),
        "Options, and their codes",
        |ui, _| show(ui, &mut lines, ("option", "Code"), number),
    );
    mistakes::show(ui, &form.path(QuestionKey::Codes), Some("Code"));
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
                let code = next_code(&codes);
                labels.push(format!("Option {code}"));
                codes.push(code.into());
            }
            Edit::Pasted(index, texts) => {
                for (index, text) in (index..).zip(texts) {
                    match labels.get_mut(index) {
                        Some(label) => *label = text,
                        None => {
                            labels.push(text);
                            codes.push(next_code(&codes).into());
                        }
                    }
                }
            }
        }
        if form
            .get(QuestionKey::Other)
            .is_some_and(|other| !codes.contains(other))
        {
            form.set(QuestionKey::Other, None);
        }

        set_options(form, codes, labels);
    }
}

fn set_options(form: &mut Form<'_>, codes: Vec<Value>, labels: Vec<String>) {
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

fn next_code(codes: &[Value]) -> i64 {
    codes
        .iter()
        .filter_map(Value::as_integer)
        .max()
        .unwrap_or(0)
        .saturating_add(1)
}

/// Adds or removes the option “Other, namely”.
pub(super) fn set_other(form: &mut Form<'_>, is_on: bool) {
    let mut lines = coded(form);
    lines.retain(|(code, _)| Some(code) != form.get(QuestionKey::Other));
    let (mut codes, mut labels): (Vec<_>, Vec<_>) = lines.into_iter().unzip();
    let other = is_on.then(|| Value::from(next_code(&codes)));
    labels.extend(is_on.then(|| "Other, namely".to_owned()));
    codes.extend(other.clone());
    form.set(QuestionKey::Other, other);
    set_options(form, codes, labels);
}

pub(super) fn rows(ui: &mut Ui, form: &mut Form<'_>) {
    let part = |row: &Value, key: RowKey| row.get(key.name()).map(shown).unwrap_or_default();
    let mut lines: Vec<Line> = form
        .list(QuestionKey::Rows)
        .iter()
        .map(|row| (part(row, RowKey::Id).into(), part(row, RowKey::Text)))
        .collect();
    let ids: Vec<_> = lines.iter().map(|(id, _)| shown(id)).collect();
    let edit = row(
        ui,
        &form.path(QuestionKey::Rows),
        "Rows, and their ids",
        |ui, _| show(ui, &mut lines, ("row", "Id"), |id| id.into()),
    );
    let Some(edit) = edit else { return };
    let mut rows: Vec<_> = lines.into_iter().map(table).collect();
    match edit {
        Edit::Typed => {
            for (old, row) in ids.iter().zip(&rows) {
                let new = part(row, RowKey::Id);
                if new != *old && !form.draft.rename_row_mentions(&form.at, old, &new) {
                    return;
                }
            }
        }
        Edit::Moved(how, index) => {
            if matches!(how, Move::Remove) {
                form.draft.forget_row(&form.at, &ids[index]);
            }
            how.apply(&mut rows, index);
        }
        Edit::Added => rows.push(new_row(&rows)),
        Edit::Pasted(index, texts) => {
            for (index, text) in (index..).zip(texts) {
                if index == rows.len() {
                    rows.push(new_row(&rows));
                }
                rows[index] = table((part(&rows[index], RowKey::Id).into(), text));
            }
        }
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
    let name = |index: usize| format!("{noun} {}", index + 1);
    // Column by column, so that Tab goes from one text to the next, and never straight to a button that removes.
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = GAP_SMALL;
        column(
            ui,
            ui.available_width() - STORED_WIDTH - GAP_SMALL - MOVES_WIDTH,
            count,
            |ui, index| {
                let (field, new) = typed(ui, &lines[index].1, f32::INFINITY, "");
                if field
                    .accessible_name(format!("Text of {}", name(index)))
                    .changed()
                {
                    lines[index].1 = new;
                    edit = Some(
                        pasted_lines(ui).map_or(Edit::Typed, |texts| Edit::Pasted(index, texts)),
                    );
                    if matches!(edit, Some(Edit::Pasted(..))) {
                        ui.memory_mut(|memory| memory.stop_text_input());
                    }
                }
            },
        );
        column(ui, STORED_WIDTH, count, |ui, index| {
            let (field, new) = typed(ui, &shown(&lines[index].0), f32::INFINITY, "");
            if field
                .accessible_name(format!("{stored} of {}", name(index)))
                .changed()
            {
                lines[index].0 = read(&new);
                edit = Some(Edit::Typed);
            }
        });
        column(ui, MOVES_WIDTH - GAP_SMALL, count, |ui, index| {
            if let Some(how) = moves(ui, &name(index), index, count) {
                edit = Some(Edit::Moved(how, index));
            }
        });
    });
    widgets::note(ui, "A pasted list fills that line and those below it.");

    if widgets::button(ui, format!("Add another {noun}")).clicked() {
        Some(Edit::Added)
    } else {
        edit
    }
}

fn column(ui: &mut Ui, width: f32, count: usize, mut cell: impl FnMut(&mut Ui, usize)) {
    ui.vertical(|ui| {
        ui.set_width(width);
        for index in 0..count {
            ui.allocate_ui_with_layout(
                vec2(width, CONTROL_HEIGHT),
                Layout::left_to_right(Align::Center),
                |ui| {
                    ui.set_min_height(CONTROL_HEIGHT);
                    cell(ui, index);
                },
            );
        }
    });
}

/// What has just been pasted, if that is several lines, or several cells of a spreadsheet's row.
fn pasted_lines(ui: &Ui) -> Option<Vec<String>> {
    let lines = |event: &Event| {
        let Event::Paste(text) = event else {
            return None;
        };
        let lines = text
            .split(['\n', '\r', '\t'])
            .map(study::tidy)
            .filter(|line| !line.is_empty());
        Some(lines.take(MAX_PASTED).collect::<Vec<_>>()).filter(|lines| lines.len() > 1)
    };
    ui.input(|input| input.events.iter().find_map(lines))
}
