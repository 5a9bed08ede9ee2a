//! The card that sets up a game: the handling in plain view, and the rest on request.

use egui::{Grid, RichText, Slider, Ui};
use games::tetris::{Handling, Mode, Rules, Version};
use games::{Seed, Tick};
use play::sound::Cue;
use store::library::GameResult;
use study::protocol::Words;

use super::briefing::Briefing;
use super::deal_box::DealBox;
use super::game::retry_key;
use super::slider::slider;
use super::variants;
use crate::screens::{Beginning, Env, game_names};
use crate::settings::FreePlay;
use crate::speaker::Speaker;
use crate::theme::{self, CONTROL_HEIGHT, GAP, GAP_LARGE, GAP_SMALL};
use crate::widgets::{self, Tone};

const VOLUME_WIDTH: f32 = 190.0;

pub(super) struct Options {
    deal: DealBox,
    shows_more: bool,
    shows_rules: bool,
    shows_keys: bool,
    briefing: Option<Briefing>,
    /// Open while the player is at the volume's slider, to let them hear it.
    speaker: Option<Speaker>,
}

impl Options {
    pub(super) fn new(seed: Option<Seed>) -> Self {
        Self {
            deal: DealBox::new(seed),
            shows_more: false,
            shows_rules: false,
            shows_keys: false,
            briefing: None,
            speaker: None,
        }
    }

    /// Returns the game to play.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        env: &mut Env,
        best: Option<GameResult>,
    ) -> Option<Beginning> {
        mode(ui, &mut env.settings.free_play.mode);
        handling(ui, &mut env.settings.free_play);
        let entered = self.deal_and_aids(ui, env);
        let choice = &env.settings.free_play;
        let rules = choice.rules();
        let game = self.deal.beginning().and_then(|beginning| match beginning {
            Beginning::Challenge(_) => Ok(beginning),
            _ => choice.checked_rules().map(|_| beginning),
        });
        let row = |ui: &mut Ui| {
            let play = self.buttons(ui, env, game.is_ok());
            if let Some((tone, text)) = game.as_ref().ok().and_then(|game| badge(game, best)) {
                widgets::badge(ui, tone, text);
            }
            play
        };
        let play = ui.horizontal_wrapped(row).inner;
        // A line either way, so that the controls beneath stay under the pointer as they are changed.
        let is_usual = Version::STUDY.contains(&rules.version)
            && !rules.random_age
            && game_names::differences(&rules).is_empty();
        let palette = theme::palette(ui);
        if let Err(reason) = &game {
            ui.label(
                RichText::new(format!("This cannot be played: {reason}.")).color(palette.danger),
            );
        } else if self.shows_rules || self.shows_more || !is_usual {
            ui.label(RichText::new(game_names::rules_name(&rules)).color(palette.accent));
        }
        self.on_request(ui, env, &rules);
        game.ok().filter(|_| play || entered)
    }

    /// Returns whether Enter was pressed in the deal's box.
    fn deal_and_aids(&mut self, ui: &mut Ui, env: &mut Env) -> bool {
        let row = |ui: &mut Ui| {
            let entered = self.deal.show(ui);
            ui.add_space(GAP);
            let choice = &mut env.settings.free_play;
            let slider = widgets::volume_slider(ui, "Volume", &mut choice.volume, VOLUME_WIDTH);
            ui.add_space(GAP);
            if play::Aids::ALL.shows_futures(&choice.rules()) {
                ui.checkbox(&mut choice.futures, "Show both futures");
            }
            let volume = choice.volume;
            if slider.hovered() || slider.has_focus() || slider.dragged() {
                let speaker = self.speaker.get_or_insert_with(|| env.speaker());
                speaker.play(slider.changed().then_some(Cue::Lock), volume);
            } else {
                self.speaker = None;
            }
            entered
        };
        tall_row(ui, row)
    }

    /// Returns whether Play was pressed.
    fn buttons(&mut self, ui: &mut Ui, env: &mut Env, is_playable: bool) -> bool {
        let play = ui.add_enabled_ui(is_playable, |ui| {
            let play = widgets::default_button(ui, "Play").clicked();
            if widgets::button(ui, "How it works").clicked() {
                let choice = &env.settings.free_play;
                self.briefing = Some(Briefing::new(choice.rules(), choice.aids()));
                env.settings.explained.insert(choice.version);
            }
            play
        });
        for (is_shown, show, hide) in [
            (&mut self.shows_more, "More options", "Fewer options"),
            (&mut self.shows_rules, "Other rules", "Hide rules"),
            (&mut self.shows_keys, "Change keys", "Hide keys"),
        ] {
            *is_shown ^= widgets::button(ui, if *is_shown { hide } else { show }).clicked();
        }
        play.inner
    }

    fn on_request(&mut self, ui: &mut Ui, env: &mut Env, rules: &Rules) {
        if self.shows_more {
            ui.separator();
            more(ui, &mut env.settings.free_play);
        }
        if self.shows_rules {
            ui.separator();
            variants::show(ui, &mut env.settings.free_play);
        }
        self.briefing
            .take_if(|briefing| !briefing.show(ui, "Close", env.now()));
        if self.shows_keys {
            ui.separator();
            env.settings.bindings.editor(ui, rules, &Words::default());
            if let Some(key) = retry_key(env) {
                widgets::note(ui, format!("{} starts a game again at once.", key.name()));
            }
        }
    }
}

/// What there is to play for.
fn badge(game: &Beginning, best: Option<GameResult>) -> Option<(Tone, String)> {
    Some(match game {
        Beginning::Challenge(code) => {
            let name = game_names::mode_name(&code.rules(), code.mode());
            (Tone::Info, format!("Challenge: {name}"))
        }
        Beginning::Seed(Some(seed)) => (Tone::Info, format!("Seed {seed}: no new best")),
        _ => (Tone::Good, format!("Your best: {}", best?)),
    })
}

/// A row in which text is level with buttons and fields.
fn tall_row<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let size = egui::vec2(ui.available_width(), CONTROL_HEIGHT);
    let layout = egui::Layout::left_to_right(egui::Align::Center);
    ui.allocate_ui_with_layout(size, layout, contents).inner
}

fn mode(ui: &mut Ui, mode: &mut Mode) {
    tall_row(ui, |ui| {
        widgets::segmented(ui, mode, &Mode::ALL.map(|mode| (mode, mode.label())));
        ui.add_space(GAP_SMALL);
        widgets::note(ui, game_names::mode_aim(*mode));
    });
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
    let preset = FreePlay::default();
    let usual = FreePlay {
        preview: preset.preview,
        bag: preset.bag,
        repeat_delay: preset.repeat_delay,
        repeat_interval: preset.repeat_interval,
        soft_drop_interval: preset.soft_drop_interval,
        ..choice.clone()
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
