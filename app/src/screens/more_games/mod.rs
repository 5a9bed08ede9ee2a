//! The games of turns in free play: choosing one, playing it, and the player's results.

mod cards;
mod choice;
mod game;
mod results;

use egui::Ui;
use games::turns::{Kind, Seat};
use games::{Seed, with_turn_based};

pub(crate) use self::game::{play, play_on, resume};
use super::library::{GameTable, Shelf};
use super::open_file::OpenFile;
use super::{Command, Env, Screen};
use crate::theme::GAP_SMALL;
use crate::widgets;

/// What the command line asks to play.
#[derive(Clone, Copy, Debug)]
pub struct Wish {
    pub kind: Kind,
    pub seed: Option<Seed>,
    /// The id of the computer's level, or `None` for a second person.
    pub level: Option<&'static str>,
    /// The seat of the person who plays the computer.
    pub seat: Seat,
}

struct MoreGames {
    kind: Kind,
    table: GameTable,
    open_replay: OpenFile,
}

pub(crate) fn open(env: &Env, kind: Option<Kind>) -> Box<dyn Screen> {
    let (kind, table) = (
        kind.unwrap_or(Kind::ALL[0]),
        GameTable::new(env, Shelf::Turns),
    );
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
            opened = self.open_replay.show(ui, env)
        });
        let next = widgets::page(ui, 940.0, |ui| {
            cards::show(ui, &mut self.kind);
            ui.add_space(GAP_SMALL);
            let game = ui
                .push_id(
                    self.kind.id,
                    |ui| with_turn_based!(self.kind, G => choice::show::<G>(ui, env)),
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
