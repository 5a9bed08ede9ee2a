//! The forms for the pages: questionnaires, and texts to read.

use egui::Ui;
use study::protocol::{ConditionKey, Named, QuestionKey, QuestionnaireKey, StudyKey, Value, When};

use super::control::Control::{Choice, Line, Number, Optional, Prose, Switch};
use super::form::{Form, hint, labelled, toml_lines};
use super::list::{Adder, List};
use super::{audience, markup, question};
use crate::widgets;

const ADD_QUESTIONS: Adder = ("Add a page of questions", new_questionnaire);
const ADD_READING: Adder = ("Add a page to read", new_reading);

pub(super) fn show(ui: &mut Ui, form: &mut Form<'_>) {
    widgets::note(
        ui,
        "Each of these is one page. Those that come at the same point of the session come in this order.",
    );
    List {
        key: StudyKey::Questionnaire,
        adders: if form.is_brief {
            &[ADD_QUESTIONS]
        } else {
            &[ADD_QUESTIONS, ADD_READING]
        },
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

fn new_questionnaire(form: &Form<'_>) -> String {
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

fn new_reading(_: &Form<'_>) -> String {
    toml_lines(&[
        (QuestionnaireKey::Title, "Something to read".into()),
        (QuestionnaireKey::When, When::Start.name().into()),
        (QuestionnaireKey::Reading, "Write the text here.".into()),
    ])
}

pub(super) fn name(form: &Form<'_>) -> String {
    let when = form.chosen(QuestionnaireKey::When).map_or("", when_label);
    let ticked = form.list(QuestionnaireKey::Conditions);
    let conditions = question::conditions(form)
        .into_iter()
        .filter(|(id, _)| ticked.contains(id));
    let mut parts = vec![when.to_lowercase()];
    parts.extend(conditions.map(|(_, name)| name));
    parts.extend(audience::in_words(
        form,
        QuestionnaireKey::Arms,
        QuestionnaireKey::Visit,
    ));
    format!(
        "{} ({})",
        form.str(QuestionnaireKey::Title),
        parts.join(", ")
    )
}

fn body(ui: &mut Ui, form: &mut Form<'_>) {
    use QuestionnaireKey as Key;
    let is_to_read = form.has(Key::Reading);
    let asks_again = form.has(Key::Repeats);
    let asks = asks_again || !form.list(Key::Question).is_empty();
    for &key in Key::ALL {
        match key {
            Key::Title => form.field(ui, key, "Title", Line),
            Key::Text if !is_to_read || form.has(key) => form.field(ui, key, "Introduction", Prose),
            Key::Reading if is_to_read => markup::show(ui, form),
            Key::Seconds if is_to_read || form.has(key) => {
                form.field(ui, key, "Least reading time in seconds", Number)
            }
            Key::When => when(ui, form),
            Key::Conditions => conditions(ui, form),
            Key::Arms => audience::arms(ui, form, key),
            Key::Visit if !follows_a_condition(form) => audience::visit(ui, form, key),
            Key::Repeats if asks_again => repeated(ui, form),
            Key::Suffix if asks_again || form.has(key) => {
                form.field(ui, key, "Added to the ids of its questions", Optional)
            }
            Key::Shuffle if asks && !form.hides(key) => {
                form.field(ui, key, "Questions in a random order", Switch)
            }
            Key::Question if !asks_again => questions(ui, form),
            // A page gets its id when it is to be asked again.
            Key::Id => {}
            Key::Text
            | Key::Reading
            | Key::Seconds
            | Key::Visit
            | Key::Repeats
            | Key::Suffix
            | Key::Shuffle
            | Key::Question => {}
        }
    }
}

fn questions(ui: &mut Ui, form: &mut Form<'_>) {
    List {
        key: QuestionnaireKey::Question,
        adders: &[("Add a question", question::new)],
        name: |form| form.str(QuestionKey::Text).to_owned(),
        body: question::show,
    }
    .show(ui, form);
    if !form.is_brief
        && !form.list(QuestionnaireKey::Question).is_empty()
        && widgets::button(ui, "Ask these questions again later").clicked()
    {
        ask_again(form);
    }
}

/// Adds a page at the end of the session that repeats this one.
fn ask_again(form: &mut Form<'_>) {
    use QuestionnaireKey as Key;
    if !form.has(Key::Id) {
        form.set(
            Key::Id,
            Some(format!("page_{}", form.draft.free_number("page", 1)).into()),
        );
    }
    let id = Value::from(form.str(Key::Id));
    let pages = form.draft.list(StudyKey::Questionnaire.name());
    let suffix = match pages
        .iter()
        .filter(|page| page.get(Key::Repeats.name()) == Some(&id))
        .count()
    {
        0 => "after".to_owned(),
        earlier => format!("after_{}", earlier + 1),
    };
    let mut page = vec![
        (
            Key::Title,
            format!("{}, again", form.str(Key::Title)).into(),
        ),
        (Key::When, When::End.name().into()),
        (Key::Repeats, id),
        (Key::Suffix, suffix.into()),
    ];
    page.extend(
        [Key::Text, Key::Shuffle]
            .into_iter()
            .filter_map(|key| Some((key, form.get(key)?.clone()))),
    );
    form.draft
        .add(StudyKey::Questionnaire.name(), &toml_lines(&page));
}

fn repeated(ui: &mut Ui, form: &Form<'_>) {
    let id = Value::from(form.str(QuestionnaireKey::Repeats));
    let pages = form.named(StudyKey::Questionnaire, QuestionnaireKey::Title);
    if let Some((_, title)) = pages.into_iter().find(|(known, _)| *known == id) {
        hint(
            ui,
            format!("It asks the questions of “{title}” again. A scale of them gets a gain."),
        );
    }
}

fn follows_a_condition(form: &Form<'_>) -> bool {
    form.chosen(QuestionnaireKey::When)
        .is_some_and(When::follows_a_condition)
}

fn when(ui: &mut Ui, form: &mut Form<'_>) {
    if form.changes(
        ui,
        QuestionnaireKey::When,
        "When",
        Choice(&labelled(when_label)),
    ) {
        let idle = if follows_a_condition(form) {
            QuestionnaireKey::Visit
        } else {
            QuestionnaireKey::Conditions
        };
        form.set(idle, None);
    }
}

fn conditions(ui: &mut Ui, form: &mut Form<'_>) {
    if !follows_a_condition(form) {
        return;
    }
    let of = |path: &str, key: ConditionKey| form.draft.get(&format!("{path}.{key}"));
    let absent: Vec<_> = form
        .draft
        .sections(StudyKey::Condition)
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
