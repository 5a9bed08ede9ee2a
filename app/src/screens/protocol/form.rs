//! Labelled controls, each of which edits one setting of a draft.

use std::fmt::Display;

use egui::{Align, Id, Label, Layout, Ui, vec2};
use study::protocol::{Draft, Fallback, Key, Named, QuestionKey, StudyKey, Value};

use super::control::{Control, edited, typed};
use super::file_action::FileAction;
use super::mistakes;
use crate::theme::{CONTROL_HEIGHT, GAP_SMALL};
use crate::widgets::{self, Tone};

pub(super) const ID_LABEL: &str = "Id, which names its columns";
const LABEL_WIDTH: f32 = 230.0;
/// Boxes with longer labels stand under each other.
const MOST_CHARS_IN_A_ROW: usize = 24;

/// One table of a draft.
pub(super) struct Form<'a> {
    pub(super) draft: &'a mut Draft,
    /// Empty for the top of the file.
    pub(super) at: String,
    /// What it asks the editor to do with a file.
    pub(super) file_action: &'a mut Option<FileAction>,
    /// Whether to leave out what a replication of the thesis has no use for.
    pub(super) is_brief: bool,
}

impl<'a> Form<'a> {
    pub(super) fn new(
        draft: &'a mut Draft,
        file_action: &'a mut Option<FileAction>,
        is_brief: bool,
    ) -> Self {
        Self {
            draft,
            at: String::new(),
            file_action,
            is_brief,
        }
    }

    /// The table at `key`, which need not be there yet.
    pub(super) fn inner(&mut self, key: impl Key) -> Form<'_> {
        self.moved_to(self.path(key))
    }

    pub(super) fn moved_to(&mut self, at: String) -> Form<'_> {
        Form {
            draft: self.draft,
            at,
            file_action: self.file_action,
            is_brief: self.is_brief,
        }
    }

    /// The id and the `name` of each section of a list at the top of the file.
    pub(super) fn named(&self, list: StudyKey, name: impl Key) -> Vec<(Value, String)> {
        let section = |path: String| {
            let id = self.draft.str(&format!("{path}.{}", QuestionKey::Id));
            (
                id.into(),
                self.draft.str(&format!("{path}.{name}")).to_owned(),
            )
        };
        self.draft.sections(list).map(section).collect()
    }

    /// The index of the questionnaire that it is, or is part of.
    pub(super) fn page(&self) -> Option<usize> {
        self.at.split('.').nth(1)?.parse().ok()
    }

    pub(super) fn path(&self, key: impl Display) -> String {
        if self.at.is_empty() {
            key.to_string()
        } else {
            format!("{}.{key}", self.at)
        }
    }

    pub(super) fn get(&self, key: impl Display) -> Option<&Value> {
        self.draft.get(&self.path(key))
    }

    pub(super) fn has(&self, key: impl Display) -> bool {
        self.get(key).is_some()
    }

    /// For a setting that the thesis did not have. One that is set stays in view, or it could not be taken out.
    pub(super) fn hides(&self, key: impl Key) -> bool {
        self.is_brief && !self.has(key)
    }

    pub(super) fn str(&self, key: impl Key) -> &str {
        self.draft.str(&self.path(key))
    }

    /// `None` if it is left out, or is none of the choices.
    pub(super) fn chosen<T: Named>(&self, key: impl Key) -> Option<T> {
        T::named(self.str(key))
    }

    pub(super) fn list(&self, key: impl Key) -> Vec<Value> {
        self.draft.list(&self.path(key)).to_vec()
    }

    pub(super) fn set(&mut self, key: impl Display, value: Option<Value>) {
        self.draft.set(&self.path(key), value);
    }

    pub(super) fn set_all(&mut self, values: impl IntoIterator<Item = (impl Key, Option<Value>)>) {
        self.draft.set_all(&self.at, values);
    }

    /// Shows a control for every key of this table, as `describe` labels it.
    pub(super) fn fields<K: Key>(
        &mut self,
        ui: &mut Ui,
        describe: fn(K) -> (&'static str, Control<'static>),
    ) {
        for &key in K::ALL {
            let (label, control) = describe(key);
            self.field(ui, key, label, control);
        }
    }

    /// Shows the control for `key`, with its default.
    pub(super) fn field(&mut self, ui: &mut Ui, key: impl Key, label: &str, control: Control<'_>) {
        self.changes(ui, key, label, control);
    }

    /// The same, and returns whether the setting changed.
    pub(super) fn changes(
        &mut self,
        ui: &mut Ui,
        key: impl Key,
        label: &str,
        control: Control<'_>,
    ) -> bool {
        self.field_or(ui, key, label, control, &key.fallback())
    }

    /// The same for a setting whose default goes by other settings.
    pub(super) fn field_or(
        &mut self,
        ui: &mut Ui,
        key: impl Display + Copy,
        label: &str,
        control: Control<'_>,
        fallback: &Fallback,
    ) -> bool {
        let edit = row(ui, &self.path(key), label, |ui, label| {
            edited(ui, control, self.get(key), fallback, label)
        });
        let Some(value) = edit else { return false };
        self.set(key, value);
        true
    }

    /// A list of which any number of `choices` can be ticked. `absent` is what leaving it out means.
    pub(super) fn ticks(
        &mut self,
        ui: &mut Ui,
        key: impl Key,
        label: &str,
        choices: &[(Value, String)],
        absent: &[Value],
    ) {
        let mut ticked = if self.has(key) {
            self.list(key)
        } else {
            absent.to_vec()
        };
        let path = self.path(key);
        let mut boxes = |ui: &mut Ui| {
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
        let are_sentences = choices
            .iter()
            .any(|(_, name)| name.chars().count() > MOST_CHARS_IN_A_ROW);
        row(ui, &path, label, |ui, _| {
            if are_sentences {
                ui.add_space(GAP_SMALL);
                boxes(ui);
            } else {
                ui.horizontal_wrapped(|ui| {
                    ui.set_row_height(CONTROL_HEIGHT);
                    boxes(ui);
                });
            }
        });
    }

    /// One of `choices` for the setting `key`. Returns what is newly chosen, for the caller to set.
    pub(super) fn choose<T: PartialEq + Clone>(
        &self,
        ui: &mut Ui,
        key: impl Key,
        label: &str,
        mut chosen: T,
        choices: &[(T, impl AsRef<str>)],
    ) -> Option<T> {
        let response = row(ui, &self.path(key), label, |ui, _| {
            widgets::segmented(ui, &mut chosen, choices)
        });
        response.changed().then_some(chosen)
    }

    /// The id of a section, which is changed wherever it is named.
    pub(super) fn id(&mut self, ui: &mut Ui, key: impl Key, label: &str) {
        row(ui, &self.path(key), label, |ui, label| {
            let (field, text) = typed(ui, self.str(key), f32::INFINITY, "");
            let field = field.labelled_by(label);
            if text != self.str(key) && !self.draft.rename(&self.at, &text) && field.has_focus() {
                widgets::banner(
                    ui,
                    Tone::Warning,
                    "Another has this id. Keep typing, or the last free one stays.",
                );
            }
        });
    }
}

