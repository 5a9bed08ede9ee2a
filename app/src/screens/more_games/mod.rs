//! The games of turns in free play: choosing one, playing it, and the player's results.

mod cards;
mod choice;
mod game;
mod results;

use egui::Ui;
use games::turns::Kind;
use games::with_turn_based;

pub(crate) use self::game::{play, play_on, resume};
use super::game_table::{GameFamily, GameTable};
use super::open_file::OpenFile;
use super::{Command, Env, Screen};
use crate::theme::GAP_SMALL;
use crate::widgets;

struct MoreGames {
    kind: Kind,
    table: GameTable,
    open_replay: OpenFile,
}

pub(crate) fn open(env: &Env, kind: Option<Kind>) -> Box<dyn Screen> {
    let kind = kind.unwrap_or(Kind::ALL[0]);
    let table = GameTable::new(env, GameFamily::Turns);
    Box::new(MoreGames {
        kind,
        table,
        open_replay: OpenFile::default(),
    })
}

impl Screen for MoreGames {
    fn show(&mut self, ui: &mut Ui, env: &mut Env) -> Option<Command> {
        self.table.update(ui, env);
        let mut opened = None;
        let back = widgets::top_bar(ui, "Back", "More quantum games", |ui| {
            opened = self.open_replay.show(ui)
        });
        let next = widgets::page(ui, 940.0, |ui| {
            cards::show(ui, &mut self.kind);
            ui.add_space(GAP_SMALL);
            let game = ui
                .push_id(
                    self.kind.id,
                    |ui| with_turn_based!(self.kind, G => choice::show::<G>(ui, env, self.kind)),
                )
                .inner;
            ui.add_space(GAP_SMALL);
            game.or(results::show(ui, env, self.kind, &mut self.table))
        });
        back.then_some(Command::Back)
            .or(next.or(opened).map(Command::Open))
    }

    fn resurface(&mut self, env: &mut Env) {
        self.table.refresh(env);
    }
}
