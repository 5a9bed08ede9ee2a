//! The forms for the main language and the translations.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use egui::{Label, RichText, TextEdit, Ui};
use study::counted;
use study::protocol::{
    BUILT_IN_LANGUAGES, Named, StudyKey, Text, TranslationKey, english, language_name,
};

use super::control::Control::{Line, Optional};
use super::control::MAX_CHARS;
use super::form::{Form, row, section};
use super::mistakes;
use crate::theme::{self, GAP_SMALL};
use crate::widgets::{self, Tone};

/// A language to start from, for one that is not built in.
const ANOTHER: (&str, &str) = ("it", "Italiano");

/// What the list of texts shows.
#[derive(Clone, Default)]
struct TextFilter {
    translation: usize,
    of_words: bool,
    /// The originals that lacked a translation when the list was narrowed, so that typing does not hide one.
    only: Option<BTreeSet<String>>,
}

pub(super) fn show(ui: &mut Ui, form: &mut Form<'_>) {
    let id = ui.make_persistent_id("view");
    let mut view: TextFilter = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let note = "Participants choose theirs on the first page. The report stays in the main language. Our \
                buttons, briefings and template texts come model-translated, so have a native speaker read them.";
    section(ui, "Languages", note, |ui| {
        main_language(ui, form);
        if add(ui, form) {
            view = TextFilter {
                translation: form.list(StudyKey::Translation).len() - 1,
                ..TextFilter::default()
            };
        }
    });
    let paths: Vec<_> = form.draft.sections(StudyKey::Translation).collect();
    let sought = paths
        .iter()
        .position(|path| mistakes::is_sought_in(ui, path));
    let name = |(index, path): (usize, &String)| (index, own_name(&form.moved_to(path.clone())));
    let names: Vec<_> = paths.iter().enumerate().map(name).collect();
    if let Some(last) = paths.len().checked_sub(1) {
        view.translation = sought.unwrap_or(view.translation).min(last);
        if widgets::segmented(ui, &mut view.translation, &names).changed() || sought.is_some() {
            view.only = None;
        }
        ui.push_id(view.translation, |ui| {
            translation(
                ui,
                &mut form.moved_to(paths[view.translation].clone()),
                &mut view,
            )
        });
    }
    mistakes::show(ui, StudyKey::Translation.name(), None);
    ui.data_mut(|data| data.insert_temp(id, view));
}

fn own_name(translation: &Form<'_>) -> String {
    match translation.str(TranslationKey::Name) {
        "" => language_name(translation.str(TranslationKey::Language)).to_owned(),
        name => name.to_owned(),
    }
}

fn main_language(ui: &mut Ui, form: &mut Form<'_>) {
    let key = StudyKey::Language;
    let tag = form
        .get(key)
        .and_then(|it| it.as_str())
        .unwrap_or("en")
        .to_owned();
    let is_built_in = language_name(&tag) != tag;
    let choices: Vec<_> = BUILT_IN_LANGUAGES
        .into_iter()
        .chain([("", "Another")])
        .collect();
    let before = if is_built_in { tag.as_str() } else { "" };
    if let Some(tag) = form.choose(ui, key, "The study is written in", before, &choices) {
        form.set(
            key,
            Some(if tag.is_empty() { ANOTHER.0 } else { tag }.into()),
        );
        drop_english_words(&mut form.inner(StudyKey::Words));
    }
    if !is_built_in {
        ui.push_id("own", |ui| {
            form.field(ui, key, "Its code, such as it or pt-BR", Optional)
        });
    }
}

/// A template lists them, and the Words tab would go on showing them in place of those that are in force.
fn drop_english_words(words: &mut Form<'_>) {
    let is_listed =
        |(key, word): &(&String, &String)| words.get(key).and_then(|it| it.as_str()) == Some(word);
    let listed: Vec<_> = english()
        .iter()
        .filter(is_listed)
        .map(|(key, _)| (key, None))
        .collect();
    words.draft.set_all(&words.at, listed);
}

/// Returns whether one was added.
fn add(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    let protocol = Arc::clone(form.draft.last_sound());
    let is_new =
        |(tag, _): &(&str, &str)| protocol.languages().iter().all(|(known, _)| known != tag);
    let mut added = None;
    row(ui, "add", "Add a translation", |ui, _| {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (tag, name) in BUILT_IN_LANGUAGES.into_iter().filter(is_new) {
                if widgets::button(ui, name)
                    .accessible_name(format!("Add {name}"))
                    .clicked()
                {
                    added = Some((tag, None));
                }
            }
            if widgets::button(ui, "Another")
                .accessible_name("Add another language")
                .clicked()
            {
                let (tag, name) = ANOTHER;
                added = Some((tag, Some(name)));
            }
        });
    });
    added
        .inspect(|&(tag, name)| form.draft.add_language(tag, name))
        .is_some()
}

