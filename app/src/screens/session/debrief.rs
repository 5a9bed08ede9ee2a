//! The last page: thanks, the participant's code, and their own games.

use std::sync::Arc;

use anyhow::Context;
use egui::Ui;
use play::{Aids, AnyViewer, OwnGame};
use store::Store;
use study::SessionState;

use super::pages;
use super::visit::Visit;
use crate::background::Background;
use crate::screens::Env;
use crate::theme::GAP;
use crate::widgets::{self, Column, Table, Tone};

const COLUMNS: [Column<'_>; 3] = [
    Column::wide("", 160.0),
    Column::number("", 190.0),
    Column::number("", 90.0),
];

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
            viewer.show(ui, env.now());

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
            if !visit.flow.has_stopped_early() {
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
        let games = OwnGame::all(&visit.flow);
        if games.is_empty() {
            return;
        }
        ui.add_space(GAP);
        widgets::heading(ui, visit.words.get("debrief_replays"));
        Table::new(&COLUMNS).show(ui, &games, |row, game| {
            let watch = visit.words.get("debrief_watch");
            row.text(&game.name);
            row.text(&game.result);
            let button =
                row.cell(|ui| widgets::link_button(ui, watch, format!("{watch}: {}", game.name)));
            if button.clicked() {
                let path = visit.path.clone();
                let id = game.id;
                let protocol = Arc::clone(visit.flow.protocol());
                self.reading = Some(Background::spawn(&button.ctx, move || {
                    let recording = Store::open(&path)?.recording(id)?;
                    AnyViewer::new(&recording, &protocol.words, Aids::of(&protocol))
                        .context("the game's settings cannot be read")
                }));
                self.name.clone_from(&game.name);
            }
        });
    }
}
