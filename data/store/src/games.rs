//! The table `games`.

use std::collections::BTreeSet;

use games::{AnySettings, Checksum, GameKind, Outcome, Seed, Tick};
use recorder::{EndReason, Frames, InterruptionKind, Progress};
use rusqlite::{Connection, Result, Row};
use study::{GameRecord, Id, Parent, Start};

use super::Store;
use crate::Error;
use crate::columns::{NamedRow, RowValues, damaged, execute, named, params, parsed, select};

const SELECT: &str = "
    SELECT games.*, sessions.uuid AS session_uuid,
           (SELECT group_concat(kind, ' ' ORDER BY position) FROM interruptions WHERE game = games.id) AS interruptions
    FROM games LEFT JOIN sessions ON sessions.id = games.session";

impl Store {
    /// Every game, oldest first. Only [`Store::study`] adds which are excluded or superseded.
    pub fn games(&self) -> crate::Result<Vec<GameRecord>> {
        self.read(all)
    }

    /// The one game whose id starts with `id`.
    pub fn find_game(&self, id: &str) -> crate::Result<GameRecord> {
        let sql = format!("{SELECT} WHERE substr(games.uuid, 1, length(?1)) = lower(?1) LIMIT 2");
        let mut found = self.read(|connection| select(connection, &sql, params![id], read))?;
        match (found.pop(), found.is_empty()) {
            (Some(game), true) => Ok(game),
            (Some(_), false) => Err(Error::AmbiguousGame(id.to_owned())),
            (None, _) => Err(Error::UnknownGame(id.to_owned())),
        }
    }
}

pub(super) fn insert(connection: &Connection, game: &GameRecord) -> Result<()> {
    let played = game.played.as_ref();
    let kind = game.settings().map_or(GameKind::Tetris, AnySettings::kind);
    execute(
        connection,
        "INSERT INTO games (uuid, session, kind, condition, position, attempt, practice, started_at, rules_version, settings, seed,
                            chosen_seed, parent, parent_tick, simulated_until, title, by_link)
         VALUES (?, (SELECT id FROM sessions WHERE uuid = ?), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
         ON CONFLICT (uuid) DO NOTHING",
        params![
            game.id,
            game.session,
            kind.id(),
            game.condition,
            game.position,
            game.attempt,
            game.practice,
            game.started_at,
            played.map(|(setup, _)| setup.rules_version()),
            played.map(|(setup, _)| serde_json::to_string(setup)).transpose().map_err(damaged)?,
            played.map(|(_, seed)| seed.to_string()),
            game.start == Start::ChosenSeed,
            game.start.parent().map(|parent| parent.game),
            game.start.parent().map(|parent| parent.tick.0),
            game.start.parent().and_then(|parent| parent.simulated_until).map(|tick| tick.0),
            game.title,
            game.is_by_link,
        ],
    )?;
    set_progress(connection, game.id, &game.progress, game.inputs)
}

/// A participant's game cannot be deleted, only excluded.
pub(super) fn delete(connection: &Connection, game: Id) -> Result<()> {
    execute(
        connection,
        "DELETE FROM games WHERE uuid = ? AND session IS NULL",
        params![game],
    )
}

pub(super) fn set_progress(
    connection: &Connection,
    game: Id,
    progress: &Progress,
    inputs: u32,
) -> Result<()> {
    let Progress {
        tick,
        ms,
        outcome,
        checksum,
        frames,
        end,
    } = progress;
    execute(
        connection,
        "UPDATE games SET score = ?, rows = ?, rounds = ?, first_halves = ?, second_halves = ?, ticks = ?, ms = ?,
                          input_count = max(input_count, ?), checksum = ?,
                          frames = ?, slow_frames = ?, longest_frame_ms = ?, end_reason = ?
         WHERE uuid = ?",
        params![
            outcome.score,
            outcome.rows,
            outcome.rounds,
            outcome.half_points.map(|[first, _]| first),
            outcome.half_points.map(|[_, second]| second),
            tick.0,
            ms,
            inputs,
            checksum.0,
            frames.count,
            frames.slow,
            frames.longest_ms,
            end.map(EndReason::id),
            game,
        ],
    )
}

