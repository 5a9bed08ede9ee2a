//! The form for one question.

use std::sync::Arc;

use egui::Ui;
use study::protocol::{
    CheckKey, ConditionKey, Fallback, Item, Kind, Level, Named, QuestionKey, ShowIfKey, Value,
    is_about_games,
};

use super::control::Control::{Line, Number, Optional, Prose, Switch};
use super::form::{Form, choose, switch, toml_lines};
use super::options;
use crate::widgets;

const FIRST_OPTIONS: [&str; 2] = ["No", "Yes"];

pub(super) fn new(form: &Form<'_>) -> String {
    let number = form.draft.free_number("question", 1);
    toml_lines(&[
        (QuestionKey::Id, format!("question_{number}").into()),
        (QuestionKey::Text, format!("Question {number}").into()),
        (QuestionKey::Kind, Kind::Choice.name().into()),
        (QuestionKey::Options, FIRST_OPTIONS.to_vec().into()),
    ])
}

/// The id and the name of each condition.
pub(super) fn conditions(form: &Form<'_>) -> Vec<(Value, String)> {
    let of = |path: &str, key: ConditionKey| form.draft.str(&format!("{path}.{key}"));
    form.draft
        .conditions()
        .map(|path| {
            (
                of(&path, ConditionKey::Id).into(),
                of(&path, ConditionKey::Name).to_owned(),
            )
        })
        .collect()
}

pub(super) fn show(ui: &mut Ui, form: &mut Form<'_>) {
    for &key in QuestionKey::ALL {
        // Until a mistyped kind is mended, the form has only what every kind has, as free text does.
        let kind = form.chosen(QuestionKey::Kind).unwrap_or(Kind::Text);
        if kind.uses(key, |other| form.has(other)) {
            field(ui, form, kind, key);
        }
    }
}

fn field(ui: &mut Ui, form: &mut Form<'_>, kind: Kind, key: QuestionKey) {
    let mut plain = |label, control| {
        form.field_or(ui, key, label, control, &kind.fallback(key));
    };
    match key {
        QuestionKey::Text => plain("Question", Prose),
        QuestionKey::Id => form.id(ui, key),
        QuestionKey::Label => plain("Short name, for figures", Optional),
        QuestionKey::Kind => choose_kind(ui, form),
        QuestionKey::Required => plain("Needs an answer", Switch),
        QuestionKey::Conditions => grid(ui, form),
        QuestionKey::Pictures => plain("Show a picture of each", Switch),
        QuestionKey::Options if kind == Kind::Choice => options::options(ui, form, kind),
        QuestionKey::Options => points(ui, form, kind),
        QuestionKey::Ordered => plain("A higher code means more", Switch),
        QuestionKey::Min if kind == Kind::Number => plain("Least", Number),
        QuestionKey::Min => plain("Lowest point", Number),
        QuestionKey::Low => plain("Label of the lowest", Optional),
        QuestionKey::Max if kind == Kind::Number => plain("Most", Number),
        QuestionKey::Max => plain("Highest point", Number),
        QuestionKey::High => plain("Label of the highest", Optional),
        QuestionKey::Whole => plain("Whole numbers only", Switch),
        QuestionKey::SafeToShare => safe_to_share(ui, form),
        QuestionKey::Check => check(ui, form),
        QuestionKey::ShowIf => show_if(ui, form),
        // These are edited with the conditions, and with the options.
        QuestionKey::Rows | QuestionKey::Codes => {}
    }
}

fn kind_label(kind: Kind) -> &'static str {
    match kind {
        Kind::Choice => "Choice",
        Kind::Scale => "Scale",
        Kind::Grid => "Grid",
        Kind::Number => "Number",
        Kind::Text => "Free text",
    }
}

fn choose_kind(ui: &mut Ui, form: &mut Form<'_>) {
    let before = form.chosen(QuestionKey::Kind);
    let kinds: Vec<_> = Kind::ALL
        .iter()
        .map(|&kind| (Some(kind), kind_label(kind)))
        .collect();
    if let Some(Some(kind)) = choose(ui, "Kind", before, &kinds) {
        change_kind(form, before, kind);
    }
}

/// Keeps the settings that the new kind can use, and adds those that it cannot do without.
fn change_kind(form: &mut Form<'_>, before: Option<Kind>, kind: Kind) {
    // The range of a number is no range of points, nor the other way round.
    let keeps_range = before != Some(Kind::Number) && kind != Kind::Number;
    let stays = |key| match key {
        QuestionKey::Min | QuestionKey::Max => keeps_range && kind.can_have(key),
        _ => kind.can_have(key),
    };
    let dropped = QuestionKey::ALL.iter().filter(|&&key| !stays(key));
    let mut edits: Vec<_> = dropped.map(|&key| (key, None)).collect();
    match kind {
        Kind::Choice if !form.has(QuestionKey::Options) => {
            edits.push((QuestionKey::Options, Some(FIRST_OPTIONS.to_vec().into())));
        }
        Kind::Grid => {
            edits.push((QuestionKey::Rows, None));
            edits.push((QuestionKey::Conditions, Some(every_condition(form))));
        }
        Kind::Choice | Kind::Scale | Kind::Number | Kind::Text => {}
    }
    edits.push((QuestionKey::Kind, Some(kind.name().into())));
    form.set_all(edits);
}

