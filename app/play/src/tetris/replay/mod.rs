//! The replay viewer. This file holds its state and lays it out.
//!
//! With one plain [`LoadedReplay`] it shows only [`Words`], which is what a participant gets.

mod fields;
mod graphs;
mod hover;
mod loaded;
mod marks;
mod pair;
mod review;
mod series;
mod timeline;

use std::time::Duration;

use egui::{Key, Rect, Sense, Ui, vec2};
use games::Tick;
use games::tetris::Tetris;
use recorder::Recording;
use study::protocol::Words;

pub use self::loaded::LoadedReplay;
pub use self::pair::Alignment;
use self::pair::Pair;
pub use self::review::{Practice, ReviewAction, verdict_on_puzzle};
use super::draw::SETTLE_TICKS;
use crate::Aids;
use crate::playback::{self, Pace, PlaybackCommand, Transport, Unit, Viewer, time_text};
use crate::theme::{GAP, GAP_SMALL};

/// Shows a recording at any of its moments, alone or beside another.
pub struct ReplayViewer {
    first: LoadedReplay,
    pair: Option<Pair>,
    transport: Transport,
    words: Words,
    /// The ticks of the first game that have a note, in order.
    noted: Vec<Tick>,
    aids: Aids,
    pub shows_bot: bool,
    /// Whether a game on its own is named above its field, as a picture of it needs.
    pub shows_caption: bool,
    /// Keys that the screen around the viewer adds, for the list of them.
    pub more_keys: &'static [(Key, &'static str)],
    lists_keys: bool,
}

/// What a frame of the viewer left for the screen around it.
pub struct Shown {
    /// The fields with their panels.
    pub games: Rect,
    /// The room kept free on the right.
    pub side: Rect,
    /// Whether the user stepped to a round or a collapse.
    pub stepped: bool,
}

impl ReplayViewer {
    /// Starts playing from the first tick.
    pub fn new(recording: &Recording<Tetris>, words: &Words) -> Self {
        Self::of(LoadedReplay::new(recording), words)
    }

    pub fn of(first: LoadedReplay, words: &Words) -> Self {
        Self {
            transport: Transport::new(
                first.end(),
                Pace::Timed {
                    settle: SETTLE_TICKS,
                },
            ),
            first,
            pair: None,
            words: words.clone(),
            noted: Vec::new(),
            aids: Aids::default(),
            shows_bot: true,
            shows_caption: false,
            more_keys: &[],
            lists_keys: false,
        }
    }

    /// A replay is silent, whatever `aids` say.
    #[must_use]
    pub fn with_aids(self, aids: Aids) -> Self {
        Self { aids, ..self }
    }

    /// The tick on screen; with two games, that of the first.
    pub fn tick(&self) -> Tick {
        self.first.tick_at(self.position_in(&self.first))
    }

    pub fn is_playing(&self) -> bool {
        self.transport.is_playing()
    }

    /// Fills the rest of `ui`.
    pub fn show(&mut self, ui: &mut Ui, now: Duration) {
        self.show_with_side(ui, now, 0.0);
    }

    /// Fills the rest of `ui`, but for a panel of `side_width` above the timeline.
    pub fn show_with_side(&mut self, ui: &mut Ui, now: Duration, side_width: f32) -> Shown {
        self.first.take_review();
        self.pair
            .iter_mut()
            .for_each(|pair| pair.second.take_review());
        self.transport.advance(now);
        let mut stepped = self.apply(ui, &self.deck().take_shortcuts(ui));

        let (room, _) = ui.allocate_exact_size(ui.available_size_before_wrap(), Sense::hover());
        let [above, upper, lower] = playback::bar(ui, room, self.timeline_height(room.height()));
        let (fields, side) = above.split_left_right_at_x(above.right() - side_width);
        let games = self.show_games(ui, fields.shrink2(vec2(GAP, GAP_SMALL)));

        let commands: Vec<_> = self
            .show_timeline(ui, upper)
            .into_iter()
            .chain(self.deck().show_controls(ui, lower))
            .collect();
        stepped |= self.apply(ui, &commands);
        self.lists_keys = self
            .deck()
            .list_keys(ui, lower, self.lists_keys, self.more_keys);
        if self.is_playing() {
            ui.ctx().request_repaint();
        }
        Shown {
            games,
            side,
            stepped,
        }
    }

    /// Returns whether any was a step by round or by collapse.
    fn apply(&mut self, ui: &Ui, commands: &[PlaybackCommand]) -> bool {
        let marks = self
            .pair
            .as_ref()
            .map_or(&self.first.marks, |pair| &pair.marks);
        for &command in commands {
            self.transport.apply(command, marks);
            ui.ctx().request_repaint();
        }
        commands.iter().any(
            |it| matches!(it, PlaybackCommand::Back(unit) | PlaybackCommand::Forward(unit) if *unit != Unit::Tick),
        )
    }
}

/// With two games, its ticks are those of the first.
impl Viewer for ReplayViewer {
    fn tick(&self) -> Tick {
        self.tick()
    }

    fn moment(&self, tick: Tick) -> String {
        time_text(tick)
    }

    fn pause(&mut self) {
        self.transport.pause();
    }

    fn stop_at(&mut self, ui: &Ui, tick: Tick) {
        self.transport.stop_at(self.on_timeline(tick));
        ui.ctx().request_repaint();
    }

    fn mark_notes(&mut self, ticks: Vec<Tick>) {
        self.noted = ticks;
    }
}
