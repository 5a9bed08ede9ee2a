//! The table `measures`, a cache of bytes that the `analysis` crate gives meaning to. It may fail at any time.

use crate::columns::{RowValues, params};
use std::time::Duration;

use rusqlite::Connection;
use study::Id;

use super::{BUSY_TIMEOUT, Store};
use crate::columns::execute;

/// A game with more than this, some 40,000 rounds, is not cached.
const MAX_BYTES: usize = 2 << 20;

impl Store {
    /// What the cache has of each game. A live session waits meanwhile, so ask for a few dozen at a time.
    pub fn cached_measures(&self, games: &[Id], evaluator: &str) -> Vec<Option<Vec<u8>>> {
        let sql = "SELECT packed FROM measures JOIN games ON games.id = game WHERE uuid = ? AND evaluator = ?";
        let read = |connection: &Connection| {
            let mut statement = connection.prepare_cached(sql)?;
            let one = |game| {
                let packed = statement.query_row(params![game, evaluator], |row| row.value(0));
                packed.ok()
            };
            Ok(games.iter().map(one).collect())
        };
        self.read(read).unwrap_or_else(|_| vec![None; games.len()])
    }

    /// It never waits for the file, since a writer that waits would keep a live session out as well.
    pub fn cache_measures(&mut self, evaluator: &str, games: &[(Id, Vec<u8>)]) {
        // By way of `games`, so that someone who has withdrawn meanwhile gets no row.
        let sql = "INSERT OR REPLACE INTO measures (game, evaluator, packed) SELECT id, ?, ? FROM games WHERE uuid = ?";
        if games.is_empty() || self.connection.busy_timeout(Duration::ZERO).is_err() {
            return;
        }
        let mut small = games.iter().filter(|(_, bytes)| bytes.len() <= MAX_BYTES);
        self.write(|to| {
            small.try_for_each(|(game, bytes)| execute(to, sql, params![evaluator, bytes, game]))
        })
        .ok();
        self.connection.busy_timeout(BUSY_TIMEOUT).ok();
    }
}
