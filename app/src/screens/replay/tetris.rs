//! A game of Quantum Tetris in its viewer, with its review and its notes beside it, or another game.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Context, Key, Rect, Ui};
use games::Tick;
use recorder::Recorder;
use study::Replay;
use study::protocol::Words;

use super::compare::Chooser;
use super::watched::{Watched, warn_of_damage};
use super::{load_replay, practice, side};
use crate::screens::{Beginning, Command, Destination, Env, Screen, game_names};
use crate::theme::{CONTROL_HEIGHT, GAP};
use crate::widgets;
use play::playback::{Viewer, shortcut, time_text};
use play::tetris::{Alignment, Practice, ReplayViewer, ReviewAction};

const KEYS: [(Key, &str); 3] = [
    (Key::C, "Next costly decision"),
    (Key::B, "Show or hide the best placement"),
    (Key::N, "Write a note"),
];

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
enum SideTab {
    Summary,
    Round,
    Notes,
}

pub(super) struct WatchingTetris {
    viewer: ReplayViewer,
    watched: Watched,
    tab: SideTab,
    choosing: Option<Chooser>,
    /// It takes the viewer's place while it lasts.
    practice: Option<Box<Practice>>,
    /// What is wrong with the game beside this one.
    second_fault: Option<String>,
}

impl WatchingTetris {
    pub(super) fn new(ctx: &Context, source: PathBuf, replay: Replay) -> anyhow::Result<Self> {
        let mut viewer = ReplayViewer::of(load_replay(ctx, &replay)?, &Words::default())
            .with_aids(play::Aids::ALL);
        viewer.more_keys = &KEYS;
        let watched = Watched::new(source, replay, &mut viewer);
        Ok(Self {
            viewer,
            watched,
            tab: SideTab::Summary,
            choosing: None,
            practice: None,
            second_fault: None,
        })
    }

    /// From the right end of the top bar. Returns the tick to play on from.
    fn actions(&mut self, ui: &mut Ui, env: &Env) -> Option<Tick> {
        self.watched.camera(ui, env, self.viewer.tick());
        if let Some(step) = self.viewer.step() {
            self.comparing(ui, step);
            return None;
        }
        self.watched.film(ui, env, self.viewer.tick());
        self.watched.save_button(ui, env);
        if widgets::button(ui, "Compare…").clicked() {
            self.viewer.pause();
            self.choosing = Some(Chooser::new(
                env,
                &self.watched.source,
                &self.watched.replay,
            ));
        }
        self.watched.play_on_button(ui).then(|| self.viewer.tick())
    }

    fn comparing(&mut self, ui: &mut Ui, mut step: Alignment) {
        if widgets::button(ui, "Stop comparing").clicked() {
            self.viewer.compare(None);
            self.second_fault = None;
        }
        ui.add_space(GAP);
        // Or the row of choices would hang below the other buttons.
        ui.spacing_mut().interact_size.y = CONTROL_HEIGHT;
        if widgets::segmented(
            ui,
            &mut step,
            &[(Alignment::Round, "By round"), (Alignment::Time, "By time")],
        )
        .changed()
        {
            self.viewer.set_step(step);
        }
        ui.weak("In step");
    }

    fn take_shortcuts(&mut self, ui: &Ui) {
        self.viewer.shows_bot ^= shortcut(ui, Key::B) % 2 == 1;
        for _ in 0..shortcut(ui, Key::C) {
            if self.viewer.go_to_next_costly(ui) {
                self.explain_round();
            }
        }
        if self.viewer.step().is_none() && shortcut(ui, Key::N) > 0 {
            self.tab = SideTab::Notes;
            self.watched.notes.begin(ui);
        }
    }

    /// Leaves the summary for what there is to say about the round on screen.
    fn explain_round(&mut self) {
        if self.tab == SideTab::Summary && self.viewer.has_round_tab() {
            self.tab = SideTab::Round;
        }
    }

    fn side_panel(&mut self, ui: &mut Ui, room: Rect) -> Option<ReviewAction> {
        let tabs = [
            (SideTab::Summary, "Summary"),
            (SideTab::Round, "Round"),
            (SideTab::Notes, "Notes"),
        ];
        let tabs: Vec<_> = tabs
            .into_iter()
            .filter(|&(tab, _)| tab != SideTab::Round || self.viewer.has_round_tab())
            .collect();
        let mut panel = side::tabbed(ui, room, &mut self.tab, &tabs);
        side::scrolling(&mut panel, self.tab, |ui| {
            if self.tab == SideTab::Notes {
                self.watched.notes.show(ui, &mut self.viewer);
                return None;
            }
            if let Some(parent) = self
                .watched
                .replay
                .parent
                .filter(|_| self.tab == SideTab::Summary)
            {
                let game = parent.game.short();
                let time = time_text(parent.tick);
                let simulated = parent
                    .simulated_until
                    .map(|tick| format!(" Up to {} it is simulated.", time_text(tick)));
                let text = format!(
                    "Played on from game {game} at {time}. The review includes the rounds before that.{}",
                    simulated.unwrap_or_default()
                );
                ui.label(egui::RichText::new(text).small());
                ui.separator();
            }
            self.viewer.show_review(ui, self.tab == SideTab::Round)
        })
    }
}

impl Screen for WatchingTetris {
    fn show(&mut self, ui: &mut Ui, env: &mut Env) -> Option<Command> {
        self.watched.notes.keep_up(ui, &mut self.viewer);
        if let Some(practising) = &mut self.practice {
            if practice::show(ui, practising, &env.settings.bindings) {
                self.practice = None;
                ui.ctx().request_repaint();
            }
            return None;
        }
        let title = game_names::title(&self.watched.replay);
        let mut play_from = None;
        let back = widgets::top_bar(ui, "Back", &title, |ui| play_from = self.actions(ui, env));
        if let Some((loaded, fault)) = Chooser::show(&mut self.choosing, ui) {
            self.viewer.compare(Some(loaded));
            self.second_fault = fault;
        }
        self.watched.show_above(ui, &mut self.viewer);
        warn_of_damage(ui, "The game on the right", self.second_fault.as_deref());
        self.take_shortcuts(ui);

        self.viewer.shows_caption = self.watched.is_taking_a_picture();
        let side_width = if self.viewer.step().is_none() {
            (ui.available_width() * 0.3).min(460.0).round()
        } else {
            0.0
        };
        let shown = self.viewer.show_with_side(ui, env.now(), side_width);
        if shown.stepped {
            self.explain_round();
        }
        if side_width > 0.0 {
            match self.side_panel(ui, shown.side) {
                Some(ReviewAction::PlayFrom(tick)) => play_from = Some(tick),
                Some(ReviewAction::Practise(practice)) => {
                    self.viewer.pause();
                    self.practice = Some(practice);
                    ui.ctx().request_repaint();
                }
                Some(ReviewAction::Explain) => self.explain_round(),
                None => {}
            }
        }
        self.watched.show_picture(ui, shown.games);

        if let Some(tick) = play_from {
            return self
                .watched
                .play_on(played_on(&self.watched.replay, tick), &mut self.viewer);
        }
        (back || widgets::escape(ui)).then_some(Command::Back)
    }
}

fn played_on(replay: &Replay, tick: Tick) -> anyhow::Result<Destination> {
    let recorder = Recorder::play_on(&replay.recording_of()?, tick)?;
    Ok(Destination::Tetris(Beginning::Replay {
        parent: replay.as_parent(recorder.tick()),
        recorder: Arc::new(recorder),
        title: replay.title.clone(),
    }))
}
