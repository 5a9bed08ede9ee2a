//! The parts of a question's form that are about what an answer leads to.

use std::sync::Arc;

use egui::Ui;
use study::protocol::{
    CheckKey, Consequence, ExpectKey, Item, Kind, Level, Named, QuestionKey, ShowIfKey, Value,
};

use super::control::Control::{Line, Number};
use super::form::{Form, hint};
use super::options;

#[derive(Clone, Copy, PartialEq)]
enum RightAnswer {
    None,
    Silent,
    Told,
}

/// A question of a quiz and a check of understanding both have one.
pub(super) fn right_answer(ui: &mut Ui, form: &mut Form<'_>) {
    let options = options::coded(form);
    let told = format!("{}.{}", QuestionKey::Check, CheckKey::Correct);
    let correct = form.get(&told).or(form.get(QuestionKey::Correct)).cloned();
    let before = match correct {
        None => RightAnswer::None,
        Some(_) if form.has(QuestionKey::Check) => RightAnswer::Told,
        Some(_) => RightAnswer::Silent,
    };
    let markings = [
        (RightAnswer::None, "No"),
        (RightAnswer::Silent, "Yes, kept silent"),
        (RightAnswer::Told, "Yes, as a check of understanding"),
    ];
    if let Some(marking) = form.choose(
        ui,
        QuestionKey::Correct,
        "Has a right answer",
        before,
        &markings,
    ) {
        let correct = correct.or(options.first().map(|(code, _)| code.clone()));
        form.set(QuestionKey::Check, None);
        form.set(
            QuestionKey::Correct,
            correct.clone().filter(|_| marking == RightAnswer::Silent),
        );
        if marking == RightAnswer::Told {
            form.set_all([(QuestionKey::Other, None), (QuestionKey::MayDecline, None)]);
            form.inner(QuestionKey::Check).set_all([
                (CheckKey::Explanation, Some("".into())),
                (CheckKey::Correct, correct),
            ]);
        }
        return;
    }
    let Some(correct) = correct else { return };
    let mut check = form.inner(QuestionKey::Check);
    let mut chosen = None;
    for &key in CheckKey::ALL {
        match key {
            CheckKey::Correct => {
                chosen = check.choose(ui, key, "The right answer", correct.clone(), &options)
            }
            CheckKey::Explanation if before == RightAnswer::Told => {
                check.field(ui, key, "Explanation that follows", Line)
            }
            CheckKey::Explanation => {}
        }
    }
    match (chosen, before) {
        (None, _) => {}
        (code, RightAnswer::Told) => form.set(told, code),
        (code, _) => form.set(QuestionKey::Correct, code),
    }
}

/// Screening, attention checks, and answers that exclude.
pub(super) fn expectation(ui: &mut Ui, form: &mut Form<'_>, kind: Kind) {
    let is_number = matches!(kind, Kind::Number | Kind::Slider);
    let answers = own_item(form).as_ref().map(answers).unwrap_or_default();

    let mut form = form.inner(QuestionKey::Expect);
    for &key in ExpectKey::ALL {
        let consequence: Option<Consequence> = form.chosen(ExpectKey::Otherwise);
        match key {
            ExpectKey::Otherwise => choose_consequence(ui, &mut form),

            _ if consequence.is_none() => {}
            ExpectKey::Answers if !is_number => {
                form.ticks(ui, key, "Answers that pass", &answers, &[])
            }
            ExpectKey::Min if is_number => form.field(ui, key, "Least that passes", Number),
            ExpectKey::Max if is_number => form.field(ui, key, "Most that passes", Number),
            ExpectKey::Answers | ExpectKey::Min | ExpectKey::Max => {}
        }
    }
}

