//! Reading free-text answers, and tagging them with themes.

use std::collections::BTreeMap;
use std::sync::Arc;

use analysis::{Dataset, FreeText, WrittenAnswer};
use egui::{Button, Role, TextEdit, Ui, UiBuilder, WidgetInfo};
use study::{Id, Theme};

use super::latest::{Latest, Scope};
use super::shares::Shares;
use super::tag_writer::{Edit, TagWriter};
use super::{PAGE_WIDTH, SIDE_WIDTH, ready, side_panel};
use crate::screens::open_study::OpenStudy;
use crate::theme::GAP_SMALL;
use crate::widgets::{self, Tone};

const PER_PAGE: usize = 25;

#[derive(Default)]
pub(super) struct FreeTextPage {
    stored: Latest<Scope, anyhow::Result<Dataset>>,
    /// What is stored, with the tags that are on their way there. `None` until the first is worked out.
    shown: Option<(Scope, Dataset)>,
    writer: Option<TagWriter>,
    failure: Option<String>,
    shares: Shares,
    /// By question, so that each keeps its place and its half-typed themes.
    readings: BTreeMap<String, AnswerList>,
}

#[derive(Default)]
struct AnswerList {
    page: usize,
    typed: BTreeMap<Id, String>,
    /// The answer whose field gets the keyboard next.
    next: Option<usize>,
}

impl FreeTextPage {
    pub(super) fn take_in_saved(&mut self, open: &mut OpenStudy) {
        while let Some(saved) = self.writer.as_mut().and_then(TagWriter::poll) {
            match saved {
                Ok(study) => open.study = Arc::new(study),
                Err(error) => {
                    (self.failure, self.shown) = (
                        Some(format!("The latest tags were not saved: {error}")),
                        None,
                    )
                }
            }
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, scope: &Scope, question: &str, open: &OpenStudy) {
        self.shown
            .take_if(|(shown, _)| shown.filters != scope.filters);
        let stored = self.stored.get(ui.ctx(), scope, |scope, _| scope.dataset());
        let is_ahead = self.writer.as_ref().is_some_and(TagWriter::is_saving);
        match (&stored, &self.shown) {
            (_, Some((shown, _))) if is_ahead || shown == scope => {}
            (Some(Ok(dataset)), _) => self.shown = Some((scope.clone(), Dataset::clone(dataset))),
            (Some(Err(_)), _) => self.shown = None,
            (None, _) => {}
        }
        let Some((_, dataset)) = &mut self.shown else {
            widgets::page(ui, PAGE_WIDTH, |ui| ready(ui, stored));
            return;
        };
        let Some(question) = dataset
            .free_text
            .iter_mut()
            .find(|known| known.id == question)
        else {
            return widgets::page(ui, PAGE_WIDTH, |ui| {
                widgets::heading(ui, "No free text");
                widgets::note(
                    ui,
                    "These participants were asked no such question. One can be added under Protocol.",
                );
            });
        };
        let (main, side) = ui
            .max_rect()
            .split_left_right_at_x(ui.max_rect().right() - SIDE_WIDTH);
        let reading = self.readings.entry(question.id.clone()).or_default();
        let page = UiBuilder::new()
            .max_rect(main)
            .id_salt((&question.id, reading.page));
        let contents = |ui: &mut Ui| {
            widgets::heading(ui, &question.text);
            dataset
                .filtered
                .iter()
                .for_each(|filter| drop(widgets::banner(ui, Tone::Warning, filter)));
            reading.show(ui, question)
        };
        let toggled = ui
            .scope_builder(page, |ui| widgets::page(ui, PAGE_WIDTH, contents))
            .inner;
        let mut edit =
            toggled.and_then(|(index, theme, on)| tag(scope, question, index, theme, on));
        side_panel(ui, side, "themes", |ui| {
            ui.scope(|ui| {
                self.failure
                    .as_ref()
                    .map(|failure| widgets::banner(ui, Tone::Danger, failure))
            });
            edit = self.shares.show(ui, question).or(edit.take());
        });
        if let Some(edit) = edit {
            self.failure = None;
            self.writer
                .get_or_insert_with(|| TagWriter::new(ui.ctx(), open.path.clone()))
                .send(edit);
        }
    }
}

/// Shows the tag at once, and returns what saves it.
fn tag(
    scope: &Scope,
    question: &mut FreeText,
    index: usize,
    theme: Theme,
    on: bool,
) -> Option<Edit> {
    let theme = question
        .shares()
        .into_iter()
        .map(|share| share.theme)
        .find(|known| known.is(&theme))
        .unwrap_or(theme);
    let answer = &mut question.answers[index];
    let change = scope
        .study
        .session(answer.session)?
        .tag(&question.id, &theme, on)
        .ok()?;
    answer.themes.retain(|known| *known != theme);
    answer.themes.extend(on.then_some(theme));
    Some(Edit::Tag(Box::new(change)))
}

impl AnswerList {
    /// Returns an answer's index, a theme, and whether it is to be on.
    fn show(&mut self, ui: &mut Ui, question: &FreeText) -> Option<(usize, Theme, bool)> {
        let Some(last) = question.answers.len().checked_sub(1) else {
            widgets::note(ui, "Nobody has answered this yet.");
            return None;
        };
        // Alphabetical, so that tagging moves no button.
        let mut themes: Vec<_> = question
            .shares()
            .into_iter()
            .map(|share| share.theme)
            .collect();
        themes.sort_by_key(|theme| theme.as_str().to_lowercase());
        self.page = self.page.min(last / PER_PAGE);
        let first = self.page * PER_PAGE;
        let mut toggled = None;
        for (index, answer) in question
            .answers
            .iter()
            .enumerate()
            .skip(first)
            .take(PER_PAGE)
        {
            let card =
                |ui: &mut Ui| widgets::card(ui, |ui| self.answer(ui, index, answer, &themes));
            toggled = ui
                .push_id(index, card)
                .inner
                .map(|(theme, on)| (index, theme, on))
                .or(toggled);
        }
        ui.horizontal(|ui| {
            widgets::note(
                ui,
                format!(
                    "Answers {} to {} of {}",
                    first + 1,
                    (first + PER_PAGE).min(last + 1),
                    last + 1
                ),
            );
            if first > 0 && widgets::button(ui, "Earlier").clicked() {
                self.next = Some(first - PER_PAGE);
            }
            if first + PER_PAGE <= last && widgets::button(ui, "Later").clicked() {
                self.next = Some(first + PER_PAGE);
            }
        });
        self.next.take_if(|next| *next > last);
        if let Some(next) = self.next {
            self.page = next / PER_PAGE;
            ui.ctx().request_repaint();
        }
        toggled
    }

