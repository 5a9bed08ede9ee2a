//! The Power tab: how many participants the study needs.

mod form;

use std::sync::Arc;

use analysis::power::Power;
use egui::{Align, Context, Layout, Ui, vec2};
use reports::PowerReport;
use study::Study;

use self::form::PowerForm;
use super::{OpenStudy, Tab};
use crate::background::{Background, start_again};
use crate::screens::results::{FigureView, Saving, table};
use crate::screens::{Destination, Env};
use crate::widgets::{self, Tone};

const PAGE_WIDTH: f32 = 1180.0;
const FORM_WIDTH: f32 = 384.0;

#[derive(Default)]
pub(super) struct PowerTab {
    form: PowerForm,
    /// What the newest simulation was given.
    asked: Option<(PowerForm, Arc<Study>)>,
    working: Option<Background<anyhow::Result<PowerReport>>>,
    /// Empty after the user has cancelled.
    shown: Option<anyhow::Result<(PowerReport, FigureView)>>,
    saving: Option<Saving>,
}

impl Tab for PowerTab {
    fn show(&mut self, ui: &mut Ui, open: &mut OpenStudy, env: &mut Env) -> Option<Destination> {
        if self.asked.is_none() {
            self.simulate(&env.ctx, open);
        }
        let was_cancelled = self
            .working
            .as_ref()
            .is_some_and(|task| task.progress().is_cancelled());
        if let Some(done) = Background::finish(&mut self.working) {
            self.shown = (!was_cancelled)
                .then(|| done.map(|report| (report.clone(), FigureView::new(report.figure))));
        }
        widgets::page(ui, PAGE_WIDTH, |ui| {
            ui.horizontal_top(|ui| {
                let column = Layout::top_down(Align::Min);
                ui.allocate_ui_with_layout(vec2(FORM_WIDTH, 0.0), column, |ui| {
                    widgets::card(ui, |ui| self.settings(ui, open));
                });
                ui.vertical(|ui| widgets::card(ui, |ui| self.result(ui, open)));
            })
        });
        Saving::show(&mut self.saving, ui, open);
        None
    }
}

impl PowerTab {
    fn simulate(&mut self, ctx: &Context, open: &OpenStudy) {
        let form = self.form.clone();
        let path = open.path.clone();
        self.asked = Some((form.clone(), Arc::clone(&open.study)));
        self.working = Some(Background::with_progress(ctx, move |progress| {
            let study = store::Store::open(&path)?.verified_study(progress)?;
            Ok(PowerReport::new(&Power::of_study(
                &study,
                &form.plan(study.protocol())?,
                progress,
            )?)?)
        }));
    }

    fn settings(&mut self, ui: &mut Ui, open: &OpenStudy) {
        let entered = self.form.show(ui, open.study.protocol());
        let pressed = widgets::primary_button_if(ui, self.working.is_none(), "Simulate");
        if pressed.clicked() || entered && self.working.is_none() {
            self.simulate(ui.ctx(), open);
        }
    }

    fn result(&mut self, ui: &mut Ui, open: &OpenStudy) {
        if let Some(task) = &self.working {
            task.show(ui, "Simulating studies…");
            return;
        }
        let (report, view) = match &mut self.shown {
            Some(Ok(shown)) => shown,
            Some(Err(error)) => {
                return drop(widgets::failure(ui, error));
            }
            None if start_again(ui) => return self.simulate(ui.ctx(), open),
            None => return,
        };
        if self
            .asked
            .as_ref()
            .is_some_and(|(form, study)| *form != self.form || !Arc::ptr_eq(study, &open.study))
        {
            widgets::banner(
                ui,
                Tone::Warning,
                "The settings or the study have changed since. Simulate again.",
            );
        }
        widgets::heading(ui, &report.answer);
        for caution in &report.cautions {
            widgets::banner(ui, Tone::Warning, caution);
        }
        view.show(ui);
        table::show(ui, &report.table);
        widgets::note(ui, &report.assumptions);
        if widgets::button(ui, "Save figure").clicked() {
            self.saving = Some(Saving::new(Arc::new(report.figure.clone()), &open.path));
        }
    }
}
