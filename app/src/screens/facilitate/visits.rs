//! Who is to come back, on the Overview tab.

use egui::Ui;
use study::{Id, Study, Time, Timing};

use crate::theme::GAP_SMALL;
use crate::widgets::{self, Column, Table, Tone};

const COLUMNS: [Column<'_>; 5] = [
    Column::wide("Participant", 120.0),
    Column::number("Visit", 50.0),
    Column::text("From", 110.0),
    Column::text("Until", 110.0),
    Column::text("", 100.0),
];

/// Returns the participant to look at.
pub(super) fn show(ui: &mut Ui, study: &Study) -> Option<Id> {
    let now = Time::now();
    let expected = study.expected_back(now);
    if expected.is_empty() {
        return None;
    }
    let mut see = None;
    widgets::card(ui, |ui| {
        widgets::heading(ui, "Return visits");
        widgets::note(
            ui,
            "They come back under the same code, on any station that has their record.",
        );
        ui.push_id("visits", |ui| {
            Table::new(&COLUMNS).show(ui, &expected, |row, (session, visit)| {
                let code = session.code.as_str();
                if row.link(code, format!("Look at {code}")) {
                    see = Some(session.id);
                }
                row.text(visit.number.to_string());
                row.text(visit.opens.to_string());
                row.text(visit.closes.to_string());
                let timing = visit.timing(now);
                let tone = match timing {
                    Timing::Due => Tone::Good,
                    Timing::Early => Tone::Info,
                    Timing::Late => Tone::Warning,
                };
                row.cell(|ui| widgets::badge(ui, tone, timing.label()));
            });
        });
    });
    ui.add_space(GAP_SMALL);
    see
}
