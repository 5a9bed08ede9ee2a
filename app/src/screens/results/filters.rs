//! The filters in force, and the dialog that adds one.

use std::collections::BTreeSet;

use analysis::{Facet, Filter};
use egui::Ui;
use study::{SessionState, Study};

use super::choices::{caption, chooser};
use crate::widgets::{self, Tone};

#[derive(Default)]
pub(super) struct Filters {
    /// Each with its words.
    chosen: Vec<(Filter, String)>,
    adding: Option<NewFilter>,
    /// Whether the pilots are shown in place of those who count.
    pilots: bool,
}

#[derive(Default)]
struct NewFilter {
    facet: String,
    kept: BTreeSet<usize>,
}

impl Filters {
    pub(super) fn chosen(&self) -> Vec<Filter> {
        let added = self.chosen.iter().map(|(filter, _)| filter.clone());
        self.of_everyone().into_iter().chain(added).collect()
    }

    /// Those that give everyone who can be filtered.
    pub(super) fn of_everyone(&self) -> Vec<Filter> {
        Vec::from_iter(self.pilots.then(Filter::pilots))
    }

    /// Offers the pilots, while the study has any.
    pub(super) fn choose_people(&mut self, ui: &mut Ui, study: &Study) {
        if study
            .sessions
            .iter()
            .any(|it| it.pilot && it.state == SessionState::Finished)
        {
            ui.checkbox(&mut self.pilots, "Show the pilots");
        } else {
            self.pilots = false;
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, facets: &[Facet], study: &Study) {
        caption(ui, "Filters");
        if widgets::button(ui, "Add a filter").clicked() {
            self.adding = Some(NewFilter::default());
        }
        self.choose_people(ui, study);
        if self.pilots {
            widgets::badge(ui, Tone::Warning, "Pilot data only");
        }
        if !self.chosen.is_empty() {
            widgets::badge(ui, Tone::Warning, "Filtered: exploratory");
        } else if !self.pilots {
            widgets::note(ui, "No filter is set.");
        }
        self.chosen.retain(|(_, words)| {
            ui.label(words);
            !widgets::link_button(ui, "Remove", format!("Remove the filter {words}")).clicked()
        });
        let Some(mut adding) = self.adding.take() else {
            return;
        };
        let (filter, cancelled) = widgets::dialog(ui, "Add a filter", |ui| adding.show(ui, facets));
        if let Some(filter) = filter {
            // Two on one thing would keep only what they have in common, which nobody means.
            self.chosen
                .retain(|(known, _)| known.name() != filter.name());
            let words = filter
                .words(study)
                .unwrap_or_else(|error| error.to_string());
            self.chosen.push((filter, words));
        } else if !cancelled {
            self.adding = Some(adding);
        }
    }
}

impl NewFilter {
    /// Returns the filter once it is applied, and whether the dialog was cancelled.
    fn show(&mut self, ui: &mut Ui, facets: &[Facet]) -> (Option<Filter>, bool) {
        let before = self.facet.clone();
        let names: Vec<_> = facets
            .iter()
            .map(|facet| (facet.name.clone(), facet.label.clone()))
            .collect();
        chooser(ui, "Filter by", &mut self.facet, &names);
        if self.facet != before {
            self.kept.clear();
        }
        let Some(facet) = facets.iter().find(|facet| facet.name == self.facet) else {
            return (None, true);
        };
        caption(ui, "Keep only");
        for (index, option) in facet.options.iter().enumerate() {
            let label = format!("{} ({})", option.label, option.count);
            if ui
                .checkbox(&mut self.kept.contains(&index), label)
                .changed()
                && !self.kept.remove(&index)
            {
                self.kept.insert(index);
            }
        }
        widgets::note(
            ui,
            "Filtered results are exploratory, and every figure and table says so.",
        );
        let buttons = |ui: &mut Ui| {
            let apply = widgets::primary_button_if(ui, !self.kept.is_empty(), "Apply");
            let cancelled = widgets::button(ui, "Cancel").clicked() || widgets::escape(ui);
            (
                apply
                    .clicked()
                    .then(|| facet.filter(self.kept.iter().copied())),
                cancelled,
            )
        };
        ui.horizontal(buttons).inner
    }
}
