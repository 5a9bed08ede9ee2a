//! The ways out when saving fails: another file, or knowingly giving up what is not saved.

use std::path::{Path, PathBuf};

use egui::Ui;

use super::Env;
use crate::background::Background;
use crate::widgets::{self, PathField, PathKind, Tone};

/// Asks for a new file, and has it written. `T` is what goes on saving there.
pub(super) struct Rescue<T> {
    file: PathField,
    saving: Option<Background<anyhow::Result<T>>>,
    failure: Option<String>,
    asks_to_give_up: bool,
}

impl<T: Send + 'static> Rescue<T> {
    /// For the data that belongs in the file `failing`.
    pub(super) fn new(failing: &Path, env: &Env) -> Self {
        let stem = failing.file_stem().unwrap_or_default().to_string_lossy();
        let now = chrono::Local::now();
        let path = env.home.documents().join(format!(
            "{stem}-rescued-{}.sqlite",
            now.format("%Y-%m-%d-%H%M%S")
        ));
        let file = PathField::new("New file, on a drive that works", PathKind::Save, path);
        Self {
            file,
            saving: None,
            failure: None,
            asks_to_give_up: false,
        }
    }

    pub(super) fn is_saving(&self) -> bool {
        self.saving.is_some()
    }

    /// What goes on saving in the new file, once that has been written.
    pub(super) fn finish(&mut self) -> Option<T> {
        let saved = Background::finish(&mut self.saving)?;
        self.failure = saved.as_ref().err().map(ToString::to_string);
        saved.ok()
    }

    /// Returns whether the user gives up, having been told of the `loss`.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        loss: &str,
        save: impl FnOnce(PathBuf) -> anyhow::Result<T> + Send + 'static,
    ) -> bool {
        if self.is_saving() {
            widgets::busy(ui, "Saving…", None);
            return false;
        }
        if self.asks_to_give_up {
            widgets::banner(ui, Tone::Warning, loss);
            let buttons = |ui: &mut Ui| {
                self.asks_to_give_up = !widgets::default_button(ui, "Keep trying").clicked();
                widgets::danger_button(ui, "Give it up and leave").clicked()
            };
            return ui.horizontal_wrapped(buttons).inner;
        }
        let field = self.file.show(ui);
        if let Some(failure) = &self.failure {
            widgets::failure(ui, failure);
        }
        ui.horizontal_wrapped(|ui| {
            let pressed =
                widgets::primary_button(ui, "Save there").clicked() || widgets::submitted(&field);
            if let Some(path) = self.file.path().filter(|_| pressed) {
                self.saving = Some(Background::spawn(ui.ctx(), move || save(path)));
            }
            self.asks_to_give_up = widgets::button(ui, "Leave without saving…").clicked();
        });
        false
    }
}

/// Drops a writer on another thread, because its last attempt on a failing drive may take long.
pub(super) fn let_go(writer: impl Send + 'static) {
    std::thread::spawn(move || drop(writer));
}
