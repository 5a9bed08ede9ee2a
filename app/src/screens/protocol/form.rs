//! Labelled controls, each of which edits one setting of a draft.

use data::protocol::{Draft, Value};
use egui::{Align, Id, Label, Layout, Response, TextEdit, TextStyle, Ui, vec2};

use crate::theme::{CONTROL_HEIGHT, GAP_SMALL};
use crate::widgets::{self, Tone};

const LABEL_WIDTH: f32 = 230.0;
const MAX_CHARS: usize = 50_000;
pub(super) const NUMBER_WIDTH: f32 = 130.0;

/// How a setting is edited. A hint says what holds while the setting is left out.
#[derive(Clone, Copy)]
pub(super) enum Control<'a> {
    Line,
    /// A line that may be left out, and its hint.
    Optional(&'a str),
    Prose,
    /// Lines in which columns matter.
    Code,
    Number(&'a str),
    Numbers,
    /// The state while it is left out.
    Switch(bool),
    /// Each value with its label, and the value while it is left out.
    Choice(&'a [(&'a str, &'a str)], &'a str),
}

/// A setting's key, its label and its control.
pub(super) type Field<'a> = (&'a str, &'a str, Control<'a>);

/// One table of a draft.
pub(super) struct Form<'a> {
    pub(super) draft: &'a mut Draft,
    /// Empty for the top of the file.
    pub(super) at: String,
}

impl<'a> Form<'a> {
    pub(super) fn new(draft: &'a mut Draft) -> Self {
        Self {
            draft,
            at: String::new(),
        }
    }

    pub(super) fn path(&self, key: &str) -> String {
        if self.at.is_empty() {
            key.to_owned()
        } else {
            format!("{}.{key}", self.at)
        }
    }

    pub(super) fn get(&self, key: &str) -> Option<&Value> {
        self.draft.get(&self.path(key))
    }

    pub(super) fn str(&self, key: &str) -> &str {
        self.draft.str(&self.path(key))
    }

    pub(super) fn list(&self, key: &str) -> Vec<Value> {
        self.draft.list(&self.path(key)).to_vec()
    }

    pub(super) fn set(&mut self, key: &str, value: Option<Value>) {
        self.draft.set(&self.path(key), value);
    }

    pub(super) fn set_all<'k>(
        &mut self,
        values: impl IntoIterator<Item = (&'k str, Option<Value>)>,
    ) {
        self.draft.set_all(&self.at, values);
    }

    pub(super) fn fields(&mut self, ui: &mut Ui, fields: &[Field<'_>]) {
        for &field in fields {
            self.field(ui, field);
        }
    }

    /// Returns whether the setting changed.
    pub(super) fn field(&mut self, ui: &mut Ui, (key, label, control): Field<'_>) -> bool {
        let edit = row(ui, &self.path(key), label, |ui, label| {
            edited(ui, control, self.get(key), label)
        });
        edit.map(|value| self.set(key, value)).is_some()
    }

    /// A list of which any number of `choices` can be ticked. `absent` is what leaving it out means.
    pub(super) fn ticks(
        &mut self,
        ui: &mut Ui,
        (key, label): (&str, &str),
        choices: &[(Value, String)],
        absent: &[Value],
    ) {
        let mut ticked = if self.get(key).is_some() {
            self.list(key)
        } else {
            absent.to_vec()
        };
        let boxes = |ui: &mut Ui| {
            ui.set_row_height(CONTROL_HEIGHT);
            for (value, name) in choices {
                let mut on = ticked.contains(value);
                if ui.checkbox(&mut on, name).changed() {
                    ticked.retain(|other| {
                        other != value && choices.iter().any(|(known, _)| known == other)
                    });
                    ticked.extend(on.then(|| value.clone()));
                    self.set(key, Some(Value::Array(ticked.clone())));
                }
            }
        };
        row(ui, key, label, |ui, _| ui.horizontal_wrapped(boxes));
    }

    /// The id of a condition or a question, which is changed wherever it is named.
    pub(super) fn id(&mut self, ui: &mut Ui) {
        row(
            ui,
            &self.path("id"),
            "Id, which names its columns",
            |ui, label| {
                let (field, text) = typed(ui, self.str("id"), f32::INFINITY, "");
                let field = field.labelled_by(label);
                if text != self.str("id")
                    && !self.draft.rename(&self.at, &text)
                    && field.has_focus()
                {
                    widgets::banner(
                        ui,
                        Tone::Warning,
                        "Another has this id. Keep typing, or the last free one stays.",
                    );
                }
            },
        );
    }
}

/// A label, and beside it whatever `control` adds. `control` gets the label's id.
pub(super) fn row<R>(
    ui: &mut Ui,
    salt: &str,
    label: &str,
    control: impl FnOnce(&mut Ui, Id) -> R,
) -> R {
    let columns = |ui: &mut Ui| {
        let label = ui.allocate_ui_with_layout(
            vec2(LABEL_WIDTH, CONTROL_HEIGHT),
            Layout::top_down(Align::Min),
            |ui| {
                ui.set_width(LABEL_WIDTH);
                ui.add_space(GAP_SMALL);
                ui.add(Label::new(label).wrap()).id
            },
        );
        ui.vertical(|ui| control(ui, label.inner)).inner
    };
    // An id of its own, so that a field keeps the keyboard when an edit adds a row above it.
    let id = ui.make_persistent_id(salt);
    ui.scope_builder(egui::UiBuilder::new().scope_id(id), |ui| {
        ui.horizontal_top(columns).inner
    })
    .inner
}

/// A card with a heading.
pub(super) fn section(ui: &mut Ui, title: &str, note: &str, contents: impl FnOnce(&mut Ui)) {
    widgets::card(ui, |ui| {
        widgets::heading(ui, title);
        if !note.is_empty() {
            widgets::note(ui, note);
        }
        contents(ui);
    });
    ui.add_space(GAP_SMALL);
}

/// Shows a control. Returns the setting's new value, or `Some(None)` if it is to be left out.
pub(super) fn edited(
    ui: &mut Ui,
    control: Control<'_>,
    value: Option<&Value>,
    label: Id,
) -> Option<Option<Value>> {
    let mut text = value.map(shown).unwrap_or_default();
    let line = |ui: &mut Ui, width, hint| {
        let (field, text) = typed(ui, &text, width, hint);
        field.labelled_by(label).changed().then_some(text)
    };
    let given = |text: String| Some(text).filter(|text| !text.trim().is_empty());
    match control {
        Control::Line => line(ui, f32::INFINITY, "").map(|text| Some(text.into())),
        Control::Optional(hint) => {
            line(ui, f32::INFINITY, hint).map(|text| given(text).map(Value::from))
        }
        Control::Number(hint) => {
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
        Control::Switch(absent) => {
            let mut on = value.and_then(Value::as_bool).unwrap_or(absent);
            ui.add_space(3.0);
            ui.add(egui::Checkbox::without_text(&mut on))
                .labelled_by(label)
                .changed()
                .then(|| Some(on.into()))
        }
        Control::Choice(choices, absent) => {
            let mut chosen = value.and_then(Value::as_str).unwrap_or(absent);
            widgets::segmented(ui, &mut chosen, choices)
                .changed()
                .then(|| (!chosen.is_empty()).then(|| chosen.into()))
        }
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
