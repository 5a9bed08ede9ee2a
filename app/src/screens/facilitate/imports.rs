//! The imports that have been made, each of which can be undone.

use std::sync::Arc;

use egui::Ui;
use study::Entry;

use super::OpenStudy;
use crate::widgets::{self, Column, Table};

#[derive(Default)]
pub(super) struct Imports {
    /// The one that waits for a yes.
    undoing: Option<Entry>,
}

impl Imports {
    pub(super) fn show(&mut self, ui: &mut Ui, open: &mut OpenStudy) {
        let study = Arc::clone(&open.study);
        let mut imports: Vec<_> = study.undoable_imports().collect();
        imports.reverse();
        if !imports.is_empty() {
            let columns = [
                Column::text("Imported", 130.0),
                Column::text("Station", 90.0),
                Column::wide("What", 240.0),
                Column::text("", 70.0),
            ];
            Table::new(&columns).show(ui, &imports, |row, import| {
                row.weak(import.at.local());
                row.weak(import.station.map_or("", |id| study.station_name(id)));
                row.text(&import.detail);
                let name = format!("Undo the import of {}", import.detail);
                if row.link("Undo…", name) {
                    self.undoing = Some(Entry::clone(import));
                }
            });
        }
        self.undoing.take_if(|import| {
            widgets::dialog(ui, "Undo this import?", |ui| confirm(ui, open, import))
        });
    }
}

/// Returns whether the dialog is done with.
fn confirm(ui: &mut Ui, open: &mut OpenStudy, import: &Entry) -> bool {
    ui.label(format!("It brought {}.", import.detail));
    widgets::note(
        ui,
        "All of that leaves the study, and any value that it replaced comes back.",
    );
    let (confirmed, cancelled) = widgets::action_or_cancel(ui, "Undo the import", !open.is_busy());
    if confirmed {
        let id = import.id.to_string();
        open.run(ui.ctx(), "Undoing the import…", move |store| {
            Ok(format!("Undid the import of {}.", store.undo_import(Some(&id))?).into())
        });
    }
    confirmed || cancelled
}