    fn answer(
        &mut self,
        ui: &mut Ui,
        index: usize,
        answer: &WrittenAnswer,
        themes: &[Theme],
    ) -> Option<(Theme, bool)> {
        let mut toggled = None;
        widgets::note(ui, answer.code.as_str());
        ui.label(&answer.text);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::Vec2::splat(GAP_SMALL);
            // First in the row, so that a new theme's button does not move it.
            let typed = self.typed.entry(answer.session).or_default();
            let field = TextEdit::singleline(typed)
                .char_limit(Theme::MAX_CHARS)
                .hint_text("Add a theme");
            let field = widgets::styled_field(ui, field.desired_width(130.0));
            let field = field.accessible_name(format!("Add a theme for {}", answer.code));
            if widgets::submitted(&field) {
                toggled = std::mem::take(typed)
                    .parse()
                    .ok()
                    .map(|theme| (theme, true));
                self.next = Some(index + 1);
            } else if self.next == Some(index)
                && !ui.input(|input| input.key_pressed(egui::Key::Enter))
            {
                self.next = None;
                field.request_focus();
                field.scroll_to_me(Some(egui::Align::Center));
            }
            for theme in themes {
                let on = answer.themes.contains(theme);
                let name = format!("{theme} for {}", answer.code);
                let chip = ui.add(Button::new(theme.as_str()).selected(on).corner_radius(16.0));
                chip.widget_info(|| WidgetInfo::selected(Role::CheckBox, true, on, &name));
                widgets::focus_ring(ui, &chip, 16.0);
                if chip.clicked() {
                    toggled = Some((theme.clone(), !on));
                }
            }
        });
        toggled
    }
}
