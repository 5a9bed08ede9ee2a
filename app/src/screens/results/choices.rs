//! What to look at. Choices are ids, so they outlast a rereading of the study.

use std::collections::BTreeMap;
use std::sync::Arc;

use analysis::{Facet, Outcome};
use egui::{Button, ComboBox, RichText, Ui, vec2};

use super::explore::Exploring;
use super::latest::Scope;
use crate::theme::{self, GAP_SMALL, TEXT_SMALL};
use crate::widgets;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Page {
    #[default]
    Summary,
    Explore,
    FreeText,
    Report,
}

/// Ids with their labels.
pub(super) struct Menu {
    outcomes: Vec<(String, String)>,
    groupings: Vec<(Option<String>, String)>,
    /// Those of each outcome, by its id.
    conditions: BTreeMap<String, Vec<(Option<String>, String)>>,
    questions: Vec<(String, String)>,
    pub(super) facets: Vec<Facet>,
}

impl Menu {
    pub(super) fn new(scope: &Scope) -> anyhow::Result<Arc<Self>> {
        let dataset = scope.dataset()?;
        let groupings = dataset
            .groupings
            .iter()
            .filter(|it| !it.minor)
            .map(|it| (Some(it.id.clone()), it.label.clone()));
        let conditions = |outcome: &Outcome| {
            let own = outcome
                .samples
                .iter()
                .filter(|it| !it.condition.is_whole_sample())
                .map(|it| (Some(it.condition.id.clone()), it.condition.name.clone()));
            (
                outcome.id.clone(),
                std::iter::once((None, "Every condition".to_owned()))
                    .chain(own)
                    .collect(),
            )
        };
        Ok(Arc::new(Self {
            outcomes: dataset
                .outcomes
                .iter()
                .filter(|it| !it.samples.is_empty())
                .map(|it| (it.id.clone(), it.label.clone()))
                .collect(),
            groupings: std::iter::once((None, "Condition only".to_owned()))
                .chain(groupings)
                .collect(),
            conditions: dataset.outcomes.iter().map(conditions).collect(),
            questions: dataset
                .free_text
                .iter()
                .map(|it| (it.id.clone(), it.label.clone()))
                .collect(),
            facets: dataset.facets(&scope.study),
        }))
    }
}

#[derive(Default)]
pub(super) struct Choices {
    pub(super) page: Page,
    pub(super) exploring: Exploring,
    pub(super) question: String,
    pub(super) chapter: String,
    chapters: Vec<(String, String)>,
}

impl Choices {
    pub(super) fn show(&mut self, ui: &mut Ui, menu: &Menu) {
        let pages = [
            (Page::Summary, "Summary"),
            (Page::Explore, "Explore"),
            (Page::FreeText, "Free text"),
            (Page::Report, "Whole report"),
        ];
        list(ui, &mut self.page, &pages);
        // In a scope of its own, so that what follows keeps its ids on every page.
        ui.scope(|ui| match self.page {
            Page::Explore => {
                let Exploring {
                    outcome,
                    by,
                    condition,
                } = &mut self.exploring;
                chooser(ui, "Outcome", outcome, &menu.outcomes);
                chooser(ui, "Group by", by, &menu.groupings);
                if let Some(conditions) = menu
                    .conditions
                    .get(outcome)
                    .filter(|all| by.is_some() && all.len() > 1)
                {
                    chooser(ui, "In the figure", condition, conditions);
                }
            }
            Page::FreeText => chooser(ui, "Question", &mut self.question, &menu.questions),
            Page::Report => chooser(ui, "Chapter", &mut self.chapter, &self.chapters),
            Page::Summary => {}
        });
    }

    /// They are known only once the report has been worked out.
    pub(super) fn offer_chapters(&mut self, ui: &Ui, titles: Vec<String>) {
        let chapters: Vec<_> = titles
            .into_iter()
            .map(|title| (title.clone(), title))
            .collect();
        if chapters != self.chapters {
            settle(&mut self.chapter, &chapters);
            self.chapters = chapters;
            ui.ctx().request_repaint();
        }
    }
}

/// The label of `value`, which becomes the first option if it is none of them.
fn settle<'a, T: Clone + PartialEq>(value: &mut T, options: &'a [(T, String)]) -> Option<&'a str> {
    let (chosen, label) = options
        .iter()
        .find(|(option, _)| option == value)
        .or(options.first())?;
    value.clone_from(chosen);
    Some(label)
}

pub(super) fn caption(ui: &mut Ui, text: &str) {
    ui.add_space(GAP_SMALL);
    ui.label(RichText::new(text).font(theme::bold(TEXT_SMALL)).weak());
}

fn list(ui: &mut Ui, value: &mut Page, options: &[(Page, &str)]) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (option, label) in options {
            let row = Button::selectable(option == value, *label)
                .right_text("")
                .wrap();
            let response = ui
                .add(row.min_size(vec2(ui.available_width(), 0.0)))
                .accessible_name(*label);
            widgets::focus_ring(ui, &response, 4.0);
            if response.clicked() {
                *value = *option;
            }
        }
    });
}

/// A drop-down list under its name.
pub(super) fn chooser<T: Clone + PartialEq>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    options: &[(T, String)],
) {
    let Some(shown) = settle(value, options) else {
        return;
    };
    caption(ui, name);
    let chooser = ComboBox::from_id_salt(name)
        .selected_text(shown)
        .width(ui.available_width())
        .height(216.0);
    let options = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (option, label) in options {
            let response = ui.selectable_value(value, option.clone(), label);
            if response.gained_focus() {
                response.scroll_to_me(None);
            }
            // Left alone, the list would stay open after Enter.
            if response.clicked() {
                ui.close();
            }
        }
    };
    chooser
        .truncate()
        .show_ui(ui, options)
        .response
        .accessible_name(name);
}
