//! The dialog that merges other stations' files, all or nothing.

use egui::Ui;
use store::Store;

use super::{News, OpenStudy};
use crate::widgets::{self, PathField};

pub(super) struct Merging {
    files: Vec<PathField>,
}

impl Merging {
    pub(super) fn new() -> Self {
        Self {
            files: vec![PathField::to_open("The other station's file")],
        }
    }

    /// Returns whether it is done with.
    pub(super) fn form(&mut self, ui: &mut Ui, open: &mut OpenStudy) -> bool {
        widgets::note(
            ui,
            "This adds their data here, and leaves the other files as they are. Merge as often as you like, in any order.",
        );
        for file in &mut self.files {
            widgets::focus_first(&file.show(ui));
        }
        let others: Vec<_> = self.files.iter().filter_map(PathField::path).collect();
        let has_room = others.len() == self.files.len() && others.len() < Store::MAX_MERGED_FILES;
        if widgets::button_if(ui, has_room, "Add another file").clicked() {
            self.files.push(PathField::to_open("Another file"));
        }
        let (merge, cancel) = widgets::action_or_cancel(ui, "Merge", !others.is_empty());
        if !merge {
            return cancel;
        }
        open.run_with_progress(ui.ctx(), "Merging…", move |store, progress| {
            let merged = store.merge(&others, progress)?;
            // Clashes are left out, because they stay on the page until they are settled.
            Ok(News {
                warnings: merged.file_warnings(),
                ..merged.to_string().into()
            })
        });
        true
    }
}
