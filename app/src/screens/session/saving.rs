//! Getting a session onto the disk and into a backup, and the facilitator's choices when that fails.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use data::Flow;
use data::store::Sitting;
use data::study::SessionState;
use egui::Ui;

use crate::background::Background;
use crate::screens::rescue::{self, Rescue};
use crate::screens::{Env, autosave};
use crate::widgets::{self, Tone};

pub(super) struct Saving {
    /// `None` once the facilitator has given up on it.
    sitting: Option<Arc<Sitting>>,
    rescue: Rescue<Sitting>,
    backing_up: Option<Background<data::Result<PathBuf>>>,
    /// How many groups of changes the latest backup holds, or was to hold.
    backed_up: usize,
    backup_failure: Option<String>,
    /// The study file, if the session has had to move out of it.
    moved_from: Option<PathBuf>,
}

impl Saving {
    pub(super) fn new(sitting: Sitting, env: &Env) -> Self {
        let (rescue, sitting) = (
            Rescue::new(sitting.writer().path(), env),
            Some(Arc::new(sitting)),
        );
        Self {
            sitting,
            rescue,
            backing_up: None,
            backed_up: 0,
            backup_failure: None,
            moved_from: None,
        }
    }

    /// The file that the session is being saved in.
    pub(super) fn path(&self) -> Option<&Path> {
        Some(self.sitting.as_ref()?.writer().path())
    }

    /// Sends what has happened to the disk, and backs up a session that has ended or is being left.
    pub(super) fn keep(&mut self, flow: &mut Flow, leaving: bool, env: &Env) {
        if let Some(moved) = self.rescue.finish() {
            let first = self.moved_from.take().or(self.path().map(Path::to_owned));
            self.moved_from = first.filter(|first| first != moved.writer().path());
            (self.backed_up, self.backup_failure) = (0, None);
            rescue::let_go(self.sitting.replace(Arc::new(moved)));
            env.ctx.request_repaint();
        }
        if let Some(made) = Background::finish(&mut self.backing_up) {
            self.backup_failure = made.err().map(|error| error.to_string());
            env.ctx.request_repaint();
        }
        // During a rescue the flow holds on to its changes, so that none falls between the two files.
        let Some(sitting) = self.sitting.as_ref().filter(|_| !self.rescue.is_saving()) else {
            return;
        };
        sitting.writer().send(flow.take_changes());
        autosave::failure(sitting.writer(), env);
        let ((saved, sent), has_ended) = (
            sitting.writer().counts(),
            flow.session().state != SessionState::InProgress,
        );
        let is_due = leaving || has_ended && self.backed_up == 0;
        if is_due && saved == sent && self.backed_up < sent && self.backing_up.is_none() {
            let sitting = Arc::clone(sitting);
            (self.backed_up, self.backing_up) = (
                sent,
                Some(Background::spawn(&env.ctx, move || sitting.back_up())),
            );
        }
    }

    /// Why the session cannot be saved, if so.
    pub(super) fn failure(&self) -> Option<String> {
        self.sitting.as_ref()?.writer().failure()
    }

    /// Whether the session must stand still until the facilitator has dealt with its file.
    pub(super) fn is_stuck(&self) -> bool {
        self.failure().is_some() || self.rescue.is_saving()
    }

    pub(super) fn is_behind(&self, env: &Env) -> bool {
        self.sitting
            .as_ref()
            .is_some_and(|sitting| autosave::is_behind(sitting.writer(), env))
    }

    /// Whether nothing is left to write.
    pub(super) fn is_done(&self) -> bool {
        let is_backed_up = |sitting: &Arc<Sitting>| sitting.writer().counts().1 == self.backed_up;
        self.sitting.as_ref().is_none_or(is_backed_up)
            && self.backing_up.is_none()
            && !self.rescue.is_saving()
    }

    /// Whether the facilitator must hear something before the session closes.
    pub(super) fn has_news(&self) -> bool {
        self.backup_failure.is_some() || self.moved_from.is_some()
    }

    /// The facilitator's choices while the session is stuck. Returns whether they have given up on saving.
    pub(super) fn show_failure(&mut self, ui: &mut Ui) -> bool {
        if let Some(failure) = self.failure() {
            widgets::banner(ui, Tone::Danger, widgets::sentence(&failure));
        }
        widgets::note(
            ui,
            "Saving is tried again twice a second. Or save the whole study elsewhere and go on there.",
        );
        self.offer_rescue(
            ui,
            "Whatever has not reached the study file will be lost for good.",
        )
    }

    /// What the facilitator sees while the session closes: that it is being saved, and then any news.
    pub(super) fn show_closing(&mut self, ui: &mut Ui) {
        if !self.is_done() || !self.has_news() {
            return widgets::busy(ui, "Saving and backing up…", None);
        }
        self.show_move(ui);
        if let Some(failure) = &self.backup_failure {
            widgets::banner(
                ui,
                Tone::Danger,
                format!("No backup was made. {}", widgets::sentence(failure)),
            );
            if widgets::button(ui, "Try the backup again").clicked() {
                (self.backed_up, self.backup_failure) = (0, None);
            }
            widgets::note(
                ui,
                "Or save the whole study elsewhere. It is still in memory.",
            );
            self.offer_rescue(
                ui,
                "There will be no backup. If the study file is gone or damaged, this session is lost.",
            );
        } else if widgets::default_button(ui, "Done").clicked() {
            self.moved_from = None;
            ui.ctx().request_repaint();
        }
    }

    /// Says where the session went, if it has moved.
    pub(super) fn show_move(&self, ui: &mut Ui) {
        if let (Some(old), Some(new)) = (&self.moved_from, self.path()) {
            let (old, new) = (old.display(), new.display());
            let message = format!(
                "This session is in {new}, with the whole study. Go on there, or merge it into {old}."
            );
            widgets::banner(ui, Tone::Info, message);
        }
    }

    fn offer_rescue(&mut self, ui: &mut Ui, loss: &str) -> bool {
        let Some(sitting) = self.sitting.clone() else {
            return true;
        };
        let gives_up = self
            .rescue
            .show(ui, loss, move |path| sitting.save_elsewhere(&path));
        if gives_up {
            (self.backup_failure, self.moved_from) = (None, None);
            rescue::let_go(self.sitting.take());
            ui.ctx().request_repaint();
        }
        gives_up
    }
}
