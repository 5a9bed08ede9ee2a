//! The audit log, as a tab and for one participant.

use egui::Ui;
use study::{Entry, Mark, Study};

use super::marking::{Marking, Subject};
use super::{OpenStudy, TAB_WIDTH, Tab};
use crate::screens::{Destination, Env};
use crate::widgets::{self, Column, Table};

#[derive(Default)]
pub(super) struct LogTab {
    marking: Option<Marking>,
}

impl Tab for LogTab {
    fn show(&mut self, ui: &mut Ui, open: &mut OpenStudy, _: &mut Env) -> Option<Destination> {
        widgets::page(ui, TAB_WIDTH, |ui| {
            widgets::from_the_right(ui, |ui| {
                if widgets::button(ui, "Add a note").clicked() {
                    self.marking = Some(Marking::new(Mark::Note, Subject::Study));
                }
                ui.vertical(|ui| {
                    widgets::note(
                        ui,
                        "Everything that has been done to the study, the latest first.",
                    )
                });
            });
            widgets::card(ui, |ui| {
                table(
                    ui,
                    &open.study,
                    &open.study.log.iter().rev().collect::<Vec<_>>(),
                )
            });
        });
        Marking::show(&mut self.marking, ui, open);
        None
    }
}

pub(super) fn table(ui: &mut Ui, study: &Study, entries: &[&Entry]) {
    let columns = [
        Column::text("When", 130.0),
        Column::text("Station", 70.0),
        Column::text("Participant", 100.0),
        Column::text("What", 200.0),
        Column::wide("Detail", 150.0),
    ];
    Table::new(&columns).show(ui, entries, |row, entry| {
        let session = entry.session.and_then(|id| study.session(id));
        let game = session.and_then(|session| {
            Some(
                study.game_name(
                    session,
                    session
                        .games
                        .iter()
                        .find(|game| Some(game.id) == entry.game)?,
                ),
            )
        });
        let detail = Some(entry.detail.replace('\n', " ")).filter(|detail| !detail.is_empty());
        row.weak(entry.at.local());
        row.weak(entry.station.map_or("", |id| study.station_name(id)));
        row.text(session.map_or("", |session| session.code.as_str()));
        row.text(entry.action.label());
        row.text(
            game.into_iter()
                .chain(detail)
                .collect::<Vec<_>>()
                .join(": "),
        );
    });
}
