//! Who is at which step in a browser, on the Overview tab.

use std::sync::Arc;

use egui::Ui;
use study::{Flow, Id, SessionState, Study};

use crate::theme::GAP_SMALL;
use crate::widgets::{self, Column, Table};

const COLUMNS: [Column<'_>; 4] = [
    Column::text("Participant", 110.0),
    Column::text("Step", 80.0),
    Column::wide("At", 200.0),
    Column::text("There since", 140.0),
];

#[derive(Default)]
pub(super) struct ByLink {
    /// With the snapshot that they are of.
    rows: Option<(Arc<Study>, Vec<AtWork>)>,
}

struct AtWork {
    session: Id,
    code: String,
    step: String,
    place: String,
    since: String,
}

fn at_work(study: &Study) -> Vec<AtWork> {
    let sessions = study
        .by_link()
        .filter(|it| it.state == SessionState::InProgress);
    let row = |session| {
        let (step, steps, place) = Flow::whereabouts(study, session);
        let since = session
            .steps
            .last()
            .map_or(session.started_at, |step| step.at);
        AtWork {
            session: session.id,
            code: session.code.to_string(),
            step: format!("{step} of {steps}"),
            place,
            since: since.local(),
        }
    };
    sessions.map(row).collect()
}

impl ByLink {
    /// Returns the participant to look at.
    pub(super) fn show(&mut self, ui: &mut Ui, study: &Arc<Study>) -> Option<Id> {
        self.rows.take_if(|(known, _)| !Arc::ptr_eq(known, study));
        let (_, rows) = self
            .rows
            .get_or_insert_with(|| (Arc::clone(study), at_work(study)));
        if rows.is_empty() {
            return None;
        }
        let mut see = None;
        widgets::card(ui, |ui| {
            widgets::heading(ui, format!("Taking part by link: {}", rows.len()));
            ui.push_id("by link", |ui| {
                Table::new(&COLUMNS).show(ui, rows, |row, it| {
                    if row.link(&it.code, format!("Look at {}", it.code)) {
                        see = Some(it.session);
                    }
                    row.text(&it.step);
                    row.text(&it.place);
                    row.weak(&it.since);
                });
            });
        });
        ui.add_space(GAP_SMALL);
        see
    }
}
