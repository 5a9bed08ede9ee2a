//! A player's own games, and which of them can be compared.

use std::path::Path;

use games::tetris::{Rules, Setup};
use rusqlite::Connection;
use study::{Change, GameRecord, Id, Start};

use crate::columns::{execute, params};
use crate::{Error, FileProblem, Result, Store, StudyLock};

/// Keeps other windows from adding to a game of `library`, or deleting it. A folder that takes no lock stops nothing.
pub fn lock_game(library: &Path, game: Id) -> Result<Option<StudyLock>> {
    library.parent().map(std::fs::create_dir_all);
    match StudyLock::take(&library.with_file_name(format!("game-{game}"))) {
        Err(Error::File {
            problem: FileProblem::InUse,
            ..
        }) => Err(Error::GameInUse),
        lock => Ok(lock.ok()),
    }
}

/// Deletes a game of free play. Its id stays, and tells other windows that the game is not just missing.
pub(crate) fn delete(connection: &Connection, game: Id) -> rusqlite::Result<()> {
    let sql =
        "INSERT OR IGNORE INTO erased SELECT uuid, 0 FROM games WHERE uuid = ? AND session IS NULL";
    execute(connection, sql, params![game])?;
    crate::games::delete(connection, game)
}

/// Whether `change` would bring back a part of a game that has been deleted.
pub(crate) fn revives(connection: &Connection, change: &Change) -> rusqlite::Result<bool> {
    let game = match change {
        Change::Game(game) => game.id,
        Change::Play(cursor, _) => cursor.game(),
        Change::Pin(note) => note.game,
        _ => return Ok(false),
    };
    connection
        .prepare_cached("SELECT 1 FROM erased WHERE uuid = ?")?
        .exists(params![game])
}

/// Rules whose scores can be compared: the same in all but the speed of the player's keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Category(Rules);

impl Category {
    pub fn of(rules: Rules) -> Self {
        let preset = Rules::preset(rules.version, rules.handling);
        let evened = rules.with(|rules| {
            rules.repeat_delay = preset.repeat_delay;
            rules.repeat_interval = preset.repeat_interval;
            rules.soft_drop_interval = preset.soft_drop_interval;
        });
        Self(evened.unwrap_or(rules))
    }

    /// The category in which a game competes. It has none unless it was dealt afresh and played to its end.
    pub fn of_game(game: &GameRecord) -> Option<Self> {
        let setup = game.tetris()?;
        let is_fair =
            game.start == Start::Fresh && game.counts() && *setup == Setup::new(*setup.rules());
        is_fair.then(|| Self::of(*setup.rules()))
    }

    pub fn rules(&self) -> &Rules {
        &self.0
    }
}

/// The games that compete in one category.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    pub category: Category,
    /// Oldest first, and never empty.
    pub games: Vec<GameRecord>,
    /// The first to reach the highest score.
    pub best: GameRecord,
}

impl Standing {
    /// How many of the latest games say how someone plays now.
    pub const RECENT: usize = 10;

    /// The mean score of the [`Standing::RECENT`] games up to and with the one at `index`.
    pub fn recent_mean(&self, index: usize) -> f64 {
        let recent: Vec<_> = self
            .games
            .iter()
            .take(index + 1)
            .rev()
            .take(Self::RECENT)
            .collect();
        recent
            .iter()
            .map(|game| f64::from(game.progress.outcome.score))
            .sum::<f64>()
            / recent.len() as f64
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Library {
    /// The latest first.
    pub games: Vec<GameRecord>,
    /// By version, and within one the most played first.
    pub standings: Vec<Standing>,
}

impl Library {
    /// A player who has no file yet has no games.
    pub fn read(path: &Path) -> Result<Self> {
        Ok(if path.exists() {
            Self::new(Store::open(path)?.games()?)
        } else {
            Self::default()
        })
    }

    /// `games` come oldest first.
    pub fn new(games: Vec<GameRecord>) -> Self {
        let mut standings = Vec::<Standing>::new();
        for (category, game) in games
            .iter()
            .filter_map(|game| Some((Category::of_game(game)?, game)))
        {
            let Some(standing) = standings
                .iter_mut()
                .find(|standing| standing.category == category)
            else {
                standings.push(Standing {
                    category,
                    games: vec![game.clone()],
                    best: game.clone(),
                });
                continue;
            };
            standing.games.push(game.clone());
            if game.progress.outcome.score > standing.best.progress.outcome.score {
                standing.best = game.clone();
            }
        }
        standings.sort_by_key(|standing| {
            (
                standing.category.0.version,
                std::cmp::Reverse(standing.games.len()),
            )
        });
        Self {
            games: games.into_iter().rev().collect(),
            standings,
        }
    }

    pub fn standing(&self, category: Category) -> Option<&Standing> {
        self.standings
            .iter()
            .find(|standing| standing.category == category)
    }

    /// A score of 0 is nobody's best.
    pub fn is_best(&self, game: &GameRecord) -> bool {
        game.progress.outcome.score > 0
            && self
                .standings
                .iter()
                .any(|standing| standing.best.id == game.id)
    }
}
