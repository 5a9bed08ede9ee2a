//! The dialog that gives a participant another code.

use anyhow::anyhow;
use egui::Ui;
use study::{Id, ParticipantCode};

use super::OpenStudy;
use crate::widgets::{self, Tone};

pub(super) struct Renaming {
    session: Id,
    code: String,
}

impl Renaming {
    pub(super) fn new(session: Id) -> Self {
        Self {
            session,
            code: String::new(),
        }
    }

    /// Shows the dialog in `slot`, if any, and empties the slot when it is done with.
    pub(super) fn show(slot: &mut Option<Self>, ui: &Ui, open: &mut OpenStudy) {
        let Some(renaming) = slot else { return };
        let Some(confirmed) =
            widgets::dialog(ui, "Rename the participant", |ui| renaming.form(ui, open))
        else {
            return;
        };
        if let Some(Self { session, code }) = slot.take().filter(|_| confirmed) {
            open.run(ui.ctx(), "Saving…", move |store| {
                let code = code.parse().map_err(|problem: String| anyhow!(problem))?;
                Ok(format!(
                    "Renamed {} to {code}.",
                    store.rename(&session.into(), &code)?
                )
                .into())
            });
        }
    }

    /// Returns whether the new code was confirmed or cancelled, once it is either.
    fn form(&mut self, ui: &mut Ui, open: &OpenStudy) -> Option<bool> {
        widgets::note(
            ui,
            "The log keeps the old code, which the participant may still quote. Do not use a name.",
        );
        let field = widgets::text_field(ui, "New code", &mut self.code, 200);
        widgets::focus_first(&field);
        let check = |code: ParticipantCode| {
            open.study
                .check_rename(self.session, &code)
                .map_err(|it| it.to_string())
        };
        let checked = self.code.parse().and_then(check);
        if let Some(problem) = checked
            .as_ref()
            .err()
            .filter(|_| !self.code.trim().is_empty())
        {
            widgets::banner(ui, Tone::Warning, widgets::sentence(problem));
        }
        let is_ready = checked.is_ok() && !open.is_busy();
        let (save, cancel) = widgets::action_or_cancel(ui, "Save", is_ready);
        save.then_some(true).or(cancel.then_some(false))
    }
}
