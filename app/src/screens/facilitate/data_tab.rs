//! The Data tab: bringing data into the study, and taking it out.

use std::path::{Path, PathBuf};

use analysis::export::{Export, Format, Replays};
use egui::Ui;

use super::sharing_form::SharingForm;
use super::{News, OpenStudy, TAB_WIDTH, Tab};
use crate::screens::{Destination, Env};
use crate::theme::GAP_SMALL;
use crate::widgets::{self, PathField, PathKind};

#[derive(Default)]
pub(super) struct DataTab {
    export: ExportForm,
    imports: super::imports::Imports,
}

impl Tab for DataTab {
    fn show(&mut self, ui: &mut Ui, open: &mut OpenStudy, _: &mut Env) -> Option<Destination> {
        widgets::page(ui, TAB_WIDTH, |ui| {
            if open.is_busy() {
                ui.disable();
            }
            let imports = widgets::card(ui, |ui| {
                widgets::heading(ui, "Import scores and answers");
                widgets::note(
                    ui,
                    "Add what was collected on paper or in a survey tool, from CSV or a workbook.",
                );
                let clicked = widgets::button(ui, "Import files…").clicked();
                self.imports.show(ui, open);
                clicked
            });
            ui.add_space(GAP_SMALL);
            widgets::card(ui, |ui| self.export.show(ui, open));
            imports.then(|| Destination::Import(open.file()))
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Files {
    Tables(Format),
    Replays,
}

impl Default for Files {
    fn default() -> Self {
        Self::Tables(Format::default())
    }
}

#[derive(Default)]
struct ExportForm {
    format: Files,
    share: bool,
    sharing: SharingForm,
    /// One for the full data and one for the de-identified, so that they do not end up side by side.
    folders: [Option<PathField>; 2],
}

impl ExportForm {
    fn show(&mut self, ui: &mut Ui, open: &mut OpenStudy) {
        widgets::heading(ui, "Export the data");
        widgets::note(
            ui,
            "Tidy tables of participants, answers, games, rounds, collapses and inputs, with a codebook.",
        );
        ui.add_space(GAP_SMALL);
        let tables = Format::ALL.map(|format| (Files::Tables(format), format.label()));
        widgets::segmented(
            ui,
            &mut self.format,
            &[&tables[..], &[(Files::Replays, "Replays")]].concat(),
        );
        widgets::note(ui, purpose(self.format));
        ui.add_space(GAP_SMALL);
        ui.checkbox(&mut self.share, "De-identify for sharing");
        let effect = if self.share {
            "Only those who are analysed, under fresh codes, and no dates, notes or free text. Someone who knows \
             a person’s score can still find them."
        } else {
            "Without this, the files hold participants’ codes, dates, notes and free text."
        };
        widgets::note(ui, effect);
        if self.share && self.format != Files::Replays {
            self.sharing.show(ui, &open.study);
        }
        ui.add_space(GAP_SMALL);
        let suggested =
            || PathField::new("Folder", PathKind::Folder, beside(&open.path, self.share));
        let folder = self.folders[usize::from(self.share)].get_or_insert_with(suggested);
        let field = folder.show(ui);
        let pressed = widgets::primary_button_if(ui, folder.path().is_some(), "Export");
        if let Some(out) = folder
            .path()
            .filter(|_| pressed.clicked() || widgets::submitted(&field))
        {
            let format = self.format;
            let share = self.share;
            let sharing = share.then(|| self.sharing.choices().clone());
            open.run_with_progress(ui.ctx(), "Exporting…", move |store, progress| {
                let done = match format {
                    Files::Tables(format) => {
                        Export::new(format, sharing).write(store, &out, progress)
                    }
                    Files::Replays if share => Replays::Shared.write(store, &out, progress),
                    Files::Replays => Replays::Anonymous.write(store, &out, progress),
                }?;
                Ok(News {
                    text: done.summary(&out),
                    warnings: done.warnings,
                    made: Some(out),
                })
            });
        }
    }
}

fn purpose(files: Files) -> &'static str {
    let Files::Tables(format) = files else {
        return "No tables, but a small .qtr file for each game, to watch in qtetris.";
    };
    match format {
        Format::Parquet => {
            "A small file for each table, with its types. Best for pandas, polars and large studies."
        }
        Format::Xlsx => "One workbook with a sheet for each table. Codes such as 007 stay text.",
        Format::PsychDs => {
            "CSV files with a machine-readable description, laid out for a data repository."
        }
        _ => "A file for each table, which R, JASP and SPSS read.",
    }
}

fn beside(study: &Path, share: bool) -> PathBuf {
    let stem = study.file_stem().unwrap_or_default().to_string_lossy();
    study.with_file_name(format!("{stem}-{}", if share { "shared" } else { "data" }))
}
