//! The measures of the study's games, worked out again only when the games that count have changed.

use std::sync::Arc;

use data::measures::Summaries;
use data::{Store, Study};
use egui::Ui;

use crate::background::{Background, start_again};
use crate::screens::study::OpenStudy;
use crate::widgets::{self, Tone};

type Measured = (Arc<Study>, Summaries);

#[derive(Default)]
pub(super) struct Measuring {
    done: Option<Measured>,
    working: Option<Background<data::Result<Measured>>>,
    /// Why there are none, until the user asks again.
    failure: Option<data::Error>,
}

impl Measuring {
    /// `None` while another thread reads the recordings.
    pub(super) fn get(&mut self, ui: &Ui, open: &OpenStudy) -> Option<Summaries> {
        match Background::finish(&mut self.working) {
            Some(Ok(done)) => self.done = Some(done),
            Some(Err(error)) => self.failure = Some(error),
            None => {}
        }
        if let Some((study, summaries)) = &mut self.done
            && (Arc::ptr_eq(study, &open.study) || study.sessions == open.study.sessions)
        {
            study.clone_from(&open.study);
            return Some(Arc::clone(summaries));
        }
        if self.working.is_none() && self.failure.is_none() {
            let (study, path) = (Arc::clone(&open.study), open.path.clone());
            self.working = Some(Background::with_progress(ui.ctx(), move |progress| {
                let measure = |mut store: Store| store.summaries(&study, progress);
                // The scores and answers are in memory, and can still be shown if the file has gone.
                let summaries = Store::open(&path).and_then(measure).unwrap_or_default();
                progress.check().map(|()| (study, summaries))
            }));
        }
        None
    }

    pub(super) fn show_progress(&mut self, ui: &mut Ui) {
        match (&self.working, &self.failure) {
            (Some(task), _) => _ = task.show(ui, "Working out the results…"),
            (None, Some(data::Error::Cancelled)) => drop(self.failure.take_if(|_| start_again(ui))),
            (None, Some(error)) => drop(widgets::banner(
                ui,
                Tone::Danger,
                widgets::sentence(&error.to_string()),
            )),
            (None, None) => {}
        }
    }
}
