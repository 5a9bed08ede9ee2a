//! The files to import, and the map that holds the corrections.

use std::path::{Path, PathBuf};

use egui::{Label, Ui};
use import::{Import, Map};

use crate::background::Background;
use crate::widgets::{self, PathField, PathKind, Tone};

/// A map that has been read, or a sentence about one that has been written.
enum MapOutcome {
    Read(Box<Map>),
    Written(String),
}

pub(super) struct Sources {
    file: PathField,
    map: PathField,
    shows_map: bool,
    job: Option<Background<anyhow::Result<MapOutcome>>>,
    news: Option<(Tone, String)>,
}

impl Sources {
    pub(super) fn new(study: &Path) -> Self {
        let map = PathField::new("Map file", PathKind::Open, study.with_extension("map.toml"));
        Self {
            file: empty_field(),
            map,
            shows_map: false,
            job: None,
            news: None,
        }
    }

    /// Returns whether the files are to be read again.
    pub(super) fn show(&mut self, ui: &mut Ui, import: &mut Import) -> bool {
        self.take_news(import);
        let dropped = ui.input(|input| {
            input
                .raw
                .dropped_files
                .iter()
                .map(|file| file.path().to_owned())
                .collect()
        });
        let mut added: Vec<PathBuf> = if ui.is_enabled() { dropped } else { Vec::new() };
        if import.files.is_empty() {
            widgets::heading(ui, "Choose the files, or drop them here");
            let text = "CSV, xlsx, ods or xls, from a survey tool or typed by hand. Files about the same people are \
                        joined by participant code. Nothing changes until you choose Import.";
            widgets::note(ui, text);
        }
        import.files.retain(|file| !listed(ui, file));
        let field = self.file.show(ui);
        let mut again = false;
        ui.horizontal_wrapped(|ui| {
            let pressed = widgets::button_if(ui, self.file.path().is_some(), "Add the file");
            if let Some(file) = self
                .file
                .path()
                .filter(|_| pressed.clicked() || widgets::submitted(&field))
            {
                added.push(file);
                self.file = empty_field();
            }
            again = !import.files.is_empty() && widgets::button(ui, "Read again").clicked();
            self.shows_map ^= widgets::button(ui, "Map of corrections…").clicked();
            ui.checkbox(&mut import.simulated, "These people are simulated");
        });
        ui.checkbox(
            &mut import.replace,
            "Replace earlier imported values that differ",
        );
        for file in added {
            if file
                .extension()
                .is_some_and(|extension| extension == "toml")
            {
                self.load(ui, file);
            } else if !import.files.contains(&file) {
                import.files.push(file);
            }
        }
        if self.shows_map {
            self.map_row(ui, &mut import.map);
        }
        if let Some((tone, text)) = &self.news {
            widgets::banner(ui, *tone, text);
        }
        again
    }

    fn map_row(&mut self, ui: &mut Ui, map: &mut Map) {
        ui.separator();
        self.map.show(ui);
        let Some(path) = self.map.path() else { return };
        ui.horizontal(|ui| {
            if widgets::button(ui, "Load the map").clicked() {
                self.load(ui, path.clone());
            }
            if *map == Map::default() {
                ui.disable();
            }
            if widgets::button(ui, "Save the map").clicked() {
                let map = map.clone();
                let text = format!("The corrections are in {}.", path.display());
                self.job = Some(Background::spawn(ui.ctx(), move || {
                    Ok(map.write(&path).map(|()| MapOutcome::Written(text))?)
                }));
            }
            if widgets::button(ui, "Undo all corrections").clicked() {
                *map = Map::default();
                self.news = None;
            }
        });
    }

    fn load(&mut self, ui: &Ui, path: PathBuf) {
        self.job = Some(Background::spawn(ui.ctx(), move || {
            Ok(Map::read(&path).map(|map| MapOutcome::Read(map.into()))?)
        }));
    }

    fn take_news(&mut self, import: &mut Import) {
        let Some(done) = Background::finish(&mut self.job) else {
            return;
        };
        self.news = Some(match done {
            Ok(MapOutcome::Read(map)) => {
                import.map = *map;
                (Tone::Good, "The map is in use.".to_owned())
            }
            Ok(MapOutcome::Written(text)) => (Tone::Good, text),
            Err(error) => (Tone::Danger, error.to_string()),
        });
    }
}

fn empty_field() -> PathField {
    PathField::to_open("File to import")
}

/// Returns whether the file is to be taken off the list.
fn listed(ui: &mut Ui, file: &Path) -> bool {
    let name = file
        .file_name()
        .unwrap_or(file.as_os_str())
        .to_string_lossy();
    let row = |ui: &mut Ui| {
        let removed = widgets::link_button(ui, "Remove", format!("Remove {name}")).clicked();
        ui.add(Label::new(file.display().to_string()).truncate());
        removed
    };
    ui.horizontal(row).inner
}
