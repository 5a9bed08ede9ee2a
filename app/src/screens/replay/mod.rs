//! The screens around the replay viewer.

mod compare;
mod notes;
mod picture;
mod practice;
mod side;
mod tetris;
mod turns;
mod watched;

use std::path::PathBuf;

use egui::{Context, Ui};
use games::GameKind;
use store::{Source, SourceKind, Store};
use study::{Id, Replay};

use self::tetris::WatchingTetris;
use self::turns::WatchingMatch;
use super::{Command, Destination, Env, Screen, game_list, game_names, opening};
use crate::widgets;
use play::tetris::LoadedReplay;

/// The replay of a game in a study, a library or a replay file.
pub(crate) fn open(env: &Env, source: PathBuf, game: Id) -> Box<dyn Screen> {
    let read = env.reader_of_game(source.clone(), game);
    let ctx = env.ctx.clone();
    let read = move |_: &_| -> anyhow::Result<Box<dyn Screen + Send>> {
        let replay = read()?;
        Ok(match replay.recording.settings.kind() {
            GameKind::Tetris => Box::new(WatchingTetris::new(&ctx, source, replay)?),
            GameKind::Turns(kind) => Box::new(WatchingMatch::new(kind, source, replay)?),
        })
    };
    opening::after(env, "Reading the game…", read, |watching, _| {
        Command::Become(watching)
    })
}

/// Whatever the file holds: a study, the games of a library to choose from, or the game of a replay file.
pub(crate) fn choose(env: &Env, source: PathBuf) -> Box<dyn Screen> {
    let path = source.clone();
    let read = move |_: &_| {
        let source = Source::open(&path)?;
        let listed = if source.kind() == SourceKind::Library {
            Store::open(&path)?.games()?
        } else {
            Vec::new()
        };
        Ok((source.kind(), source.games()?, listed))
    };
    opening::after(
        env,
        "Reading the games…",
        read,
        |(kind, games, listed), _| match (kind, &games[..]) {
            (SourceKind::File, &[game]) => Command::Replace(Destination::Replay { source, game }),
            (SourceKind::Study, _) => Command::Replace(Destination::Study(source)),
            _ => Command::Become(Box::new(GameChooser {
                source,
                games: listed.into_iter().rev().collect(),
            })),
        },
    )
}

/// It replays the whole game, so it is not for the thread that draws.
fn load_replay(ctx: &Context, replay: &Replay) -> anyhow::Result<LoadedReplay> {
    let simulated = replay
        .simulation_label()
        .map(|label| format!("{label}: "))
        .unwrap_or_default();
    Ok(LoadedReplay::with_review(
        ctx,
        &replay.recording_of()?,
        format!("{simulated}{}", game_names::title(replay)),
    ))
}

struct GameChooser {
    source: PathBuf,
    games: Vec<study::GameRecord>,
}

impl Screen for GameChooser {
    fn show(&mut self, ui: &mut Ui, _: &mut Env) -> Option<Command> {
        let back = widgets::top_bar(ui, "Back", "Choose a game", |_| {});
        let list = |ui: &mut Ui| game_list::show(ui, &self.games, game_names::version_name);
        let chosen = widgets::page(ui, 940.0, |ui| widgets::card(ui, list));
        back.then_some(Command::Back).or(chosen.map(|game| {
            Command::Open(Destination::Replay {
                source: self.source.clone(),
                game,
            })
        }))
    }
}
