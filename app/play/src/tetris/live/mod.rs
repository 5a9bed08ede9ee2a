//! A game being played.

mod cards;
mod cues;
mod head_start;
mod keyboard;
mod play;

use std::time::Duration;

use egui::{Align2, Context, Rect, Sense, Ui, Vec2, vec2};
use games::tetris::{Tetris, View};
use recorder::{InterruptionKind, Log, Recorder, Recording};
use study::protocol::Words;

use self::cards::Choice;
pub use self::keyboard::KeyTime;
use self::keyboard::{Keyboard, Signal};
use self::play::{Phase, Play};
use super::Bindings;
use super::draw::{GameLayout, KeyDisplay};
use crate::Aids;
use crate::sound::Cue;
use crate::theme::{self, GAP, GAP_SMALL, TEXT_HEADING, TEXT_SMALL};
use crate::widgets::{Icon, Tone, describe, fitted, icon_button};

const HEADER_HEIGHT: f32 = 30.0;

/// A press of one of the buttons given to [`LiveGame::set_menu`], by its place in the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayEvent {
    PauseChoice(usize),
    GameOverChoice(usize),
}

/// Plays one game from the keyboard, through its recorder.
pub struct LiveGame {
    play: Play,
    keyboard: Keyboard,
    title: String,
    words: Words,
    pause_menu: Vec<String>,
    game_over_menu: Vec<String>,
    caption: String,
    result: Option<(Tone, String)>,
    figures: Vec<(&'static str, String)>,
    aids: Aids,
    /// With this, the pause card has a slider that changes it.
    pub volume: Option<u8>,
    /// The view up to which cues have been given.
    heard: Option<View>,
    cues: Vec<Cue>,
}

impl LiveGame {
    /// Starts with a countdown, or paused if the recorder goes on with a saved game.
    pub fn new(
        recorder: Recorder<Tetris>,
        title: String,
        bindings: Bindings,
        words: &Words,
        now: Duration,
    ) -> Self {
        Self {
            play: Play::new(recorder, now),
            keyboard: Keyboard::new(bindings),
            title,
            words: words.clone(),
            pause_menu: Vec::new(),
            game_over_menu: Vec::new(),
            caption: String::new(),
            result: None,
            figures: Vec::new(),
            aids: Aids::default(),
            volume: None,
            heard: None,
            cues: Vec::new(),
        }
    }

    #[must_use]
    pub fn with_aids(self, aids: Aids) -> Self {
        Self { aids, ..self }
    }

    /// Lets a direction that is held through a countdown repeat at once. That is recorded as taps of the key, and so
    /// it is not for a study, which counts presses.
    #[must_use]
    pub fn with_head_start(mut self) -> Self {
        self.play.gives_head_start = true;
        self
    }