fn every_condition(form: &Form<'_>) -> Value {
    Value::Array(conditions(form).into_iter().map(|(id, _)| id).collect())
}

/// The points of a scale are either numbered, or each has a label.
fn points(ui: &mut Ui, form: &mut Form<'_>, kind: Kind) {
    use QuestionKey::{Codes, High, Low, Max, Min, Options, Ordered};
    if let Some(is_on) = switch(ui, "A label for every point", form.has(Options)) {
        let labels = is_on.then(|| vec!["Disagree", "Neither", "Agree"].into());
        let dropped = [Codes, Ordered, Min, Max, Low, High].map(|key| (key, None));
        form.set_all(dropped.into_iter().chain([(Options, labels)]));
    }
    if form.has(Options) {
        options::options(ui, form, kind);
    }
}

/// The rows of a grid are either conditions, or its own.
fn grid(ui: &mut Ui, form: &mut Form<'_>) {
    use QuestionKey::{Conditions, Pictures, Rows};
    if let Some(is_on) = switch(ui, "A row for each condition", !form.has(Rows)) {
        let conditions = is_on.then(|| every_condition(form));
        let rows = (!is_on).then(|| vec![options::new_row(&[])].into());
        form.set_all([(Conditions, conditions), (Rows, rows), (Pictures, None)]);
    }
    if form.has(Rows) {
        options::rows(ui, form);
    } else {
        form.ticks(ui, Conditions, "Rows", &conditions(form), &[]);
    }
}

/// The index of the questionnaire that the question is in.
fn page_of(form: &Form<'_>) -> Option<usize> {
    form.at.split('.').nth(1)?.parse().ok()
}

fn safe_to_share(ui: &mut Ui, form: &mut Form<'_>) {
    let pages = &form.draft.last_sound().questionnaires;
    let page = page_of(form).and_then(|index| pages.get(index));
    let fallback = Fallback::of(page.is_some_and(|page| is_about_games(&page.occasions)));
    form.field_or(
        ui,
        QuestionKey::SafeToShare,
        "Safe to share",
        Switch,
        &fallback,
    );
    widgets::note(
        ui,
        "De-identified data has this number only if it is ticked. Never tick it for one that names a \
         person, such as a student number.",
    );
}

fn check(ui: &mut Ui, form: &mut Form<'_>) {
    let options = options::coded(form);
    let edit = switch(ui, "A check of understanding", form.has(QuestionKey::Check));
    let mut check = form.inner(QuestionKey::Check);
    if let Some(is_on) = edit {
        let correct = options
            .first()
            .filter(|_| is_on)
            .map(|(code, _)| code.clone());
        let explanation = correct.as_ref().map(|_| "".into());
        check.set_all([
            (CheckKey::Explanation, explanation),
            (CheckKey::Correct, correct),
        ]);
    }
    let Some(correct) = check.get(CheckKey::Correct).cloned() else {
        return;
    };
    for &key in CheckKey::ALL {
        match key {
            CheckKey::Correct => {
                if let Some(code) = choose(ui, "The right answer", correct.clone(), &options) {
                    check.set(key, Some(code));
                }
            }
            CheckKey::Explanation => check.field(ui, key, "Explanation that follows", Line),
        }
    }
}

fn show_if(ui: &mut Ui, form: &mut Form<'_>) {
    let protocol = Arc::clone(form.draft.last_sound());
    let page = page_of(form);
    let own = protocol.items.iter().find(|item| {
        item.question.id == form.str(QuestionKey::Id) && Some(item.occasion.questionnaire) == page
    });
    let triggers = own
        .map(|item| protocol.triggers_for(item))
        .unwrap_or_default();
    let mut form = form.inner(QuestionKey::ShowIf);
    for &key in ShowIfKey::ALL {
        match key {
            ShowIfKey::Question => choose_trigger(ui, &mut form, &triggers),
            ShowIfKey::Answers if form.draft.get(&form.at).is_some() => {
                let answers = answers(&triggers, form.str(ShowIfKey::Question));
                form.ticks(ui, key, "Shown after these answers", &answers, &[]);
            }
            ShowIfKey::Answers => {}
        }
    }
}

fn choose_trigger(ui: &mut Ui, show_if: &mut Form<'_>, triggers: &[&Item]) {
    let named = triggers
        .iter()
        .map(|item| (item.question.id.as_str(), item.question.label.as_str()));
    let choices: Vec<_> = [("", "Always shown")].into_iter().chain(named).collect();
    let before = show_if.str(ShowIfKey::Question);
    if let Some(id) = choose(ui, "Depends on the answer to", before, &choices) {
        let question = (!id.is_empty()).then(|| id.into());
        let last = answers(triggers, id)
            .pop()
            .map(|(code, _)| vec![code].into());
        show_if.set_all([(ShowIfKey::Question, question), (ShowIfKey::Answers, last)]);
    }
}

/// The code and the label of each answer to the question `id`.
fn answers(triggers: &[&Item], id: &str) -> Vec<(Value, String)> {
    let named = |level: &Level| match level.label.as_str() {
        "" => (level.code.into(), level.code.to_string()),
        label => (level.code.into(), label.to_owned()),
    };
    let trigger = triggers.iter().find(|item| item.question.id == id);
    let levels = trigger.map(|item| item.question.domain.levels());
    levels.unwrap_or_default().iter().map(named).collect()
}
