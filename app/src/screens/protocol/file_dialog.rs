//! Loading a draft from a `.toml` file, and saving it to one.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use egui::Ui;
use store::files;
use study::Protocol;
use study::protocol::Draft;

use crate::background::Background;
use crate::widgets::{self, PathField, PathKind, Tone};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Direction {
    Load,
    Save,
}

enum Outcome {
    Loaded(String),
    Saved,
    Exists(PathBuf),
}

pub(super) struct FileDialog {
    direction: Direction,
    file: PathField,
    task: Option<Background<Result<Outcome>>>,
    failure: Option<String>,
    /// The file that the user has been told exists.
    existing: Option<PathBuf>,
}

impl FileDialog {
    pub(super) fn new(direction: Direction, path: PathBuf) -> Self {
        let kind = if direction == Direction::Load {
            PathKind::Open
        } else {
            PathKind::Save
        };
        Self {
            direction,
            file: PathField::new("Protocol file", kind, path),
            task: None,
            failure: None,
            existing: None,
        }
    }

    /// Returns whether it is over.
    pub(super) fn show(&mut self, ui: &Ui, draft: &mut Draft) -> bool {
        match Background::finish(&mut self.task) {
            Some(Ok(Outcome::Loaded(text))) => {
                draft.load(&text);
                return true;
            }
            Some(Ok(Outcome::Saved)) => return true,
            Some(Ok(Outcome::Exists(path))) => (self.existing, self.failure) = (Some(path), None),
            Some(Err(error)) => self.failure = Some(widgets::sentence(&error.to_string())),
            None => {}
        }
        let replaces = self.existing.is_some() && self.existing == self.file.path();
        let (title, note, action) = match self.direction {
            Direction::Load => (
                "Load a protocol",
                "It takes the place of what is in the editor. Undo brings that back.",
                "Load",
            ),
            Direction::Save if replaces => (
                "Save to a file",
                "That file exists already.",
                "Replace the file",
            ),
            Direction::Save => (
                "Save to a file",
                "The study itself changes only when you press Save.",
                "Write the file",
            ),
        };
        widgets::dialog(ui, title, |ui| {
            widgets::note(ui, note);
            widgets::focus_first(&self.file.show(ui));
            if let Some(failure) = &self.failure {
                widgets::banner(ui, Tone::Danger, failure);
            }
            let path = self.file.path().filter(|_| self.task.is_none());
            let (go, cancel) = widgets::action_or_cancel(ui, action, path.is_some());
            if let Some(path) = path.filter(|_| go) {
                let direction = self.direction;
                let text = draft.text().to_owned();
                self.task = Some(Background::spawn(ui.ctx(), move || match direction {
                    Direction::Load => Ok(Outcome::Loaded(files::read_text(
                        &path,
                        Protocol::MAX_BYTES,
                    )?)),
                    Direction::Save => save(path, &text, replaces),
                }));
            }
            cancel
        })
    }
}

fn save(path: PathBuf, text: &str, replaces: bool) -> Result<Outcome> {
    let is_toml = path
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
    ensure!(is_toml, "the name must end in .toml");
    if path.exists() && !replaces {
        return Ok(Outcome::Exists(path));
    }
    files::replace(&path, text.as_bytes())?;
    Ok(Outcome::Saved)
}
