//! A player's own games, and which of them can be compared.

use std::cmp::Reverse;
use std::fmt;
use std::path::Path;

use games::Tick;
use games::tetris::{Mode, Rules, Setup};
use recorder::{EndReason, Progress, stopwatch_text};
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

/// Games whose results can be compared: the same mode, and the same rules in all but the speed of the player's keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Category {
    rules: Rules,
    mode: Mode,
}

impl Category {
    pub fn of(rules: Rules, mode: Mode) -> Self {
        let preset = Rules::preset(rules.version, rules.handling);
        let evened = rules.with(|rules| {
            rules.repeat_delay = preset.repeat_delay;
            rules.repeat_interval = preset.repeat_interval;
            rules.soft_drop_interval = preset.soft_drop_interval;
        });
        Self {
            rules: evened.unwrap_or(rules),
            mode,
        }
    }

    pub fn of_setup(setup: &Setup) -> Option<Self> {
        Some(Self::of(*setup.rules(), Mode::of(setup)?))
    }

    /// The category in which a game competes. It has none unless it was dealt afresh and played to its end, which for
    /// a sprint is its last row.
    pub fn of_game(game: &GameRecord) -> Option<Self> {
        let category = Self::of_setup(game.tetris()?)?;
        let has_result = !matches!(category.result(&game.progress), GameResult::Rows(_));
        (game.start == Start::Fresh && game.counts() && has_result).then_some(category)
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn result(&self, progress: &Progress) -> GameResult {
        match self.mode {
            Mode::Marathon | Mode::Timed => GameResult::Score(progress.outcome.score),
            Mode::Sprint if progress.outcome.rows >= Mode::SPRINT_ROWS => {
                GameResult::Time(Reverse(progress.tick))
            }
            Mode::Sprint => GameResult::Rows(progress.outcome.rows),
        }
    }
}

/// What a game achieved. Within a category, the greater is the better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum GameResult {
    Score(u32),
    /// A sprint that ended short of its rows.
    Rows(u32),
    Time(Reverse<Tick>),
}

impl GameResult {
    /// In points, rows or seconds.
    pub fn number(self) -> f64 {
        match self {
            Self::Score(count) | Self::Rows(count) => count.into(),
            Self::Time(Reverse(tick)) => f64::from(tick.0) / f64::from(Tick::PER_SECOND),
        }
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Score(score) => score.fmt(f),
            Self::Rows(rows) => write!(f, "{rows} of {} rows", Mode::SPRINT_ROWS),
            Self::Time(Reverse(tick)) => f.write_str(&stopwatch_text(tick)),
        }
    }
}

/// The games that compete in one category.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CategoryGames {
    pub category: Category,
    /// Oldest first, and never empty.
    pub games: Vec<GameRecord>,
    /// The first to reach the best result.
    pub best: GameRecord,
}

impl CategoryGames {
    /// How many of the latest games say how someone plays now.
    pub const RECENT: usize = 10;

    pub fn result(&self, game: &GameRecord) -> GameResult {
        self.category.result(&game.progress)
    }

    /// The mean of the last [`CategoryGames::RECENT`] of `values`.
    pub fn mean_of_recent(values: impl DoubleEndedIterator<Item = f64>) -> f64 {
        let recent: Vec<_> = values.rev().take(Self::RECENT).collect();
        recent.iter().sum::<f64>() / recent.len() as f64
    }

    /// The mean result of the latest games up to and with the one at `index`.
    pub fn recent_mean(&self, index: usize) -> f64 {
        let games = self.games.iter().take(index + 1);
        Self::mean_of_recent(games.map(|game| self.result(game).number()))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Library {
    /// The latest first.
    pub games: Vec<GameRecord>,
    /// By version, and within one the most played first.
    pub standings: Vec<CategoryGames>,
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
        let mut standings = Vec::<CategoryGames>::new();
        for (category, game) in games
            .iter()
            .filter_map(|game| Some((Category::of_game(game)?, game)))
        {
            let Some(standing) = standings
                .iter_mut()
                .find(|standing| standing.category == category)
            else {
                standings.push(CategoryGames {
                    category,
                    games: vec![game.clone()],
                    best: game.clone(),
                });
                continue;
            };
            standing.games.push(game.clone());
            if standing.result(game) > standing.result(&standing.best) {
                standing.best = game.clone();
            }
        }
        standings.sort_by_key(|standing| {
            (
                standing.category.rules.version,
                Reverse(standing.games.len()),
            )
        });
        Self {
            games: games.into_iter().rev().collect(),
            standings,
        }
    }

    pub fn standing(&self, category: Category) -> Option<&CategoryGames> {
        self.standings
            .iter()
            .find(|standing| standing.category == category)
    }

    /// The puzzles that the player has solved by themselves.
    pub fn solved_puzzles(&self) -> Vec<Setup> {
        let is_solved = |game: &&GameRecord| {
            game.progress.end == Some(EndReason::Solved) && game.start.parent().is_none()
        };
        let solved = self.games.iter().filter(is_solved);
        solved.filter_map(|game| game.tetris().cloned()).collect()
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
