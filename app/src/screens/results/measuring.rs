//! The measures of the study's games, worked out again only when the games that count have changed.

use std::collections::BTreeMap;
use std::sync::Arc;

use analysis::measures::Summaries;
use egui::Ui;
use store::Store;
use study::{Id, Study};

use crate::background::{Background, start_again};
use crate::screens::open_study::OpenStudy;
use crate::widgets::{self};

struct Measured {
    /// The snapshot that this is of.
    of: Arc<Study>,
    faults: BTreeMap<Id, String>,
    /// The snapshot with those marked.
    verified: Arc<Study>,
    summaries: Summaries,
}

fn marked(study: &Arc<Study>, faults: &BTreeMap<Id, String>) -> Arc<Study> {
    let mut marked = Arc::clone(study);
    if !faults.is_empty() {
        Arc::make_mut(&mut marked).mark_faults(faults);
    }
    marked
}

#[derive(Default)]
pub(super) struct Measuring {
    done: Option<Measured>,
    working: Option<Background<anyhow::Result<Measured>>>,
    /// Why there are none, until the user asks again.
    failure: Option<anyhow::Error>,
}

impl Measuring {
    /// The verified study and its measures. `None` while another thread reads the recordings.
    pub(super) fn get(&mut self, ui: &Ui, open: &OpenStudy) -> Option<(Arc<Study>, Summaries)> {
        match Background::finish(&mut self.working) {
            Some(Ok(done)) => self.done = Some(done),
            Some(Err(error)) => self.failure = Some(error),
            None => {}
        }
        if let Some(done) = &mut self.done {
            if !Arc::ptr_eq(&done.of, &open.study) && done.of.sessions == open.study.sessions {
                done.of = Arc::clone(&open.study);
                done.verified = marked(&done.of, &done.faults);
            }
            if Arc::ptr_eq(&done.of, &open.study) {
                return Some((Arc::clone(&done.verified), Arc::clone(&done.summaries)));
            }
        }
        if self.working.is_none() && self.failure.is_none() {
            let study = Arc::clone(&open.study);
            let path = open.path.clone();
            self.working = Some(Background::with_progress(ui.ctx(), move |progress| {
                let mut store = Store::open(&path)?;
                let faults = store.faults(&study, progress)?;
                let verified = marked(&study, &faults);
                let summaries = analysis::measures::summaries(&mut store, &verified, progress)?;
                Ok(Measured {
                    of: study,
                    faults,
                    verified,
                    summaries,
                })
            }));
        }
        None
    }

    pub(super) fn show_progress(&mut self, ui: &mut Ui) {
        match (&self.working, &self.failure) {
            (Some(task), _) => _ = task.show(ui, "Working out the results…"),
            (None, Some(error))
                if matches!(error.downcast_ref(), Some(store::Error::Cancelled(_))) =>
            {
                drop(self.failure.take_if(|_| start_again(ui)))
            }
            (None, Some(error)) => drop(widgets::failure(ui, error)),
            (None, None) => {}
        }
    }
}