pub(super) fn all(connection: &Connection) -> Result<Vec<GameRecord>> {
    select(
        connection,
        &format!("{SELECT} ORDER BY games.started_at, games.uuid"),
        [],
        read,
    )
}

/// A game, and its number in this file.
pub(super) fn one(connection: &Connection, id: Id) -> Result<(GameRecord, i64)> {
    let mut statement = connection.prepare_cached(&format!("{SELECT} WHERE games.uuid = ?"))?;
    statement.query_row(params![id], |row| Ok((read(row)?, row.value("id")?)))
}

fn read(row: &Row<'_>) -> Result<GameRecord> {
    let row = NamedRow::of(row);
    let id: Id = row.value("uuid")?;
    read_fields(&row, id).map_err(|error| match error {
        rusqlite::Error::FromSqlConversionFailure(_, _, cause) => {
            damaged(format!("game {id}: {cause}"))
        }
        other => damaged(format!("game {id}: {other}")),
    })
}

fn read_fields(row: &NamedRow<'_>, id: Id) -> Result<GameRecord> {
    let text = |column| row.value::<Option<String>>(column);
    let halves = |column| row.value::<Option<u32>>(column);
    let interruptions = text("interruptions")?.unwrap_or_default();
    let interruptions = interruptions
        .split_whitespace()
        .map(|kind| named(&InterruptionKind::ALL, InterruptionKind::id, kind));
    Ok(GameRecord {
        id,
        session: row.value("session_uuid")?,
        condition: row.value("condition")?,
        position: row.value("position")?,
        attempt: row.value("attempt")?,
        practice: row.value("practice")?,
        started_at: row.value("started_at")?,
        played: played(row)?,
        start: start(row)?,
        title: row.value("title")?,
        progress: Progress {
            tick: Tick(row.value("ticks")?),
            ms: row.value("ms")?,
            outcome: Outcome {
                score: row.value("score")?,
                rows: row.value("rows")?,
                rounds: row.value("rounds")?,
                half_points: halves("first_halves")?
                    .zip(halves("second_halves")?)
                    .map(Into::into),
            },
            checksum: Checksum(row.value("checksum")?),
            frames: Frames {
                count: row.value("frames")?,
                slow: row.value("slow_frames")?,
                longest_ms: row.value("longest_frame_ms")?,
            },
            end: text("end_reason")?
                .map(|end| named(&EndReason::ALL, EndReason::id, &end))
                .transpose()?,
        },
        inputs: row.value("input_count")?,
        interruptions: interruptions.collect::<Result<_>>()?,
        is_by_link: row.value("by_link")?,
        flags: BTreeSet::new(),
        excluded: None,
        fault: None,
        superseded: false,
    })
}

fn start(row: &NamedRow<'_>) -> Result<Start> {
    Ok(match row.value("parent")? {
        Some(game) => Start::PlayedOn(Parent {
            game,
            tick: Tick(row.value("parent_tick")?),
            simulated_until: row.value::<Option<u32>>("simulated_until")?.map(Tick),
        }),
        None if row.value("chosen_seed")? => Start::ChosenSeed,
        None => Start::Fresh,
    })
}

fn played(row: &NamedRow<'_>) -> Result<Option<(AnySettings, Seed)>> {
    let Some(settings) = row.value::<Option<String>>("settings")? else {
        return Ok(None);
    };
    let kind: String = row.value("kind")?;
    let version: u32 = row.value("rules_version")?;
    let kind = GameKind::with_rules(&kind, version).map_err(|unknown| {
        rusqlite::Error::FromSqlConversionFailure(
            0,
            rusqlite::types::Type::Integer,
            Box::new(unknown),
        )
    })?;
    let seed = parsed(&row.value::<String>("seed")?).map_err(damaged)?;
    let settings = AnySettings::from_json(kind, &settings).map_err(damaged)?;
    if settings.rules_version() != version {
        return Err(damaged("it names two versions of the rules"));
    }
    Ok(Some((settings, seed)))
}
