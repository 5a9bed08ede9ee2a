//! Free play: choosing a game of Quantum Tetris, and playing it.

mod briefing;
mod deal_box;
mod final_figures;
mod game;
mod menu;
mod options;
mod remarks;
mod slider;
mod variants;

use egui::Ui;
pub(crate) use game::play;
use games::Seed;
use store::library::{Category, GameResult};

use self::options::Options;
use super::game_table::{GameFamily, GameTable};
use super::open_file::OpenFile;
use super::version_cards::Versions;
use super::{Command, Destination, Env, Screen};
use crate::theme::GAP_SMALL;
use crate::widgets;

/// How many of the latest games are listed.
const LISTED: usize = 5;

struct FreePlay {
    versions: Versions,
    options: Options,
    open_replay: OpenFile,
    table: GameTable,
}

pub(crate) fn open(env: &Env, seed: Option<Seed>) -> Box<dyn Screen> {
    Box::new(FreePlay {
        versions: Versions::new(),
        options: Options::new(seed),
        open_replay: OpenFile::default(),
        table: GameTable::new(env, GameFamily::Tetris),
    })
}

impl Screen for FreePlay {
    fn show(&mut self, ui: &mut Ui, env: &mut Env) -> Option<Command> {
        self.table.update(ui, env);
        let mut opened = None;
        let back = widgets::top_bar(ui, "Back", "Free play", |ui| {
            let replay = self.open_replay.show(ui);
            let puzzles = widgets::button(ui, "Puzzles")
                .clicked()
                .then_some(Destination::Puzzles(None));
            let challenge = widgets::button(ui, "Challenge")
                .clicked()
                .then_some(Destination::Challenge);
            opened = replay.or(puzzles).or(challenge);
        });
        let next = widgets::page(ui, 940.0, |ui| {
            let choice = &mut env.settings.free_play;
            choice.version = self
                .versions
                .show(ui, Some(choice.version), Versions::LEAST_HEIGHT)
                .unwrap_or(choice.version);
            ui.add_space(GAP_SMALL);
            let best = self.best(env);
            let play =
                widgets::card(ui, |ui| self.options.show(ui, env, best)).map(Destination::Tetris);
            ui.add_space(GAP_SMALL);
            play.or(self.latest(ui, env))
        });
        back.then_some(Command::Back)
            .or(next.or(opened).map(Command::Open))
    }

    fn resurface(&mut self, env: &mut Env) {
        self.table.refresh(env);
    }
}

impl FreePlay {
    /// Under the rules and in the mode that are chosen.
    fn best(&self, env: &Env) -> Option<GameResult> {
        let choice = &env.settings.free_play;
        let library = self.table.library();
        let standing = library.standing(Category::of(choice.rules(), choice.mode))?;
        Some(standing.result(&standing.best)).filter(|&best| best != GameResult::Score(0))
    }

    fn latest(&mut self, ui: &mut Ui, env: &Env) -> Option<Destination> {
        let has_games = !self.table.library().games.is_empty();
        let wants_all = ui.horizontal(|ui| {
            widgets::heading(ui, "Your games");
            has_games
                && widgets::from_the_right(ui, |ui| {
                    widgets::button(ui, "All games and progress").clicked()
                })
        });
        let watch = self.table.show(ui, env, |library| {
            library.games.iter().take(LISTED).collect()
        });
        watch.or(wants_all.inner.then_some(Destination::Library))
    }
}
