//! Getting a session onto the disk and into a backup, and the facilitator's choices when that fails.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::Ui;
use store::SessionStore;
use study::Flow;

use crate::background::Background;
use crate::screens::rescue::{self, Rescue};
use crate::screens::{Env, autosave};
use crate::widgets::{self, Tone};

pub(super) struct Saving {
    /// `None` once the facilitator has given up on it.
    session_store: Option<Arc<SessionStore>>,
    rescue: Rescue<SessionStore>,
    backing_up: Option<Background<anyhow::Result<PathBuf>>>,
    backup_failure: Option<String>,
    /// The study file, if the session has had to move out of it.
    moved_from: Option<PathBuf>,
}

impl Saving {
    pub(super) fn new(session_store: SessionStore, env: &Env) -> Self {
        let rescue = Rescue::new(session_store.writer().path(), env);
        let session_store = Some(Arc::new(session_store));
        Self {
            session_store,
            rescue,
            backing_up: None,
            backup_failure: None,
            moved_from: None,
        }
    }

    /// The file that the session is being saved in.
    pub(super) fn path(&self) -> Option<&Path> {
        Some(self.session_store.as_ref()?.writer().path())
    }

    /// Sends what has happened to the disk, and backs up a session that has ended or is being left.
    pub(super) fn keep(&mut self, flow: &mut Flow, leaving: bool, env: &Env) {
        if let Some(moved) = self.rescue.finish() {
            let first = self.moved_from.take().or(self.path().map(Path::to_owned));
            self.moved_from = first.filter(|first| first != moved.writer().path());
            self.backup_failure = None;
            rescue::let_go(self.session_store.replace(Arc::new(moved)));
            env.ctx.request_repaint();
        }
        if let Some(made) = Background::finish(&mut self.backing_up) {
            self.backup_failure = made.err().map(|error| error.to_string());
            env.ctx.request_repaint();
        }
        // During a rescue the flow holds on to its changes, so that none falls between the two files.
        let Some(session_store) = self
            .session_store
            .as_ref()
            .filter(|_| !self.rescue.is_saving())
        else {
            return;
        };
        session_store.writer().send(flow.take_changes());
        autosave::failure(session_store.writer(), env);
        if self.backing_up.is_none() && session_store.is_backup_due(flow.session().state, leaving) {
            let session_store = Arc::clone(session_store);
            self.backing_up = Some(Background::spawn(&env.ctx, move || {
                Ok(session_store.back_up()?)
            }));
        }
    }

    /// Why the session cannot be saved, if so.
    pub(super) fn failure(&self) -> Option<String> {
        self.session_store.as_ref()?.writer().failure()
    }

    /// Whether the session must stand still until the facilitator has dealt with its file.
    pub(super) fn is_stuck(&self) -> bool {
        self.failure().is_some() || self.rescue.is_saving()
    }

    pub(super) fn is_behind(&self, env: &Env) -> bool {
        self.session_store
            .as_ref()
            .is_some_and(|session_store| autosave::is_behind(session_store.writer(), env))
    }

    /// Whether nothing is left to write.
    pub(super) fn is_done(&self) -> bool {
        self.session_store
            .as_deref()
            .is_none_or(SessionStore::has_tried_backup)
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
            if widgets::button(ui, "Try the backup again").clicked()
                && let Some(session_store) = &self.session_store
            {
                session_store.retry_backup();
                self.backup_failure = None;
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
            let old = old.display();
            let new = new.display();
            let message = format!(
                "This session is in {new}, with the whole study. Go on there, or merge it into {old}."
            );
            widgets::banner(ui, Tone::Info, message);
        }
    }

    fn offer_rescue(&mut self, ui: &mut Ui, loss: &str) -> bool {
        let Some(session_store) = self.session_store.clone() else {
            return true;
        };
        let gives_up = self.rescue.show(ui, loss, move |path| {
            Ok(session_store.save_elsewhere(&path)?)
        });
        if gives_up {
            self.backup_failure = None;
            self.moved_from = None;
            rescue::let_go(self.session_store.take());
            ui.ctx().request_repaint();
        }
        gives_up
    }
}
