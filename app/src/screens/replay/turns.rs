//! A game of turns in its viewer, with its moves and its notes beside it.

use std::path::PathBuf;

use anyhow::ensure;
use egui::{Key, Rect, Ui};
use games::turns::{Kind, Match, TurnBased};
use games::{Tick, with_turn_based};
use recorder::Recorder;
use study::Replay;
use study::protocol::Words;

use super::side;
use super::watched::Watched;
use crate::screens::{Command, Destination, Env, Screen, game_names};
use crate::widgets;
use play::playback::{Viewer, shortcut};
use play::turns::MatchViewer;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
enum SideTab {
    Game,
    Notes,
}

pub(super) struct WatchingMatch {
    viewer: MatchViewer,
    kind: Kind,
    watched: Watched,
    tab: SideTab,
}

impl WatchingMatch {
    pub(super) fn new(kind: Kind, source: PathBuf, replay: Replay) -> anyhow::Result<Self> {
        let mut viewer = with_turn_based!(kind, G => MatchViewer::new::<G>(&replay.recording_of()?, &Words::default(), true));
        viewer.more_keys = &[(Key::N, "Write a note")];
        Ok(Self {
            watched: Watched::new(source, replay, &mut viewer),
            viewer,
            kind,
            tab: SideTab::Game,
        })
    }

    fn side_panel(&mut self, ui: &mut Ui, room: Rect) {
        let panel = &mut side::tabbed(
            ui,
            room,
            &mut self.tab,
            &[(SideTab::Game, "Game"), (SideTab::Notes, "Notes")],
        );
        match self.tab {
            SideTab::Game => side::padded(panel, |ui| self.viewer.moves(ui, false)),
            SideTab::Notes => side::scrolling(panel, self.tab, |ui| {
                self.watched.notes.show(ui, &mut self.viewer)
            }),
        }
    }
}

impl Screen for WatchingMatch {
    fn show(&mut self, ui: &mut Ui, env: &mut Env) -> Option<Command> {
        self.watched.notes.keep_up(ui, &mut self.viewer);
        let mut plays_on = false;
        let back = widgets::top_bar(ui, "Back", &game_names::title(&self.watched.replay), |ui| {
            self.watched.camera(ui, env, self.viewer.tick());
            self.watched.save_button(ui, env);
            plays_on = self.watched.play_on_button(ui);
        });
        self.watched.show_above(ui, &mut self.viewer);
        if shortcut(ui, Key::N) > 0 {
            self.tab = SideTab::Notes;
            self.watched.notes.begin(ui);
        }
        let (board, side) = self.viewer.show_with_side(ui, env.now());
        self.side_panel(ui, side);
        self.watched.show_picture(ui, board);

        if plays_on {
            let replay = &self.watched.replay;
            let tick = self.viewer.tick();
            let game = with_turn_based!(self.kind, G => played_on::<G>(self.kind, replay, tick));
            return self.watched.play_on(game, &mut self.viewer);
        }
        (back || widgets::escape(ui)).then_some(Command::Back)
    }
}

fn played_on<G: TurnBased>(kind: Kind, replay: &Replay, tick: Tick) -> anyhow::Result<Destination> {
    let recording = replay.recording_of::<Match<G>>()?;
    let has_person = recording
        .settings
        .players
        .iter()
        .any(|it| it.level().is_none());
    ensure!(has_person, "no person has a seat in this game");
    // Tried here, so that a refusal is shown over the replay.
    Recorder::play_on(&recording, tick)?;
    Ok(Destination::MatchPlayedOn {
        kind,
        replay: Box::new(replay.clone()),
        tick,
    })
}
