//! The Stations tab: adding a laptop, merging its file, and what that leaves to settle.

use std::path::Path;
use std::sync::Arc;

use egui::Ui;
use study::{Id, Station, Study};

use super::held_back::HeldBack;
use super::merging::Merging;
use super::{OpenStudy, TAB_WIDTH, Tab};
use crate::screens::{Destination, Env};
use crate::theme::GAP_SMALL;
use crate::widgets::{self, Column, PathField, PathKind, Table, Tone};

#[derive(Default)]
pub(super) struct StationsTab {
    adding: Option<NewStation>,
    merging: Option<Merging>,
    held_back: HeldBack,
}

struct NewStation {
    name: String,
    prefix: String,
    file: PathField,
}

impl Tab for StationsTab {
    fn show(&mut self, ui: &mut Ui, open: &mut OpenStudy, _: &mut Env) -> Option<Destination> {
        let study = Arc::clone(&open.study);
        let next = widgets::page(ui, TAB_WIDTH, |ui| {
            if open.is_busy() {
                ui.disable();
            }
            let see = self.held_back.show(ui, open);
            let stations =
                |ui: &mut Ui| widgets::card(ui, |ui| self.stations(ui, &study, &open.path));
            let invites = ui.push_id("stations", stations).inner;
            let see = see.or(invites.then(|| Destination::Invitation(open.file())));
            see.or(
                withdrawals(ui, &study).map(|session| Destination::Withdrawal {
                    study: open.file(),
                    session,
                }),
            )
        });
        self.held_back.show_dialogs(ui, open);
        self.adding
            .take_if(|adding| widgets::dialog(ui, "Add a station", |ui| adding.form(ui, open)));
        self.merging
            .take_if(|merging| widgets::dialog(ui, "Merge files", |ui| merging.form(ui, open)));
        next
    }
}

impl StationsTab {
    /// Returns whether people are to be invited by link.
    fn stations(&mut self, ui: &mut Ui, study: &Study, path: &Path) -> bool {
        widgets::heading(ui, "Stations");
        widgets::note(
            ui,
            "Each laptop has its own copy of the study and needs no network. Merge their files here.",
        );
        let columns = [
            Column::wide("Station", 200.0),
            Column::text("Codes", 130.0),
            Column::text("Latest session", 140.0),
            Column::number("First order", 90.0),
            Column::number("Sessions", 80.0),
        ];
        Table::new(&columns).show(ui, &study.stations, |row, station| {
            row.text(format!(
                "{}{}",
                station.name,
                if station.id == study.station.id {
                    " (this file)"
                } else {
                    ""
                }
            ));
            row.text(format!("{}001, …", station.prefix));
            row.weak(
                study
                    .sessions_at(station)
                    .last()
                    .map_or("–".to_owned(), |session| session.started_at.local()),
            );
            row.text(station.first_row.saturating_add(1).to_string());
            row.text(study.sessions_at(station).count().to_string());
        });
        ui.horizontal(|ui| {
            if widgets::button(ui, "Add a station").clicked() {
                self.adding = Some(NewStation::new(study, path));
            }
            if widgets::button(ui, "Merge files").clicked() {
                self.merging = Some(Merging::new());
            }
            widgets::button(ui, "Invite by link").clicked()
        })
        .inner
    }
}

impl NewStation {
    fn new(study: &Study, path: &Path) -> Self {
        let prefix = study.next_prefix().unwrap_or_default();
        let stem = path.file_stem().unwrap_or_default();
        let file = path.with_file_name(format!("{}-{prefix}.sqlite", stem.to_string_lossy()));
        Self {
            name: String::new(),
            prefix,
            file: PathField::new("File for that laptop", PathKind::Save, file),
        }
    }

    /// Returns whether it is done with.
    fn form(&mut self, ui: &mut Ui, open: &mut OpenStudy) -> bool {
        widgets::note(
            ui,
            "This writes a copy of the study, data and all, that gives out codes and orders of its own.",
        );
        widgets::focus_first(&widgets::text_field(
            ui,
            "Station name",
            &mut self.name,
            Station::MAX_NAME_CHARS,
        ));
        widgets::text_field(
            ui,
            "Code prefix",
            &mut self.prefix,
            Station::MAX_PREFIX_CHARS,
        );
        self.file.show(ui);
        let problem = open.study.new_station(&self.name, Some(&self.prefix)).err();
        if let Some(problem) = problem.as_ref().filter(|_| !self.name.trim().is_empty()) {
            widgets::banner(ui, Tone::Warning, widgets::sentence(&problem.to_string()));
        }
        let file = self.file.path().filter(|_| problem.is_none());
        let (write, cancel) = widgets::action_or_cancel(ui, "Write the copy", file.is_some());
        if let Some(file) = file.filter(|_| write) {
            let name = self.name.clone();
            let prefix = self.prefix.clone();
            open.run(ui.ctx(), "Writing the copy…", move |store| {
                let station = store.add_station(&file, &name, Some(&prefix))?;
                Ok(format!(
                    "Take {} to station {} and open it there.",
                    file.display(),
                    station.name
                )
                .into())
            });
        }
        write || cancel
    }
}

/// Returns the withdrawal to go over again.
fn withdrawals(ui: &mut Ui, study: &Study) -> Option<Id> {
    if study.withdrawals.is_empty() {
        return None;
    }
    ui.add_space(GAP_SMALL);
    widgets::card(ui, |ui| {
        widgets::heading(ui, "Withdrawals");
        widgets::note(
            ui,
            "Merge this file into every other station, which erases these people there too.",
        );
        let mut again = None;
        let columns = [
            Column::text("", 160.0),
            Column::wide("", 140.0),
            Column::text("", 220.0),
        ];
        Table::new(&columns).show(ui, &study.withdrawals, |row, withdrawal| {
            let id = withdrawal.session.short();
            row.text(format!("Session {id}"));
            row.weak(withdrawal.at.local());
            if row.link("Clean again, with a receipt", format!("Clean {id} again")) {
                again = Some(withdrawal.session);
            }
        });
        again
    })
}
