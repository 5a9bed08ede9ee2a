//! What is on screen for the session's current step.

use std::time::Duration;

use egui::Ui;
use games::turns::Kind;
use games::{AnySettings, with_turn_based};
use recorder::Log;
use study::Flow;
use study::flow::Step;

use super::briefing::Briefing;
use super::debrief::Debrief;
use super::introduction::Introduction;
use super::playing::{Event, Playing};
use super::questionnaire::Questionnaire;
use super::visit::Visit;
use super::{pages, turns};
use crate::screens::Env;

/// A page that is only being read wakes this often, so that a crash does not cost its time.
const WAKE: Duration = Duration::from_secs(5);
/// After a longer gap between two frames, the window was hidden or the computer asleep.
const LONGEST_GAP_MS: u32 = 30_000;

/// What a participant asks for that the session cannot grant by itself.
pub(super) enum Request {
    Facilitator,
    Finish,
}

pub(super) struct CurrentStep {
    /// The step, and how many came before it: two breaks are different.
    at: (Step, usize),
    view: View,
    /// Up to when the time on screen has been counted.
    counted_until: Duration,
}

enum View {
    Consent,
    Declined,
    ScreenedOut,
    EndOfVisit,
    Break,
    Briefing(Box<Briefing>),
    /// The briefing for a game of turns.
    Rules(Kind, usize),
    Questions(Questionnaire),
    Introduction(Box<Introduction>),
    Game(Box<dyn Playing>),
    Debrief(Box<Debrief>),
}

fn place(flow: &Flow) -> (Step, usize) {
    (flow.step(), flow.session().steps.len())
}

impl CurrentStep {
    pub(super) fn new(visit: &Visit, env: &Env) -> Self {
        let view = match visit.flow.step() {
            Step::Consent => View::Consent,
            Step::Declined => View::Declined,
            Step::ScreenedOut => View::ScreenedOut,
            Step::EndOfVisit(_) => View::EndOfVisit,
            Step::Break => View::Break,
            Step::Briefing(condition) => match &visit.flow.protocol().conditions[condition].setup {
                AnySettings::Tetris(setup) => {
                    View::Briefing(Box::new(Briefing::new(visit, condition, setup)))
                }
                AnySettings::Turns(game) => View::Rules(game.kind(), condition),
            },
            Step::Questions(occasion) => View::Questions(Questionnaire::new(visit, occasion)),
            Step::Game(slot) => View::Introduction(Box::new(Introduction::new(visit, slot, env))),
            Step::Debrief => View::Debrief(Box::default()),
        };
        Self {
            at: place(&visit.flow),
            view,
            counted_until: env.now(),
        }
    }

    /// Tells the flow how long its step has been on screen. Neither a pause nor a game's last card counts.
    pub(super) fn count_time(&mut self, flow: &mut Flow, env: &Env, is_paused: bool) {
        let ms = env
            .now()
            .saturating_sub(self.counted_until)
            .as_millis()
            .try_into()
            .unwrap_or(u32::MAX);
        self.counted_until += Duration::from_millis(ms.into());
        if !is_paused && self.at == place(flow) && ms <= LONGEST_GAP_MS {
            flow.pass(ms);
        }
        // A game keeps its own time.
        let step = flow.step();
        if !step.is_last() && !matches!(step, Step::Game(_)) {
            env.ctx.request_repaint_after(WAKE);
        }
    }

    /// `blocked` is the id of the words for why no game may run.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        visit: &mut Visit,
        env: &Env,
        blocked: Option<&str>,
    ) -> Option<Request> {
        if !matches!(self.view, View::Game(_)) && pages::choose_language(ui, visit) {
            *self = Self::new(visit, env);
        }
        let mut request = None;
        let mut event = None;
        let salt = (self.at.0.id(visit.flow.protocol()), self.at.1);
        ui.push_id(salt, |ui| match &mut self.view {
            View::Consent => pages::consent(ui, visit),
            View::Declined => {
                request = pages::goodbye(ui, visit, "declined").then_some(Request::Finish)
            }
            View::ScreenedOut => {
                request = pages::goodbye(ui, visit, "screened").then_some(Request::Finish)
            }
            View::EndOfVisit => request = pages::end_of_visit(ui, visit).then_some(Request::Finish),
            View::Break => pages::rest(ui, visit),
            View::Briefing(briefing) => briefing.show(ui, visit, env.now()),
            &mut View::Rules(kind, condition) => {
                with_turn_based!(kind, G => turns::briefing::<G>(ui, visit, condition))
            }
            View::Questions(questionnaire) => questionnaire.show(ui, visit),
            View::Introduction(introduction) => {
                if let Some(game) = introduction.show(ui, visit, env) {
                    self.view = View::Game(game);
                    env.ctx.request_repaint();
                }
            }
            View::Game(game) => event = game.show(ui, visit, env, blocked),
            View::Debrief(debrief) => {
                request = debrief.show(ui, visit, env).then_some(Request::Finish)
            }
        });
        self.record(&mut visit.flow, env);
        // A game's step is over as soon as the game is, but its last screen stays until the participant moves on.
        let lingers = matches!(self.view, View::Game(_)) && event != Some(Event::Dismissed);
        if !lingers && self.at != place(&visit.flow) {
            *self = Self::new(visit, env);
            env.ctx.request_repaint();
        }
        request.or((event == Some(Event::Facilitator)).then_some(Request::Facilitator))
    }

    pub(super) fn is_playing(&self) -> bool {
        matches!(&self.view, View::Game(game) if !game.is_over())
    }

    /// Unlike the flow's step, not while the last game's card is still on screen.
    pub(super) fn is_last_page(&self) -> bool {
        matches!(
            self.view,
            View::Debrief(_) | View::Declined | View::ScreenedOut | View::EndOfVisit
        )
    }

    pub(super) fn fills_the_screen(&self) -> bool {
        matches!(self.view, View::Game(_))
            || matches!(&self.view, View::Debrief(debrief) if debrief.is_watching())
    }

    pub(super) fn logic(&mut self, env: &Env) {
        if let View::Game(game) = &mut self.view {
            game.logic(env);
        }
    }

    /// Hands the flow the next stretch of the game in play, if one is due.
    pub(super) fn record(&mut self, flow: &mut Flow, env: &Env) {
        if let View::Game(game) = &mut self.view
            && let Some(log) = game.due(env)
        {
            flow.record(log);
        }
    }

    /// The rest of the game in play, due or not.
    pub(super) fn unsaved(&mut self) -> Option<Log> {
        match &mut self.view {
            View::Game(game) if !game.is_over() => Some(game.take_unsaved()),
            _ => None,
        }
    }

    /// Stops the game in play, or skips the one that is due.
    pub(super) fn end_game(&mut self, flow: &mut Flow) {
        match &mut self.view {
            View::Game(game) if !game.is_over() => {
                game.stop();
                flow.record(game.take_unsaved());
            }
            _ => flow.skip_game(),
        }
    }
}
