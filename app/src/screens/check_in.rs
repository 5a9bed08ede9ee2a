//! The facilitator's screen before a session: who is next, and how to get the laptop back.

use std::path::PathBuf;

use data::store::Sitting;
use data::study::{Origin, Session, SessionState};
use data::{Flow, ParticipantCode, Study};
use egui::Ui;

use super::folder_notice::FolderNotice;
use super::session::{self, CHORD, MAX_PIN_CHARS};
use super::{Command, Env, Screen, opening};
use crate::background::Background;
use crate::theme::GAP_SMALL;
use crate::widgets::{self, Tone};

const UNFINISHED_SHOWN: usize = 3;

struct CheckIn {
    path: PathBuf,
    /// As it was when last read. It only advises: a session begins from a fresh reading, under the claim.
    study: Study,
    beginning: Option<Background<data::Result<(Sitting, Study)>>>,
    folder: FolderNotice,
    code: String,
    pilot: bool,
    /// Whether the session is all that the window shows.
    alone: bool,
    failure: Option<String>,
}

/// Asks for a code, or goes straight to the session of `code`.
pub(crate) fn open(
    env: &Env,
    path: PathBuf,
    code: Option<ParticipantCode>,
    alone: bool,
) -> Box<dyn Screen> {
    let file = path.clone();
    opening::of_study(
        env,
        path.clone(),
        move |_| Ok(Sitting::begin(&file)?),
        move |(sitting, study), env| {
            let is_given = code.is_some();
            let code = code
                .or_else(|| study.free_codes("").next())
                .map(|code| code.to_string())
                .unwrap_or_default();
            let (beginning, folder) = (None, FolderNotice::default());
            let mut screen = CheckIn {
                path,
                study,
                beginning,
                folder,
                code,
                pilot: false,
                alone,
                failure: None,
            };
            is_given
                .then(|| screen.begin(sitting, env))
                .flatten()
                .unwrap_or_else(|| Box::new(screen))
        },
    )
}

impl Screen for CheckIn {
    fn lets_drops_open(&self) -> bool {
        false
    }

    fn show(&mut self, ui: &mut Ui, env: &mut Env) -> Option<Command> {
        if let Some(session) =
            Background::finish(&mut self.beginning).and_then(|read| self.begin_afresh(read, env))
        {
            return Some(Command::Replace(session));
        }
        let back = widgets::top_bar(
            ui,
            if self.alone { "Close" } else { "Back" },
            &self.study.protocol().title,
            |_| {},
        );
        let begin = widgets::page(ui, 640.0, |ui| {
            if self.beginning.is_some() {
                ui.disable();
            }
            widgets::title(ui, "Next participant");
            self.folder.show(ui, Some(self.path.clone()));
            let begin = widgets::card(ui, |ui| self.participant(ui) | self.unfinished(ui));
            ui.add_space(GAP_SMALL);
            widgets::card(ui, |ui| way_out(ui, &mut env.settings.pin));
            begin
        });
        if begin && self.beginning.is_none() {
            let path = self.path.clone();
            self.beginning = Some(Background::spawn(&env.ctx, move || Sitting::begin(&path)));
        }
        back.then_some(Command::Back)
    }
}

