//! Participant mode: one session, full screen, with no way to anyone else's data.

mod briefing;
mod debrief;
mod game;
mod lock;
mod pages;
mod pin;
mod preferences;
mod preview;
mod question;
mod questionnaire;
mod saving;
mod stage;
mod tetris;
mod turns;

use data::Flow;
use data::flow::Step;
use data::store::Sitting;
use data::study::SessionState;
use egui::{Ui, ViewportCommand};

pub(super) use lock::CHORD;
pub(super) use pin::MAX_PIN_CHARS;
pub(super) use preview::Preview;

use self::lock::{Lock, Order, Situation};
use self::preferences::TEXT_SIZES;
use self::saving::Saving;
use self::stage::{Request, Stage, Visit};
use super::{Command, Env, Screen};
use crate::widgets::{self, Tone};

struct SessionScreen {
    visit: Visit,
    stage: Stage,
    saving: Saving,
    lock: Lock,
    /// Whether the window shows nothing else, so that finishing can simply close it.
    alone: bool,
    /// Set once the session has been left. The screen stays until all is saved.
    leaving: bool,
    /// The app's zoom before the participant chose a text size.
    zoom: f32,
    text_size: u8,
}

pub(super) fn open(env: &Env, sitting: Sitting, flow: Flow, alone: bool) -> Box<dyn Screen> {
    env.ctx.send_viewport_cmd(ViewportCommand::Fullscreen(true));
    let (words, path) = (
        flow.protocol().words.clone(),
        sitting.writer().path().to_owned(),
    );
    let (bindings, text_size) = (
        preferences::keys(flow.session()),
        preferences::text_size(flow.session()),
    );
    let visit = Visit {
        flow,
        path,
        words,
        bindings,
        problem: None,
    };
    let (stage, saving, zoom) = (
        Stage::new(&visit, env),
        Saving::new(sitting, env),
        env.ctx.zoom_factor(),
    );
    env.ctx.set_zoom_factor(zoom * f32::from(text_size) / 100.0);
    Box::new(SessionScreen {
        visit,
        stage,
        saving,
        lock: Lock::default(),
        alone,
        leaving: false,
        zoom,
        text_size,
    })
}

impl Screen for SessionScreen {
    fn lets_drops_open(&self) -> bool {
        false
    }

    fn show(&mut self, ui: &mut Ui, env: &mut Env) -> Option<Command> {
        let is_closing = self.leaving && self.saving.is_done();
        if is_closing && !self.saving.has_news() {
            env.ctx.set_zoom_factor(self.zoom);
            env.ctx
                .send_viewport_cmd(ViewportCommand::Fullscreen(false));
            return Some(Command::Back);
        }
        self.lock
            .listen(ui, env, self.saving.is_stuck() || is_closing);
        let was_open = self.lock.is_open();
        if !self.leaving {
            self.participant_view(ui, env);
        } else if !was_open {
            widgets::page(ui, 620.0, |ui| {
                widgets::busy(ui, self.visit.words.get("saving"), None)
            });
        }
        if !was_open && !self.stage.is_playing() && widgets::escape(ui) {
            self.lock.ask();
        } else {
            let (is_playing, is_leaving) = (self.stage.is_playing(), self.leaving);
            let mut situation = Situation {
                visit: &self.visit,
                saving: &mut self.saving,
                is_playing,
                is_leaving,
            };
            if let Some(order) = self.lock.show(ui, env, &mut situation) {
                self.obey(order, env);
            }
        }
        self.save(env);
        None
    }

    fn logic(&mut self, env: &mut Env) {
        self.stage.logic(env);
        self.save(env);
    }

    /// The window closes only by way of [`Command::Back`], once all is saved and backed up.
    fn may_close(&mut self, env: &mut Env) -> bool {
        let is_done = matches!(self.visit.flow.step(), Step::Debrief | Step::Declined)
            && !self.stage.is_playing();
        if is_done && self.alone {
            self.leaving = true;
        } else {
            self.lock.ask();
        }
        env.ctx.request_repaint();
        false
    }
}

impl SessionScreen {
    fn participant_view(&mut self, ui: &mut Ui, env: &Env) {
        if !self.stage.fills_the_screen() {
            self.header(ui);
        }
        let is_behind = self.stage.is_playing() && self.saving.is_behind(env);
        let blocked = self
            .saving
            .is_stuck()
            .then_some("saving_failed")
            .or(is_behind.then_some("saving_slow"));
        match self.stage.show(ui, &mut self.visit, env, blocked) {
            Some(Request::Facilitator) => self.lock.ask(),
            Some(Request::Finish) if self.alone => self.leaving = true,
            Some(Request::Finish) => self.lock.ask(),
            None => {}
        }
    }

    fn header(&mut self, ui: &mut Ui) {
        let Visit { flow, words, .. } = &self.visit;
        let (step, steps) = flow.progress();
        widgets::top_bar(ui, "", &flow.protocol().title, |ui| {
            let larger = TEXT_SIZES.into_iter().find(|&size| size > self.text_size);
            let smaller = TEXT_SIZES.into_iter().rfind(|&size| size < self.text_size);
            for (sign, name, size) in [
                ("A+", "session_larger", larger),
                ("A−", "session_smaller", smaller),
            ] {
                let button = widgets::button(ui, sign).accessible_name(words.get(name));
                if let Some(size) = size.filter(|_| button.on_hover_text(words.get(name)).clicked())
                {
                    self.text_size = size;
                    ui.ctx()
                        .set_zoom_factor(self.zoom * f32::from(size) / 100.0);
                }
            }
            if flow.session().state != SessionState::Declined {
                widgets::badge(
                    ui,
                    Tone::Info,
                    words.fill("session_progress", &[("step", step), ("steps", steps)]),
                );
            }
        });
    }

    fn obey(&mut self, order: Order, env: &Env) {
        let flow = &mut self.visit.flow;
        match order {
            Order::EndGame => self.stage.end_game(flow),
            Order::RepeatGame(reason) => flow.repeat_game(self.stage.unsaved(), &reason),
            Order::Leave { walked_out } => {
                self.stage
                    .unsaved()
                    .into_iter()
                    .for_each(|log| flow.record(log));
                flow.leave(walked_out);
                self.leaving = true;
            }
        }
        self.visit.problem = None;
        self.stage = Stage::new(&self.visit, env);
        env.ctx.request_repaint();
    }

    fn save(&mut self, env: &mut Env) {
        self.stage.record(&mut self.visit.flow, env);
        preferences::keep_text_size(&mut self.visit.flow, self.text_size);
        self.saving.keep(&mut self.visit.flow, self.leaving, env);
        if let Some(moved) = self.saving.path().filter(|path| *path != self.visit.path) {
            moved.clone_into(&mut self.visit.path);
            env.settings.remember(
                moved,
                &format!("{} (rescued)", self.visit.flow.protocol().title),
            );
        }
    }
}
