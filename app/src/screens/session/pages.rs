//! The steps that are a page of text: consent, a break, and the goodbyes before the debrief.

use std::sync::Arc;
use std::time::Duration;

use egui::{Label, RichText, Ui};

use super::visit::Visit;
use crate::theme::{self, GAP, TEXT_BODY, TEXT_TITLE};
use crate::widgets;

pub(super) const WIDTH: f32 = 720.0;

/// Text of the protocol, a paragraph for each blank line.
pub(super) fn prose(ui: &mut Ui, visit: &Visit, text: &str) {
    let text = visit
        .flow
        .protocol()
        .fill(text, visit.flow.session().code.as_str());
    for paragraph in text
        .split("\n\n")
        .filter(|paragraph| !paragraph.trim().is_empty())
    {
        let paragraph = RichText::new(paragraph)
            .font(theme::regular(TEXT_BODY + 2.0))
            .line_height(Some(26.0));
        ui.add(Label::new(paragraph).wrap());
        ui.add_space(4.0);
    }
}

/// A title, a text, and whatever `below` adds.
pub(super) fn text_page<R>(
    ui: &mut Ui,
    visit: &Visit,
    (title, text): (&str, &str),
    below: impl FnOnce(&mut Ui) -> R,
) -> R {
    widgets::page(ui, WIDTH, |ui| {
        widgets::title(ui, title);
        ui.add_space(4.0);
        prose(ui, visit, text);
        ui.add_space(GAP);
        below(ui)
    })
}

pub(super) fn consent(ui: &mut Ui, visit: &mut Visit) {
    let Some(consent) = &visit.flow.protocol().consent else {
        return;
    };
    // Two equal buttons, and neither has the keyboard: consent must be a choice.
    let buttons = |ui: &mut Ui| {
        let mut pressed = |word| visit.is_pressed(&widgets::button(ui, visit.words.get(word)));
        pressed("consent_agree")
            .then_some(true)
            .or(pressed("consent_decline").then_some(false))
    };
    if let Some(agrees) = text_page(ui, visit, (&consent.title, &consent.text), |ui| {
        ui.horizontal_wrapped(buttons).inner
    }) {
        visit.flow.consent(agrees);
    }
}

/// A row of languages above the first page. Returns whether another was chosen.
pub(super) fn choose_language(ui: &mut Ui, visit: &mut Visit) -> bool {
    if !visit.flow.offers_languages() {
        return false;
    }
    let main = Arc::clone(visit.flow.main_protocol());
    let shown = Arc::clone(visit.flow.protocol());
    let mut tag = shown.main_language();
    let row = |ui: &mut Ui| {
        ui.horizontal(|ui| {
            ui.add_space(((ui.available_width() - WIDTH) / 2.0).max(0.0));
            ui.vertical(|ui| widgets::segmented(ui, &mut tag, &main.languages()).changed())
                .inner
        })
    };
    let is_changed = widgets::strip(ui, row).inner;
    if is_changed {
        visit.flow.choose_language(tag);
        visit.words = visit.flow.protocol().words.clone();
        ui.ctx().request_repaint();
    }
    is_changed
}

/// The page whose words begin with `stem`. Returns whether the person has finished reading.
pub(super) fn goodbye(ui: &mut Ui, visit: &Visit, stem: &str) -> bool {
    let [title, text] = ["title", "text"].map(|part| format!("{stem}_{part}"));
    text_page(
        ui,
        visit,
        (visit.words.get(&title), visit.words.get(&text)),
        |ui| finish(ui, visit),
    )
}

/// Returns whether the person has finished reading.
pub(super) fn end_of_visit(ui: &mut Ui, visit: &Visit) -> bool {
    let next = visit.flow.session().next_visit(visit.flow.protocol());
    let text = next
        .map(|it| {
            visit
                .flow
                .protocol()
                .until_next_visit(&it.opens.to_string(), &it.closes.to_string())
        })
        .unwrap_or_default();
    text_page(ui, visit, (visit.words.get("visit_title"), &text), |ui| {
        code(ui, visit);
        ui.add_space(GAP);
        visit.is_pressed(&widgets::primary_button(
            ui,
            visit.words.get("debrief_finish"),
        ))
    })
}

/// The participant's code, large enough to copy.
pub(super) fn code(ui: &mut Ui, visit: &Visit) {
    widgets::card(ui, |ui| {
        widgets::note(ui, visit.words.get("debrief_code"));
        ui.label(RichText::new(visit.flow.session().code.as_str()).font(theme::bold(TEXT_TITLE)));
    });
}

fn finish(ui: &mut Ui, visit: &Visit) -> bool {
    visit.is_pressed(&widgets::default_button(
        ui,
        visit.words.get("debrief_finish"),
    ))
}

pub(super) fn rest(ui: &mut Ui, visit: &mut Visit) {
    let Some(breaks) = &visit.flow.protocol().breaks else {
        return;
    };
    let go_on = text_page(ui, visit, (&breaks.title, &breaks.text), |ui| {
        !must_wait(ui, visit, "break_wait")
            && visit.is_pressed(&widgets::default_button(
                ui,
                visit.words.get("session_continue"),
            ))
    });
    if go_on {
        visit.flow.proceed();
    }
}

/// Whether the step's least time is still running. If so, it says for how long in `word`.
pub(super) fn must_wait(ui: &mut Ui, visit: &Visit, word: &str) -> bool {
    let seconds = visit.flow.ms_to_wait().div_ceil(1000);
    if seconds > 0 {
        widgets::note(ui, visit.words.fill(word, &[("seconds", seconds)]));
        ui.ctx().request_repaint_after(Duration::from_millis(200));
    }
    seconds > 0
}
