//! The form for the questionnaires.

use egui::Ui;
use study::protocol::{ConditionKey, Named, QuestionKey, QuestionnaireKey, StudyKey, Value, When};

use super::control::Control::{Choice, Line, Prose};
use super::form::{Form, labelled, toml_lines};
use super::list::List;
use super::question;
use crate::widgets;

pub(super) fn show(ui: &mut Ui, form: &mut Form<'_>) {
    widgets::note(
        ui,
        "Each questionnaire is one page. Those that are asked at the same point come in this order.",
    );
    List {
        key: StudyKey::Questionnaire,
        add: "Add a questionnaire",
        new,
        name,
        body,
    }
    .show(ui, form);
}

fn when_label(when: When) -> &'static str {
    match when {
        When::Start => "At the start",
        When::AfterBriefing => "After a briefing",
        When::AfterGame => "After a game",
        When::End => "At the end",
    }
}

fn new(form: &Form<'_>) -> String {
    let page = toml_lines(&[
        (QuestionnaireKey::Title, "More questions".into()),
        (QuestionnaireKey::When, When::End.name().into()),
    ]);
    format!(
        "{page}\n[[{}]]\n{}",
        QuestionnaireKey::Question,
        question::new(form)
    )
}

fn name(form: &Form<'_>) -> String {
    let when = form.chosen(QuestionnaireKey::When).map_or("", when_label);
    let ticked = form.list(QuestionnaireKey::Conditions);
    let names = question::conditions(form)
        .into_iter()
        .filter(|(id, _)| ticked.contains(id))
        .map(|(_, name)| name);
    let parts: Vec<_> = [when.to_lowercase()].into_iter().chain(names).collect();
    format!(
        "{} ({})",
        form.str(QuestionnaireKey::Title),
        parts.join(", ")
    )
}

fn body(ui: &mut Ui, form: &mut Form<'_>) {
    for &key in QuestionnaireKey::ALL {
        match key {
            QuestionnaireKey::Title => form.field(ui, key, "Title", Line),
            QuestionnaireKey::Text => form.field(ui, key, "Introduction", Prose),
            QuestionnaireKey::When => when(ui, form),
            QuestionnaireKey::Conditions => conditions(ui, form),
            QuestionnaireKey::Question => List {
                key,
                add: "Add a question",
                new: question::new,
                name: |form| form.str(QuestionKey::Text).to_owned(),
                body: question::show,
            }
            .show(ui, form),
        }
    }
}

fn follows_a_condition(form: &Form<'_>) -> bool {
    form.chosen(QuestionnaireKey::When)
        .is_some_and(When::follows_a_condition)
}

fn when(ui: &mut Ui, form: &mut Form<'_>) {
    let changed = form.changes(
        ui,
        QuestionnaireKey::When,
        "When",
        Choice(&labelled(when_label)),
    );
    if changed && !follows_a_condition(form) {
        form.set(QuestionnaireKey::Conditions, None);
    }
}

fn conditions(ui: &mut Ui, form: &mut Form<'_>) {
    if !follows_a_condition(form) {
        return;
    }
    let of = |path: &str, key: ConditionKey| form.draft.get(&format!("{path}.{key}"));
    let absent: Vec<_> = form
        .draft
        .conditions()
        .filter(|path| of(path, ConditionKey::Primer) != Some(&Value::Boolean(true)))
        .filter_map(|path| of(&path, ConditionKey::Id).cloned())
        .collect();
    let choices = question::conditions(form);
    form.ticks(
        ui,
        QuestionnaireKey::Conditions,
        "In these conditions",
        &choices,
        &absent,
    );
}
