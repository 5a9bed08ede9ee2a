//! Saves tags in the order given, as fast as they are made, even if the screen is left meanwhile.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};

use egui::Context;
use store::Store;
use study::{Change, Study, Theme};

pub(super) enum Edit {
    Tag(Box<Change>),
    Rename {
        item: String,
        old: Theme,
        new: Theme,
    },
}

pub(super) struct TagWriter {
    edits: Sender<Edit>,
    /// The study after each batch, and how many edits that had.
    saved: Receiver<(usize, anyhow::Result<Study>)>,
    pending: usize,
}

impl TagWriter {
    pub(super) fn new(ctx: &Context, path: PathBuf) -> Self {
        let (edits, queue) = channel();
        let (report, saved) = channel();
        let ctx = ctx.clone();
        std::thread::spawn(move || {
            while let Ok(first) = queue.recv() {
                let batch: Vec<_> = std::iter::once(first).chain(queue.try_iter()).collect();
                if report.send((batch.len(), save(&path, batch))).is_ok() {
                    ctx.request_repaint();
                }
            }
        });
        Self {
            edits,
            saved,
            pending: 0,
        }
    }

    pub(super) fn send(&mut self, edit: Edit) {
        self.pending += usize::from(self.edits.send(edit).is_ok());
    }

    pub(super) fn is_saving(&self) -> bool {
        self.pending > 0
    }

    /// How the next batch went, if it is done.
    pub(super) fn poll(&mut self) -> Option<anyhow::Result<Study>> {
        let (count, result) = self.saved.try_recv().ok()?;
        self.pending -= count;
        Some(result)
    }
}

fn save(path: &Path, batch: Vec<Edit>) -> anyhow::Result<Study> {
    let mut store = Store::open(path)?;
    // Tags are committed together, since each commit of one is followed by a backup of the whole study.
    let mut changes = Vec::new();
    for edit in batch {
        match edit {
            Edit::Tag(change) => changes.push(*change),
            Edit::Rename { item, old, new } => {
                store.apply(&changes)?;
                changes = store.study()?.rename_theme(&item, &old, &new)?;
            }
        }
    }
    store.apply(&changes)?;
    Ok(store.study()?)
}

#[cfg(test)]
mod tests {
    use study::protocol::Template;

    use super::*;

    #[test]
    fn what_is_queued_together_is_backed_up_once() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("study.sqlite");
        Store::create(&path, &Template::Thesis.protocol()).unwrap();
        let marks = ["one", "two", "three"].map(|text| Study::note(text).unwrap());
        let batch = marks.into_iter().flatten().map(|it| Edit::Tag(it.into()));

        let saved = save(&path, batch.collect()).unwrap();
        assert_eq!(saved.log.last().unwrap().detail, "three");
        assert_eq!(store::backups::list(&path).unwrap().len(), 1);
    }
}