    /// What the game-over card shows side by side, each under its name.
    pub fn set_figures(&mut self, figures: Vec<(&'static str, String)>) {
        self.figures = figures;
    }

    /// What is to be heard since the last call. There is nothing without the aid of sound.
    pub fn take_cues(&mut self) -> Vec<Cue> {
        std::mem::take(&mut self.cues)
    }

    /// The buttons below Resume on the pause card, and those on the game-over card.
    pub fn set_menu(&mut self, pause: Vec<String>, game_over: Vec<String>) {
        self.pause_menu = pause;
        self.game_over_menu = game_over;
    }

    /// A quiet line below the field, and what the game-over card says below the score.
    pub fn set_remarks(&mut self, caption: String, result: Option<(Tone, String)>) {
        self.caption = caption;
        self.result = result;
    }

    /// Starts after `countdown`, even with a recorder that is part-way through a game.
    pub fn count_in(&mut self, countdown: Duration, now: Duration) {
        self.play.count_in(countdown, now);
    }

    /// While there is a message, the game stays paused and shows it.
    pub fn set_blocked(&mut self, message: Option<String>) {
        self.play.set_blocked(message);
    }

    pub fn pause(&mut self, kind: InterruptionKind, now: Duration) {
        self.play.pause(kind, now);
    }

    pub fn is_paused(&self) -> bool {
        matches!(self.play.phase(), Phase::Paused(_))
    }

    pub fn is_over(&self) -> bool {
        matches!(self.play.phase(), Phase::Over { .. })
    }

    /// Ends the game here, unless it has ended.
    pub fn stop(&mut self) {
        self.play.stop();
    }

    /// What has been recorded since the last call.
    pub fn take_unsaved(&mut self) -> Log {
        self.play.take_unsaved()
    }

    pub fn recording(&self) -> &Recording<Tetris> {
        self.play.recording()
    }

    /// Says when the next frame's keys went down or up, where the system tells. Any other key has the frame's time.
    pub fn set_key_times(&mut self, times: Vec<KeyTime>) {
        self.keyboard.times = times;
    }

    /// Call this from `App::logic`, which alone runs while the window is hidden.
    pub fn logic(&mut self, ctx: &Context, now: Duration) {
        if ctx.input(|input| input.viewport().visible() == Some(false)) {
            self.keyboard.forget();
            self.pause(InterruptionKind::FocusLost, now);
        }
    }

    /// Runs the game up to `now`, reads the keys, and fills the rest of `ui`.
    pub fn show(&mut self, ui: &mut Ui, now: Duration) -> Option<PlayEvent> {
        let under_modal = ui.memory(|memory| memory.top_modal_layer().is_some());
        // A second layout pass is not another frame.
        if ui.ctx().current_pass_index() == 0 {
            self.update(ui.ctx(), under_modal, now);
        }
        let (room, _) = ui.allocate_exact_size(ui.available_size_before_wrap(), Sense::hover());
        let (header, below) = room
            .shrink(GAP)
            .split_top_bottom_at_y(room.top() + GAP_SMALL + HEADER_HEIGHT + GAP_SMALL);
        let below = self.caption(ui, below);
        let moment = self.play.moment(now).with_aids(self.aids);
        if self.aids.sound
            && let Some(before) = self.heard.replace(moment.view.clone())
        {
            self.cues.extend(cues::between(&before, &moment.view));
        }
        let down = self.keyboard.down();
        let keys = KeyDisplay::Bound(self.keyboard.bindings(), &down);
        let drawn = GameLayout {
            moment: &moment,
            words: &self.words,
            keys,
            hidden: self.play.hides_the_field(),
        }
        .show(ui, below);
        let header = Rect::from_x_y_ranges(drawn.all.x_range(), header.y_range());
        self.header(
            ui,
            header.translate(vec2(0.0, drawn.all.top() - below.top() - GAP_SMALL)),
            now,
        );

        let choice = self.overlay(ui, room, drawn.field, !under_modal, now);
        if self.play.is_moving(now) || choice.is_some() {
            ui.ctx().request_repaint();
        }
        match choice? {
            Choice::Resume => self.play.resume(now),
            Choice::Event(event) => return Some(event),
        }
        None
    }

    fn update(&mut self, ctx: &Context, under_modal: bool, now: Duration) {
        let was_paused = self.is_paused();
        let had_keys = self.play.owns_keys(now);
        if under_modal {
            self.pause(InterruptionKind::Pause, now);
        }
        self.keyboard.take_over(ctx, now);
        self.play.frame(now, &self.keyboard.held_moves());
        for (at, signal) in self.keyboard.read(ctx, now) {
            self.play.run_until(at);
            match signal {
                Signal::FocusLost => self.pause(InterruptionKind::FocusLost, now),
                _ if under_modal => {}
                Signal::Pause if was_paused => self.play.resume(now),
                Signal::Pause => self.pause(InterruptionKind::Pause, now),
                Signal::Input(input) => self.play.input(input, at),
            }
        }
        self.play.run_until(now);
        // A window that never had the keyboard does not report losing it.
        if matches!(self.play.phase(), Phase::Playing(_)) && !ctx.input(|input| input.focused) {
            self.pause(InterruptionKind::FocusLost, now);
        }
        if !under_modal {
            self.keyboard
                .keep_from_widgets(ctx, had_keys || self.play.owns_keys(now));
        }
    }

    /// Returns the room that is left above it.
    fn caption(&self, ui: &Ui, room: Rect) -> Rect {
        if self.caption.is_empty() {
            return room;
        }
        let ink = theme::palette(ui).weak;
        let text = fitted(
            ui.painter(),
            &self.caption,
            theme::regular(TEXT_SMALL),
            ink,
            room.width(),
        );
        let place = Align2::CENTER_BOTTOM.align_size_within_rect(text.size(), room);
        ui.painter().galley(place.min, text, ink);
        describe(ui, place, "caption", &self.caption);
        room.with_max_y(place.top() - GAP_SMALL)
    }

    fn header(&mut self, ui: &Ui, rect: Rect, now: Duration) {
        let ink = theme::palette(ui).text;
        let title = fitted(
            ui.painter(),
            &self.title,
            theme::bold(TEXT_HEADING),
            ink,
            rect.width() - 3.0 * HEADER_HEIGHT,
        );
        let place = Align2::CENTER_CENTER.align_size_within_rect(title.size(), rect);
        ui.painter().galley(place.min, title, ink);
        describe(ui, place, "title", &self.title);

        let button = Align2::RIGHT_CENTER.align_size_within_rect(Vec2::splat(HEADER_HEIGHT), rect);
        let can_pause = !self.is_paused() && !self.is_over();
        if can_pause
            && icon_button(ui, button, Icon::Pause, self.words.get("pause"), false).clicked()
        {
            self.pause(InterruptionKind::Pause, now);
            ui.ctx().request_repaint();
        }
    }
}
