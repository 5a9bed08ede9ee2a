//! How a job on a study went, and the banner that says so.

use std::path::PathBuf;

use egui::Ui;

use crate::widgets::{self, Tone};

/// How a job went. With no text, nothing is shown.
#[derive(Default)]
pub(super) struct News {
    pub(super) text: String,
    /// What to look into, although the job was done.
    pub(super) warnings: Vec<String>,
    /// A file or folder that the job made, and that the system can open.
    pub(super) made: Option<PathBuf>,
}

impl From<String> for News {
    fn from(text: String) -> Self {
        Self {
            text,
            ..Self::default()
        }
    }
}

impl News {
    /// Says where `what` has been written, and offers to open it.
    pub(super) fn made(what: &str, path: PathBuf) -> Self {
        Self {
            text: format!("{what} is in {}", path.display()),
            made: Some(path),
            ..Self::default()
        }
    }
}

/// Returns what to show from now on.
pub(super) fn banner(ui: &mut Ui, (tone, news): (Tone, News)) -> Option<(Tone, News)> {
    let row = |ui: &mut Ui| {
        let dismissed = widgets::button(ui, "Dismiss").clicked();
        if let Some(made) = &news.made
            && widgets::primary_button(ui, "Open it").clicked()
            && let Err(error) = open::that_detached(made)
        {
            return Some((
                Tone::Danger,
                format!("No program would open {} ({error}).", made.display()).into(),
            ));
        }
        ui.vertical(|ui| {
            widgets::banner(ui, tone, &news.text);
            if !news.warnings.is_empty() {
                widgets::banner(ui, Tone::Warning, news.warnings.join("\n"));
            }
        });
        (!dismissed).then_some((tone, news))
    };
    widgets::from_the_right(ui, row)
}
