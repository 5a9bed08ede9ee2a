//! The forms for questionnaires and their questions.

use std::sync::Arc;

use data::protocol::{Item, Value};
use egui::Ui;

use super::form::Control::{Choice, Line, Number, Optional, Prose, Switch};
use super::form::{Control, Form, edited, row};
use super::list::List;
use super::options;
use crate::widgets;

const WHEN: [(&str, &str); 4] = [
    ("start", "At the start"),
    ("after_briefing", "After a briefing"),
    ("after_game", "After a game"),
    ("end", "At the end"),
];
const KINDS: [(&str, &str); 5] = [
    ("choice", "Choice"),
    ("scale", "Scale"),
    ("grid", "Grid"),
    ("number", "Number"),
    ("text", "Free text"),
];
/// The settings that only some kinds have.
const BY_KIND: [&str; 12] = [
    "options",
    "codes",
    "ordered",
    "min",
    "max",
    "low",
    "high",
    "whole",
    "conditions",
    "rows",
    "pictures",
    "check",
];

pub(super) fn show(ui: &mut Ui, form: &mut Form<'_>) {
    widgets::note(
        ui,
        "Each questionnaire is one page. Those that are asked at the same point come in this order.",
    );
    let new = |form: &Form<'_>| {
        format!(
            "title = \"More questions\"\nwhen = \"end\"\n\n[[question]]\n{}",
            new_question(form)
        )
    };
    List {
        key: "questionnaire",
        add: "Add a questionnaire",
        new,
        name: page_name,
        body: page,
    }
    .show(ui, form);
}

fn page_name(form: &Form<'_>) -> String {
    let when = WHEN
        .iter()
        .find(|(id, _)| *id == form.str("when"))
        .map_or("", |(_, label)| label);
    let ticked = form.list("conditions");
    let names = conditions(form)
        .into_iter()
        .filter(|(id, _)| ticked.contains(id))
        .map(|(_, name)| name);
    let parts: Vec<_> = [when.to_lowercase()].into_iter().chain(names).collect();
    format!("{} ({})", form.str("title"), parts.join(", "))
}

fn new_question(form: &Form<'_>) -> String {
    let number = form.draft.free_number("question", 1);
    format!(
        "id = \"question_{number}\"\ntext = \"Question {number}\"\nkind = \"choice\"\noptions = [\"No\", \"Yes\"]\n"
    )
}

/// The id and the name of each condition.
fn conditions(form: &Form<'_>) -> Vec<(Value, String)> {
    let of = |path: &str, key| form.draft.str(&format!("{path}.{key}"));
    form.draft
        .entries("condition")
        .map(|path| (of(&path, "id").into(), of(&path, "name").to_owned()))
        .collect()
}

fn page(ui: &mut Ui, form: &mut Form<'_>) {
    form.fields(
        ui,
        &[("title", "Title", Line), ("text", "Introduction", Prose)],
    );
    let changed = form.field(ui, ("when", "When", Choice(&WHEN, "")));
    if form.str("when").starts_with("after") {
        let conditions = conditions(form);
        let all: Vec<_> = conditions.iter().map(|(id, _)| id.clone()).collect();
        form.ticks(ui, ("conditions", "In these conditions"), &conditions, &all);
    } else if changed {
        form.set("conditions", None);
    }
    let name = |form: &Form<'_>| form.str("text").to_owned();
    List {
        key: "question",
        add: "Add a question",
        new: new_question,
        name,
        body: question,
    }
    .show(ui, form);
}

/// A control that stands for more than one setting. Returns its new value.
fn choose(ui: &mut Ui, label: &str, control: Control<'_>) -> Option<Option<Value>> {
    row(ui, label, label, |ui, label| {
        edited(ui, control, None, label)
    })
}

fn question(ui: &mut Ui, form: &mut Form<'_>) {
    form.field(ui, ("text", "Question", Prose));
    form.id(ui);
    form.field(
        ui,
        ("label", "Short name, for figures", Optional("from the id")),
    );
    if let Some(Some(kind)) = choose(ui, "Kind", Choice(&KINDS, form.str("kind"))) {
        change_kind(form, kind);
    }
    let kind = form.str("kind").to_owned();
    form.field(ui, ("required", "Needs an answer", Switch(kind != "text")));
    match kind.as_str() {
        "choice" => {
            options::options(ui, form);
            check(ui, form);
        }
        "scale" => scale(ui, form),
        "grid" => {
            grid(ui, form);
            scale(ui, form);
        }
        "number" => form.fields(
            ui,
            &[
                ("min", "Least", Number("0")),
                ("max", "Most", Number("1000000")),
                ("whole", "Whole numbers only", Switch(false)),
            ],
        ),
        _ => {}
    }
    show_if(ui, form);
}

