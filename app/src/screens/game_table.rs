//! The library's games as a table, in which each can be watched, saved or deleted.

use std::sync::Arc;

use egui::Ui;
use games::AnyMatch;
use store::StudyLock;
use store::library::{self, Library};
use study::{Change, GameRecord, Id};

use crate::background::Background;
use crate::screens::game_list::match_of;
use crate::screens::save_replay::SaveReplay;
use crate::screens::{Destination, Env, game_list, game_names};
use crate::theme::GAP_SMALL;
use crate::widgets::{self, Tone};

const ACTIONS_WIDTH: f32 = 92.0;
const RESUME_WIDTH: f32 = 72.0;

/// Which games of the library. Those of turns stand apart, as their results are no scores.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GameFamily {
    Tetris,
    Turns,
}

pub(super) struct GameTable {
    family: GameFamily,
    reading: Option<Background<anyhow::Result<Library>>>,
    library: Library,
    failure: Option<String>,
    saving: Option<SaveReplay>,
    deleting: Option<Deletion>,
}

struct Deletion {
    game: GameRecord,
    /// Held while the question is open. Or else why the game cannot be deleted now.
    lock: store::Result<Option<StudyLock>>,
}

impl GameTable {
    pub(super) fn new(env: &Env, family: GameFamily) -> Self {
        let reading = Some(read_library(env));
        Self {
            family,
            reading,
            library: Library::default(),
            failure: None,
            saving: None,
            deleting: None,
        }
    }

    pub(super) fn library(&self) -> &Library {
        &self.library
    }

    pub(super) fn refresh(&mut self, env: &Env) {
        self.reading = Some(read_library(env));
    }

    /// Takes in what has been read, and shows whichever dialog is open.
    pub(super) fn update(&mut self, ui: &Ui, env: &Env) {
        match Background::finish(&mut self.reading) {
            Some(Ok(mut library)) => {
                library
                    .games
                    .retain(|game| match_of(game).is_some() == (self.family == GameFamily::Turns));
                self.library = library;
                self.failure = None;
            }
            Some(Err(error)) => self.failure = Some(error.to_string()),
            None => {}
        }
        SaveReplay::show(&mut self.saving, ui);
        let Some(deletion) = &self.deleting else {
            return;
        };
        let id = deletion.game.id;
        let is_best = self.library.is_best(&deletion.game);
        if let Some(confirmed) =
            widgets::dialog(ui, "Delete this game?", |ui| confirm(ui, deletion, is_best))
        {
            self.deleting = None;
            if confirmed {
                self.delete(env, id);
            }
        }
    }

    /// Through the writer, so that it comes after whatever of the game is still on its way.
    fn delete(&mut self, env: &Env, game: Id) {
        env.library.send(vec![Change::Delete(game)]);
        self.refresh(env);
    }

    /// Lists the games that `pick` chooses, and returns the replay to open.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        env: &Env,
        pick: impl FnOnce(&Library) -> Vec<&GameRecord>,
    ) -> Option<Destination> {
        if let Some(failure) = &self.failure {
            widgets::banner(ui, Tone::Danger, failure);
            return None;
        }
        let games = pick(&self.library);
        if games.is_empty() {
            let first =
                "Every game that you play is recorded, and you can watch it again from here.";
            let is_unfiltered = self.library.games.is_empty() || self.family == GameFamily::Turns;
            widgets::note(
                ui,
                if is_unfiltered {
                    first
                } else {
                    "None of your games is like that."
                },
            );
            return None;
        }
        let name = |game: &GameRecord| {
            let name = match_of(game).map_or_else(
                || game_names::version_name(game),
                |it| game_names::started(game, sides(it)),
            );
            name + if self.library.is_best(game) {
                " · best"
            } else {
                ""
            }
        };
        let mut resumed = None;
        let actions = |ui: &mut Ui, game: &GameRecord| {
            let about = format!(
                "{} of {}",
                game_names::version_name(game),
                game.started_at.local()
            );
            if widgets::link_button(ui, "Save", format!("Save {about}")).clicked() {
                self.saving = Some(SaveReplay::new(env, env.home.library(), game.id));
            }
            ui.add_space(GAP_SMALL);
            if widgets::link_button(ui, "Delete", format!("Delete {about}")).clicked() {
                self.deleting = Some(Deletion {
                    game: game.clone(),
                    lock: library::lock_game(&env.home.library(), game.id),
                });
            }
            ui.add_space(GAP_SMALL);
            if let Some(unfinished) = resumable(game)
                && widgets::link_button(ui, "Resume", format!("Resume {about}")).clicked()
            {
                resumed = Some(Destination::ResumedMatch {
                    kind: unfinished.kind(),
                    game: game.id,
                });
            }
        };
        let width = ACTIONS_WIDTH
            + if games.iter().any(|game| resumable(game).is_some()) {
                RESUME_WIDTH
            } else {
                0.0
            };
        let chosen = widgets::card(ui, |ui| {
            game_list::with_extra(ui, &games, name, width, actions)
        });
        chosen
            .map(|game| Destination::Replay {
                source: env.home.library(),
                game,
            })
            .or(resumed)
    }
}

/// The library, once all that has been played is in it.
pub(super) fn read_library(env: &Env) -> Background<anyhow::Result<Library>> {
    let writer = Arc::clone(&env.library);
    let path = env.home.library();
    Background::spawn(&env.ctx, move || {
        writer.flush()?;
        Ok(Library::read(&path)?)
    })
}

fn resumable(game: &GameRecord) -> Option<&AnyMatch> {
    match_of(game).filter(|_| game.progress.end.is_none())
}

/// Such as `White vs Easy`. The screen around the table names the game.
fn sides(game: &AnyMatch) -> String {
    let kind = game.kind();
    let setup = game.setup();
    let level = bots::levels(kind)
        .iter()
        .find(|level| Some(level.id) == setup.opponent());
    let against = setup
        .person()
        .zip(level)
        .map(|(seat, level)| format!("{} vs {}", kind.seat(seat), level.label));
    against.unwrap_or_else(|| widgets::sentence(&study::task::sides(game)).replace('.', ""))
}

/// Returns the answer, once there is one.
fn confirm(ui: &mut Ui, Deletion { game, lock }: &Deletion, is_best: bool) -> Option<bool> {
    let score = game
        .score()
        .map(|score| format!(", with a score of {score}"))
        .unwrap_or_default();
    ui.label(format!(
        "{}, started {}{score}.",
        game_names::version_name(game),
        game.started_at.local()
    ));
    widgets::note(
        ui,
        "Its replay and its notes go too. This cannot be undone.",
    );
    if let Err(why) = lock {
        widgets::failure(ui, why);
    } else if is_best {
        widgets::banner(
            ui,
            Tone::Warning,
            "This is your best game under these rules.",
        );
    }
    ui.add_space(GAP_SMALL);
    widgets::from_the_right(ui, |ui| {
        let delete = widgets::danger_button_if(ui, lock.is_ok(), "Delete").clicked();
        let keep = widgets::button(ui, "Keep it");
        widgets::focus_first(&keep);
        (delete || keep.clicked() || widgets::escape(ui)).then_some(delete)
    })
}
