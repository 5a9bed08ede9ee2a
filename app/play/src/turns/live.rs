//! A game in play, on screen: its board, and the frame around it.

use std::time::Duration;

use egui::{Align, ComboBox, Context, Layout, Rect, Sense, Ui, UiBuilder, vec2};
use games::turns::{Kind, Match, Seat};
use recorder::{InterruptionKind, Log, Recorder};
use study::protocol::Words;

use super::computer::ComputerMove;
use super::panel::{self, Panel};
use super::play::{Awaiting, Play};
use super::{Board, Scene};
use crate::theme::{GAP, GAP_SMALL};
use crate::widgets::{self, Tone};

/// What stays free for whose turn it is, so that the moves below do not jump about.
const STATUS_HEIGHT: f32 = 128.0;
/// How long the mover sees what their move did, before the screen is covered for the other person.
const LAST_LOOK: Duration = Duration::from_millis(700);

/// A turn-based game in play, whichever it is.
pub trait LiveMatch {
    /// Fills the rest of `ui`. Once the game is over it offers `choices`, and returns the place of the one pressed.
    fn show(&mut self, ui: &mut Ui, now: Duration, choices: &[&str]) -> Option<usize>;

    /// Lets the computer move. While the game is `held` nobody moves, and the reason is recorded.
    fn logic(&mut self, ctx: &Context, now: Duration, held: Option<InterruptionKind>);

    fn log(&self) -> &Log;

    /// What has been recorded since the last stretch.
    fn take_unsaved(&mut self) -> Log;

    /// The same, if it holds a move or the end.
    fn due(&mut self) -> Option<Log>;

    fn stop(&mut self);

    fn is_over(&self) -> bool {
        self.log().progress.end.is_some()
    }
}

/// See [`Scene::amplitudes`] for `amplitudes`.
pub fn live<G: Board>(
    recorder: Recorder<Match<G>>,
    words: &Words,
    amplitudes: bool,
    now: Duration,
) -> Box<dyn LiveMatch> {
    Box::new(Live {
        play: Play::new(recorder, now),
        words: words.clone(),
        amplitudes,
        held: None,
        has_focus: false,
    })
}

struct Live<G: Board> {
    play: Play<G>,
    words: Words,
    amplitudes: bool,
    held: Option<InterruptionKind>,
    has_focus: bool,
}

impl<G: Board> LiveMatch for Live<G> {
    fn show(&mut self, ui: &mut Ui, now: Duration, choices: &[&str]) -> Option<usize> {
        let (_, room) = ui.allocate_space(ui.available_size_before_wrap());
        let (mut board, side) = panel::divide(ui, room);
        let made = self.board(&mut board, now);

        let ui = &mut ui.new_child(UiBuilder::new().id_salt("panel").max_rect(side.shrink(GAP)));
        let history = &self.play.history;
        let panel = Panel {
            history,
            tick: history.end(),
            words: &self.words,
            is_own: true,
        };
        panel.sides(ui, self.is_over());
        let mut listed = None;
        let mut pressed = None;
        ui.vertical(|ui| {
            ui.set_min_height(STATUS_HEIGHT);
            ui.spacing_mut().item_spacing.y = GAP_SMALL;
            match self.play.recorder.end() {
                Some(end) => {
                    panel.result(ui, end);
                    pressed = buttons(ui, choices);
                }
                None => listed = self.status(ui, now),
            }
        });
        panel.moves(ui, Sense::hover());
        if let Some(chosen) = made
            .or(listed)
            .filter(|chosen| self.may_move() && self.play.legal.contains(chosen))
        {
            self.play.play(chosen, now);
            ui.ctx().request_repaint();
        }
        pressed
    }

    fn logic(&mut self, ctx: &Context, now: Duration, held: Option<InterruptionKind>) {
        let has_focus = ctx.input(|input| input.focused);
        if std::mem::replace(&mut self.has_focus, has_focus) && !has_focus {
            self.play.interrupt(InterruptionKind::FocusLost, now);
        }
        match (std::mem::replace(&mut self.held, held), held) {
            (None, Some(kind)) => self.play.interrupt(kind, now),
            (_, None) => self.play.advance(ctx, now),
            _ => {}
        }
    }

    fn log(&self) -> &Log {
        &self.play.recorder.recording().log
    }

    fn take_unsaved(&mut self) -> Log {
        self.play.has_unsaved = false;
        self.play.recorder.take_unsaved()
    }

    fn due(&mut self) -> Option<Log> {
        self.play.has_unsaved.then(|| self.take_unsaved())
    }

