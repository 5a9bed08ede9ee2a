//! The form for one question.

use egui::Ui;
use study::protocol::{
    ConditionKey, Fallback, Kind, Named, QuestionKey, StudyKey, Value, is_about_games,
};

use super::control::Control::{Number, Optional, Prose, Switch};
use super::form::{Form, ID_LABEL, hint, switch, toml_lines};
use super::{answer_rules, options};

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
    form.named(StudyKey::Condition, ConditionKey::Name)
}

pub(super) fn show(ui: &mut Ui, form: &mut Form<'_>) {
    for &key in QuestionKey::ALL {
        // Until a mistyped kind is mended, the form has only what every kind has, as free text does.
        let kind = form.chosen(QuestionKey::Kind).unwrap_or(Kind::Text);
        if kind.uses(key, |other| form.has(other)) && !is_hidden(form, key) {
            field(ui, form, kind, key);
        }
    }
}

fn is_hidden(form: &Form<'_>, key: QuestionKey) -> bool {
    use QuestionKey::{Check, Correct, Expect, MayDecline, Other, Shuffle};
    match key {
        MayDecline | Other | Shuffle | Expect => form.hides(key),
        Check => form.hides(Check) && form.hides(Correct),
        _ => false,
    }
}

fn field(ui: &mut Ui, form: &mut Form<'_>, kind: Kind, key: QuestionKey) {
    let mut plain = |label, control| {
        form.field_or(ui, key, label, control, &kind.fallback(key));
    };
    match key {
        QuestionKey::Text => plain("Question", Prose),
        QuestionKey::Id => form.id(ui, key, ID_LABEL),
        QuestionKey::Label => plain("Short name, for figures", Optional),
        QuestionKey::Kind => choose_kind(ui, form),
        QuestionKey::Required => plain("Needs an answer", Switch),
        QuestionKey::MayDecline => plain("Offer “I prefer not to say”", Switch),
        QuestionKey::Conditions => grid(ui, form),
        QuestionKey::Pictures => plain("Show a picture of each", Switch),
        QuestionKey::Options if kind.is_a_list() => options::options(ui, form, kind),
        QuestionKey::Options => points(ui, form, kind),
        QuestionKey::Other => {
            if let Some(is_on) = switch(ui, "Offer “Other, namely”", form.has(key)) {
                options::set_other(form, is_on);
            }
        }
        QuestionKey::Shuffle if kind == Kind::Grid => plain("Rows in a random order", Switch),
        QuestionKey::Shuffle => plain("Options in a random order", Switch),
        QuestionKey::Ordered => plain("A higher code means more", Switch),
        QuestionKey::Min if kind == Kind::Number => plain("Least", Number),
        QuestionKey::Min => plain("Lowest point", Number),
        QuestionKey::Low => plain("Label of the lowest", Optional),
        QuestionKey::Max if kind == Kind::Number => plain("Most", Number),
        QuestionKey::Max => plain("Highest point", Number),
        QuestionKey::High => plain("Label of the highest", Optional),
        QuestionKey::Whole => plain("Whole numbers only", Switch),
        QuestionKey::SafeToShare => safe_to_share(ui, form),
        QuestionKey::Check => answer_rules::right_answer(ui, form),
        QuestionKey::Expect => answer_rules::expectation(ui, form, kind),
        QuestionKey::ShowIf => answer_rules::show_if(ui, form),
        // These are edited with the conditions, with the options, and with the check.
        QuestionKey::Rows | QuestionKey::Codes | QuestionKey::Correct => {}
    }
}

fn kind_label(kind: Kind) -> &'static str {
    match kind {
        Kind::Choice => "Choice",
        Kind::Several => "Several of many",
        Kind::Scale => "Rating",
        Kind::Slider => "Slider",
        Kind::Grid => "Grid",
        Kind::Number => "Number",
        Kind::Text => "Free text",
    }
}

fn choose_kind(ui: &mut Ui, form: &mut Form<'_>) {
    let before = form.chosen(QuestionKey::Kind);
    let is_hidden = |kind| form.is_brief && matches!(kind, Kind::Several | Kind::Slider);
    let kinds: Vec<_> = Kind::ALL
        .iter()
        .filter(|&&kind| before == Some(kind) || !is_hidden(kind))
        .map(|&kind| (Some(kind), kind_label(kind)))
        .collect();
    if let Some(Some(kind)) = form.choose(ui, QuestionKey::Kind, "Kind", before, &kinds) {
        change_kind(form, before, kind);
    }
}

/// Keeps the settings that the new kind can use, and adds those that it cannot do without.
fn change_kind(form: &mut Form<'_>, before: Option<Kind>, kind: Kind) {
    // The range of a number or a slider is no range of points, nor the other way round.
    let has_points = |kind| matches!(kind, Kind::Scale | Kind::Grid);
    let keeps_range = before.is_some_and(has_points) && has_points(kind);
    let stays = |key| match key {
        QuestionKey::Min | QuestionKey::Max => keeps_range,
        QuestionKey::Expect => false,
        _ => kind.can_have(key),
    };

    let dropped = QuestionKey::ALL.iter().filter(|&&key| !stays(key));
    let mut edits: Vec<_> = dropped.map(|&key| (key, None)).collect();
    match kind {
        Kind::Choice | Kind::Several if !form.has(QuestionKey::Options) => {
            edits.push((QuestionKey::Options, Some(FIRST_OPTIONS.to_vec().into())));
        }
        Kind::Grid => {
            edits.push((QuestionKey::Rows, None));
            edits.push((QuestionKey::Conditions, Some(every_condition(form))));
        }
        Kind::Choice | Kind::Several | Kind::Scale | Kind::Slider | Kind::Number | Kind::Text => {}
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

fn safe_to_share(ui: &mut Ui, form: &mut Form<'_>) {
    let pages = &form.draft.last_sound().questionnaires;
    let page = form.page().and_then(|index| pages.get(index));
    let fallback = Fallback::of(page.is_some_and(|page| is_about_games(&page.occasions)));
    form.field_or(
        ui,
        QuestionKey::SafeToShare,
        "Safe to share",
        Switch,
        &fallback,
    );
    hint(
        ui,
        "De-identified data has this number only if it is ticked. Never tick it for one that names a \
         person, such as a student number.",
    );
}