/// A label, and beside it whatever `control` adds. `control` gets the label's id. If `salt` is the path of a setting,
/// its mistake is shown here.
pub(super) fn row<R>(
    ui: &mut Ui,
    salt: &str,
    label: &str,
    control: impl FnOnce(&mut Ui, Id) -> R,
) -> R {
    let columns = |ui: &mut Ui| {
        let text = ui.allocate_ui_with_layout(
            vec2(LABEL_WIDTH, CONTROL_HEIGHT),
            Layout::top_down(Align::Min),
            |ui| {
                ui.set_width(LABEL_WIDTH);
                ui.add_space(GAP_SMALL);
                ui.add(Label::new(label).wrap()).id
            },
        );
        let control = |ui: &mut Ui| {
            let result = control(ui, text.inner);
            mistakes::show(ui, salt, Some(label));
            result
        };
        ui.vertical(control).inner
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

/// A note in the column of the controls.
pub(super) fn hint(ui: &mut Ui, text: impl Into<String>) {
    ui.horizontal_top(|ui| {
        ui.add_space(LABEL_WIDTH + ui.spacing().item_spacing.x);
        ui.vertical(|ui| widgets::note(ui, text));
    });
}

/// A switch that stands for more than one setting. Returns its new state.
pub(super) fn switch(ui: &mut Ui, label: &str, is_on: bool) -> Option<bool> {
    let edit = row(ui, label, label, |ui, label| {
        edited(ui, Control::Switch, None, &Fallback::of(is_on), label)
    });
    edit.map(|_| !is_on)
}

/// A choice that stands for more than one setting. Returns what is newly chosen.
pub(super) fn choose<T: PartialEq + Clone>(
    ui: &mut Ui,
    label: &str,
    mut chosen: T,
    choices: &[(T, impl AsRef<str>)],
) -> Option<T> {
    let response = row(ui, label, label, |ui, _| {
        widgets::segmented(ui, &mut chosen, choices)
    });
    response.changed().then_some(chosen)
}

/// The name of each of an enum's choices, with its label.
pub(super) fn labelled<T: Named>(
    label: fn(T) -> &'static str,
) -> Vec<(&'static str, &'static str)> {
    T::ALL.iter().map(|&it| (it.name(), label(it))).collect()
}

/// Settings as lines of TOML.
pub(super) fn toml_lines(settings: &[(impl Key, Value)]) -> String {
    let lines = settings
        .iter()
        .map(|(key, value)| format!("{key} = {value}\n"));
    lines.collect()
}
