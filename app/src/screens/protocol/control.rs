//! The controls that edit one value.

use egui::{Id, Response, TextEdit, TextStyle, Ui};
use study::protocol::{Fallback, Value};

use crate::widgets;

pub(super) const MAX_CHARS: usize = 50_000;
const NUMBER_WIDTH: f32 = 130.0;

/// How a setting is edited.
#[derive(Clone, Copy)]
pub(super) enum Control<'a> {
    Line,
    /// A line that leaves the setting out while it is empty.
    Optional,
    Prose,
    /// Lines in which columns matter.
    Code,
    Number,
    Numbers,
    Switch,
    /// Each value with its label. An empty value leaves the setting out.
    Choice(&'a [(&'a str, &'a str)]),
}

/// Shows a control. Returns the setting's new value, or `Some(None)` if it is to be left out.
pub(super) fn edited(
    ui: &mut Ui,
    control: Control<'_>,
    value: Option<&Value>,
    fallback: &Fallback,
    label: Id,
) -> Option<Option<Value>> {
    let mut text = value.map(shown).unwrap_or_default();
    let hint = &hint(fallback);
    let in_force = value.or(fallback.value());
    let line = |ui: &mut Ui, width, hint: &str| {
        let (field, text) = typed(ui, &text, width, hint);
        field.labelled_by(label).changed().then_some(text)
    };
    let given = |text: String| Some(text).filter(|text| !text.trim().is_empty());
    match control {
        Control::Line => line(ui, f32::INFINITY, "").map(|text| Some(text.into())),
        Control::Optional => line(ui, f32::INFINITY, hint).map(|text| given(text).map(Value::from)),
        Control::Number => {
            line(ui, NUMBER_WIDTH, hint).map(|text| given(text).map(|text| number(&text)))
        }
        Control::Numbers => line(ui, f32::INFINITY, "").map(|text| {
            let numbers = text.split([',', ';', ' ']).filter(|part| !part.is_empty());
            Some(Value::Array(numbers.map(number).collect()))
        }),
        Control::Prose | Control::Code => {
            let font = if matches!(control, Control::Code) {
                TextStyle::Monospace
            } else {
                TextStyle::Body
            };
            let field = TextEdit::multiline(&mut text)
                .font(font)
                .char_limit(MAX_CHARS)
                .desired_rows(2)
                .desired_width(f32::INFINITY);
            widgets::styled_field(ui, field)
                .labelled_by(label)
                .changed()
                .then(|| Some(text.into()))
        }
        Control::Switch => {
            let mut on = in_force.and_then(Value::as_bool).unwrap_or_default();
            ui.add_space(3.0);
            ui.add(egui::Checkbox::without_text(&mut on))
                .labelled_by(label)
                .changed()
                .then(|| Some(on.into()))
        }
        Control::Choice(choices) => {
            let mut chosen = in_force.and_then(Value::as_str).unwrap_or_default();
            widgets::segmented(ui, &mut chosen, choices)
                .changed()
                .then(|| (!chosen.is_empty()).then(|| chosen.into()))
        }
    }
}

/// What an empty field says.
fn hint(fallback: &Fallback) -> String {
    match fallback {
        Fallback::Required => String::new(),
        // TOML would write 5 as `5.0`.
        Fallback::Value(Value::Float(number)) => number.to_string(),
        Fallback::Value(value) => shown(value),
        Fallback::Described(words) => (*words).to_owned(),
    }
}

/// A line that shows `stored`, but while it has the keyboard exactly what is typed, such as `0.` on the way to `0.3`.
pub(super) fn typed(ui: &mut Ui, stored: &str, width: f32, hint: &str) -> (Response, String) {
    let id = ui.auto_id_with("typed");
    let typing = ui
        .data(|data| data.get_temp::<Option<String>>(id))
        .flatten();
    let mut text = typing
        .filter(|_| ui.memory(|memory| memory.has_focus(id)))
        .unwrap_or_else(|| stored.to_owned());
    let field = TextEdit::singleline(&mut text)
        .id(id)
        .char_limit(MAX_CHARS)
        .desired_width(width);
    let field = widgets::styled_field(ui, field.hint_text(hint.to_owned()));
    let typing = field.has_focus().then(|| text.clone());
    ui.data_mut(|data| data.insert_temp(id, typing));
    (field, text)
}

/// What is no number stays as text, for the protocol's own check to point out.
pub(super) fn number(text: &str) -> Value {
    let whole = text.trim().parse::<i64>().map(Value::from);
    whole
        .or_else(|_| text.trim().parse::<f64>().map(Value::from))
        .unwrap_or_else(|_| text.into())
}

pub(super) fn shown(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(values) => {
            // A list is edited in one line, where the rows of a drawn piece have `/` between them.
            let in_one_line = |value| {
                shown(value)
                    .trim()
                    .lines()
                    .map(str::trim)
                    .collect::<Vec<_>>()
                    .join("/")
            };
            values
                .iter()
                .map(in_one_line)
                .collect::<Vec<_>>()
                .join(", ")
        }
        other => other.to_string(),
    }
}