    fn stop(&mut self) {
        self.play.stop();
    }
}

impl<G: Board> Live<G> {
    fn side(&self, seat: Seat) -> &str {
        self.words.seat(Kind::of::<G>(), seat)
    }

    fn may_move(&self) -> bool {
        self.held.is_none() && matches!(self.play.turn(), Awaiting::Person(_))
    }

    fn board(&mut self, ui: &mut Ui, now: Duration) -> Option<G::Move> {
        let since = self.play.since_move(now);
        if let Awaiting::HandOver(seat) = self.play.turn() {
            if since >= LAST_LOOK || self.play.holder.is_none() {
                self.hand_over(ui, seat);
                return None;
            }
            ui.ctx()
                .request_repaint_after(LAST_LOOK.saturating_sub(since));
        }
        let viewer = self.play.viewer();
        let may_move = self.may_move();
        let Play {
            history,
            state,
            legal,
            ..
        } = &mut self.play;
        let legal = if may_move { &legal[..] } else { &[] };
        G::show(
            ui,
            state,
            &Scene {
                legal,
                amplitudes: self.amplitudes,
                ..history.scene(&self.words, history.end(), viewer, since.as_secs_f32())
            },
        )
    }

    /// Stands in for the board until the person in `seat` has the screen.
    fn hand_over(&mut self, ui: &mut Ui, seat: Seat) {
        let middle =
            Rect::from_center_size(ui.max_rect().center(), vec2(ui.max_rect().width(), 170.0));
        let ui = &mut ui.new_child(
            UiBuilder::new()
                .max_rect(middle)
                .layout(Layout::top_down(Align::Center)),
        );
        widgets::title(
            ui,
            self.words.fill("hand_over", &[("side", self.side(seat))]),
        );
        ui.add_space(GAP);
        if widgets::default_button(ui, self.words.get("hand_over_ready")).clicked() {
            self.play.holder = Some(seat);
        }
        self.play.hides_hands = !widgets::button(ui, self.words.get("hand_over_open")).clicked();
    }

    /// Whose turn it is, and what to do. Returns the move that was chosen from the list.
    fn status(&self, ui: &mut Ui, now: Duration) -> Option<G::Move> {
        let play = &self.play;
        let words = &self.words;
        match play.turn() {
            Awaiting::Person(_) if play.history.setup.person().is_some() => {
                widgets::heading(ui, words.get("turn_yours"))
            }
            Awaiting::Person(seat) | Awaiting::Forced(seat) | Awaiting::HandOver(seat) => {
                widgets::heading(ui, words.fill("turn_of", &[("side", self.side(seat))]))
            }
            Awaiting::Computer | Awaiting::Over => widgets::note(ui, words.get("turn_computer")),
        };
        if let Some(ComputerMove::Failed(why)) = &play.thought {
            widgets::banner(ui, Tone::Danger, widgets::sentence(why));
        }
        if !self.may_move() {
            return None;
        }
        let scene = play.history.scene(
            words,
            play.history.end(),
            play.viewer(),
            play.since_move(now).as_secs_f32(),
        );
        widgets::note(
            ui,
            G::prompt(
                &play.state,
                &Scene {
                    legal: &play.legal,
                    ..scene
                },
            ),
        );
        // With this, every game can be played by keyboard or screen reader, whatever its board offers.
        let list = |ui: &mut Ui| {
            let clicked = play.legal.iter().filter(|&&it| {
                ui.selectable_label(false, G::move_name(words, it))
                    .clicked()
            });
            // Only a click of the mouse would close it by itself.
            clicked
                .fold(None, |_, it| Some(*it))
                .inspect(|_| ui.close())
        };
        let name = words.get("moves_choose");
        let chooser = ComboBox::from_id_salt("legal")
            .selected_text(name)
            .width(ui.available_width())
            .height(320.0);
        let shown = chooser.truncate().show_ui(ui, list);
        shown.response.accessible_name(name);
        shown.inner.flatten()
    }
}

/// None has the keyboard, so that the key that made the last move does not press one.
fn buttons(ui: &mut Ui, choices: &[&str]) -> Option<usize> {
    let column = |ui: &mut Ui| {
        let mut button = |place: usize| match place {
            0 => widgets::primary_button(ui, choices[place]),
            _ => widgets::button(ui, choices[place]),
        };
        (0..choices.len())
            .filter(|&place| button(place).clicked())
            .fold(None, |_, place| Some(place))
    };
    ui.vertical_centered_justified(column).inner
}
