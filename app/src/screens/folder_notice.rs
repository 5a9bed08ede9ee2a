//! The warning about a synced or network folder, for a path that may still be being typed.

use std::path::PathBuf;

use egui::Ui;

use crate::background::Background;
use crate::widgets::{self, Tone};

#[derive(Default)]
pub(super) struct FolderNotice {
    path: Option<PathBuf>,
    /// On another thread, because a network drive may be slow to answer.
    looking: Option<Background<Option<String>>>,
    warning: Option<String>,
}

impl FolderNotice {
    pub(super) fn show(&mut self, ui: &mut Ui, path: Option<PathBuf>) {
        self.warning = Background::finish(&mut self.looking).unwrap_or(self.warning.take());
        if path != self.path && self.looking.is_none() {
            self.path.clone_from(&path);
            self.looking = Some(Background::spawn(ui.ctx(), move || {
                store::folder_warning(&path?)
            }));
        }
        // In a scope, so that what follows keeps its id, and so the keyboard, when the warning appears.
        ui.scope(|ui| {
            self.warning
                .as_ref()
                .map(|warning| widgets::banner(ui, Tone::Warning, warning))
        });
    }
}