impl CheckIn {
    /// Returns whether to begin.
    fn participant(&mut self, ui: &mut Ui) -> bool {
        let field = widgets::text_field(ui, "Participant code", &mut self.code, 200);
        widgets::focus_first(&field);
        if field.changed() {
            self.failure = None;
        }
        widgets::note(ui, "Keep this code or type your own. Do not use a name.");
        let known = self.known();
        let is_new = known.is_none();
        let may_begin = known.is_none_or(Session::can_resume);
        let has_debrief = known.is_some_and(Session::can_see_debrief);
        match known {
            Some(session) if may_begin && session.state == SessionState::NoShow => {
                let message = format!(
                    "{} was recorded as a no-show. Has that person come after all?",
                    session.code
                );
                widgets::banner(ui, Tone::Info, message);
            }
            Some(session) if may_begin && session.state == SessionState::Finished => {
                widgets::banner(
                    ui,
                    Tone::Info,
                    format!(
                        "{} has a game to repeat. Is this the same person?",
                        session.code
                    ),
                );
            }
            Some(session) if may_begin => {
                let (code, started) = (&session.code, session.started_at.local());
                let message = format!(
                    "{code} began on {started} and has not finished. Is this the same person?"
                );
                widgets::banner(ui, Tone::Info, message);
            }
            Some(session) => {
                widgets::banner(
                    ui,
                    Tone::Warning,
                    format!("The code {} has been used. Choose another.", session.code),
                );
            }
            None => {
                _ = ui.checkbox(
                    &mut self.pilot,
                    "This is a pilot: keep it out of the results",
                )
            }
        }
        if is_new && !self.pilot && self.study.is_simulated() {
            let message = "This study holds simulated people. Once a real one takes part, results leave them out.";
            widgets::banner(ui, Tone::Info, message);
        }
        if let Some(failure) = self.failure.as_ref().filter(|_| may_begin || has_debrief) {
            widgets::banner(ui, Tone::Danger, widgets::sentence(failure));
        }
        let label = if is_new || !may_begin {
            "Start the session"
        } else {
            "Resume the session"
        };
        let buttons = |ui: &mut Ui| {
            let begin = ui
                .add_enabled_ui(may_begin, |ui| widgets::primary_button(ui, label))
                .inner
                .clicked();
            let debrief = has_debrief && widgets::button(ui, "Show the debrief again").clicked();
            begin || debrief
        };
        ui.horizontal(buttons).inner || (is_new && widgets::submitted(&field))
    }

    /// Offers the latest sessions that are under way here, since a crash is a bad time to recall a code. Returns
    /// whether one was chosen.
    fn unfinished(&mut self, ui: &mut Ui) -> bool {
        let is_open = |session: &&Session| {
            session.state == SessionState::InProgress && session.origin == Origin::Played
        };
        let here = self
            .study
            .sessions
            .iter()
            .rev()
            .filter(|session| session.station == self.study.station.id);
        let mut chosen = false;
        for session in here.filter(is_open).take(UNFINISHED_SHOWN) {
            let code = &session.code;
            ui.separator();
            widgets::from_the_right(ui, |ui| {
                if widgets::link_button(ui, "Resume", format!("Resume {code}")).clicked() {
                    (self.code, chosen) = (self.study.name_of(session).to_string(), true);
                }
                ui.vertical(|ui| {
                    widgets::note(
                        ui,
                        format!(
                            "Unfinished: {code}, begun on {}",
                            session.started_at.local()
                        ),
                    )
                });
            });
        }
        chosen
    }

    fn known(&self) -> Option<&Session> {
        self.study.session_with_code(&self.code.parse().ok()?)
    }

    /// Begins, unless the code no longer means what the facilitator was shown.
    fn begin_afresh(
        &mut self,
        read: data::Result<(Sitting, Study)>,
        env: &mut Env,
    ) -> Option<Box<dyn Screen>> {
        let (sitting, study) = read
            .inspect_err(|error| self.failure = Some(error.to_string()))
            .ok()?;
        let shown = self.known().map(|session| session.id);
        self.study = study;
        if self.known().map(|session| session.id) != shown {
            self.failure = Some("The study has changed meanwhile. Check the code.".to_owned());
            return None;
        }
        self.begin(sitting, env)
    }

    fn begin(&mut self, sitting: Sitting, env: &mut Env) -> Option<Box<dyn Screen>> {
        let flow = self
            .flow()
            .inspect_err(|error| self.failure = Some(error.to_string()))
            .ok()?;
        env.settings
            .remember(&self.path, &self.study.protocol().title);
        Some(session::open(env, sitting, flow, self.alone))
    }

    fn flow(&self) -> data::Result<Flow> {
        match self.known() {
            Some(session) if session.can_see_debrief() => Flow::debrief_again(&self.study, session),
            Some(session) if session.origin == Origin::Played => Flow::resume(&self.study, session),
            _ => Flow::start(
                &self.study,
                self.code.parse().map_err(data::Error::Refused)?,
                self.pilot,
            ),
        }
    }
}

fn way_out(ui: &mut Ui, pin: &mut String) {
    widgets::heading(ui, "To get the laptop back");
    let chord = ui.ctx().format_shortcut(&CHORD);
    let then = if pin.is_empty() {
        ""
    } else {
        " and enter your PIN"
    };
    widgets::note(
        ui,
        format!(
            "The session fills the screen. To leave it, or to end, skip or repeat a game, press {chord}{then}."
        ),
    );
    widgets::secret_field(ui, "PIN (optional)", pin, MAX_PIN_CHARS);
}