fn translation(ui: &mut Ui, form: &mut Form<'_>, view: &mut TextFilter) {
    let protocol = Arc::clone(form.draft.last_sound());
    let texts = protocol
        .translations
        .get(view.translation)
        .map_or(&[][..], |it| &it.texts);
    let mut is_removed = false;
    widgets::card(ui, |ui| {
        for &key in TranslationKey::ALL {
            match key {
                TranslationKey::Language if form.has(TranslationKey::Name) => {
                    form.field(ui, key, "Its code, such as it or pt-BR", Line);
                }
                TranslationKey::Name if form.has(key) => {
                    form.field(ui, key, "What its speakers call it", Line)
                }
                TranslationKey::Language | TranslationKey::Name => {}
                TranslationKey::Text => is_removed = controls(ui, &own_name(form), texts, view),
            }
        }
    });
    if is_removed {
        return form.draft.remove(&form.at);
    }
    let given: BTreeMap<String, (String, String)> = form
        .draft
        .translated_texts(&form.at)
        .into_iter()
        .map(|(path, from, to)| (from.to_owned(), (path, to.to_owned())))
        .collect();
    let is_listed = |text: &&Text| {
        text.is_word == view.of_words
            && view
                .only
                .as_ref()
                .is_none_or(|it| it.contains(&text.original))
    };
    for text in texts.iter().filter(is_listed) {
        ui.push_id(&text.original, |ui| {
            pair(ui, form, text, given.get(&text.original))
        });
    }
    let is_stale = |(from, _): &(&String, _)| {
        !texts.is_empty() && texts.iter().all(|text| text.original != **from)
    };
    let stale: Vec<_> = given.iter().filter(is_stale).collect();
    if !stale.is_empty() {
        ui.add_space(GAP_SMALL);
        let note = "Their originals have been changed or removed, so nobody sees them. Copy what you still need.";
        section(ui, "Earlier translations", note, |ui| {
            for (_, (_, to)) in &stale {
                ui.add(Label::new(to).selectable(true));
            }
            if widgets::button(ui, "Remove the earlier translations").clicked() {
                stale
                    .iter()
                    .for_each(|(from, _)| form.draft.translate(&form.at, from, ""));
            }
        });
    }
}

/// Returns whether the translation is to be removed.
fn controls(ui: &mut Ui, name: &str, texts: &[Text], view: &mut TextFilter) -> bool {
    let lacking = || texts.iter().filter(|text| text.is_lacking());
    match lacking().count() {
        0 => widgets::banner(ui, Tone::Good, "Every text has a translation."),
        count => widgets::banner(
            ui,
            Tone::Warning,
            format!("{} to translate.", counted(count, "text")),
        ),
    };
    let kinds =
        [(false, "The study's texts"), (true, "Buttons and labels")].map(|(of_words, label)| {
            match lacking().filter(|text| text.is_word == of_words).count() {
                0 => (of_words, label.to_owned()),
                count => (of_words, format!("{label} ({count})")),
            }
        });
    widgets::segmented(ui, &mut view.of_words, &kinds);
    let mut is_narrowed = view.only.is_some();
    widgets::from_the_right(ui, |ui| {
        let is_removed = widgets::button(ui, format!("Remove {name}")).clicked();
        if ui
            .vertical(|ui| ui.checkbox(&mut is_narrowed, "Only what lacks a translation"))
            .inner
            .changed()
        {
            view.only = is_narrowed.then(|| lacking().map(|text| text.original.clone()).collect());
        }
        is_removed
    })
}

/// An original, and the field for its translation. `given` is the path and the text of that.
fn pair(ui: &mut Ui, form: &mut Form<'_>, text: &Text, given: Option<&(String, String)>) {
    let mut typed = given.map(|(_, to)| to.clone()).unwrap_or_default();
    ui.columns_const(|[left, right]| {
        let ink = if text.is_lacking() {
            theme::palette(left).warning
        } else {
            theme::palette(left).text
        };
        left.add_space(GAP_SMALL);
        let label = left
            .vertical(|ui| ui.add(Label::new(RichText::new(&text.original).color(ink)).wrap()))
            .inner;
        let field = TextEdit::multiline(&mut typed)
            .char_limit(MAX_CHARS)
            .desired_rows(1)
            .desired_width(f32::INFINITY)
            .hint_text(text.built_in.as_deref().unwrap_or("Not translated"));
        if widgets::styled_field(right, field)
            .labelled_by(label.id)
            .changed()
        {
            form.draft.translate(&form.at, &text.original, &typed);
        }
        // Its headings, lists and pictures then need not be typed again.
        if typed.is_empty() && text.original.contains('\n') {
            let name = format!(
                "Start from the original: {}",
                study::shortened(&text.original)
            );
            if widgets::link_button(right, "Start from the original", name).clicked() {
                form.draft
                    .translate(&form.at, &text.original, &text.original);
            }
        }
    });
    if let Some((path, _)) = given {
        mistakes::show(ui, path, None);
    }
}
