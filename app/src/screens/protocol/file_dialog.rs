//! Asks for the file of an action, and runs it.

use std::path::{Path, PathBuf};

use anyhow::Result;
use egui::Ui;
use study::protocol::Draft;

use super::file_action::{FileAction, FileOutcome};
use crate::background::Background;
use crate::widgets::{self, PathField, PathKind, Tone};

const MAX_DESCRIPTION_CHARS: usize = 500;

pub(super) struct FileDialog {
    file_action: FileAction,
    file: PathField,
    /// Of a picture.
    description: String,
    task: Option<Background<Result<FileOutcome>>>,
    failure: Option<String>,
    /// The file that the user has been told exists.
    existing: Option<PathBuf>,
}

impl FileDialog {
    pub(super) fn new(file_action: FileAction, study: &Path) -> Self {
        let kind = if file_action.writes() {
            PathKind::Save
        } else {
            PathKind::Open
        };
        let [.., label] = file_action.words();
        Self {
            file: PathField::new(label, kind, file_action.suggested_file(study)),
            file_action,
            description: String::new(),
            task: None,
            failure: None,
            existing: None,
        }
    }

    /// Returns whether it is over.
    pub(super) fn show(&mut self, ui: &Ui, draft: &mut Draft) -> bool {
        match Background::finish(&mut self.task) {
            Some(Ok(FileOutcome::Exists(path))) => {
                self.existing = Some(path);
                self.failure = None;
            }
            Some(outcome) => {
                match outcome.and_then(|it| self.file_action.finish(&it, &self.description, draft))
                {
                    Ok(()) => return true,
                    Err(error) => self.failure = Some(widgets::sentence(&error.to_string())),
                }
            }
            None => {}
        }
        let [title, ..] = self.file_action.words();
        widgets::dialog(ui, title, |ui| self.form(ui))
    }

    /// Returns whether it was cancelled.
    fn form(&mut self, ui: &mut Ui) -> bool {
        let replaces = self.existing.is_some() && self.existing == self.file.path();
        let is_picture = matches!(self.file_action, FileAction::AddPicture(_));
        let [_, note, _] = self.file_action.words();
        let (note, action) = match self.file_action.writes() {
            true if replaces => ("That file exists already.", "Replace the file"),
            true => (note, "Write the file"),
            false if is_picture => (note, "Add the picture"),
            false => (note, "Load"),
        };
        widgets::note(ui, note);
        widgets::focus_first(&self.file.show(ui));
        if is_picture {
            let label = "What it shows, for those who cannot see it";
            widgets::text_field(ui, label, &mut self.description, MAX_DESCRIPTION_CHARS);
        }
        if let Some(failure) = &self.failure {
            widgets::banner(ui, Tone::Danger, failure);
        }
        if self.task.is_some() {
            widgets::busy(ui, "Working…", None);
        }
        let is_described = !is_picture || !self.description.trim().is_empty();
        let path = self
            .file
            .path()
            .filter(|_| self.task.is_none() && is_described);
        let (go, cancel) = widgets::action_or_cancel(ui, action, path.is_some());
        if let Some(path) = path.filter(|_| go) {
            let file_action = self.file_action.clone();
            self.task = Some(Background::spawn(ui.ctx(), move || {
                file_action.run(path, replaces)
            }));
        }
        cancel
    }
}
