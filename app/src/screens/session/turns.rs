//! A game of turns in a session: its briefing, and its screen.

use egui::{Sense, Ui, Vec2};
use games::turns::Match;
use recorder::{AnyRecording, Log};
use study::flow::Slot;

use super::pages;
use super::playing::{Event, Playing};
use super::visit::Visit;
use crate::screens::Env;
use crate::theme::GAP;
use crate::widgets;
use play::tetris::PlayEvent;
use play::turns::{self, Board, SessionMatch};

const EMBLEM: f32 = 72.0;

/// The condition's own text, and below it the rules under its settings.
pub(super) fn briefing<G: Board>(ui: &mut Ui, visit: &mut Visit, condition: usize) {
    let condition = &visit.flow.protocol().conditions[condition];
    let go_on = pages::text_page(ui, visit, (&condition.name, &condition.briefing), |ui| {
        let rules = |ui: &mut Ui| {
            let (square, _) = ui.allocate_exact_size(Vec2::splat(EMBLEM), Sense::hover());
            G::emblem(ui, square);
            ui.vertical(|ui| {
                widgets::heading(ui, visit.words.get("rules"));
                for paragraph in turns::explained(&visit.words, &condition.setup) {
                    ui.label(paragraph);
                }
            });
        };
        widgets::card(ui, |ui| ui.horizontal_top(rules));
        ui.add_space(GAP);
        visit.is_pressed(&widgets::default_button(
            ui,
            visit.words.get("session_continue"),
        ))
    });
    if go_on {
        visit.flow.proceed();
    }
}

pub(super) fn begin<G: Board>(
    visit: &mut Visit,
    slot: Slot,
    title: String,
    saved: Option<&AnyRecording>,
    env: &Env,
) -> anyhow::Result<Box<dyn Playing>> {
    let recorder = visit
        .flow
        .begin_game::<Match<G>>(saved.and_then(AnyRecording::typed).as_ref())?;
    let live = turns::live(recorder, &visit.words, visit.aids().futures, env.now());
    let rules = SessionMatch::rules(&visit.flow, slot);
    Ok(Box::new(SessionMatch::new(
        live,
        title,
        rules,
        "leave_facilitator",
    )))
}

impl Playing for SessionMatch {
    fn show(
        &mut self,
        ui: &mut Ui,
        visit: &Visit,
        env: &Env,
        blocked: Option<&str>,
    ) -> Option<Event> {
        match self.show(ui, &visit.words, blocked, env.now())? {
            PlayEvent::PauseChoice(_) => Some(Event::Facilitator),
            PlayEvent::GameOverChoice(_) if visit.bindings.is_pressing_a_button(ui.ctx()) => None,
            PlayEvent::GameOverChoice(_) => Some(Event::Dismissed),
        }
    }

    fn logic(&mut self, env: &Env) {
        self.logic(&env.ctx, env.now());
    }

    fn due(&mut self, _: &Env) -> Option<Log> {
        self.live.due()
    }

    fn take_unsaved(&mut self) -> Log {
        self.live.take_unsaved()
    }

    fn stop(&mut self) {
        self.live.stop();
    }

    fn is_over(&self) -> bool {
        self.live.is_over()
    }
}
