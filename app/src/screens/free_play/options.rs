//! The card that sets up a game: the handling in plain view, and the rest on request.

use egui::{Grid, RichText, Slider, Ui};
use games::Tick;
use games::tetris::{Handling, Rules, Version};
use study::protocol::Words;

use super::briefing::Briefing;
use super::game::retry_key;
use super::slider::slider;
use super::variants;
use crate::screens::{Env, game_names};
use crate::settings::FreePlay;
use crate::theme::{self, GAP, GAP_LARGE, GAP_SMALL};
use crate::widgets::{self, Tone};

#[derive(Default)]
pub(super) struct Options {
    shows_more: bool,
    shows_rules: bool,
    shows_keys: bool,
    briefing: Option<Briefing>,
}

impl Options {
    /// Returns whether to play.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        env: &mut Env,
        badge: Option<(Tone, String)>,
    ) -> bool {
        handling(ui, &mut env.settings.free_play);
        let checked = env.settings.free_play.checked_rules();
        let rules = env.settings.free_play.rules();
        let buttons = |ui: &mut Ui| {
            let play = ui.add_enabled_ui(checked.is_ok(), |ui| {
                let play = widgets::default_button(ui, "Play").clicked();
                if widgets::button(ui, "How it works").clicked() {
                    self.briefing = Some(Briefing::new(rules));
                }
                play
            });
            let more = if self.shows_more {
                "Fewer options"
            } else {
                "More options"
            };
            self.shows_more ^= widgets::button(ui, more).clicked();
            self.shows_rules ^= widgets::button(
                ui,
                if self.shows_rules {
                    "Hide rules"
                } else {
                    "Other rules"
                },
            )
            .clicked();
            self.shows_keys ^= widgets::button(
                ui,
                if self.shows_keys {
                    "Hide keys"
                } else {
                    "Change keys"
                },
            )
            .clicked();
            if let Some((tone, text)) = badge.filter(|_| checked.is_ok()) {
                widgets::badge(ui, tone, text);
            }
            play.inner
        };
        let play = ui.horizontal(buttons).inner;
        // A line either way, so that the controls beneath stay under the pointer as they are changed.
        let is_usual = Version::STUDY.contains(&rules.version)
            && !rules.random_age
            && game_names::differences(&rules).is_empty();
        let palette = theme::palette(ui);
        if let Err(reason) = checked {
            ui.label(
                RichText::new(format!("This cannot be played: {reason}.")).color(palette.danger),
            );
        } else if self.shows_rules || self.shows_more || !is_usual {
            ui.label(RichText::new(game_names::rules_name(&rules)).color(palette.accent));
        }
        if self.shows_more {
            ui.separator();
            more(ui, &mut env.settings.free_play);
        }
        if self.shows_rules {
            ui.separator();
            variants::show(ui, &mut env.settings.free_play);
        }
        self.briefing
            .take_if(|briefing| !briefing.show(ui, env.now()));
        if self.shows_keys {
            ui.separator();
            env.settings.bindings.editor(ui, &rules, &Words::default());
            if let Some(key) = retry_key(env) {
                widgets::note(ui, format!("{} starts a game again at once.", key.name()));
            }
        }
        play
    }
}

fn handling(ui: &mut Ui, choice: &mut FreePlay) {
    ui.horizontal(|ui| {
        let handlings = [
            (Handling::Standard, "Standard handling"),
            (Handling::Thesis, "Thesis handling"),
        ];
        widgets::segmented(ui, &mut choice.handling, &handlings);
        if choice.version.has_ages() {
            ui.add_space(GAP);
            ui.add(Slider::new(&mut choice.age, Rules::AGES).text("Age"));
        }
    });
    widgets::note(
        ui,
        match choice.handling {
            Handling::Standard => "A ghost piece, key repeat, turns both ways and an instant drop.",
            Handling::Thesis => {
                "As in the 2024 study: one step a key press, no ghost and no instant drop."
            }
        },
    );
}

fn more(ui: &mut Ui, choice: &mut FreePlay) {
    Grid::new("more options")
        .spacing([GAP_LARGE, GAP_SMALL])
        .show(ui, |ui| {
            slider(
                ui,
                "Preview",
                &mut choice.preview,
                FreePlay::PREVIEWS,
                |count| format!("{count} ahead"),
            );
            ui.label("Deal");
            ui.checkbox(&mut choice.bag, "From a bag of all the pieces");
            ui.end_row();
            if choice.handling == Handling::Standard {
                slider(
                    ui,
                    "Repeat delay",
                    &mut choice.repeat_delay,
                    FreePlay::DELAYS,
                    |it| ms(it, "before a held key repeats"),
                );
                slider(
                    ui,
                    "Repeat interval",
                    &mut choice.repeat_interval,
                    FreePlay::INTERVALS,
                    |it| ms(it, "a step"),
                );
                slider(
                    ui,
                    "Soft drop",
                    &mut choice.soft_drop_interval,
                    FreePlay::INTERVALS,
                    |it| ms(it, "a row"),
                );
            }
        });
    widgets::note(
        ui,
        match choice.handling {
            Handling::Standard => {
                "Each preview and deal has its own best. The speed of your keys does not affect bests."
            }
            Handling::Thesis => {
                "Each preview and deal has its own best. Standard handling also lets you tune the keys."
            }
        },
    );
    let FreePlay {
        version,
        handling,
        age,
        variants,
        ..
    } = choice.clone();
    let usual = FreePlay {
        version,
        handling,
        age,
        variants,
        ..FreePlay::default()
    };
    if *choice != usual && widgets::button(ui, "Reset these options").clicked() {
        *choice = usual;
    }
}

fn ms(ticks: u8, what: &str) -> String {
    format!(
        "{:.0} ms {what}",
        f64::from(ticks) * 1000.0 / f64::from(Tick::PER_SECOND)
    )
}
