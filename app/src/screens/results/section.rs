//! One section of the report, with its figures first so that they are in view.

use egui::Ui;
use reports::{Role, Section};

use super::figure::{FigureRequest, FigureView};
use super::table;
use crate::theme::{GAP, GAP_SMALL};
use crate::widgets::{self, Tone};

pub(super) struct SectionView {
    /// Its figures have moved into their views.
    section: Section,
    figures: Vec<FigureView>,
}

pub(super) fn show_all<'a>(
    ui: &mut Ui,
    sections: impl Iterator<Item = &'a mut SectionView>,
) -> Option<FigureRequest> {
    let mut request = None;
    for (index, section) in sections.enumerate() {
        request = ui.push_id(index, |ui| section.show(ui)).inner.or(request);
        ui.add_space(GAP_SMALL);
    }
    request
}

impl SectionView {
    pub(super) fn new(mut section: Section) -> Self {
        Self {
            figures: section.figures.drain(..).map(FigureView::new).collect(),
            section,
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<FigureRequest> {
        let Self { section, figures } = self;
        widgets::card(ui, |ui| {
            let mut figures = figures.iter_mut();
            let mut request = None;
            let mut first = figures.next();
            if !section.title.is_empty() {
                widgets::from_the_right(ui, |ui| {
                    request = first.as_mut().and_then(|figure| figure.buttons(ui));
                    ui.vertical(|ui| ui.horizontal_wrapped(|ui| heading(ui, section)));
                });
            }
            request = first
                .and_then(|figure| figure.show(ui))
                .map(FigureRequest::Watch)
                .or(request.take());
            for paragraph in &section.paragraphs {
                ui.label(paragraph);
            }
            for figure in figures {
                ui.add_space(GAP);
                request = widgets::from_the_right(ui, |ui| figure.buttons(ui))
                    .or(figure.show(ui).map(FigureRequest::Watch))
                    .or(request);
            }
            for (index, table) in section.tables.iter().enumerate() {
                ui.add_space(GAP);
                ui.push_id(index, |ui| table::show(ui, table));
            }
            request
        })
    }
}

fn heading(ui: &mut Ui, section: &Section) {
    widgets::heading(ui, &section.title);
    if let Some(role) = section.role {
        widgets::badge(
            ui,
            Tone::Info,
            if role == Role::Primary {
                "Primary"
            } else {
                "Exploratory"
            },
        );
    }
}
