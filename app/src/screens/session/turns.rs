//! A game of turns in a session: its briefing, and its screen.

use egui::{Sense, Ui, Vec2};
use games::turns::Match;
use recorder::{AnyRecording, InterruptionKind, Log};
use study::Flow;

use super::pages;
use super::playing::{Event, Playing};
use super::visit::Visit;
use crate::screens::Env;
use crate::theme::GAP;
use crate::widgets::{self, Tone};
use play::turns::{self, Board, LiveMatch, rules_button};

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
    title: String,
    saved: Option<&AnyRecording>,
    env: &Env,
) -> anyhow::Result<Box<dyn Playing>> {
    let recorder = visit
        .flow
        .begin_game::<Match<G>>(saved.and_then(AnyRecording::typed).as_ref())?;
    let rules = briefing_text(&visit.flow)
        .into_iter()
        .chain(G::explain(
            &visit.words,
            &recorder.recording().settings.rules,
        ))
        .collect();
    let amplitudes = visit.flow.protocol().show_futures;
    let live = turns::live(recorder, &visit.words, amplitudes, env.now());
    Ok(Box::new(InSession {
        live,
        title,
        rules,
        held: None,
    }))
}

/// What the protocol says about the game that is due.
fn briefing_text(flow: &Flow) -> Option<String> {
    let study::flow::Step::Game(slot) = flow.step() else {
        return None;
    };
    let text = &flow.protocol().conditions[slot.condition].briefing;
    (!text.is_empty()).then(|| flow.protocol().fill(text, flow.session().code.as_str()))
}

struct InSession {
    live: Box<dyn LiveMatch>,
    title: String,
    rules: Vec<String>,
    held: Option<InterruptionKind>,
}

impl Playing for InSession {
    fn show(
        &mut self,
        ui: &mut Ui,
        visit: &Visit,
        env: &Env,
        blocked: Option<&str>,
    ) -> Option<Event> {
        let words = &visit.words;
        let mut asks = false;
        let mut reads = false;
        widgets::top_bar(ui, "", &self.title, |ui| {
            asks = !self.live.is_over()
                && widgets::button(ui, words.get("leave_facilitator")).clicked();
            reads = rules_button(ui, words, || self.rules.clone());
        });
        ui.add_space(-ui.spacing().item_spacing.y);
        if let Some(word) = blocked {
            widgets::strip(ui, |ui| widgets::banner(ui, Tone::Warning, words.get(word)));
        }
        self.held = blocked
            .map(|_| InterruptionKind::SaveFailed)
            .or(reads.then_some(InterruptionKind::Pause));
        let goes_on = self
            .live
            .show(ui, env.now(), &[words.get("session_continue")])
            .is_some()
            && !visit.bindings.is_pressing_a_button(ui.ctx());
        asks.then_some(Event::Facilitator)
            .or(goes_on.then_some(Event::Dismissed))
    }

    fn logic(&mut self, env: &Env) {
        self.live.logic(&env.ctx, env.now(), self.held);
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
