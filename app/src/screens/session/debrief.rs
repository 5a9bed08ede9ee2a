//! The last page: thanks, the participant's code, and their own games.

use std::path::Path;
use std::sync::Arc;

use egui::Ui;
use games::{GameKind, with_turn_based};
use store::Store;
use study::protocol::Words;
use study::{GameRecord, Id, Protocol, SessionState};

use super::pages;
use super::visit::Visit;
use crate::background::Background;
use crate::screens::Env;
use crate::theme::GAP;
use crate::widgets::{self, Column, Table, Tone};
use play::Aids;
use play::tetris::ReplayViewer;
use play::turns::{MatchViewer, result_text};

const COLUMNS: [Column<'_>; 3] = [
    Column::wide("", 160.0),
    Column::number("", 190.0),
    Column::number("", 90.0),
];

enum AnyViewer {
    Tetris(Box<ReplayViewer>),
    Turns(Box<MatchViewer>),
}

#[derive(Default)]
pub(super) struct Debrief {
    /// The name of the game that is being read or watched.
    name: String,
    reading: Option<Background<anyhow::Result<AnyViewer>>>,
    watching: Option<AnyViewer>,
}

impl Debrief {
    pub(super) fn is_watching(&self) -> bool {
        self.watching.is_some()
    }

    /// Returns whether the participant has finished.
    pub(super) fn show(&mut self, ui: &mut Ui, visit: &mut Visit, env: &Env) -> bool {
        if let Some(read) = Background::finish(&mut self.reading) {
            visit.problem = read.as_ref().err().map(ToString::to_string);
            self.watching = read.ok();
        }
        let protocol = visit.flow.protocol();
        let words = &visit.words;
        if let Some(viewer) = &mut self.watching {
            let back = widgets::top_bar(ui, words.get("debrief_back"), &self.name, |_| {});
            match viewer {
                AnyViewer::Tetris(viewer) => viewer.show(ui, env.now()),
                AnyViewer::Turns(viewer) => viewer.show(ui, env.now()),
            }
            if back || widgets::escape(ui) {
                self.watching = None;
                env.ctx.request_repaint();
            }
            return false;
        }
        // The debrief may tell the study's aim, which someone who is to come back must not know yet.
        let will_return = visit.flow.has_stopped_early()
            && visit.flow.session().state == SessionState::InProgress;
        let text = if will_return {
            &protocol.contact
        } else {
            &protocol.debrief.text
        };
        pages::text_page(ui, visit, (&protocol.debrief.title, text), |ui| {
            pages::code(ui, visit);

            // Someone who may come back must not study their games first.
            if protocol.offer_replays && !visit.flow.has_stopped_early() {
                self.games(ui, visit);
            }
            if visit.problem.is_some() {
                widgets::banner(ui, Tone::Danger, words.get("session_problem"));
            }
            ui.add_space(GAP);
            visit.is_pressed(&widgets::primary_button(ui, words.get("debrief_finish")))
        })
    }

    fn games(&mut self, ui: &mut Ui, visit: &Visit) {
        let protocol = visit.flow.protocol();
        let words = &visit.words;
        let games = visit
            .flow
            .session()
            .games
            .iter()
            .filter(|game| !game.practice && game.progress.outcome.rounds > 0);
        let games: Vec<_> = games.filter(|game| !game.superseded).collect();
        if games.is_empty() {
            return;
        }
        ui.add_space(GAP);
        widgets::heading(ui, words.get("debrief_replays"));
        Table::new(&COLUMNS).show(ui, &games, |row, game| {
            let mut name = protocol
                .condition(&game.condition)
                .map_or(&game.condition, |it| &it.name)
                .clone();
            name.extend(
                visit
                    .flow
                    .session()
                    .game_number(protocol, game)
                    .map(|number| format!(" ({number})")),
            );
            let watch = words.get("debrief_watch");
            row.text(&name);
            let points = |score: u32| words.fill("debrief_points", &[("score", score)]);
            row.text(
                result(game, words)
                    .unwrap_or_else(|| game.score().map_or_else(|| game.outcome_text(), points)),
            );
            let button = row.cell(|ui| widgets::link_button(ui, watch, format!("{watch}: {name}")));
            if button.clicked() {
                let path = visit.path.clone();
                let id = game.id;
                let protocol = Arc::clone(protocol);
                let kind = game
                    .settings()
                    .map_or(GameKind::Tetris, |settings| settings.kind());
                self.reading = Some(Background::spawn(&button.ctx, move || {
                    viewer(&path, id, kind, &protocol)
                }));
                self.name = name;
            }
        });
    }
}

/// How a game of turns or a puzzle ended, in the protocol's words.
fn result(game: &GameRecord, words: &Words) -> Option<String> {
    if game.task() == Some(study::task::Task::Puzzle) {
        let is_solved = game.progress.end == Some(recorder::EndReason::Solved);
        return Some(
            words
                .get(if is_solved { "solved" } else { "not_solved" })
                .to_owned(),
        );
    }
    let settings = game.settings()?.turns()?;
    let progress = game.progress;
    if progress.end == Some(recorder::EndReason::Limit) {
        return Some(words.get("debrief_undecided").to_owned());
    }
    Some(result_text(
        words,
        settings.kind(),
        (progress.end, progress.outcome.half_points?),
        settings.setup().person(),
    ))
}

fn viewer(
    study: &Path,
    game: Id,
    kind: GameKind,
    protocol: &Protocol,
) -> anyhow::Result<AnyViewer> {
    let words = &protocol.words;
    let store = Store::open(study)?;
    Ok(match kind {
        GameKind::Tetris => AnyViewer::Tetris(Box::new(
            ReplayViewer::new(&store.recording_of(game)?, words).with_aids(Aids::of(protocol)),
        )),
        GameKind::Turns(kind) => AnyViewer::Turns(Box::new(
            with_turn_based!(kind, G => MatchViewer::new::<G>(&store.recording_of(game)?, words, protocol.show_futures)),
        )),
    })
}
