//! The table `games`.

use games::{AnySettings, Checksum, GameKind, Outcome, Seed, Tick};
use recorder::{EndReason, Frames, InterruptionKind, Progress};
use rusqlite::{Connection, Result, Row, params};

use super::Store;
use super::columns::{damaged, execute, named, parsed, select};
use crate::replay::{Parent, Start};
use crate::study::GameRecord;
use crate::{Error, Id};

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
        let mut found = self.read(|connection| select(connection, &sql, [id], read))?;
        match (found.pop(), found.is_empty()) {
            (Some(game), true) => Ok(game),
            (Some(_), false) => Err(Error::refused(format!(
                "several games have an id that starts with `{id}`. Give more of it."
            ))),
            (None, _) => Err(Error::refused(format!(
                "no game has the id `{id}`. `qtetris status --games` lists them."
            ))),
        }
    }
}

pub(super) fn insert(connection: &Connection, game: &GameRecord) -> Result<()> {
    let (played, kind) = (
        game.played.as_ref(),
        game.settings().map_or(GameKind::Tetris, AnySettings::kind),
    );
    execute(
        connection,
        "INSERT INTO games (uuid, session, kind, condition, position, attempt, practice, started_at, rules_version, settings, seed,
                            chosen_seed, parent, parent_tick, simulated_until, title)
         VALUES (?, (SELECT id FROM sessions WHERE uuid = ?), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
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
            played.map(|_| kind.rules_version()),
            played.map(|(setup, _)| serde_json::to_string(setup)).transpose().map_err(damaged)?,
            played.map(|(_, seed)| seed.to_string()),
            game.start == Start::ChosenSeed,
            game.start.parent().map(|parent| parent.game),
            game.start.parent().map(|parent| parent.tick.0),
            game.start.parent().and_then(|parent| parent.simulated_until).map(|tick| tick.0),
            game.title,
        ],
    )?;
    set_progress(connection, game.id, &game.progress, game.inputs)
}

/// A participant's game cannot be deleted, only excluded.
pub(super) fn delete(connection: &Connection, game: Id) -> Result<()> {
    execute(
        connection,
        "DELETE FROM games WHERE uuid = ? AND session IS NULL",
        [game],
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
    statement.query_row([id], |row| Ok((read(row)?, row.get("id")?)))
}

fn read(row: &Row<'_>) -> Result<GameRecord> {
    let id: Id = row.get("uuid")?;
    read_fields(row, id).map_err(|error| match error {
        rusqlite::Error::FromSqlConversionFailure(_, _, cause) => {
            damaged(format!("game {id}: {cause}"))
        }
        other => damaged(format!("game {id}: {other}")),
    })
}

fn read_fields(row: &Row<'_>, id: Id) -> Result<GameRecord> {
    let text = |column| row.get::<_, Option<String>>(column);
    let halves = |column| row.get::<_, Option<u32>>(column);
    let interruptions = text("interruptions")?.unwrap_or_default();
    let interruptions = interruptions
        .split_whitespace()
        .map(|kind| named(&InterruptionKind::ALL, InterruptionKind::id, kind));
    Ok(GameRecord {
        id,
        session: row.get("session_uuid")?,
        condition: row.get("condition")?,
        position: row.get("position")?,
        attempt: row.get("attempt")?,
        practice: row.get("practice")?,
        started_at: row.get("started_at")?,
        played: played(row)?,
        start: start(row)?,
        title: row.get("title")?,
        progress: Progress {
            tick: Tick(row.get("ticks")?),
            ms: row.get("ms")?,
            outcome: Outcome {
                score: row.get("score")?,
                rows: row.get("rows")?,
                rounds: row.get("rounds")?,
                half_points: halves("first_halves")?
                    .zip(halves("second_halves")?)
                    .map(Into::into),
            },
            checksum: Checksum(row.get("checksum")?),
            frames: Frames {
                count: row.get("frames")?,
                slow: row.get("slow_frames")?,
                longest_ms: row.get("longest_frame_ms")?,
            },
            end: text("end_reason")?
                .map(|end| named(&EndReason::ALL, EndReason::id, &end))
                .transpose()?,
        },
        inputs: row.get("input_count")?,
        interruptions: interruptions.collect::<Result<_>>()?,
        excluded: None,
        superseded: false,
    })
}

fn start(row: &Row<'_>) -> Result<Start> {
    Ok(match row.get("parent")? {
        Some(game) => Start::PlayedOn(Parent {
            game,
            tick: Tick(row.get("parent_tick")?),
            simulated_until: row.get::<_, Option<u32>>("simulated_until")?.map(Tick),
        }),
        None if row.get("chosen_seed")? => Start::ChosenSeed,
        None => Start::Fresh,
    })
}

fn played(row: &Row<'_>) -> Result<Option<(AnySettings, Seed)>> {
    let Some(settings) = row.get::<_, Option<String>>("settings")? else {
        return Ok(None);
    };
    let (kind, version): (String, u32) = (row.get("kind")?, row.get("rules_version")?);
    let Some(kind) = GameKind::named(&kind).filter(|kind| kind.rules_version() == version) else {
        return Err(damaged(format!(
            "it needs version {version} of the rules of {kind:.40}, which this qtetris lacks"
        )));
    };
    let seed = parsed(&row.get::<_, String>("seed")?).map_err(damaged)?;
    Ok(Some((
        AnySettings::from_json(kind, &settings).map_err(damaged)?,
        seed,
    )))
}
