//! The Results tab, and the button that writes what it shows.

use analysis::Filter;
use egui::Ui;
use study::Action;

use super::{News, OpenStudy, Tab};
use crate::screens::results::Results;
use crate::screens::{Destination, Env};
use crate::widgets;

impl Tab for Results {
    fn filters(&self) -> Vec<Filter> {
        self.filters_in_force()
    }

    fn show(&mut self, ui: &mut Ui, open: &mut OpenStudy, _: &mut Env) -> Option<Destination> {
        let game = self.contents(ui, open)?;
        Some(Destination::Replay {
            source: open.path.clone(),
            game,
        })
    }
}

/// It writes beside the study. A filtered report has a folder of its own, so that it never replaces the whole one.
pub(super) fn report_button(ui: &mut Ui, open: &mut OpenStudy, filters: Vec<Filter>) {
    let what = match &filters[..] {
        [] => "report",
        [only] if only.is_pilots() => "pilot report",
        _ if filters.iter().any(Filter::is_pilots) => "filtered pilot report",
        _ => "filtered report",
    };
    if !widgets::button(ui, format!("Write the {what}")).clicked() {
        return;
    }
    let stem = open.path.file_stem().unwrap_or_default().to_string_lossy();
    let out = open
        .path
        .with_file_name(format!("{stem}-{}", what.replace(' ', "-")));
    open.run_with_progress(ui.ctx(), "Writing the report…", move |store, progress| {
        let options = reports::Options {
            by: None,
            filters,
            progress: progress.clone(),
        };
        let written = store.write_out(Action::Report, &out, |store| {
            reports::write(
                &analysis::MeasuredStudy::read(store, progress)?,
                &out,
                &options,
            )
        })?;
        Ok(News::made(&format!("The {what}"), written.html))
    });
}
