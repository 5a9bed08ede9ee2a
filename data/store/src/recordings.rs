//! The tables `inputs`, `rounds`, `collapses`, `moves` and `interruptions`.

use crate::columns::{RowValues, params};
use games::turns::Seat;
use games::{Checksum, CollapseRecord, Game, MoveRecord, RoundRecord, Tick};
use recorder::{AnyRecording, Interruption, InterruptionKind, Log, Recording, TimedInput};
use rusqlite::{Connection, Result};
use study::Id;

use super::{Store, games as game_rows};
use crate::Error;
use crate::columns::{damaged, execute, named, select};
use study::AppendCursor;

impl Store {
    /// The whole recording of a game.
    pub fn recording(&self, game: Id) -> crate::Result<AnyRecording> {
        let recording = self.read(|connection| read(connection, game))?;
        recording.ok_or(Error::NoRecording(game))
    }

    /// The same, of a game that must be a `G`.
    pub fn recording_of<G: Game>(&self, game: Id) -> crate::Result<Recording<G>> {
        let other = || Error::OtherKindOfGame {
            game,
            wanted: G::KIND.label(),
        };
        self.recording(game)?.typed().ok_or_else(other)
    }

    /// What `work` makes of each game's recording. Other threads work on those that are read while this one reads on.
    pub fn map_recordings<T: Send>(
        &self,
        games: impl ExactSizeIterator<Item = Id>,
        work: impl Fn(AnyRecording) -> T + Sync,
    ) -> Vec<crate::Result<T>> {
        let mut results: Vec<_> = (0..games.len()).map(|_| None).collect();
        let work = &work;
        rayon::in_place_scope(|scope| {
            for (game, result) in games.zip(&mut results) {
                let read = self.recording(game);
                scope.spawn(move |_| *result = Some(read.map(work)));
            }
        });
        results.into_iter().flatten().collect()
    }
}

pub(super) fn append(connection: &Connection, cursor: &AppendCursor, stretch: &Log) -> Result<()> {
    let game: i64 = connection
        .prepare_cached("SELECT id FROM games WHERE uuid = ?")?
        .query_row(params![cursor.game()], |row| row.value(0))?;
    let sql =
        "INSERT OR IGNORE INTO inputs (game, position, tick, ms, code) VALUES (?, ?, ?, ?, ?)";
    let mut insert = connection.prepare_cached(sql)?;
    for (position, input) in (cursor.inputs + 1..).zip(&stretch.inputs) {
        insert.execute(params![game, position, input.tick.0, input.ms, input.code])?;
    }
    for RoundRecord {
        round,
        tick,
        dealt,
        collapses,
        cleared,
        score,
        moved,
        checksum,
    } in &stretch.rounds
    {
        let values = params![game, round, tick.0, dealt, cleared, score, checksum.0];
        let sql =
            "INSERT OR IGNORE INTO rounds (game, round, tick, dealt, cleared, score, checksum)
                   VALUES (?, ?, ?, ?, ?, ?, ?)";
        execute(connection, sql, values)?;
        if let Some(MoveRecord {
            seat,
            notation,
            result,
        }) = moved.as_deref()
        {
            let sql = "INSERT OR IGNORE INTO moves (game, round, seat, notation, result) VALUES (?, ?, ?, ?, ?)";
            execute(
                connection,
                sql,
                params![game, round, seat.id(), notation, result],
            )?;
        }
        for CollapseRecord {
            placed_round,
            copy,
            piece,
        } in collapses
        {
            let values = params![game, round, placed_round, copy, piece];
            let sql = "INSERT OR IGNORE INTO collapses (game, round, placed_round, copy, piece) VALUES (?, ?, ?, ?, ?)";
            execute(connection, sql, values)?;
        }
    }
    for (position, Interruption { tick, ms, kind }) in
        (cursor.interruptions + 1..).zip(&stretch.interruptions)
    {
        let kind = kind.id();
        let values = params![game, position, tick.0, ms, kind];
        let sql = "INSERT OR IGNORE INTO interruptions (game, position, tick, ms, kind) VALUES (?, ?, ?, ?, ?)";
        execute(connection, sql, values)?;
    }
    game_rows::set_progress(
        connection,
        cursor.game(),
        &stretch.progress,
        cursor.inputs + stretch.inputs.len() as u32,
    )
}

fn read(connection: &Connection, id: Id) -> Result<Option<AnyRecording>> {
    let (record, game) = game_rows::one(connection, id)?;
    let Some((settings, seed)) = record.played else {
        return Ok(None);
    };
    // One row over the limit is enough for the replay to refuse the game.
    let key = [game, Log::MAX_INPUTS as i64 + 1];

    let sql = "SELECT tick, ms, code FROM inputs WHERE game = ? ORDER BY position LIMIT ?";
    let inputs = select(connection, sql, key, |row| {
        Ok(TimedInput {
            tick: Tick(row.value(0)?),
            ms: row.value(1)?,
            code: row.value(2)?,
        })
    })?;

    let sql = "SELECT tick, ms, kind FROM interruptions WHERE game = ? ORDER BY position LIMIT ?";
    let interruptions = select(connection, sql, key, |row| {
        let kind = named(
            &InterruptionKind::ALL,
            InterruptionKind::id,
            &row.value::<String>(2)?,
        )?;
        Ok(Interruption {
            tick: Tick(row.value(0)?),
            ms: row.value(1)?,
            kind,
        })
    })?;

    let sql = "SELECT round, tick, dealt, cleared, score, checksum FROM rounds WHERE game = ? ORDER BY round LIMIT ?";
    let mut rounds = select(connection, sql, key, |row| {
        let (round, tick, dealt, cleared, score, checksum) = row.try_into()?;
        Ok(RoundRecord {
            round,
            tick: Tick(tick),
            dealt,
            collapses: Vec::new(),
            cleared,
            moved: None,
            score,
            checksum: Checksum(checksum),
        })
    })?;

    let sql = "SELECT round, placed_round, copy, piece FROM collapses WHERE game = ? ORDER BY 1, 2, 3 LIMIT ?";
    for (round, placed_round, copy, piece) in
        select(connection, sql, key, |row| <(u32, _, _, _)>::try_from(row))?
    {
        stored(&mut rounds, round, "collapse")?
            .collapses
            .push(CollapseRecord {
                placed_round,
                copy,
                piece,
            });
    }

    let sql =
        "SELECT round, seat, notation, result FROM moves WHERE game = ? ORDER BY round LIMIT ?";
    for (round, seat, notation, result) in select(connection, sql, key, |row| {
        <(u32, String, _, _)>::try_from(row)
    })? {
        let seat = named(&Seat::BOTH, Seat::id, &seat)?;
        stored(&mut rounds, round, "move")?.moved = Some(Box::new(MoveRecord {
            seat,
            notation,
            result,
        }));
    }
    Ok(Some(AnyRecording {
        settings,
        seed,
        log: Log {
            inputs,
            rounds,
            interruptions,
            progress: record.progress,
        },
    }))
}

/// The round that a collapse or a move belongs to.
fn stored<'a>(
    rounds: &'a mut [RoundRecord],
    round: u32,
    what: &str,
) -> Result<&'a mut RoundRecord> {
    let index = rounds.binary_search_by_key(&round, |record| record.round);
    Ok(&mut rounds
        [index.map_err(|_| damaged(format!("round {round} has a {what} but is not stored")))?])
}
