//! The dialog that saves one game as a `.qtr` file.

use std::path::{Path, PathBuf};

use egui::Ui;
use store::Store;
use study::replay::{EXTENSION, MAX_NAME_CHARS};
use study::{Action, Id, Replay};

use super::Env;
use crate::background::Background;
use crate::theme::GAP_SMALL;
use crate::widgets::{self, PathField, PathKind, Tone};

pub(crate) struct SaveReplay {
    source: PathBuf,
    folder: PathBuf,
    /// Whether the form opens with a field for the player's name, which a challenge's ranking shows.
    pub(super) asks_for_name: bool,
    reading: Option<Background<anyhow::Result<Replay>>>,
    form: Option<ReplayForm>,
    writing: Option<Background<anyhow::Result<PathBuf>>>,
    outcome: Option<Result<PathBuf, String>>,
}

struct ReplayForm {
    replay: Replay,
    path: PathField,
    identifies: bool,
    /// Asked for, unless the game has a player already.
    name: String,
    keeps_notes: bool,
}

impl SaveReplay {
    /// For a game in a study, a library or a replay file.
    pub(crate) fn new(env: &Env, source: PathBuf, game: Id) -> Self {
        let reading = Some(Background::spawn(
            &env.ctx,
            env.reader_of_game(source.clone(), game),
        ));
        Self {
            source,
            folder: env.home.documents(),
            asks_for_name: false,
            reading,
            form: None,
            writing: None,
            outcome: None,
        }
    }

    /// Shows the dialog in `slot`, if there is one, and empties the slot once it is closed.
    pub(crate) fn show(slot: &mut Option<Self>, ui: &Ui) {
        slot.take_if(|dialog| {
            widgets::dialog(ui, "Save as a replay file", |ui| dialog.contents(ui))
        });
    }

    /// Returns whether to close.
    fn contents(&mut self, ui: &mut Ui) -> bool {
        match Background::finish(&mut self.reading) {
            Some(Ok(replay)) => {
                self.form = Some(ReplayForm::new(replay, &self.folder, self.asks_for_name))
            }
            Some(Err(error)) => self.outcome = Some(Err(error.to_string())),
            None => {}
        }
        if let Some(written) = Background::finish(&mut self.writing) {
            self.outcome = Some(written.map_err(|error| error.to_string()));
        }
        if let Some(Ok(path)) = &self.outcome {
            widgets::banner(ui, Tone::Good, format!("Saved as {}", path.display()));
            return widgets::default_button(ui, "Done").clicked() || widgets::escape(ui);
        }
        let submitted = self.form.as_mut().is_some_and(|form| form.show(ui));
        if let Some(Err(failure)) = &self.outcome {
            widgets::failure(ui, failure);
        }
        ui.add_space(GAP_SMALL);
        let path = self
            .form
            .as_ref()
            .and_then(ReplayForm::path)
            .filter(|_| self.writing.is_none());
        let (save, cancel) = widgets::from_the_right(ui, |ui| {
            let save = widgets::primary_button_if(ui, path.is_some(), "Save");
            (save.clicked(), widgets::button(ui, "Cancel").clicked())
        });
        if let Some((form, path)) = self.form.as_ref().zip(path).filter(|_| save || submitted) {
            let replay = form.chosen();
            let source = self.source.clone();
            self.writing = Some(Background::spawn(ui.ctx(), move || {
                write(&replay, &source, path)
            }));
        }
        cancel || widgets::escape(ui)
    }
}

fn write(replay: &Replay, source: &Path, path: PathBuf) -> anyhow::Result<PathBuf> {
    let study = replay.name.is_some().then_some(source);
    write_copy(study, &path, &replay.to_file()?)?;
    Ok(path)
}

/// Writes a new file with something of a game in it. A study logs its copies, so that a withdrawal's receipt can list
/// them.
pub(super) fn write_copy(study: Option<&Path>, path: &Path, bytes: &[u8]) -> store::Result<()> {
    let write = || store::files::write_new(path, bytes);
    match study {
        Some(study) => Store::open(study)?.write_out(Action::Export, path, |_| write()),
        None => write(),
    }
}

impl ReplayForm {
    fn new(replay: Replay, folder: &Path, identifies: bool) -> Self {
        let path = PathField::new(
            "Replay file",
            PathKind::Save,
            folder.join(replay.file_name(None)),
        );
        // A researcher's notes may well be about the person.
        Self {
            path,
            identifies,
            name: String::new(),
            keeps_notes: replay.name.is_none(),
            replay,
        }
    }

    /// Returns whether Enter was pressed in the path.
    fn show(&mut self, ui: &mut Ui) -> bool {
        widgets::note(
            ui,
            "A small file with the game’s keys or moves and their times. Anyone with qtetris can watch it.",
        );
        let field = self.path.show(ui);
        widgets::focus_first(&field);
        let who = self.replay.player.as_deref().unwrap_or("my name");
        ui.checkbox(&mut self.identifies, format!("Include {who} and the date"));
        if self.identifies && self.replay.player.is_none() {
            widgets::text_field(ui, "Your name", &mut self.name, MAX_NAME_CHARS);
        }
        if !self.replay.notes.is_empty() {
            ui.checkbox(
                &mut self.keeps_notes,
                format!("Include the notes ({})", self.replay.notes.len()),
            );
        }
        widgets::submitted(&field)
    }

    fn path(&self) -> Option<PathBuf> {
        self.path.path().map(|path| {
            if path.extension().is_none() {
                path.with_extension(EXTENSION)
            } else {
                path
            }
        })
    }

    fn chosen(&self) -> Replay {
        let mut replay = self.replay.clone();
        replay
            .player
            .get_or_insert_with(|| self.name.trim().to_owned());
        replay.notes.retain(|_| self.keeps_notes);
        if self.identifies {
            replay
        } else {
            replay.anonymous()
        }
    }
}
