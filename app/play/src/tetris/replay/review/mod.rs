//! The review of a game by the bot, or of a try at a puzzle by the solver.

mod boards;
mod by_bot;
mod by_solver;
mod collapse;
mod hand;
mod practice;
mod round;
mod summary;
mod words;

use egui::{Rect, RichText, Ui};
use games::Tick;
use games::tetris::{Placement, Tetris, View};
use recorder::Recording;
use study::Progress;

use self::by_bot::ByBot;
use self::by_solver::BySolver;
pub use self::by_solver::verdict_on_puzzle;
pub use self::practice::Practice;
use super::ReplayViewer;
use super::series::{Graph, Series};
use crate::playback::Viewer;
use crate::tetris::draw::{Grid, paint_suggestion};
use crate::theme::{self, FIELD, TEXT_BODY};
use crate::widgets::{self, Tone, describe};

pub(super) enum Review {
    Game(Box<ByBot>),
    /// The bot plays to survive, which says nothing about a goal.
    Puzzle(BySolver),
}

/// Where the piece in play went, and where it might have gone.
struct Suggestion<'a> {
    played: &'a [Placement],
    best: &'a [Placement],
    agrees: bool,
    by: &'static str,
}

impl Review {
    pub(super) fn of(recording: &Recording<Tetris>, progress: &Progress) -> anyhow::Result<Self> {
        Ok(match recording.settings.challenge() {
            Some(_) => Self::Puzzle(BySolver::of(recording, progress)?),
            None => Self::Game(Box::new(ByBot::of(recording, progress)?)),
        })
    }

    /// The decisions to look at, the most important first.
    pub(super) fn costly_ticks(&self) -> Vec<Tick> {
        match self {
            Self::Game(review) => review.costly_ticks().collect(),
            Self::Puzzle(review) => review.costly_ticks(),
        }
    }

    pub(super) fn in_brief(&self) -> String {
        match self {
            Self::Game(review) => review.in_brief(),
            Self::Puzzle(review) => review.in_brief(),
        }
    }

    pub(super) fn series(&self, graph: Graph) -> Option<&Series> {
        match (self, graph) {
            (Self::Game(review), Graph::Luck) => Some(&review.luck),
            (Self::Game(review), Graph::Chance) => Some(&review.chance),
            (Self::Puzzle(review), Graph::Chance) => Some(&review.chance),
            _ => None,
        }
    }

    /// Where the piece in play would best go, and at rest also where it was put.
    pub(super) fn show_ghosts(&self, ui: &Ui, grid: Grid, field: Rect, view: &View, at_rest: bool) {
        let tick = view.tick;
        let suggestion = match self {
            Self::Game(review) => review.suggestion(tick),
            Self::Puzzle(review) => review.suggestion(tick),
        };
        let Some(Suggestion {
            played,
            best,
            agrees,
            by,
        }) = suggestion
        else {
            return;
        };
        // The names point away from each other.
        let top = |placements: &[Placement]| placements[0].cells().map(|(_, y)| y).min();
        let is_best_above = !at_rest || top(best) <= top(played);
        if at_rest && !agrees {
            paint_suggestion(
                ui.painter(),
                grid,
                &view.rules,
                played,
                ("Played", FIELD.text),
                !is_best_above,
            );
        }
        let name = if at_rest && agrees {
            format!("{by} agrees")
        } else {
            by.to_owned()
        };
        paint_suggestion(
            ui.painter(),
            grid,
            &view.rules,
            best,
            (&name, FIELD.highlight),
            is_best_above,
        );
        let column = best[0].cells().map(|(x, _)| x + 1).min().unwrap_or(0);
        describe(
            ui,
            field,
            "bot",
            &format!(
                "The {}’s placement, from column {column}",
                by.to_lowercase()
            ),
        );
    }
}

/// What the user has asked of a review.
enum ReviewRequest {
    See(Tick),
    Leave(ReviewAction),
}

/// What a review hands to the screen around the viewer.
pub enum ReviewAction {
    /// The user wants to play the game themselves from this tick.
    PlayFrom(Tick),
    Practise(Box<Practice>),
    /// The viewer has gone to a round that the user wants to hear about.
    Explain,
}

impl ReplayViewer {
    /// Whether there is more to say about each round than the summary does.
    pub fn has_round_tab(&self) -> bool {
        !self.first.is_puzzle()
    }

    /// The whole game, or only the round on screen.
    pub fn show_review(&mut self, ui: &mut Ui, only_the_round: bool) -> Option<ReviewAction> {
        let tick = self.tick();
        let request = match &self.first.review {
            Some(Review::Puzzle(review)) => review.show(ui, tick),
            Some(Review::Game(review)) if only_the_round => {
                round::show(ui, review, tick, &mut self.shows_bot)
            }
            Some(Review::Game(review)) => summary::show(ui, review, tick),
            None => {
                self.first.show_progress(ui);
                None
            }
        };
        match request? {
            ReviewRequest::Leave(action) => return Some(action),
            ReviewRequest::See(tick) => self.stop_at(ui, tick),
        }
        self.shows_bot = true;
        Some(ReviewAction::Explain)
    }

    /// Goes down the list of the costliest decisions, and round again. Returns whether there is any.
    pub fn go_to_next_costly(&mut self, ui: &Ui) -> bool {
        let ticks = self
            .first
            .review
            .as_ref()
            .map(Review::costly_ticks)
            .unwrap_or_default();
        let next = ticks
            .iter()
            .position(|&tick| self.on_timeline(tick) == self.transport.tick())
            .map_or(0, |at| at + 1);
        if let Some(&tick) = ticks.get(next).or(ticks.first()) {
            self.stop_at(ui, tick);
        }
        !ticks.is_empty()
    }
}

fn small(ui: &mut Ui, text: impl Into<String>) {
    ui.add(egui::Label::new(RichText::new(text).small().weak()).wrap());
}

/// A name on the left, and a verdict on the right.
fn heading(ui: &mut Ui, text: String, (tone, word): (Tone, &str)) {
    egui::Sides::new().show(
        ui,
        |ui| ui.label(RichText::new(text).font(theme::bold(TEXT_BODY))),
        |ui| widgets::badge(ui, tone, word),
    );
}
