//! The filters in force, and the dialog that adds one.

use std::collections::BTreeSet;

use analysis::{Facet, Filter};
use egui::Ui;
use study::Study;

use super::choices::{caption, chooser};
use crate::widgets::{self, Tone};

#[derive(Default)]
pub(super) struct Filters {
    /// Each with its words.
    chosen: Vec<(Filter, String)>,
    adding: Option<Adding>,
}

#[derive(Default)]
struct Adding {
    facet: String,
    kept: BTreeSet<usize>,
}

impl Filters {
    pub(super) fn chosen(&self) -> Vec<Filter> {
        self.chosen
            .iter()
            .map(|(filter, _)| filter.clone())
            .collect()
    }

    pub(super) fn show(&mut self, ui: &mut Ui, facets: &[Facet], study: &Study) {
        caption(ui, "Filters");
        if widgets::button(ui, "Add a filter").clicked() {
            self.adding = Some(Adding::default());
        }
        if self.chosen.is_empty() {
            widgets::note(ui, "Everyone who counts is in.");
        } else {
            widgets::badge(ui, Tone::Warning, "Filtered: exploratory");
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

impl Adding {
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
            let apply = ui
                .add_enabled_ui(!self.kept.is_empty(), |ui| {
                    widgets::primary_button(ui, "Apply")
                })
                .inner;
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
