//! One page to read or of questions. Each answer goes to the flow as it is given.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::{Align, Id, RichText, Ui};
use study::protocol::{Answer, Item, Kind, Occasion, Part};

use super::pages;
use super::question::{self, Draft};
use super::rating;
use super::visit::Visit;
use crate::theme::{self, GAP_SMALL, TEXT_BODY};
use crate::widgets::{self, Tone};
use play::tetris::Illustration;

pub(super) struct Questionnaire {
    occasion: Occasion,
    /// By item id.
    drafts: BTreeMap<String, Draft>,
    /// Whether the participant has tried to go on with answers lacking.
    insists: bool,
    /// Whether to scroll to the first that is lacking.
    seeks: bool,
}

impl Questionnaire {
    pub(super) fn new(visit: &Visit, occasion: Occasion) -> Self {
        let protocol = visit.flow.protocol();
        let draft = |item: &Item| {
            let condition = item
                .condition
                .as_ref()
                .and_then(|id| protocol.condition(id));
            let picture = condition.filter(|_| item.question.pictures);
            let picture = picture.and_then(|condition| {
                Some(
                    Illustration::new(condition.tetris_rules()?, &visit.words)
                        .with_aids(visit.aids()),
                )
            });
            (
                item.id.clone(),
                Draft::new(visit.flow.session().answers.get(&item.id), picture),
            )
        };
        let drafts = protocol
            .items
            .iter()
            .filter(|item| item.occasion == occasion)
            .map(draft)
            .collect();
        Self {
            occasion,
            drafts,
            insists: false,
            seeks: false,
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, visit: &mut Visit) {
        let protocol = Arc::clone(visit.flow.protocol());
        let page = &protocol.questionnaires[self.occasion.questionnaire];
        let items: Vec<Item> = visit.flow.items().into_iter().cloned().collect();
        // What was typed for a question that has since been hidden is gone from the session, so it goes here too.
        let hidden = self
            .drafts
            .iter_mut()
            .filter(|(id, _)| !items.iter().any(|item| item.id == **id));
        hidden.for_each(|(_, draft)| draft.clear());
        let width = if items.is_empty() {
            pages::WIDTH
        } else {
            pages::WIDTH + 100.0
        };
        let go_on = widgets::page(ui, width, |ui| {
            widgets::title(ui, &page.title);
            if let Some(condition) = self.occasion.condition {
                widgets::badge(ui, Tone::Info, &protocol.conditions[condition].name);
            }
            pages::prose(ui, visit, &page.text);
            let code = visit.flow.session().code.as_str();
            widgets::reading(ui, &page.reading, |text| protocol.fill_gaps(text, code));
            ui.add_space(if page.reading.is_empty() {
                0.0
            } else {
                GAP_SMALL
            });
            for items in items.chunk_by(|a, b| a.asked_under() == b.asked_under()) {
                ui.push_id(&items[0].id, |ui| {
                    widgets::card(ui, |ui| self.question(ui, visit, items))
                });
                ui.add_space(GAP_SMALL);
            }
            !pages::must_wait(ui, visit, "page_wait")
                && visit.is_pressed(&widgets::primary_button(
                    ui,
                    visit.words.get("session_continue"),
                ))
        });
        let is_sound = items.iter().all(|item| {
            self.drafts
                .get(&item.id)
                .is_none_or(|draft| !draft.is_refused())
        });
        if go_on && self.check_choices(visit) {
            ui.ctx().request_repaint();
        } else if go_on && !(is_sound && visit.flow.proceed()) {
            self.insists = true;
            self.seeks = true;
            ui.ctx().request_repaint();
        }
    }

    /// Someone who picks an answer to a check and goes straight on has answered it, and should see how they did.
    /// Returns whether there was such an answer.
    fn check_choices(&mut self, visit: &mut Visit) -> bool {
        let chosen = self
            .drafts
            .iter_mut()
            .filter_map(|(id, draft)| Some((id, draft.take_unchecked()?)));
        chosen
            .filter(|&(id, code)| {
                visit
                    .flow
                    .answer(id, Some(Answer::Number(code.into())))
                    .is_ok()
            })
            .count()
            > 0
    }

    /// One question: a single item, or the rows of a grid.
    fn question(&mut self, ui: &mut Ui, visit: &mut Visit, items: &[Item]) {
        let question = &items[0].question;
        let text = visit
            .flow
            .protocol()
            .fill(&question.text, visit.flow.session().code.as_str());
        let label = ui.label(RichText::new(text).font(theme::bold(TEXT_BODY + 2.0)));
        if !question.required {
            widgets::note(ui, visit.words.get("question_optional"));
        }
        if question.kind == Kind::Several {
            widgets::note(ui, visit.words.get("question_several"));
        }
        let (rows, rest): (Vec<_>, Vec<_>) =
            items.iter().partition(|item| item.part == Part::Answer);
        let mut show_rows = |ui: &mut Ui| {
            rows.iter()
                .for_each(|item| self.item(ui, visit, item, label.id))
        };
        if matches!(question.kind, Kind::Scale | Kind::Grid) {
            rating::under_labels(ui, question, show_rows);
        } else {
            show_rows(ui);
        }
        rest.iter()
            .for_each(|item| self.item(ui, visit, item, label.id));
    }

    fn item(&mut self, ui: &mut Ui, visit: &mut Visit, item: &Item, label: Id) {
        let Some(draft) = self.drafts.get_mut(&item.id) else {
            return;
        };
        let asked = question::Asked {
            item,
            levels: &visit.flow.levels(item),
            given: visit.flow.session().answers.get(&item.id),
            label,
            words: &visit.words,
        };
        if let Some(answer) = ui.push_id(&item.id, |ui| asked.show(ui, draft)).inner
            && visit.flow.answer(&item.id, answer).is_ok()
        {
            self.forget_typing_if_declined(visit, item);
            ui.ctx().request_repaint();
        }
        if !self.insists {
            return;
        }
        let is_refused = self.drafts.get(&item.id).is_some_and(Draft::is_refused);
        let is_missing = visit.flow.missing().iter().any(|it| it.id == item.id);
        if is_missing && !is_refused {
            widgets::banner(ui, Tone::Warning, visit.words.get("question_missing"));
        }
        if (is_missing || is_refused) && std::mem::take(&mut self.seeks) {
            ui.scroll_to_cursor(Some(Align::Center));
        }
    }

    /// “Prefer not to say” takes the answer out of the session, so it goes from the screen too.
    fn forget_typing_if_declined(&mut self, visit: &Visit, item: &Item) {
        if let Part::Declined(question) = &item.part {
            for item in visit
                .flow
                .items()
                .into_iter()
                .filter(|it| it.asked_under() == question)
            {
                self.drafts
                    .get_mut(&item.id)
                    .into_iter()
                    .for_each(Draft::clear);
            }
        }
    }
}
