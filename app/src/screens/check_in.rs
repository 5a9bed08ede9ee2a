//! The facilitator's screen before a session: who is next, and how to get the laptop back.

use std::path::PathBuf;

use egui::Ui;
use store::SessionStore;
use study::{Flow, NextVisit, Origin, ParticipantCode, Session, SessionState, Study, Time, Timing};

use super::folder_notice::FolderNotice;
use super::pin_entry::CHORD;

use super::{Command, Destination, Env, Screen, opening};
use crate::background::Background;
use crate::pin::{self, Pin};
use crate::theme::GAP_SMALL;
use crate::widgets::{self, Tone};

const UNFINISHED_SHOWN: usize = 3;
const DUE_SHOWN: usize = 24;

struct CheckIn {
    path: PathBuf,
    /// As it was when last read. It only advises: a session begins from a fresh reading, under the lock.
    study: Study,
    beginning: Option<Background<anyhow::Result<(SessionStore, Study)>>>,
    folder: FolderNotice,
    code: String,
    pilot: bool,
    /// Whether the facilitator has chosen to start a visit outside its days.
    on_any_day: bool,
    /// What has been typed as the PIN from this session on.
    new_pin: String,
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
        move |_| Ok(SessionStore::begin(&file)?),
        move |(session_store, study), env| {
            let is_given = code.is_some();
            let code = code
                .or_else(|| study.free_codes("").next())
                .map(|code| code.to_string())
                .unwrap_or_default();
            let mut screen = CheckIn {
                path,
                study,
                beginning: None,
                folder: FolderNotice::default(),
                code,
                pilot: false,
                on_any_day: false,
                new_pin: String::new(),
                alone,
                failure: None,
            };
            is_given
                .then(|| screen.begin(session_store, env))
                .flatten()
                .map_or_else(|| Command::Become(Box::new(screen)), Command::Replace)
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
            // The next participant may be looking on.
            &self.study.protocol().participant_title,
            |_| {},
        );
        let begin = widgets::page(ui, 640.0, |ui| {
            if self.beginning.is_some() {
                ui.disable();
            }
            widgets::title(ui, "Next participant");
            self.folder.show(ui, Some(self.path.clone()));
            let begin = widgets::card(ui, |ui| {
                let begin = self.participant(ui) | self.unfinished(ui);
                self.due(ui);
                begin
            });
            ui.add_space(GAP_SMALL);
            widgets::card(ui, |ui| self.way_out(ui, &mut env.pin));
            begin
        });
        if begin && self.beginning.is_none() {
            let path = self.path.clone();
            self.beginning = Some(Background::spawn(&env.ctx, move || {
                Ok(SessionStore::begin(&path)?)
            }));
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
        let visit = known.and_then(|session| self.next_visit(session));
        match known {
            Some(session) => {
                let (tone, text) = standing(session, visit);
                widgets::banner(ui, tone, text);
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
            widgets::failure(ui, failure);
        }
        let is_outside = visit.is_some_and(|it| it.timing(Time::now()) != Timing::Due);
        let label = match visit {
            Some(visit) if is_outside => format!("Start visit {} anyway", visit.number),
            Some(visit) => format!("Start visit {}", visit.number),
            None if is_new || !may_begin => "Start the session".to_owned(),
            None => "Resume the session".to_owned(),
        };

        let buttons = |ui: &mut Ui| {
            let begin = widgets::primary_button_if(ui, may_begin, label).clicked();
            if begin {
                self.on_any_day = is_outside;
            }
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
                    self.code = self.study.name_of(session).to_string();
                    chosen = true;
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

    /// Offers those whose visit is due today, at whichever station they began. It fills in the code of the chosen one.
    fn due(&mut self, ui: &mut Ui) {
        let now = Time::now();
        let mut due = self.study.expected_back(now);
        due.retain(|(_, visit)| visit.timing(now) == Timing::Due);
        if due.is_empty() {
            return;
        }
        ui.separator();
        ui.horizontal_wrapped(|ui| {
            widgets::note(ui, "Due for a visit:");
            for (session, _) in due.iter().take(DUE_SHOWN) {
                let code = self.study.name_of(session);
                if widgets::link_button(ui, code.as_str(), format!("Check in {code}")).clicked() {
                    self.code = code.to_string();
                    self.failure = None;
                }
            }
        });
    }

    /// `None` too for someone who has only a game to repeat for now.
    fn next_visit(&self, session: &Session) -> Option<NextVisit> {
        let next = session.next_visit(&self.study.revision_of(session).protocol);
        next.filter(|_| !session.has_game_to_repeat())
    }

    fn known(&self) -> Option<&Session> {
        self.study.session_with_code(&self.code.parse().ok()?)
    }

    /// Begins, unless the code no longer means what the facilitator was shown.
    fn begin_afresh(
        &mut self,
        read: anyhow::Result<(SessionStore, Study)>,
        env: &mut Env,
    ) -> Option<Destination> {
        let (session_store, study) = read
            .inspect_err(|error| self.failure = Some(error.to_string()))
            .ok()?;
        let shown = self.known().map(|session| session.id);
        self.study = study;
        if self.known().map(|session| session.id) != shown {
            self.failure = Some("The study has changed meanwhile. Check the code.".to_owned());
            return None;
        }
        self.begin(session_store, env)
    }

    fn begin(&mut self, session_store: SessionStore, env: &mut Env) -> Option<Destination> {
        let flow = self
            .flow()
            .inspect_err(|error| self.failure = Some(error.to_string()))
            .ok()?;
        if !self.new_pin.is_empty()
            && let Err(error) = env.pin.set(&self.new_pin)
        {
            // A folder that cannot be written must not stop a study, but no session begins without the PIN that was asked for.
            if !env.pin.matches(&self.new_pin) {
                self.failure = Some(error.to_string());
                return None;
            }
            env.settings_writer.failure = Some(error.to_string());
        }
        env.settings
            .remember(&self.path, &self.study.protocol().title);
        Some(Destination::Session {
            store: Box::new(session_store),
            flow: Box::new(flow),
            alone: self.alone,
        })
    }

    fn flow(&self) -> anyhow::Result<Flow> {
        match self.known() {
            Some(session) if session.can_see_debrief() => {
                Ok(Flow::debrief_again(&self.study, session)?)
            }
            Some(session) if self.on_any_day && session.origin == Origin::Played => {
                Ok(Flow::resume_on_any_day(&self.study, session)?)
            }
            Some(session) if session.origin == Origin::Played => {
                Ok(Flow::resume(&self.study, session)?)
            }
            _ => Ok(Flow::start(
                &self.study,
                self.code.parse().map_err(anyhow::Error::msg)?,
                self.pilot,
            )?),
        }
    }

    fn way_out(&mut self, ui: &mut Ui, pin: &mut Pin) {
        widgets::heading(ui, "To get the laptop back");
        let chord = ui.ctx().format_shortcut(&CHORD);
        let is_set = pin.is_set();
        let then = if is_set || !self.new_pin.is_empty() {
            " and enter your PIN"
        } else {
            ""
        };
        widgets::note(
            ui,
            format!(
                "The session fills the screen. To leave it, or to end, skip or repeat a game, press {chord}{then}."
            ),
        );
        let label = if is_set {
            "This laptop has a PIN. To change it, type a new one"
        } else {
            "PIN (optional)"
        };
        widgets::secret_field(ui, label, &mut self.new_pin, pin::MAX_CHARS);
        if is_set && widgets::button(ui, "Remove the PIN").clicked() {
            self.new_pin.clear();
            self.failure = pin
                .remove()
                .err()
                .map(|error| format!("the PIN cannot be removed: {error}"));
        }
    }
}

/// What the facilitator should know of someone whose code has been typed.
fn standing(session: &Session, visit: Option<NextVisit>) -> (Tone, String) {
    let code = &session.code;
    if let Some(
        visit @ NextVisit {
            number,
            opens,
            closes,
        },
    ) = visit
    {
        let days = format!("Visit {number} of {code} is from {opens} to {closes}.");
        return match visit.timing(Time::now()) {
            Timing::Due => (Tone::Info, format!("{days} Is this the same person?")),
            Timing::Early | Timing::Late => (
                Tone::Warning,
                format!("{days} Today is outside those days, and the study will note that."),
            ),
        };
    }
    let question = match session.state {
        _ if !session.can_resume() => {
            return (
                Tone::Warning,
                format!("The code {code} has been used. Choose another."),
            );
        }
        SessionState::NoShow => {
            "was recorded as a no-show. Has that person come after all?".to_owned()
        }
        SessionState::Finished | SessionState::Waiting => {
            "has a game to repeat. Is this the same person?".to_owned()
        }
        _ => format!(
            "began on {} and has not finished. Is this the same person?",
            session.started_at.local()
        ),
    };
    (Tone::Info, format!("{code} {question}"))
}
