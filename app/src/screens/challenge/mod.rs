//! One deal for a whole class: making its code, playing it, and ranking the replays.

mod ranking;

use egui::{RichText, TextEdit, Ui};
use games::tetris::{Mode, Version};
use study::{ChallengeCode, fresh_seed};

use self::ranking::RankingCard;
use super::{Beginning, Command, Destination, Env, Screen, game_names};
use crate::theme::{self, GAP, GAP_SMALL};
use crate::widgets::{self, Tone};

const MAX_CHARS: usize = 16;
/// Large enough to read from the back of a classroom.
const CODE_SIZE: f32 = 52.0;

struct Challenge {
    typed: String,
    /// What a new code is to be for.
    version: Version,
    mode: Mode,
    ranking: RankingCard,
}

pub(crate) fn open(env: &Env) -> Box<dyn Screen> {
    Box::new(Challenge {
        typed: String::new(),
        version: env.settings.free_play.version,
        mode: Mode::Timed,
        ranking: RankingCard::new(),
    })
}

impl Screen for Challenge {
    fn show(&mut self, ui: &mut Ui, env: &mut Env) -> Option<Command> {
        let back = widgets::top_bar(ui, "Back", "Challenge", |_| {});
        let next = widgets::page(ui, 940.0, |ui| {
            let play = widgets::card(ui, |ui| self.code(ui));
            ui.add_space(GAP_SMALL);
            widgets::card(ui, |ui| self.maker(ui, env));
            ui.add_space(GAP_SMALL);
            let watch = widgets::card(ui, |ui| self.ranking.show(ui, self.typed.parse().ok()));
            play.or(watch)
        });
        (back || widgets::escape(ui))
            .then_some(Command::Back)
            .or(next.map(Command::Open))
    }
}

impl Challenge {
    fn code(&mut self, ui: &mut Ui) -> Option<Destination> {
        let row = |ui: &mut Ui| {
            let field = TextEdit::singleline(&mut self.typed)
                .font(theme::bold(CODE_SIZE))
                .char_limit(MAX_CHARS)
                .desired_width(7.4 * CODE_SIZE)
                .hint_text(RichText::new("Code").font(theme::bold(CODE_SIZE)));
            let field = widgets::styled_field(ui, field).accessible_name("Challenge code");
            widgets::focus_first(&field);
            ui.add_space(GAP);
            let play = ui.vertical(|ui| self.meaning(ui)).inner;
            let code = self.typed.parse().ok()?;
            (play || widgets::submitted(&field))
                .then_some(Destination::Tetris(Beginning::Challenge(code)))
        };
        ui.horizontal_top(row).inner
    }

    /// Says what the code is for. Returns whether Play was pressed.
    fn meaning(&self, ui: &mut Ui) -> bool {
        let code = match self.typed.parse::<ChallengeCode>() {
            Ok(code) => code,
            Err(error @ study::NotAChallengeCode::Mistyped) => {
                widgets::banner(ui, Tone::Warning, widgets::sentence(&error.to_string()));
                return false;
            }
            Err(study::NotAChallengeCode::Form) => {
                let help = "Type the eight letters and digits that you were given. Everyone with one code gets the \
                            same pieces and the same collapses.";
                widgets::note(ui, help);
                return false;
            }
        };
        let name = game_names::mode_name(&code.rules(), code.mode());
        ui.label(format!("{name}. {}", game_names::mode_aim(code.mode())));
        let buttons = |ui: &mut Ui| {
            let play = widgets::primary_button(ui, "Play").clicked();
            if widgets::button(ui, "Copy the code").clicked() {
                ui.ctx().copy_text(code.to_string());
            }
            play
        };
        ui.horizontal(buttons).inner
    }

    fn maker(&mut self, ui: &mut Ui, env: &Env) {
        widgets::heading(ui, "Set a challenge");
        widgets::segmented(
            ui,
            &mut self.version,
            &Version::ALL.map(|it| (it, it.label())),
        );
        ui.horizontal(|ui| {
            widgets::segmented(ui, &mut self.mode, &Mode::ALL.map(|it| (it, it.label())));
            ui.add_space(GAP);
            if widgets::button(ui, "Make a code").clicked() {
                let handling = env.settings.free_play.handling;
                let code = ChallengeCode::new(self.version, handling, self.mode, fresh_seed());
                self.typed = code.to_string();
            }
        });
    }
}
