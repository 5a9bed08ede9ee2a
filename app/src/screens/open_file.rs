//! The button and the dialog that ask for a file to open.

use std::path::PathBuf;

use egui::Ui;

use super::Destination;
use crate::theme::GAP_SMALL;
use crate::widgets::{self, PathField};

/// Holds a field while the dialog is open.
#[derive(Default)]
pub(super) struct OpenFile(Option<PathField>);

impl OpenFile {
    /// Returns where to go for a replay file, once one is chosen.
    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Destination> {
        let help = "Choose a .qtr file. You can also drop one on this window.";
        self.ask(ui, "Open a replay", "Replay file", help)
            .map(Destination::File)
    }

    pub(super) fn ask(
        &mut self,
        ui: &mut Ui,
        title: &str,
        label: &'static str,
        help: &str,
    ) -> Option<PathBuf> {
        if widgets::button(ui, format!("{title}…")).clicked() {
            self.0 = Some(PathField::to_open(label));
        }
        let field = self.0.as_mut()?;
        let (path, cancelled) = widgets::dialog(ui, title, |ui| {
            widgets::note(ui, help);
            let typed = field.show(ui);
            widgets::focus_first(&typed);
            ui.add_space(GAP_SMALL);
            widgets::from_the_right(ui, |ui| {
                let open = widgets::primary_button_if(ui, field.path().is_some(), "Open");
                let path = field
                    .path()
                    .filter(|_| open.clicked() || widgets::submitted(&typed));
                (
                    path,
                    widgets::button(ui, "Cancel").clicked() || widgets::escape(ui),
                )
            })
        });
        self.0.take_if(|_| path.is_some() || cancelled);
        path
    }
}
