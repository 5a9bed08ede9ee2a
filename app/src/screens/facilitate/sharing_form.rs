//! What a de-identified export would give away, and the choice to coarsen or drop each background question.

use std::sync::Arc;

use egui::{Align, Label, Layout, Ui, vec2};
use study::{BackgroundQuestion, Disclosure, Sharing, Study};

use crate::theme::{CONTROL_HEIGHT, GAP_SMALL};
use crate::widgets::{self, Tone};

const LABEL_WIDTH: f32 = 260.0;

#[derive(Clone, Copy, PartialEq)]
enum Treatment {
    Keep,
    Coarsen,
    Drop,
}

#[derive(Default)]
pub(super) struct SharingForm {
    choices: Sharing,
    /// What the choices give, and for which state of the study.
    preview: Option<(Arc<Study>, Disclosure)>,
}

impl SharingForm {
    pub(super) fn choices(&self) -> &Sharing {
        &self.choices
    }

    pub(super) fn show(&mut self, ui: &mut Ui, study: &Arc<Study>) {
        let kept = self
            .preview
            .take()
            .filter(|(seen, _)| Arc::ptr_eq(seen, study));
        let disclosure = match kept.map_or_else(|| self.preview(study), |(_, kept)| Ok(kept)) {
            Ok(disclosure) => disclosure,
            Err(error) => {
                widgets::failure(ui, error);
                return;
            }
        };
        ui.add_space(GAP_SMALL);

        let mut is_changed = false;
        for question in &disclosure.background {
            is_changed |= self.choose(ui, question, disclosure.withheld.contains(&question.id));
        }
        // Below the choices, which would otherwise move when it gets shorter.
        if disclosure.unique > 0 {
            let advice = "Whoever knows those answers can find them. Coarsen or drop some to make them fewer.";
            widgets::banner(
                ui,
                Tone::Warning,
                format!("{} {advice}", disclosure.uniqueness()),
            );
        } else {
            widgets::banner(ui, Tone::Info, disclosure.uniqueness());
        }
        for sentence in disclosure.omissions() {
            widgets::note(ui, sentence);
        }
        if is_changed {
            ui.ctx().request_repaint();
        } else {
            self.preview = Some((Arc::clone(study), disclosure));
        }
    }

    /// The study may have changed since the choices were made. What can no longer be coarsened is then dropped.
    fn preview(&mut self, study: &Study) -> study::Result<Disclosure> {
        let background = study.preview_sharing(&Sharing::default())?.background;
        let find = |id: &String| background.iter().find(|question| question.id == *id);
        let Sharing { coarsen, drop } = &mut self.choices;
        drop.extend(coarsen.extract_if(.., |id| !find(id).is_some_and(|it| it.can_be_coarsened)));
        drop.retain(|id| find(id).is_some());
        study.preview_sharing(&self.choices)
    }

    /// Returns whether the choice changed.
    fn choose(&mut self, ui: &mut Ui, question: &BackgroundQuestion, is_withheld: bool) -> bool {
        let id = &question.id;
        let mut treatment = if self.choices.drop.contains(id) {
            Treatment::Drop
        } else if self.choices.coarsen.contains(id) {
            Treatment::Coarsen
        } else {
            Treatment::Keep
        };
        let mut treatments = vec![(Treatment::Keep, "Keep"), (Treatment::Drop, "Drop")];
        if question.can_be_coarsened {
            treatments.push((Treatment::Coarsen, "Coarsen"));
        }
        let row = |ui: &mut Ui| {
            let size = vec2(LABEL_WIDTH, CONTROL_HEIGHT);
            ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_size(size);
                ui.add(Label::new(&question.label).truncate());
            });
            if is_withheld && treatment != Treatment::Drop {
                widgets::note(
                    ui,
                    "Dropped, as it would give away the answer that it follows.",
                );
                return false;
            }
            widgets::segmented(ui, &mut treatment, &treatments).changed()
        };
        if !ui.push_id(id, |ui| ui.horizontal(row).inner).inner {
            return false;
        }
        self.choices.coarsen.retain(|other| other != id);
        self.choices.drop.retain(|other| other != id);
        match treatment {
            Treatment::Keep => {}
            Treatment::Coarsen => self.choices.coarsen.push(id.clone()),
            Treatment::Drop => self.choices.drop.push(id.clone()),
        }
        true
    }
}
