//! The part of a condition's form that is about the rules of Quantum Tetris.

use egui::Ui;
use games::tetris::{Handling, Rules, Version};
use study::protocol::{ConditionKey, Fallback, Named, Setting, StudyKey, Value};

use super::control::Control::{Choice, Number, Optional, Switch};
use super::form::Form;
use crate::widgets;

pub(super) const HANDLING_LABEL: &str = "Handling: keys, timing, looks";

pub(super) fn handlings() -> [(&'static str, &'static str); Handling::ALL.len()] {
    Handling::ALL.map(|handling| {
        let label = match handling {
            Handling::Standard => "Standard",
            Handling::Thesis => "Thesis",
        };
        (handling.id(), label)
    })
}

pub(super) fn show(ui: &mut Ui, form: &mut Form<'_>) {
    let id = ui.make_persistent_id("rules");
    let mut is_open = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    let written = form.get(ConditionKey::Rules).and_then(Value::as_table);
    let count = written.map_or(0, |rules| rules.len());
    ui.checkbox(
        &mut is_open,
        format!("Show the settings of the rules ({count} set here)"),
    );
    ui.data_mut(|data| data.insert_temp(id, is_open));
    if !is_open {
        return;
    }
    widgets::note(
        ui,
        "An empty field follows the preset. A second has 60 ticks. The briefing gains a sentence \
         for each option in force.",
    );
    let choices: Vec<_> = [("", "As the study")]
        .into_iter()
        .chain(handlings())
        .collect();
    form.field(ui, ConditionKey::Handling, HANDLING_LABEL, Choice(&choices));
    let preset = preset(form);
    settings(ui, &mut form.inner(ConditionKey::Rules), preset);
    seed(ui, form);
}

pub(super) fn seed(ui: &mut Ui, form: &mut Form<'_>) {
    form.field(ui, ConditionKey::Seed, "One seed for everyone", Number);
}

fn preset(form: &Form<'_>) -> Rules {
    let of_study = form.draft.str(StudyKey::Handling.name()).parse();
    let handling = form
        .str(ConditionKey::Handling)
        .parse()
        .or(of_study)
        .unwrap_or_default();
    let version = form
        .str(ConditionKey::Version)
        .parse()
        .unwrap_or(Version::Classical);
    Rules::preset(version, handling)
}

fn settings(ui: &mut Ui, form: &mut Form<'_>, preset: Rules) {
    for (setting, usual) in Setting::all_values(preset) {
        // One that is set stays in view, or its mistake could not be mended here.
        if !setting.belongs_to(preset.version) && !form.has(setting.key) {
            continue;
        }
        let control = match usual {
            Value::Boolean(_) => Switch,
            Value::String(_) if setting.choices.is_empty() => Optional,
            Value::String(_) => Choice(setting.choices),
            _ => Number,
        };
        let fallback = match control {
            Optional => Fallback::Described("standard, or such as: dominoes T .#./###/.#."),
            _ => Fallback::Value(usual.clone()),
        };
        let changed = form.field_or(ui, setting.key, setting.label, control, &fallback);
        // A switch that is put back follows the preset again, should that change.
        if changed && !usual.is_integer() && form.get(setting.key) == Some(&usual) {
            form.set(setting.key, None);
        }
    }
}
