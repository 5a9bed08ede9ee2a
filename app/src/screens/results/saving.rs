//! The dialog that saves a figure.

use std::path::Path;
use std::sync::Arc;

use egui::Ui;
use reports::Figure;
use study::Action;

use crate::screens::news::News;
use crate::screens::open_study::OpenStudy;
use crate::widgets::{self, PathField, PathKind};

pub(crate) struct Saving {
    figure: Arc<Figure>,
    ending: &'static str,
    file: PathField,
}

impl Saving {
    /// It suggests a place beside the study.
    pub(crate) fn new(figure: Arc<Figure>, study: &Path) -> Self {
        let file = PathField::new(
            "New file",
            PathKind::Save,
            study.with_file_name(format!("{}.svg", figure.id)),
        );
        Self {
            figure,
            ending: "svg",
            file,
        }
    }

    pub(in crate::screens) fn show(slot: &mut Option<Self>, ui: &Ui, open: &mut OpenStudy) {
        slot.take_if(|saving| {
            widgets::dialog(ui, "Save the figure", |ui| saving.contents(ui, open))
        });
    }

    /// Returns whether the dialog is done with.
    fn contents(&mut self, ui: &mut Ui, open: &mut OpenStudy) -> bool {
        let formats = [("svg", "SVG, which scales"), ("png", "PNG, at 300 dpi")];
        if widgets::segmented(ui, &mut self.ending, &formats).changed()
            && let Some(path) = self.file.path()
        {
            self.file =
                PathField::new("New file", PathKind::Save, path.with_extension(self.ending));
        }
        let field = self.file.show(ui);
        widgets::focus_first(&field);
        let path = self.file.path().filter(|_| !open.is_busy());
        let buttons = |ui: &mut Ui| {
            let save = widgets::primary_button_if(ui, path.is_some(), "Save").clicked();
            (
                save || widgets::submitted(&field),
                widgets::button(ui, "Cancel").clicked() || widgets::escape(ui),
            )
        };
        let (save, cancelled) = ui.horizontal(buttons).inner;
        let Some(path) = path.filter(|_| save) else {
            return cancelled;
        };
        let path = if path.extension().is_none() {
            path.with_extension(self.ending)
        } else {
            path
        };
        let figure = Arc::clone(&self.figure);
        open.run(ui.ctx(), "Saving the figure…", move |store| {
            // A point is a person's value, so a withdrawal's receipt must list the file.
            if figure.points.is_empty() {
                figure.save(&path)?;
            } else {
                store.write_out(Action::Report, &path, |_| figure.save(&path))?;
            }
            Ok(News::made("The figure", path))
        });
        true
    }
}
