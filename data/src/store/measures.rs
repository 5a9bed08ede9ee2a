//! The table `measures`, a cache. Whatever goes wrong with it, the measures are worked out from the recording instead.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use recorder::Log;
use rusqlite::{Connection, params};

use super::columns::execute;
use super::{BUSY_TIMEOUT, Store};
use crate::measures::{EVALUATOR, Measures, Summaries, pack, unpack};
use crate::study::GameRecord;
use crate::{Error, FileProblem, Id, Progress, Result, Study};

/// A game with more than this, some 40,000 rounds, is not cached.
const MAX_BYTES: usize = 2 << 20;

impl Store {
    /// How many games [`Store::measures`] should be given at a time. It bounds memory, and the length of a commit.
    pub const MEASURED_AT_ONCE: usize = 64;

    /// The study as it is now, with the [measures](Study::measures) that a report needs. `progress` hears how many of
    /// how many games are done.
    pub fn measured_study(&mut self, progress: &Progress) -> Result<Study> {
        let mut study = self.study()?;
        study.measures = self.summaries(&study, progress)?;
        Ok(study)
    }

    /// Of the games that count in `study`, which is a snapshot of this store.
    pub fn summaries(&mut self, study: &Study, progress: &Progress) -> Result<Summaries> {
        let games = study
            .sessions
            .iter()
            .filter(|session| session.counts())
            .flat_map(|session| &session.games);
        let games: Vec<_> = games
            .filter(|game| game.counts() && is_measured(game))
            .map(|it| (it.id, it))
            .collect();
        let mut summaries = BTreeMap::new();
        for (index, batch) in games.chunks(Self::MEASURED_AT_ONCE).enumerate() {
            progress.step(index * Self::MEASURED_AT_ONCE, games.len())?;
            let measured = batch.iter().zip(self.measures(batch)?);
            summaries.extend(
                measured.filter_map(|((id, _), measures)| Some((*id, Arc::new(measures?.summary)))),
            );
        }
        progress.step(games.len(), games.len())?;
        Ok(Arc::new(summaries))
    }

    /// For each game, given with the id that it is stored under. A game has none if it was imported, is a task, fails
    /// verification, or has gone on since its record was read.
    pub fn measures(&mut self, games: &[(Id, &GameRecord)]) -> Result<Vec<Option<Measures>>> {
        Ok(self
            .measure(games)?
            .into_iter()
            .map(|(measures, _)| measures)
            .collect())
    }

    /// The same, each with the game's log, which is read only once. That of an imported game is empty.
    pub fn measures_and_logs(
        &mut self,
        games: &[(Id, &GameRecord)],
    ) -> Result<Vec<(Option<Measures>, Log)>> {
        let measured = self.measure(games)?.into_iter().zip(games);
        let with_logs = measured.map(|((measures, log), &(id, game))| match log {
            None if game.played.is_some() => Ok((measures, self.recording(id)?.log)),
            log => Ok((measures, log.unwrap_or_default())),
        });
        with_logs.collect()
    }

    /// With the logs that had to be read.
    fn measure(
        &mut self,
        games: &[(Id, &GameRecord)],
    ) -> Result<Vec<(Option<Measures>, Option<Log>)>> {
        // A read for each game, so that a live session can commit between them.
        let mut all: Vec<_> = games
            .iter()
            .map(|&(id, game)| {
                (
                    is_measured(game).then(|| self.cached(id, game)).flatten(),
                    None,
                )
            })
            .collect();
        let missing = all
            .iter_mut()
            .zip(games)
            .filter(|((cached, _), (_, game))| cached.is_none() && is_measured(game));
        let missing: Vec<_> = missing.collect();
        let fresh = self.map_recordings(missing.iter().map(|(_, (id, _))| *id), |it| {
            let measures = it.typed().and_then(|it| Measures::of(&it));
            (it.log, measures)
        });
        let mut rows = Vec::new();
        for ((place, &(id, game)), fresh) in missing.into_iter().zip(fresh) {
            match fresh {
                Ok((log, Some(measures))) if log.progress == game.progress => {
                    rows.extend(
                        pack(&measures, game)
                            .filter(|it| it.len() <= MAX_BYTES)
                            .map(|bytes| (id, bytes)),
                    );
                    *place = (Some(measures), Some(log));
                }
                Ok(_)
                | Err(Error::File {
                    problem: FileProblem::Damaged(_),
                    ..
                }) => {}
                Err(error) => return Err(error),
            }
        }
        self.cache(&rows);
        Ok(all)
    }

    fn cached(&self, id: Id, game: &GameRecord) -> Option<Measures> {
        let sql = "SELECT packed FROM measures JOIN games ON games.id = game WHERE uuid = ? AND evaluator = ?";
        let read = |connection: &Connection| {
            connection
                .prepare_cached(sql)?
                .query_row(params![id, EVALUATOR], |row| row.get::<_, Vec<u8>>(0))
        };
        unpack(&self.read(read).ok()?, game)
    }

    /// It never waits for the file, since a writer that waits would keep a live session out as well.
    fn cache(&mut self, rows: &[(Id, Vec<u8>)]) {
        // By way of `games`, so that someone who has withdrawn meanwhile gets no row.
        let sql = "INSERT OR REPLACE INTO measures (game, evaluator, packed) SELECT id, ?, ? FROM games WHERE uuid = ?";
        if !rows.is_empty() && self.connection.busy_timeout(Duration::ZERO).is_ok() {
            self.write(|to| {
                rows.iter()
                    .try_for_each(|(id, bytes)| execute(to, sql, params![EVALUATOR, bytes, id]))
            })
            .ok();
            self.connection.busy_timeout(BUSY_TIMEOUT).ok();
        }
    }
}

/// The measures judge play for a score.
fn is_measured(game: &GameRecord) -> bool {
    game.played.is_some() && game.task().is_none()
}
