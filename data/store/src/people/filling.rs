//! Filling a person's rows of `sessions`, `answers` and `games` from their imported records.

use std::collections::BTreeMap;

use rusqlite::{Connection, Result};
use study::joining::imported_position;
use study::protocol::Answer;
use study::{Field, Id, Revision, Time};

use super::records::Header;
use crate::columns::{RowValues, execute, params, select};

/// `person` are the records of the session `id`. A played one comes first, and keeps all that is its own.
pub(super) fn fill(
    connection: &Connection,
    id: Id,
    person: &[&Header],
    revisions: &[Revision],
) -> Result<()> {
    let first = person[0];
    let imported = || {
        person
            .iter()
            .filter_map(|header| Some((header, header.imported.as_ref()?)))
    };
    if first.imported.is_some() {
        let sql = "INSERT INTO sessions (uuid, code, origin, station, revision, started_at, finished_at, from_import)
                   SELECT ?, code, origin, station, revision, started_at, iif(?, imported_at, NULL), 1
                   FROM imported_records WHERE id = ?
                   ON CONFLICT (uuid) DO UPDATE
                   SET (code, station, revision, started_at, finished_at)
                     = (excluded.code, excluded.station, excluded.revision, excluded.started_at, excluded.finished_at)
                   WHERE (code, started_at, finished_at) IS NOT (excluded.code, excluded.started_at, excluded.finished_at)";
        let finished = imported().all(|(_, imported)| imported.finished);
        execute(connection, sql, params![id, finished, first.number])?;
    }
    let sql = "SELECT id FROM sessions WHERE uuid = ?";
    let session: i64 = connection
        .prepare_cached(sql)?
        .query_row(params![id], |row| row.get(0))?;
    let protocol = revisions
        .iter()
        .find(|revision| revision.id == first.revision)
        .map(|revision| &revision.protocol);
    let mut answers = BTreeMap::new();
    let mut games = BTreeMap::new();
    let mut arm = None;
    let mut language = None;
    for (header, imported) in imported() {
        if header.person != Some(id) {
            execute(
                connection,
                "UPDATE imported_records SET person = ? WHERE id = ?",
                params![id, header.number],
            )?;
        }
        for (field, value) in header.load(connection, revisions)?.values {
            match field {
                Field::Answer(item) => {
                    _ = answers
                        .entry(item.to_string())
                        .or_insert((value, imported.at))
                }
                Field::Score { condition, game } if first.imported.is_some() => {
                    let position =
                        protocol.and_then(|protocol| imported_position(protocol, &condition, game));
                    let game = id.child(&format!("game:{condition}:{game}"));
                    if let Some((position, score)) = position.zip(value.number()) {
                        let condition = condition.to_string();
                        games.entry(game).or_insert(Game {
                            condition,
                            position,
                            score: score as u32,
                            at: imported.at,
                        });
                    }
                }
                // It is the score of one of their recordings, or they would not be one person.
                Field::Score { .. } => {}
                Field::Arm => _ = arm.get_or_insert(value),
                Field::Language => _ = language.get_or_insert(value),
            }
        }
    }
    fill_answers(connection, session, answers)?;
    if first.imported.is_some() {
        let sql = "UPDATE sessions SET (arm, language) = (?1, ?2) WHERE id = ?3 AND (arm, language) IS NOT (?1, ?2)";
        execute(connection, sql, params![arm, language, session])?;
        fill_games(connection, session, games)
    } else {
        Ok(())
    }
}

fn fill_answers(
    connection: &Connection,
    session: i64,
    mut wanted: BTreeMap<String, (Answer, Time)>,
) -> Result<()> {
    let sql = "SELECT item, value, answered_at, from_import FROM answers WHERE session = ? AND value IS NOT NULL";
    let stored = select(connection, sql, [session], |row| {
        Ok((
            row.value::<String>(0)?,
            (row.value(1)?, row.value(2)?),
            row.value::<bool>(3)?,
        ))
    })?;
    for (item, answer, is_imported) in stored {
        if !is_imported || wanted.get(&item) == Some(&answer) {
            wanted.remove(&item);
        } else {
            execute(
                connection,
                "DELETE FROM answers WHERE session = ? AND item = ?",
                params![session, item],
            )?;
        }
    }
    let sql = "INSERT OR REPLACE INTO answers (session, item, value, answered_at, from_import) VALUES (?, ?, ?, ?, 1)";
    wanted.iter().try_for_each(|(item, (value, at))| {
        execute(connection, sql, params![session, item, value, at])
    })
}

#[derive(PartialEq)]
struct Game {
    condition: String,
    position: u32,
    score: u32,
    at: Time,
}

fn fill_games(connection: &Connection, session: i64, mut wanted: BTreeMap<Id, Game>) -> Result<()> {
    let sql = "SELECT uuid, condition, position, score, started_at FROM games WHERE session = ? AND settings IS NULL";
    let stored = select(connection, sql, [session], |row| {
        let game = Game {
            condition: row.value(1)?,
            position: row.value(2)?,
            score: row.value(3)?,
            at: row.value(4)?,
        };
        Ok((row.value::<Id>(0)?, game))
    })?;
    for (id, game) in stored {
        if wanted.get(&id) == Some(&game) {
            wanted.remove(&id);
        } else {
            // Its marks belong to a record, and must not go with it.
            let sql =
                "UPDATE log SET game = NULL WHERE game = (SELECT id FROM games WHERE uuid = ?)";
            execute(connection, sql, params![id])?;
            execute(connection, "DELETE FROM games WHERE uuid = ?", params![id])?;
        }
    }
    for (
        id,
        Game {
            condition,
            position,
            score,
            at,
        },
    ) in wanted
    {
        let sql = "INSERT INTO games (uuid, session, kind, condition, position, attempt, practice, started_at, score,
                                      checksum, end_reason)
                   VALUES (?, ?, 'tetris', ?, ?, 1, 0, ?, ?, ?, 'topped_out')";
        let checksum = recorder::Progress::default().checksum.0;
        execute(
            connection,
            sql,
            params![id, session, condition, position, at, score, checksum],
        )?;
    }
    Ok(())
}

/// Points each record's log entries at its person, and then removes what no record fills any more.
pub(super) fn finish(connection: &Connection) -> Result<()> {
    connection.execute_batch(
        "UPDATE log SET session = now.session, game = now.game
         FROM (SELECT log.uuid, games.id AS game,
                      iif(imported_game IS NULL OR games.id IS NOT NULL, sessions.id, NULL) AS session
               FROM log JOIN imported_records ON imported_records.id = record JOIN sessions ON sessions.uuid = person
               LEFT JOIN games ON games.session = sessions.id AND settings IS NULL
                              AND condition || ':' || position = imported_game) AS now
         WHERE now.uuid = log.uuid AND (log.session, log.game) IS NOT (now.session, now.game);

         DELETE FROM sessions
         WHERE from_import AND NOT EXISTS (SELECT 1 FROM imported_records WHERE person = sessions.uuid);

         DELETE FROM answers WHERE from_import AND session IN (
             SELECT id FROM sessions WHERE NOT EXISTS (SELECT 1 FROM imported_records WHERE person = sessions.uuid));",
    )
}
