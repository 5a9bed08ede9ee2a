//! A game of turns as a participant sees it: under its title, with its rules a button away.

use std::time::Duration;

use egui::{Context, Ui};
use recorder::InterruptionKind;
use study::Flow;
use study::flow::Slot;
use study::protocol::Words;

use super::{LiveMatch, explained, rules_button};
use crate::tetris::PlayEvent;
use crate::widgets::{self, Tone};

pub struct SessionMatch {
    pub live: Box<dyn LiveMatch>,
    title: String,
    rules: Vec<String>,
    /// The id of the words on the button that leads away from the game.
    way_out: &'static str,
    held: Option<InterruptionKind>,
}

impl SessionMatch {
    pub fn new(
        live: Box<dyn LiveMatch>,
        title: String,
        rules: Vec<String>,
        way_out: &'static str,
    ) -> Self {
        Self {
            live,
            title,
            rules,
            way_out,
            held: None,
        }
    }

    /// What the protocol says about a game, and then its rules.
    pub fn rules(flow: &Flow, slot: Slot) -> Vec<String> {
        let protocol = flow.protocol();
        let briefing = &protocol.conditions[slot.condition].briefing;
        let briefing =
            (!briefing.is_empty()).then(|| protocol.fill(briefing, flow.session().code.as_str()));
        briefing
            .into_iter()
            .chain(explained(&protocol.words, slot.settings(protocol)))
            .collect()
    }

    pub fn logic(&mut self, ctx: &Context, now: Duration) {
        self.live.logic(ctx, now, self.held);
    }

    /// `blocked` is the id of the words for why it may not go on. The way out is reported as a choice in a pause.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        words: &Words,
        blocked: Option<&str>,
        now: Duration,
    ) -> Option<PlayEvent> {
        let mut leaves = false;
        let mut reads = false;
        widgets::top_bar(ui, "", &self.title, |ui| {
            leaves = !self.live.is_over() && widgets::button(ui, words.get(self.way_out)).clicked();
            reads = rules_button(ui, words, || self.rules.clone());
        });
        ui.add_space(-ui.spacing().item_spacing.y);
        if let Some(word) = blocked {
            widgets::strip(ui, |ui| widgets::banner(ui, Tone::Warning, words.get(word)));
        }
        self.held = blocked
            .map(|_| InterruptionKind::SaveFailed)
            .or(reads.then_some(InterruptionKind::Pause));
        let chosen = self.live.show(ui, now, &[words.get("session_continue")]);
        leaves
            .then_some(PlayEvent::PauseChoice(0))
            .or(chosen.map(PlayEvent::GameOverChoice))
    }
}
