//! The dialog that explains a mark, asks for its reason, and stores it.

use anyhow::{Context, anyhow};
use egui::Ui;
use study::{Change, Entry, Id, Mark, Study};

use super::{News, OpenStudy};
use crate::widgets;

/// What is being marked.
#[derive(Clone)]
pub(super) enum Subject {
    Study,
    /// Someone who has no session, by the code typed so far.
    Absentee(String),
    Session(Id),
    Game {
        session: Id,
        game: Id,
    },
}

#[derive(Clone)]
pub(super) struct Marking {
    mark: Mark,
    subject: Subject,
    text: String,
}

/// The words on the button that leads to a mark, and what the mark does.
pub(super) fn words(mark: Mark) -> (&'static str, &'static str) {
    match mark {
        Mark::Pilot => (
            "Mark as a pilot",
            "A pilot is kept, but stays out of the results and of the order balance.",
        ),
        Mark::NotPilot => ("Not a pilot", "The session will count in the results."),
        Mark::Abandoned => (
            "Mark as abandoned",
            "For someone who walked out. The session stays out of the results, and frees its order.",
        ),
        Mark::NoShow => (
            "Record a no-show",
            "The person is counted in the flow of participants, and takes no order.",
        ),
        Mark::Reopened => ("Reopen", "The session is in progress again."),
        Mark::Excluded => (
            "Exclude",
            "It is kept, but stays out of the results. Reports give your reason. You can undo this.",
        ),
        Mark::Included => ("Include again", "It will count in the results."),
        Mark::Repeat => (
            "Repeat",
            "Resume the session to play it again, with a fresh seed. Both games are kept, and the new one counts.",
        ),
        Mark::Checked => (
            "Mark as checked",
            "The Overview stops warning about this person, until something new happens. The results stay as they are.",
        ),
        Mark::Unchecked => (
            "Warn again",
            "The Overview lists this person's warnings again.",
        ),
        _ => (
            "Add a note",
            "Put anything about one person on their own page, so that it is erased if they withdraw.",
        ),
    }
}

impl Marking {
    pub(super) fn new(mark: Mark, subject: Subject) -> Self {
        Self {
            mark,
            subject,
            text: String::new(),
        }
    }

    /// Shows the dialog in `slot`, if any, and empties the slot when it is done with.
    pub(super) fn show(slot: &mut Option<Self>, ui: &Ui, open: &mut OpenStudy) {
        let Some(marking) = slot else { return };
        let Some(confirmed) = widgets::dialog(ui, words(marking.mark).0, |ui| {
            marking.form(ui, !open.is_busy())
        }) else {
            return;
        };
        if let Some(marking) = slot.take().filter(|_| confirmed) {
            open.run(ui.ctx(), "Saving…", move |store| {
                store.apply(&marking.changes(&store.study()?)?)?;
                Ok(News::default())
            });
        }
    }

    /// Returns whether the mark was confirmed or cancelled, once it is either.
    fn form(&mut self, ui: &mut Ui, can_save: bool) -> Option<bool> {
        if self.mark != Mark::Note || matches!(self.subject, Subject::Study) {
            widgets::note(ui, words(self.mark).1);
        }
        if let Subject::Absentee(code) = &mut self.subject {
            widgets::text_field(ui, "Participant code", code, 200);
        }
        let label = match self.mark {
            Mark::Note => "Note",
            mark if mark.needs_text() => "Reason",
            _ => "Reason (optional)",
        };
        let field = widgets::text_field(ui, label, &mut self.text, Entry::MAX_DETAIL_CHARS);
        widgets::focus_first(&field);
        let is_ready = can_save && !(self.mark.needs_text() && self.text.trim().is_empty());
        let (save, cancel) = widgets::action_or_cancel(ui, "Save", is_ready);
        save.then_some(true).or(cancel.then_some(false))
    }

    fn changes(&self, study: &Study) -> anyhow::Result<Vec<Change>> {
        let (session, game) = match &self.subject {
            Subject::Study => return Ok(Study::note(&self.text)?),
            Subject::Absentee(code) => {
                return Ok(study.no_show(
                    code.parse().map_err(|problem: String| anyhow!(problem))?,
                    &self.text,
                )?);
            }
            &Subject::Session(session) => (session, None),
            &Subject::Game { session, game } => (session, Some(game)),
        };
        let session = study
            .session(session)
            .context("this participant is no longer in the study")?;
        Ok(self.mark.on(
            session,
            session.games.iter().find(|known| Some(known.id) == game),
            &self.text,
        )?)
    }
}
