//! The screens around the replay viewer.

mod compare;
mod notes;
mod picture;
mod side;
mod tetris;
mod turns;
mod watched;

use std::path::PathBuf;

use data::replay::SourceKind;
use data::{Id, Replay, Source, Store};
use egui::{Context, Ui};
use games::GameKind;

use self::tetris::WatchingTetris;
use self::turns::WatchingMatch;
use super::{Command, Env, Screen, game_list, game_names, opening, study};
use crate::game_ui::tetris::Reel;
use crate::widgets;

/// The replay of a game in a study, a library or a replay file.
pub(crate) fn open(env: &Env, source: PathBuf, game: Id) -> Box<dyn Screen> {
    let (read, ctx) = (env.reader_of_game(source.clone(), game), env.ctx.clone());
    let read = move |_: &_| -> anyhow::Result<Box<dyn Screen + Send>> {
        let replay = read()?;
        Ok(match replay.recording.settings.kind() {
            GameKind::Tetris => Box::new(WatchingTetris::new(&ctx, source, replay)?),
            GameKind::Turns(kind) => Box::new(WatchingMatch::new(kind, source, replay)?),
        })
    };
    opening::after(env, "Reading the game…", read, |watching, _| watching)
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
        |(kind, games, listed), env| match (kind, &games[..]) {
            (SourceKind::File, &[game]) => open(env, source, game),
            (SourceKind::Study, _) => study::open(env, source),
            _ => Box::new(Library {
                source,
                games: listed.into_iter().rev().collect(),
            }),
        },
    )
}

/// It replays the whole game, so it is not for the thread that draws.
fn reel_of(ctx: &Context, replay: &Replay) -> data::Result<Reel> {
    let simulated = replay
        .simulation_label()
        .map(|label| format!("{label}: "))
        .unwrap_or_default();
    Ok(Reel::with_review(
        ctx,
        &replay.recording_of()?,
        format!("{simulated}{}", game_names::title(replay)),
    ))
}

struct Library {
    source: PathBuf,
    games: Vec<data::study::GameRecord>,
}

impl Screen for Library {
    fn show(&mut self, ui: &mut Ui, env: &mut Env) -> Option<Command> {
        let back = widgets::top_bar(ui, "Back", "Choose a game", |_| {});
        let list = |ui: &mut Ui| game_list::show(ui, &self.games, game_names::version_name);
        let chosen = widgets::page(ui, 940.0, |ui| widgets::card(ui, list));
        back.then_some(Command::Back)
            .or(chosen.map(|game| Command::Open(open(env, self.source.clone(), game))))
    }
}
