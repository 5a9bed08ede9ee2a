//! The people whom only backups still hold, so that they can withdraw too.

use std::path::Path;

use egui::{Context, Ui};
use store::Store;
use study::{Holding, Id};

use crate::background::Background;
use crate::theme::GAP_SMALL;
use crate::widgets::{self, Column, Table};

#[derive(Default)]
pub(super) struct LeftBehind {
    looking: Option<Background<anyhow::Result<Vec<Holding>>>>,
    people: Vec<Holding>,
}

impl LeftBehind {
    pub(super) fn look(&mut self, ctx: &Context, study: &Path) {
        let study = study.to_owned();
        self.people.clear();
        self.looking = Some(Background::spawn(ctx, move || {
            Ok(Store::open(&study)?.only_in_backups()?)
        }));
    }

    /// Returns the session to withdraw.
    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Id> {
        // The list of backups above says what is wrong with the files.
        if let Some(Ok(people)) = Background::finish(&mut self.looking) {
            self.people = people;
            self.people.sort_by(|a, b| a.code().cmp(b.code()));
        }
        if self.people.is_empty() {
            return None;
        }
        ui.add_space(GAP_SMALL);
        let mut chosen = None;
        ui.push_id("only in backups", |ui| {
            widgets::card(ui, |ui| {
                widgets::heading(ui, "Only in backups");
                widgets::note(
                    ui,
                    "A restore or an undone import took these people out of the study.",
                );
                let columns = [
                    Column::wide("Participant", 160.0),
                    Column::text("Session", 110.0),
                    Column::text("", 100.0),
                ];
                Table::new(&columns).show(ui, &self.people, |row, person| {
                    row.text(person.code().as_str());
                    row.weak(person.session().short());
                    let name = format!("Withdraw {}", person.code());
                    if row.link("Withdraw…", name) {
                        chosen = Some(person.session());
                    }
                });
            })
        });
        chosen
    }
}
