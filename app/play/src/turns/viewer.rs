//! The replay viewer of a turn-based game.

use std::borrow::Cow;
use std::time::Duration;

use egui::{Align2, Key, LayerId, Order, Pos2, Rect, StrokeKind, Ui, UiBuilder, vec2};
use games::Tick;
use games::turns::Match;
use recorder::Recording;
use study::protocol::Words;

use super::history::History;
use super::loaded::{self, LoadedMatch};
use super::{Board, panel};
use crate::playback::{
    self, Deck, Mark, Marks, Pace, PlaybackCommand, RAIL_HEIGHT, Transport, Viewer, track_id,
};
use crate::theme::{self, GAP, GAP_SMALL, RADIUS, TEXT_SMALL};
use crate::widgets::{describe, fitted};

/// Left of the track, for the number of the move.
const POSITION_WIDTH: f32 = 76.0;
/// A board takes this for a move that has long played out.
const LONG_AGO: f32 = 1000.0;

/// Shows a recording after any of its moves, with both hands open.
pub struct MatchViewer {
    loaded: Box<dyn LoadedMatch>,
    transport: Transport,
    marks: Marks,
    words: Words,
    /// The ticks that have a note, in order.
    noted: Vec<Tick>,
    /// Keys that the screen around the viewer adds, for the list of them.
    pub more_keys: &'static [(Key, &'static str)],
    lists_keys: bool,
    /// The tick on screen, and since when if the viewer came to it by one move forward.
    arrived: (Tick, Option<Duration>),
}

impl MatchViewer {
    /// Starts playing from before the first move. See [`super::Scene::amplitudes`] for `amplitudes`.
    pub fn new<G: Board>(recording: &Recording<Match<G>>, words: &Words, amplitudes: bool) -> Self {
        let history = History::of(recording);
        let end = history.end();
        let steps = history
            .latest
            .played()
            .iter()
            .zip(history.views(None).windows(2));
        let collapses =
            steps.filter(|(played, views)| G::is_collapse(&views[0], played.chosen, &views[1]));
        let marks = Marks {
            collapses: collapses.map(|(played, _)| Tick(played.number)).collect(),
            interruptions: recording
                .log
                .interruptions
                .iter()
                .map(|it| it.tick.min(end))
                .collect(),
            ..Marks::default()
        };
        let per_second = 1.0 / (2.0 * G::PAUSE.as_secs_f32()).max(0.1);
        Self {
            loaded: loaded::of(history, recording.log.progress.end, amplitudes),
            transport: Transport::new(end, Pace::Moves { per_second }),
            marks,
            words: words.clone(),
            noted: Vec::new(),
            more_keys: &[],
            lists_keys: false,
            arrived: (Tick(0), None),
        }
    }

    /// Fills the rest of `ui`, for the person who played the game.
    pub fn show(&mut self, ui: &mut Ui, now: Duration) {
        let (_, side) = self.show_with_side(ui, now);
        self.moves(
            &mut ui.new_child(UiBuilder::new().id_salt("panel").max_rect(side.shrink(GAP))),
            true,
        );
    }

    /// Fills the rest of `ui`, but for the panel on the right, whose place it returns after the board's.
    pub fn show_with_side(&mut self, ui: &mut Ui, now: Duration) -> (Rect, Rect) {
        self.transport.advance(now);
        self.apply(ui, self.deck().take_shortcuts(ui));
        let (_, room) = ui.allocate_space(ui.available_size_before_wrap());
        let [above, upper, lower] = playback::bar(ui, room, RAIL_HEIGHT + GAP_SMALL);
        let (mut board, side) = panel::divide(ui, above);
        let tick = self.transport.tick();
        let (before, _) = self.arrived;
        if tick != before {
            self.arrived = (tick, (tick == before.plus(1)).then_some(now));
        }
        let since_move = self
            .arrived
            .1
            .map_or(LONG_AGO, |then| now.saturating_sub(then).as_secs_f32());
        self.loaded.board(&mut board, tick, since_move, &self.words);

        let deck = self.deck();
        let (position, track) = upper.split_left_right_at_x(upper.left() + POSITION_WIDTH);
        let scrub = deck.show_track(ui, position.x_range(), track, |tick, foot| {
            self.preview(ui, tick, foot)
        });
        let commands = scrub
            .into_iter()
            .chain(deck.show_controls(ui, lower))
            .collect();
        self.lists_keys = deck.list_keys(ui, lower, self.lists_keys, self.more_keys);
        self.apply(ui, commands);
        if self.transport.is_playing() {
            ui.ctx().request_repaint();
        }
        (above.with_max_x(side.left()), side)
    }

    /// Who sat where, the result and the moves, of which each leads to its moment.
    pub fn moves(&mut self, ui: &mut Ui, is_own: bool) {
        if let Some(tick) = self
            .loaded
            .panel(ui, self.transport.tick(), &self.words, is_own)
        {
            self.stop_at(ui, tick);
        }
    }

    fn deck(&self) -> Deck<'_> {
        let Self {
            transport,
            words,
            marks,
            noted,
            ..
        } = self;
        let kinds = [
            (Mark::Collapse, &marks.collapses),
            (Mark::Interruption, &marks.interruptions),
            (Mark::Note, noted),
        ];
        let kinds = kinds.into_iter().filter(|(_, ticks)| !ticks.is_empty());
        Deck {
            transport,
            words,
            marks,
            kinds: kinds
                .map(|(mark, ticks)| (mark, Cow::from(ticks)))
                .collect(),
        }
    }

    fn apply(&mut self, ui: &Ui, commands: Vec<PlaybackCommand>) {
        for command in commands {
            self.transport.apply(command, &self.marks);
            ui.ctx().request_repaint();
        }
    }

    /// Names the move under the pointer, on a card that stands on `foot`.
    fn preview(&self, ui: &Ui, tick: Tick, foot: Pos2) {
        let palette = theme::palette(ui);
        let window = ui.ctx().content_rect().shrink(GAP);
        let text = self.loaded.summary(tick, &self.words);
        let painter = ui
            .ctx()
            .layer_painter(LayerId::new(Order::Tooltip, track_id(ui)));
        let galley = fitted(
            &painter,
            &text,
            theme::regular(TEXT_SMALL),
            palette.text,
            window.width() / 2.0,
        );
        let card = Align2::CENTER_BOTTOM
            .anchor_size(foot - vec2(0.0, GAP), galley.size() + vec2(2.0 * GAP, GAP));
        let card = card.translate(vec2(
            (window.left() - card.left()).max(0.0) + (window.right() - card.right()).min(0.0),
            0.0,
        ));
        painter.rect(
            card,
            RADIUS,
            palette.card,
            (1.0, palette.border),
            StrokeKind::Inside,
        );
        painter.galley(card.center() - galley.size() / 2.0, galley, palette.text);
        describe(ui, card, "hover", &text);
    }
}

impl Viewer for MatchViewer {
    fn tick(&self) -> Tick {
        self.transport.tick()
    }

    fn moment(&self, tick: Tick) -> String {
        format!("move {}", tick.0)
    }

    fn pause(&mut self) {
        self.transport.pause();
    }

    fn stop_at(&mut self, ui: &Ui, tick: Tick) {
        self.transport.stop_at(tick);
        ui.ctx().request_repaint();
    }

    fn mark_notes(&mut self, ticks: Vec<Tick>) {
        self.noted = ticks;
    }
}