/// Keeps the settings that the new kind can use.
fn change_kind(form: &mut Form<'_>, kind: Value) {
    let has_points = matches!(form.str("kind"), "choice" | "scale" | "grid");
    let kept = match kind.as_str() {
        Some("choice") => &BY_KIND[..3],
        Some("scale" | "grid") if has_points => &BY_KIND[..7],
        _ => &[],
    };
    let mut edits: Vec<_> = BY_KIND
        .into_iter()
        .filter(|key| !kept.contains(key))
        .map(|key| (key, None))
        .collect();
    match kind.as_str() {
        Some("choice") if form.get("options").is_none() => {
            edits.push(("options", Some(vec!["No", "Yes"].into())))
        }
        Some("grid") => edits.push(("conditions", Some(every_condition(form)))),
        _ => {}
    }
    form.set_all(edits.into_iter().chain([("kind", Some(kind))]));
}

fn every_condition(form: &Form<'_>) -> Value {
    Value::Array(conditions(form).into_iter().map(|(id, _)| id).collect())
}

fn scale(ui: &mut Ui, form: &mut Form<'_>) {
    if let Some(on) = choose(
        ui,
        "A label for every point",
        Switch(form.get("options").is_some()),
    ) {
        let labels = (on == Some(true.into())).then(|| vec!["Disagree", "Neither", "Agree"].into());
        form.set_all(
            BY_KIND[1..7]
                .iter()
                .map(|&key| (key, None))
                .chain([("options", labels)]),
        );
    }
    if form.get("options").is_some() {
        return options::options(ui, form);
    }
    form.fields(
        ui,
        &[
            ("min", "Lowest point", Number("1")),
            ("low", "Label of the lowest", Optional("none")),
            ("max", "Highest point", Number("5")),
            ("high", "Label of the highest", Optional("none")),
        ],
    );
}

fn grid(ui: &mut Ui, form: &mut Form<'_>) {
    if let Some(on) = choose(
        ui,
        "A row for each condition",
        Switch(form.get("rows").is_none()),
    ) {
        let (conditions, rows) = match on {
            Some(Value::Boolean(true)) => (Some(every_condition(form)), None),
            _ => (None, Some(vec![options::new_row(&[])].into())),
        };
        form.set_all([
            ("conditions", conditions),
            ("rows", rows),
            ("pictures", None),
        ]);
    }
    if form.get("rows").is_some() {
        return options::rows(ui, form);
    }
    form.ticks(ui, ("conditions", "Rows"), &conditions(form), &[]);
    form.field(ui, ("pictures", "Show a picture of each", Switch(false)));
}

fn check(ui: &mut Ui, form: &mut Form<'_>) {
    let options = options::coded(form);
    if let Some(on) = choose(
        ui,
        "A check of understanding",
        Switch(form.get("check").is_some()),
    ) {
        let first = options
            .first()
            .map(|(code, _)| code.clone())
            .filter(|_| on == Some(true.into()));
        form.set_all([
            ("check.explanation", first.as_ref().map(|_| "".into())),
            ("check.correct", first),
        ]);
    }
    if let Some(mut correct) = form.get("check.correct").cloned() {
        if row(ui, "correct", "The right answer", |ui, _| {
            widgets::segmented(ui, &mut correct, &options)
        })
        .changed()
        {
            form.set("check.correct", Some(correct));
        }
        form.field(ui, ("check.explanation", "Explanation that follows", Line));
    }
}

fn show_if(ui: &mut Ui, form: &mut Form<'_>) {
    let protocol = Arc::clone(form.draft.last_sound());
    let page = form
        .at
        .split('.')
        .nth(1)
        .and_then(|index| index.parse().ok());
    let own = protocol.items.iter().find(|item| {
        item.question.id == form.str("id") && Some(item.occasion.questionnaire) == page
    });
    let triggers: Vec<&Item> = own
        .map(|item| protocol.triggers_for(item))
        .unwrap_or_default();
    let named = triggers
        .iter()
        .map(|item| (item.question.id.as_str(), item.question.label.as_str()));
    let choices: Vec<_> = [("", "Always shown")].into_iter().chain(named).collect();
    let answers = |id: &str| {
        let levels = triggers
            .iter()
            .find(|item| item.question.id == id)
            .map(|item| item.question.domain.levels());
        let name = |label: &str, code: i32| {
            if label.is_empty() {
                code.to_string()
            } else {
                label.to_owned()
            }
        };
        levels
            .unwrap_or_default()
            .iter()
            .map(|it| (Value::from(it.code), name(&it.label, it.code)))
            .collect::<Vec<_>>()
    };
    if let Some(id) = choose(
        ui,
        "Depends on the answer to",
        Choice(&choices, form.str("show_if.question")),
    ) {
        let last = id
            .as_ref()
            .and_then(Value::as_str)
            .and_then(|id| answers(id).pop());
        form.set_all([
            ("show_if.question", id),
            ("show_if.answers", last.map(|(code, _)| vec![code].into())),
        ]);
    }
    if form.get("show_if").is_some() {
        form.ticks(
            ui,
            ("show_if.answers", "Shown after these answers"),
            &answers(form.str("show_if.question")),
            &[],
        );
    }
}
