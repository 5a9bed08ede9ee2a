//! Participant mode: one session, full screen, with no way to anyone else's data.

mod briefing;
mod current_step;
mod debrief;
mod introduction;
mod pages;
mod pause;
mod playing;
mod preferences;
mod preview;
mod question;
mod questionnaire;
mod rating;
mod saving;
mod slider;
mod tetris;
mod text_size;
mod turns;
mod visit;

use egui::{Ui, ViewportCommand};
pub(super) use preview::Preview;
use store::{Scratch, SessionStore};
use study::Flow;
use study::flow::Step;

use self::current_step::{CurrentStep, Request};
use self::pause::{Order, Pause, Situation};

use self::saving::Saving;
use self::visit::Visit;
use super::{Command, Env, Screen};
use crate::widgets::{self, Tone};

struct SessionScreen {
    visit: Visit,
    current: CurrentStep,
    saving: Saving,
    pause: Pause,
    /// Whether the window shows nothing else, so that finishing can simply close it.
    alone: bool,
    /// Set once the session has been left. The screen stays until all is saved.
    leaving: bool,
    /// The app's zoom before the participant chose a text size.
    zoom: f32,
    text_size: u8,
    /// Tells the other windows on this computer to lock themselves.
    _presence: Option<Scratch>,
}

pub(crate) fn open(
    env: &Env,
    session_store: SessionStore,
    flow: Flow,
    alone: bool,
) -> Box<dyn Screen> {
    env.ctx.send_viewport_cmd(ViewportCommand::Fullscreen(true));
    let words = flow.protocol().words.clone();
    let path = session_store.writer().path().to_owned();
    let bindings = play::tetris::Bindings::of(flow.session());
    let text_size = preferences::text_size(flow.session());
    let visit = Visit {
        flow,
        path,
        words,
        bindings,
        problem: None,
    };
    let current = CurrentStep::new(&visit, env);
    let saving = Saving::new(session_store, env);
    let zoom = env.ctx.zoom_factor();
    env.ctx.add_plugin(text_size::SteadyPointer::default());
    env.ctx.set_zoom_factor(zoom * f32::from(text_size) / 100.0);
    Box::new(SessionScreen {
        visit,
        current,
        saving,
        pause: Pause::default(),
        alone,
        leaving: false,
        zoom,
        text_size,
        _presence: presence(env),
    })
}

/// A folder that cannot be written must not stop a study.
fn presence(env: &Env) -> Option<Scratch> {
    let folder = env.home.live_sessions();
    std::fs::create_dir_all(&folder).ok()?;
    Scratch::inside(&folder).ok()
}

impl Screen for SessionScreen {
    fn lets_drops_open(&self) -> bool {
        false
    }

    fn is_session(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, env: &mut Env) -> Option<Command> {
        let is_closing = self.leaving && self.saving.is_done();
        if is_closing && !self.saving.has_news() {
            env.ctx.set_zoom_factor(self.zoom);
            env.ctx
                .send_viewport_cmd(ViewportCommand::Fullscreen(false));
            return Some(Command::Back);
        }
        self.pause
            .listen(ui, env, self.saving.is_stuck() || is_closing);
        let was_open = self.pause.is_open();
        self.current.count_time(&mut self.visit.flow, env, was_open);
        if !self.leaving {
            self.participant_view(ui, env);
        } else if !was_open {
            widgets::page(ui, 620.0, |ui| {
                widgets::busy(ui, self.visit.words.get("saving"), None)
            });
        }
        if !was_open && !self.current.is_playing() && widgets::escape(ui) {
            self.pause.ask();
        } else {
            let is_playing = self.current.is_playing();
            let is_leaving = self.leaving;
            let mut situation = Situation {
                visit: &self.visit,
                saving: &mut self.saving,
                is_playing,
                is_leaving,
            };
            if let Some(order) = self.pause.show(ui, env, &mut situation) {
                self.obey(order, env);
            }
        }
        self.save(env);
        None
    }

    fn logic(&mut self, env: &mut Env) {
        self.current.logic(env);
        self.save(env);
    }

    /// The window closes only by way of [`Command::Back`], once all is saved and backed up.
    fn may_close(&mut self, env: &mut Env) -> bool {
        if self.current.is_last_page() && self.participant_may_close(env) {
            self.leaving = true;
        } else {
            self.pause.ask();
        }
        env.ctx.request_repaint();
        false
    }
}

impl SessionScreen {
    /// From the last page. With a PIN never, since the desktop lies behind the window.
    fn participant_may_close(&self, env: &Env) -> bool {
        self.alone && !env.pin.is_set()
    }

    fn participant_view(&mut self, ui: &mut Ui, env: &Env) {
        if !self.current.fills_the_screen() {
            self.header(ui);
        }
        let is_behind = self.current.is_playing() && self.saving.is_behind(env);
        let blocked = self
            .saving
            .is_stuck()
            .then_some("saving_failed")
            .or(is_behind.then_some("saving_slow"));
        match self.current.show(ui, &mut self.visit, env, blocked) {
            Some(Request::Facilitator) => self.pause.ask(),
            Some(Request::Finish) if self.participant_may_close(env) => self.leaving = true,
            Some(Request::Finish) => self.pause.ask(),
            None => {}
        }
    }

    fn header(&mut self, ui: &mut Ui) {
        let Visit { flow, words, .. } = &self.visit;
        let (step, steps) = flow.progress();
        widgets::top_bar(ui, "", &flow.protocol().participant_title, |ui| {
            if let Some(size) = text_size::buttons(ui, words, self.text_size) {
                self.text_size = size;
                ui.ctx()
                    .set_zoom_factor(self.zoom * f32::from(size) / 100.0);
            }
            if !matches!(flow.step(), Step::Declined | Step::ScreenedOut)
                && !flow.has_stopped_early()
            {
                widgets::badge(
                    ui,
                    Tone::Info,
                    words.fill("session_progress", &[("step", step), ("steps", steps)]),
                );
            }
            // Someone who simply gets up and goes has then seen it too.
            if flow.session().has_consented() && !flow.step().is_last() {
                widgets::note(
                    ui,
                    format!("{}: {}", words.get("debrief_code"), flow.session().code),
                );
            }
        });
    }

    fn obey(&mut self, order: Order, env: &Env) {
        let flow = &mut self.visit.flow;
        match order {
            Order::EndGame => self.current.end_game(flow),
            Order::RepeatGame(reason) => flow.repeat_game(self.current.unsaved(), &reason),
            Order::Leave { walked_out } => {
                self.current
                    .unsaved()
                    .into_iter()
                    .for_each(|log| flow.record(log));
                flow.stop_early(walked_out);
                // Nobody who has consented leaves without their code and the debrief.
                if flow.step().is_last() && !self.current.is_last_page() {
                    self.pause.close();
                } else {
                    self.leaving = true;
                }
            }
        }
        self.visit.problem = None;
        self.current = CurrentStep::new(&self.visit, env);
        env.ctx.request_repaint();
    }

    fn save(&mut self, env: &mut Env) {
        self.current.record(&mut self.visit.flow, env);
        preferences::keep_text_size(&mut self.visit.flow, self.text_size);
        self.saving.keep(&mut self.visit.flow, self.leaving, env);
        if let Some(moved) = self.saving.path().filter(|path| *path != self.visit.path) {
            moved.clone_into(&mut self.visit.path);
            env.settings.remember(
                moved,
                &format!("{} (rescued)", self.visit.flow.main_protocol().title),
            );
        }
    }
}
