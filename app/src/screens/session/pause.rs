//! The pause that a participant can ask for, and the menu behind it that only the facilitator can open.

use egui::{PointerButton, Ui};
use study::flow::Step;
use study::{Entry, SessionState};

use super::saving::Saving;
use super::visit::Visit;
use crate::pin::Pin;
use crate::screens::Env;
use crate::screens::pin_entry::{CHORD, PinEntry};
use crate::widgets::{self, Tone};

/// What the facilitator has decided.
pub(super) enum Order {
    /// Ends the game in play, or skips the one that is due.
    EndGame,
    RepeatGame(String),
    Leave {
        walked_out: bool,
    },
}

pub(super) struct Situation<'a> {
    pub(super) visit: &'a Visit,
    pub(super) is_playing: bool,
    pub(super) is_leaving: bool,
    pub(super) saving: &'a mut Saving,
}

impl Situation<'_> {
    fn is_under_way(&self) -> bool {
        !self.visit.flow.step().is_last()
    }

    /// Whether there is no session to go back to.
    fn needs_the_facilitator(&self) -> bool {
        self.is_leaving || self.saving.is_stuck()
    }
}

#[derive(Default)]
pub(super) enum Pause {
    #[default]
    Closed,
    Paused(PinEntry),
    /// With what has been typed as the reason for a repeat.
    Menu(String),
}

impl Pause {
    pub(super) fn is_open(&self) -> bool {
        !matches!(self, Self::Closed)
    }

    /// Pauses, and says whom to call.
    pub(super) fn ask(&mut self) {
        if !self.is_open() {
            *self = Self::Paused(PinEntry::default());
        }
    }

    pub(super) fn close(&mut self) {
        *self = Self::Closed;
    }

    /// Looks for the chord before a game can take it for its own keys.
    pub(super) fn listen(&mut self, ui: &Ui, env: &Env, needs_the_facilitator: bool) {
        let chord = ui.input_mut(|input| input.consume_shortcut(&CHORD));
        if chord && !env.pin.is_set() {
            *self = Self::Menu(String::new());
        } else if chord && !matches!(self, Self::Menu(_)) {
            *self = Self::Paused(PinEntry::asked_for());
        } else if needs_the_facilitator {
            self.ask();
        }
    }

    pub(super) fn show(
        &mut self,
        ui: &Ui,
        env: &Env,
        situation: &mut Situation<'_>,
    ) -> Option<Order> {
        let mut order = None;
        let mut next = None;
        match self {
            Self::Closed => {}
            Self::Paused(entry) => next = paused(ui, situation, &env.pin, entry),
            Self::Menu(reason) => widgets::dialog(ui, "Facilitator", |ui| {
                order = menu(ui, situation, reason);
                let back = !situation.needs_the_facilitator() && {
                    ui.separator();
                    let button = if situation.is_under_way() {
                        widgets::default_button
                    } else {
                        widgets::button
                    };
                    button(ui, "Back to the session").clicked() || widgets::escape(ui)
                };
                // It stays open while the session is being left, so that any news about saving is heard.
                let goes_on = matches!(order, Some(Order::EndGame | Order::RepeatGame(_)));
                next = (back || goes_on).then_some(Self::Closed);
            }),
        }
        if let Some(next) = next {
            *self = next;
            env.ctx.request_repaint();
        }
        order
    }
}

/// Returns what the pause becomes.
fn paused(ui: &Ui, situation: &Situation<'_>, pin: &Pin, entry: &mut PinEntry) -> Option<Pause> {
    let words = &situation.visit.words;
    let can_save = !situation.saving.is_stuck();
    let is_done = !situation.is_under_way() && can_save;
    widgets::dialog(
        ui,
        words.get(if is_done { "done_title" } else { "leave_title" }),
        |ui| {
            ui.label(words.get(match (is_done, can_save) {
                (true, _) if situation.is_leaving && situation.saving.has_news() => {
                    "leave_facilitator"
                }
                (true, _) => "done_text",
                (false, true) => "leave_text",
                (false, false) => "saving_failed",
            }));
            let session = situation.visit.flow.session();
            if session.has_consented() && !is_done {
                widgets::note(
                    ui,
                    format!("{}: {}", words.get("debrief_code"), session.code),
                );
            }
            let has_pin = pin.is_set();
            if has_pin && entry.field(ui, words, pin) {
                return Some(Pause::Menu(String::new()));
            }
            let back = words.get(if is_done {
                "debrief_back"
            } else {
                "leave_stay"
            });
            let back_button = if has_pin && entry.is_in_use() {
                widgets::button
            } else {
                widgets::default_button
            };
            let buttons = |ui: &mut Ui| {
                if has_pin && entry.unlock_button(ui, pin) {
                    return Some(Pause::Menu(String::new()));
                }
                let goes_back = !situation.needs_the_facilitator()
                    && (back_button(ui, back).clicked() || widgets::escape(ui));
                goes_back.then_some(Pause::Closed)
            };
            ui.horizontal_wrapped(buttons).inner
        },
    )
}

fn menu(ui: &mut Ui, situation: &mut Situation<'_>, reason: &mut String) -> Option<Order> {
    let flow = &situation.visit.flow;
    let (step, steps) = flow.progress();
    let code = &flow.session().code;
    let place = if flow.has_stopped_early() {
        format!("Participant {code} stopped at step {step} of {steps}.")
    } else {
        format!("Participant {code}, step {step} of {steps}.")
    };
    widgets::note(ui, place);
    let saving = &mut *situation.saving;
    if saving.is_stuck() {
        return saving
            .show_failure(ui)
            .then_some(Order::Leave { walked_out: false });
    }
    if situation.is_leaving {
        saving.show_closing(ui);
        return None;
    }
    saving.show_move(ui);
    if let Some(problem) = &situation.visit.problem {
        widgets::banner(ui, Tone::Danger, widgets::sentence(problem));
    }
    let mut order = None;
    if matches!(flow.step(), Step::Game(_)) {
        let end = if situation.is_playing {
            "End this game and go on"
        } else {
            "Skip the next game"
        };
        order = widgets::button(ui, end).clicked().then_some(Order::EndGame);
        if flow.interrupted_game().is_some() {
            widgets::text_field(
                ui,
                "If the game was spoiled, say why",
                reason,
                Entry::MAX_DETAIL_CHARS,
            );
            let repeat = |ui: &mut Ui| widgets::button(ui, "Repeat it with a fresh seed");
            if ui
                .add_enabled_ui(!reason.trim().is_empty(), repeat)
                .inner
                .clicked()
            {
                order = Some(Order::RepeatGame(reason.trim().to_owned()));
            }
        }
        ui.separator();
    }
    ui.horizontal_wrapped(|ui| {
        let leave = if situation.is_under_way() {
            widgets::button(ui, "Leave, to resume later")
        } else {
            widgets::default_button(ui, "Close the session")
        };
        let can_abandon =
            situation.is_under_way() && flow.session().state == SessionState::InProgress;
        let walked_out = can_abandon && widgets::button(ui, "Mark as abandoned").clicked();
        if leave.clicked() || walked_out {
            order = Some(Order::Leave { walked_out });
        }
    });
    // The menu appears under the pointer, so a double click on Unlock would give an order.
    order.filter(|_| !ui.input(|input| input.pointer.button_double_clicked(PointerButton::Primary)))
}
