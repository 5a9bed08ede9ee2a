//! Fields to type in.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use egui::{Key, Margin, Response, TextEdit, Ui};

use super::{button, focus_first, from_the_right, primary_button_if};
use crate::background::Background;

const MAX_PATH_CHARS: usize = 4096;

/// Adds a field in the app's style.
pub(crate) fn styled_field(ui: &mut Ui, field: TextEdit<'_>) -> Response {
    let response = ui.add(field.margin(Margin::symmetric(10, 7)));
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    response
}

/// One line under its label.
pub(crate) fn text_field(
    ui: &mut Ui,
    label: &str,
    text: &mut String,
    max_chars: usize,
) -> Response {
    let label = ui.label(label);
    styled_field(
        ui,
        TextEdit::singleline(text)
            .char_limit(max_chars)
            .desired_width(f32::INFINITY),
    )
    .labelled_by(label.id)
}

/// A short line that shows dots.
pub(crate) fn secret_field(
    ui: &mut Ui,
    label: &str,
    text: &mut String,
    max_chars: usize,
) -> Response {
    let label = ui.label(label);
    let field = TextEdit::singleline(text)
        .char_limit(max_chars)
        .password(true)
        .desired_width(180.0);
    styled_field(ui, field).labelled_by(label.id)
}

/// Whether Enter was pressed in a field.
pub(crate) fn submitted(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(Key::Enter))
}

/// What a [`PathField`] asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PathKind {
    Open,
    Save,
    Folder,
}

/// A path that can be picked in the system's dialog or typed, since some desktops have no dialog.
pub(crate) struct PathField {
    label: &'static str,
    kind: PathKind,
    text: String,
    dialog: Option<Background<anyhow::Result<Option<PathBuf>>>>,
    /// Why there was no dialog.
    failure: Option<String>,
}

impl PathField {
    pub(crate) fn new(label: &'static str, kind: PathKind, path: PathBuf) -> Self {
        Self {
            label,
            kind,
            text: path.to_string_lossy().into_owned(),
            dialog: None,
            failure: None,
        }
    }

    /// An empty field for a file that exists.
    pub(crate) fn to_open(label: &'static str) -> Self {
        Self::new(label, PathKind::Open, PathBuf::new())
    }

    /// The path, unless the field is empty. Quotes around it, as file managers copy it, are dropped.
    pub(crate) fn path(&self) -> Option<PathBuf> {
        let text = self.text.trim().trim_matches('"');
        let home = text
            .strip_prefix("~/")
            .and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        home.or_else(|| (!text.is_empty()).then(|| text.into()))
    }

    pub(crate) fn show(&mut self, ui: &mut Ui) -> Response {
        if let Some(picked) = Background::finish(&mut self.dialog) {
            self.failure = picked.as_ref().err().map(ToString::to_string);
            if let Ok(Some(path)) = picked {
                self.text = path.to_string_lossy().into_owned();
            }
        }
        let label = ui.label(self.label);
        let row = |ui: &mut Ui| {
            if button(ui, "Browse…").clicked() && self.dialog.is_none() {
                let kind = self.kind;
                let start = self.path().unwrap_or_default();
                self.dialog = Some(Background::spawn(ui.ctx(), move || pick(kind, &start)));
            }
            let field = TextEdit::singleline(&mut self.text)
                .char_limit(MAX_PATH_CHARS)
                .desired_width(f32::INFINITY);
            styled_field(ui, field.hint_text("Type a path, or browse")).labelled_by(label.id)
        };
        let field = from_the_right(ui, row);
        if let Some(failure) = &self.failure {
            super::note(ui, failure);
        }
        field
    }

    /// The field with a button below it. Returns the path once the button or Enter is pressed.
    pub(crate) fn ask(&mut self, ui: &mut Ui, action: &str) -> Option<PathBuf> {
        let field = self.show(ui);
        focus_first(&field);
        let pressed = primary_button_if(ui, self.path().is_some(), action).clicked();
        self.path().filter(|_| pressed || submitted(&field))
    }
}

fn pick(kind: PathKind, start: &std::path::Path) -> anyhow::Result<Option<PathBuf>> {
    // A missing dialog answers as a cancelled one does, but sooner than anybody could have seen it.
    const TOO_SOON: Duration = Duration::from_millis(400);
    let began = Instant::now();
    let mut dialog = rfd::FileDialog::new();
    if let Some(folder) = start.parent().filter(|folder| folder.is_dir()) {
        dialog = dialog.set_directory(folder);
    }
    let picked = match kind {
        PathKind::Open => dialog.pick_file(),
        PathKind::Save => dialog
            .set_file_name(start.file_name().unwrap_or_default().to_string_lossy())
            .save_file(),
        PathKind::Folder => dialog.pick_folder(),
    };
    anyhow::ensure!(
        picked.is_some() || began.elapsed() > TOO_SOON,
        "This desktop has no file dialog. Type the path, or install zenity."
    );
    Ok(picked)
}