/// Nothing passes until the user says what does, since a guess that was overlooked would turn the wrong people away.
fn choose_consequence(ui: &mut Ui, expect: &mut Form<'_>) {
    let before = expect.chosen(ExpectKey::Otherwise);
    let named = Consequence::ALL.iter().map(|&it| (Some(it), words(it).0));
    let choices: Vec<_> = [(None, "Nothing")].into_iter().chain(named).collect();
    match expect.choose(ui, ExpectKey::Otherwise, "Serves as", before, &choices) {
        Some(Some(consequence)) => {
            expect.set(ExpectKey::Otherwise, Some(consequence.name().into()))
        }
        Some(None) => expect.draft.set(&expect.at, None),
        None => {}
    }
    if let Some(consequence) = before {
        hint(ui, words(consequence).1);
    }
}

fn words(consequence: Consequence) -> (&'static str, &'static str) {
    match consequence {
        Consequence::ScreenOut => (
            "Screening",
            "Whoever does not pass is thanked and stops. None of their answers is kept.",
        ),
        Consequence::Inattentive => (
            "An attention check",
            "Nobody is told that they failed. Under Experiment you set how many failures exclude.",
        ),
        Consequence::Exclude => (
            "An exclusion",
            "Whoever does not pass goes on, and does not count.",
        ),
    }
}

/// The question's first item, as it was when the protocol last had no mistake.
fn own_item(form: &Form<'_>) -> Option<Item> {
    let is_it = |item: &&Item| {
        item.question.written_id == form.str(QuestionKey::Id)
            && Some(item.occasion.questionnaire) == form.page()
    };
    form.draft.last_sound().items.iter().find(is_it).cloned()
}

pub(super) fn show_if(ui: &mut Ui, form: &mut Form<'_>) {
    let protocol = Arc::clone(form.draft.last_sound());
    let mut triggers = own_item(form)
        .map(|item| protocol.triggers_for(&item))
        .unwrap_or_default();
    let mut form = form.inner(QuestionKey::ShowIf);
    let mut seen = Vec::new();
    triggers.retain(|item| {
        let is_new = !seen.contains(&item.stem);
        seen.push(item.stem.clone());
        is_new
            && (!item.is_a_test()
                || item.question.check.is_some()
                || item.stem == form.str(ShowIfKey::Question))
    });
    let answers_to = |stem: &str| {
        triggers
            .iter()
            .find(|item| item.stem == stem)
            .map(|item| answers(item))
            .unwrap_or_default()
    };
    for &key in ShowIfKey::ALL {
        let stem = form.str(ShowIfKey::Question).to_owned();
        match key {
            ShowIfKey::Question => {
                let named = triggers
                    .iter()
                    .map(|item| (item.stem.as_str(), trigger_name(item)));
                let choices: Vec<_> = [("", "Always shown".to_owned())]
                    .into_iter()
                    .chain(named)
                    .collect();
                if let Some(stem) =
                    form.choose(ui, key, "Depends on the answer to", stem.as_str(), &choices)
                {
                    let last = answers_to(stem).pop().map(|(code, _)| vec![code].into());
                    form.set_all([
                        (key, (!stem.is_empty()).then(|| stem.into())),
                        (ShowIfKey::Answers, last),
                    ]);
                }
            }
            ShowIfKey::Answers if !stem.is_empty() => form.ticks(
                ui,
                key,
                "Shown after these answers",
                &answers_to(&stem),
                &[],
            ),
            ShowIfKey::Answers => {}
        }
    }
}

fn trigger_name(item: &Item) -> String {
    let label = &item.question.label;
    item.row
        .as_ref()
        .map_or_else(|| label.clone(), |row| format!("{label}: {}", row.text))
}

/// The code and the label of each of its answers.
fn answers(item: &Item) -> Vec<(Value, String)> {
    let named = |(level, number): (&Level, i32)| match level.label.as_str() {
        "" => (level.code.into(), number.to_string()),
        label => (level.code.into(), label.to_owned()),
    };
    item.question
        .domain
        .levels()
        .iter()
        .zip(item.question.first_point..)
        .map(named)
        .collect()
}
