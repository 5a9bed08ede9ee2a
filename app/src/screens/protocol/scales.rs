//! The forms for the scales: scores that are made of several answers.

use std::sync::Arc;

use egui::{ComboBox, Ui};
use study::Protocol;
use study::protocol::{Item, Named, ScaleKey, Scoring, StudyKey, Value};

use super::control::Control::{Choice, Line, Number};
use super::file_action::FileAction;
use super::form::{Form, ID_LABEL, hint, labelled, row, toml_lines};
use super::list::List;
use super::questionnaires;
use crate::widgets;

const MAX_NAME_CHARS: usize = 60;

pub(super) fn show(ui: &mut Ui, form: &mut Form<'_>) {
    widgets::heading(ui, "Scales");
    widgets::note(
        ui,
        "A scale is the sum or mean of some answers on one page. In a quiz, each right answer is worth 1. Its score is \
         an outcome or a grouping like any other.",
    );
    List {
        key: StudyKey::Scale,
        adders: &[("Add a scale", new)],
        name: |form| form.str(ScaleKey::Label).to_owned(),
        body,
    }
    .show(ui, form);
    if widgets::button(ui, "Load a scale from a file…").clicked() {
        *form.file_action = Some(FileAction::LoadScale);
    }
}

/// The items of a page that a scale can have.
fn scorable(protocol: &Protocol, page: usize) -> Vec<&Item> {
    let occasion = protocol.questionnaires[page].occasions.first();
    protocol
        .items
        .iter()
        .filter(|it| Some(&it.occasion) == occasion && it.worth().is_some())
        .collect()
}

fn possible_pages(protocol: &Protocol) -> impl DoubleEndedIterator<Item = usize> {
    (0..protocol.questionnaires.len()).filter(|&page| {
        protocol.questionnaires[page].repeats.is_none() && scorable(protocol, page).len() > 1
    })
}

/// All that can be scored on the page, but for checks that are not about what it measures.
fn usual_items(protocol: &Protocol, page: usize) -> Value {
    let items = scorable(protocol, page)
        .into_iter()
        .filter(|item| item.question.expect.is_none());
    items
        .map(|item| item.stem.as_str())
        .collect::<Vec<_>>()
        .into()
}

fn new(form: &Form<'_>) -> String {
    let protocol = form.draft.last_sound();
    let number = form.draft.free_number("scale", 1);
    let items = possible_pages(protocol)
        .next_back()
        .map(|page| usual_items(protocol, page));
    toml_lines(&[
        (ScaleKey::Id, format!("scale_{number}").into()),
        (ScaleKey::Label, format!("Scale {number}").into()),
        (ScaleKey::Items, items.unwrap_or(Value::Array(Vec::new()))),
    ])
}

fn body(ui: &mut Ui, form: &mut Form<'_>) {
    let protocol = Arc::clone(form.draft.last_sound());
    let page = choose_page(ui, form, &protocol);
    let offered = page
        .map(|page| scorable(&protocol, page))
        .unwrap_or_default();
    let mut choices: Vec<_> = offered
        .iter()
        .map(|item| (item.stem.as_str().into(), name(item)))
        .collect();
    for &key in ScaleKey::ALL {
        match key {
            ScaleKey::Label => form.field(ui, key, "Name, for the report", Line),
            ScaleKey::Id => form.id(ui, key, ID_LABEL),
            ScaleKey::Items => {
                form.ticks(ui, key, "Items", &choices, &[]);
                choices.retain(|(stem, _)| form.list(key).contains(stem));
                drop_stray_reversals(form);
            }
            ScaleKey::Reversed => form.ticks(ui, key, "Reversed items", &choices, &[]),
            ScaleKey::Score => {
                let ways = labelled(|way| match way {
                    Scoring::Mean => "Their mean",
                    Scoring::Sum => "Their sum",
                });
                form.field(ui, key, "The score", Choice(&ways));
            }
            ScaleKey::MostMissing => {
                form.field(ui, key, "Items that may lack an answer", Number);
                hint(
                    ui,
                    "Each gap counts as the mean of the rest. With more gaps there is no score.",
                );
            }
        }
    }
    let is_sound = form.draft.protocol().is_ok();
    if widgets::button_if(ui, is_sound, "Save the scale to a file…").clicked() {
        let id = form.str(ScaleKey::Id).to_owned();
        *form.file_action = form
            .draft
            .save_scale(&form.at)
            .map(|text| FileAction::SaveScale { id, text });
    }
}

fn drop_stray_reversals(form: &mut Form<'_>) {
    let items = form.list(ScaleKey::Items);
    let (kept, stray): (Vec<_>, Vec<_>) = form
        .list(ScaleKey::Reversed)
        .into_iter()
        .partition(|it| items.contains(it));
    if !stray.is_empty() {
        form.set(ScaleKey::Reversed, Some(kept.into()));
    }
}

fn name(item: &Item) -> String {
    let text = item
        .row
        .as_ref()
        .map_or(&item.question.text, |row| &row.text);
    let mut name: String = text.chars().take(MAX_NAME_CHARS).collect();
    if name.len() < text.len() {
        name.push('…');
    }
    name
}

/// The page that has its items. Choosing another gives it that page's.
fn choose_page(ui: &mut Ui, form: &mut Form<'_>, protocol: &Protocol) -> Option<usize> {
    let items = form.list(ScaleKey::Items);
    let has_one = |page: &usize| {
        scorable(protocol, *page)
            .iter()
            .any(|it| items.contains(&it.stem.as_str().into()))
    };
    let before = possible_pages(protocol).find(has_one);
    let mut chosen = before;
    let mut name = |page: usize| {
        questionnaires::name(&form.moved_to(format!("{}.{page}", StudyKey::Questionnaire)))
    };
    row(ui, "page", "From the page", |ui, label| {
        let chooser =
            ComboBox::from_id_salt("page").selected_text(before.map(&mut name).unwrap_or_default());
        let list = |ui: &mut Ui| {
            for page in possible_pages(protocol) {
                ui.selectable_value(&mut chosen, Some(page), name(page));
            }
        };
        chooser
            .width(ui.available_width())
            .truncate()
            .show_ui(ui, list)
            .response
            .labelled_by(label);
    });
    if let Some(page) = chosen.filter(|_| chosen != before) {
        form.set(ScaleKey::Items, Some(usual_items(protocol, page)));
    }
    chosen
}
