//! The dialog that chooses a game to put beside the one that is being watched.

use std::path::{Path, PathBuf};

use egui::{Context, ScrollArea, Ui};
use games::Seed;
use store::{Source, SourceKind, Store};
use study::{GameRecord, Id, Replay};

use super::load_replay;
use crate::background::Background;
use crate::screens::{Env, game_names};
use crate::widgets::{self, Column, PathField, Table};
use play::tetris::LoadedReplay;

const COLUMNS: [Column<'_>; 3] = [
    Column::wide("", 200.0),
    Column::text("", 80.0),
    Column::number("", 72.0),
];
const LIST_HEIGHT: f32 = 200.0;
const MAX_FILTER_CHARS: usize = 100;

/// A game, and what is wrong with it.
type Chosen = (LoadedReplay, Option<String>);

enum Found {
    Games(PathBuf, Vec<ListedGame>),
    Game(Box<Chosen>),
}

struct ListedGame {
    game: Id,
    name: String,
    result: String,
    has_same_seed: bool,
}

pub(super) struct Chooser {
    /// The game that is being watched.
    first: (Id, Seed),
    listed: Option<(PathBuf, Vec<ListedGame>)>,
    filter: String,
    file: PathField,
    reading: Option<Background<anyhow::Result<Found>>>,
    failure: Option<String>,
}

impl Chooser {
    /// It lists the games of `source`, or beside a replay file those of the player's library.
    pub(super) fn new(env: &Env, source: &Path, replay: &Replay) -> Self {
        let first = (replay.game, replay.recording.seed);
        let source = source.to_owned();
        let library = env.home.library();
        let read = move || match Source::open(&source)?.kind() {
            SourceKind::File if library.exists() => list(library, first),
            SourceKind::File => Ok(Found::Games(library, Vec::new())),
            _ => list(source, first),
        };
        let file = PathField::to_open("Or from a replay file or another study");
        Self {
            first,
            listed: None,
            filter: String::new(),
            file,
            reading: Some(Background::spawn(&env.ctx, read)),
            failure: None,
        }
    }

    /// Shows the dialog in `slot`, if there is one, and empties the slot once it is done with.
    pub(super) fn show(slot: &mut Option<Self>, ui: &Ui) -> Option<Chosen> {
        let chooser = slot.as_mut()?;
        match Background::finish(&mut chooser.reading) {
            Some(Ok(Found::Game(chosen))) => return slot.take().map(|_| *chosen),
            Some(Ok(Found::Games(source, games))) => {
                chooser.listed = Some((source, games));
                chooser.failure = None;
            }
            Some(Err(error)) => chooser.failure = Some(error.to_string()),
            None => {}
        }
        slot.take_if(|chooser| {
            widgets::dialog(ui, "Compare with another game", |ui| chooser.contents(ui))
        });
        None
    }

    /// Returns whether to close.
    fn contents(&mut self, ui: &mut Ui) -> bool {
        let ctx = ui.ctx().clone();
        if let Some((source, game)) = self.games(ui) {
            self.reading = Some(Background::spawn(ui.ctx(), move || {
                load(&ctx, &Source::open(&source)?, game)
            }));
        }
        ui.separator();
        let field = self.file.show(ui);
        if let Some(failure) = &self.failure {
            widgets::failure(ui, failure);
        }
        let (opens, cancels) = widgets::from_the_right(ui, |ui| {
            let open = widgets::primary_button_if(ui, self.file.path().is_some(), "Open");
            let cancels = widgets::button(ui, "Cancel").clicked();
            if self.reading.is_some() {
                ui.spinner();
            }
            (open.clicked() || widgets::submitted(&field), cancels)
        });
        if let Some(path) = self.file.path().filter(|_| opens) {
            let ctx = ui.ctx().clone();
            let first = self.first;
            self.reading = Some(Background::spawn(ui.ctx(), move || open(&ctx, path, first)));
        }
        cancels || widgets::escape(ui)
    }

    fn games(&mut self, ui: &mut Ui) -> Option<(PathBuf, Id)> {
        let (source, games) = self.listed.as_ref()?;
        widgets::focus_first(&widgets::text_field(
            ui,
            "Find a game",
            &mut self.filter,
            MAX_FILTER_CHARS,
        ));
        let filter = self.filter.to_lowercase();
        let matches = |entry: &&ListedGame| {
            filter
                .split_whitespace()
                .all(|word| entry.name.to_lowercase().contains(word))
        };
        let games = games.iter().filter(matches).collect::<Vec<_>>();
        let mut chosen = None;
        if games.is_empty() {
            widgets::note(
                ui,
                if filter.is_empty() {
                    "There is no other game here."
                } else {
                    "No game matches."
                },
            );
        }
        ScrollArea::vertical()
            .max_height(LIST_HEIGHT)
            .min_scrolled_height(LIST_HEIGHT)
            .show(ui, |ui| {
                Table::new(&COLUMNS).show(ui, &games, |row, entry| {
                    if row.link(&entry.name, format!("Compare with {}", entry.name)) {
                        chosen = Some((source.clone(), entry.game));
                    }
                    row.weak(if entry.has_same_seed { "Same seed" } else { "" });
                    row.text(&entry.result);
                });
            });
        chosen
    }
}

fn open(ctx: &Context, path: PathBuf, first: (Id, Seed)) -> anyhow::Result<Found> {
    let source = Source::open(&path)?;
    match (source.kind(), &source.games()?[..]) {
        (SourceKind::File, &[game]) => load(ctx, &source, game),
        _ => list(path, first),
    }
}

fn load(ctx: &Context, source: &Source, game: Id) -> anyhow::Result<Found> {
    let replay = source.replay(game)?;
    Ok(Found::Game(Box::new((
        load_replay(ctx, &replay)?,
        replay.fault,
    ))))
}

/// The other recorded games of a study or a library, those with the same seed first.
fn list(path: PathBuf, (first, first_seed): (Id, Seed)) -> anyhow::Result<Found> {
    let entry = |game: &GameRecord, name| {
        let (_, seed) = game
            .played
            .as_ref()
            .filter(|_| game.id != first && game.tetris().is_some())?;
        Some(ListedGame {
            game: game.id,
            name,
            result: game.outcome_text(),
            has_same_seed: *seed == first_seed,
        })
    };
    let store = Store::open(&path)?;
    let mut entries: Vec<_> = if store.is_library()? {
        let name = |game: &GameRecord| {
            format!(
                "{} · {}",
                game_names::version_name(game),
                game.started_at.local()
            )
        };
        let games = store.games()?;
        games
            .iter()
            .rev()
            .filter_map(|game| entry(game, name(game)))
            .collect()
    } else {
        let study = store.study()?;
        let games = study
            .sessions
            .iter()
            .flat_map(|session| session.games.iter().map(move |game| (session, game)));
        games
            .filter_map(|(by, game)| {
                entry(game, format!("{} · {}", by.code, study.game_name(by, game)))
            })
            .collect()
    };
    entries.sort_by_key(|entry| !entry.has_same_seed);
    Ok(Found::Games(path, entries))
}
