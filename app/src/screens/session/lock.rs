//! The pause that a participant can ask for, and the menu behind it that only the facilitator can open.

use data::flow::Step;
use data::study::{Entry, SessionState};
use egui::{Key, KeyboardShortcut, Modifiers, Ui};

use super::pin::PinEntry;
use super::saving::Saving;
use super::stage::Visit;
use crate::screens::Env;
use crate::widgets::{self, Tone};

/// Opens the facilitator's menu, or asks for the PIN if there is one.
pub(in crate::screens) const CHORD: KeyboardShortcut =
    KeyboardShortcut::new(Modifiers::CTRL.plus(Modifiers::SHIFT), Key::F);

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
        let flow = &self.visit.flow;
        flow.session().state == SessionState::InProgress || matches!(flow.step(), Step::Game(_))
    }

    /// Whether there is no session to go back to.
    fn needs_the_facilitator(&self) -> bool {
        self.is_leaving || self.saving.is_stuck()
    }
}

#[derive(Default)]
pub(super) enum Lock {
    #[default]
    Closed,
    Paused(PinEntry),
    /// With what has been typed as the reason for a repeat.
    Menu(String),
}

impl Lock {
    pub(super) fn is_open(&self) -> bool {
        !matches!(self, Self::Closed)
    }

    /// Pauses, and says whom to call.
    pub(super) fn ask(&mut self) {
        if !self.is_open() {
            *self = Self::Paused(PinEntry::default());
        }
    }

    /// Looks for the chord before a game can take it for its own keys.
    pub(super) fn listen(&mut self, ui: &Ui, env: &Env, needs_the_facilitator: bool) {
        let chord = ui.input_mut(|input| input.consume_shortcut(&CHORD));
        if chord && env.settings.pin.is_empty() {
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
        let (mut order, mut next) = (None, None);
        match self {
            Self::Closed => {}
            Self::Paused(entry) => next = paused(ui, situation, &env.settings.pin, entry),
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

/// Returns what the lock becomes.
fn paused(ui: &Ui, situation: &Situation<'_>, pin: &str, entry: &mut PinEntry) -> Option<Lock> {
    let (words, can_save) = (&situation.visit.words, !situation.saving.is_stuck());
    let is_done = matches!(situation.visit.flow.step(), Step::Debrief | Step::Declined) && can_save;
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
            if !pin.is_empty() && entry.show(ui, words, pin) {
                return Some(Lock::Menu(String::new()));
            }
            let back = words.get(if is_done {
                "debrief_back"
            } else {
                "leave_stay"
            });
            let button = |ui: &mut Ui| {
                if entry.is_asked_for {
                    widgets::primary_button(ui, back)
                } else {
                    widgets::default_button(ui, back)
                }
            };
            (!situation.needs_the_facilitator() && (button(ui).clicked() || widgets::escape(ui)))
                .then_some(Lock::Closed)
        },
    )
}

fn menu(ui: &mut Ui, situation: &mut Situation<'_>, reason: &mut String) -> Option<Order> {
    let flow = &situation.visit.flow;
    let (step, steps) = flow.progress();
    widgets::note(
        ui,
        format!(
            "Participant {}, step {step} of {steps}.",
            flow.session().code
        ),
    );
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
        let can_abandon = flow.session().state == SessionState::InProgress;
        let walked_out = can_abandon && widgets::button(ui, "Mark as abandoned").clicked();
        if leave.clicked() || walked_out {
            order = Some(Order::Leave { walked_out });
        }
    });
    order
}
