//! The steps that are a page of text: consent, a break, and the goodbye to someone who declined.

use std::time::Duration;

use egui::{Label, RichText, Ui};

use super::visit::Visit;
use crate::theme::{self, GAP, TEXT_BODY};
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

/// Returns whether the person has finished reading.
pub(super) fn declined(ui: &mut Ui, visit: &Visit) -> bool {
    let words = &visit.words;
    let finish =
        |ui: &mut Ui| visit.is_pressed(&widgets::default_button(ui, words.get("debrief_finish")));
    text_page(
        ui,
        visit,
        (words.get("declined_title"), words.get("declined_text")),
        finish,
    )
}

pub(super) fn rest(ui: &mut Ui, visit: &mut Visit, rested: Duration) {
    let Some(breaks) = &visit.flow.protocol().breaks else {
        return;
    };
    let left = Duration::from_secs(breaks.seconds.into()).saturating_sub(rested);
    let go_on = text_page(ui, visit, (&breaks.title, &breaks.text), |ui| {
        if left.is_zero() {
            return visit.is_pressed(&widgets::default_button(
                ui,
                visit.words.get("session_continue"),
            ));
        }
        widgets::note(
            ui,
            visit
                .words
                .fill("break_wait", &[("seconds", left.as_secs_f32().ceil())]),
        );
        ui.ctx().request_repaint_after(Duration::from_millis(200));
        false
    });
    if go_on {
        visit.flow.proceed();
    }
}
