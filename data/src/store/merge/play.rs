//! Sessions and games. Of one that is in both files, the further is taken whole, so that two are never spliced.

use std::cmp::Reverse;

use rusqlite::{Connection, OptionalExtension, Result, params};

use super::imports::Imported;
use super::{Pair, Taken};
use crate::store::columns::{execute, select};
use crate::{Id, ParticipantCode};

const RECORDING: [&str; 5] = ["inputs", "rounds", "collapses", "moves", "interruptions"];

/// How far a session or game has come. The text is its content, which settles a draw.
type Standing = ([i64; 4], Reverse<String>);

const SESSION: &str = "
    SELECT id, finished_at IS NOT NULL, (SELECT count(*) FROM steps WHERE session = id), order_row IS NOT NULL, 0,
           (SELECT json_group_array(finished_at || step ORDER BY position) FROM steps WHERE session = id)
           || json_array(started_at, station, revision, consent_version, order_row, seed_rotation, finished_at)
    FROM sessions WHERE uuid = ?";

const GAME: &str = "
    SELECT id, CASE WHEN end_reason IN ('topped_out', 'limit', 'played_out', 'solved', 'out_of_pieces')
                    THEN 2 ELSE end_reason IS 'stopped' END,
           ticks, input_count, (SELECT count(*) FROM interruptions WHERE game = id) + ms + frames,
           json_array(started_at, condition, settings, seed, checksum, score, ms, frames, slow_frames, longest_frame_ms,
                      (SELECT total((ms + tick * 16.0 + code) * position) FROM inputs WHERE game = id),
                      (SELECT total((ms + unicode(kind)) * 1.0 * position) FROM interruptions WHERE game = id))
    FROM games WHERE uuid = ?";

/// A session's number in one file, or a game's.
struct Found {
    number: i64,
    standing: Standing,
}

impl Pair<'_> {
    pub(super) fn sessions(&self, taken: &mut Taken) -> Result<()> {
        let sql = "SELECT uuid, id FROM sessions ORDER BY started_at, uuid";
        for (id, theirs) in select(self.theirs, sql, [], |row| <(Id, i64)>::try_from(row))? {
            if self
                .ours
                .prepare_cached("SELECT 1 FROM withdrawals WHERE session = ?")?
                .exists([id])?
            {
                taken.withdrawn += 1;
                continue;
            }
            let (known, before) = (find(self.ours, SESSION, id)?, self.ours.total_changes());
            let ours = match (&known, find(self.theirs, SESSION, id)?) {
                (Some(ours), Some(theirs)) if ours.standing >= theirs.standing => ours.number,
                _ => self.take_session(id, theirs)?,
            };
            let code = self.settle_code(ours, theirs)?;
            let imported = Imported::read(self.ours, ours)?;
            self.answers(ours, theirs)?;
            for game in select(
                self.theirs,
                "SELECT uuid FROM games WHERE session = ?",
                [theirs],
                |row| row.get(0),
            )? {
                self.game(game, ours, &code, taken)?;
            }
            self.compare_imports(&imported, (ours, theirs), (id, &code), taken)?;
            taken.added += usize::from(known.is_none());
            taken.updated += usize::from(known.is_some() && self.ours.total_changes() > before);
        }
        Ok(())
    }

    /// `before` is what we held of a session that has just been merged.
    fn compare_imports(
        &self,
        before: &Imported,
        (ours, theirs): (i64, i64),
        person: (Id, &ParticipantCode),
        taken: &mut Taken,
    ) -> Result<()> {
        if !before.is_empty() {
            let merged = Imported::read(self.ours, ours)?;
            let lost = before.dropped_from(&merged, person);
            taken.displaced |= !lost.is_empty();
            taken.conflicts.extend(
                lost.into_iter()
                    .chain(Imported::read(self.theirs, theirs)?.dropped_from(&merged, person)),
            );
        }
        Ok(())
    }

    /// Takes all of the session's row but, if we have it too, its code. Returns its number here.
    fn take_session(&self, id: Id, theirs: i64) -> Result<i64> {
        let ((columns, marks), (but_code, _)) = (
            self.columns("sessions", &["id"])?,
            self.columns("sessions", &["id", "code"])?,
        );
        let new = but_code.replace(", ", ", excluded.");
        self.carry(
            &format!("SELECT {columns} FROM sessions WHERE id = ?"),
            [theirs],
            &format!(
                "INSERT INTO sessions ({columns}) VALUES ({marks})
                 ON CONFLICT (uuid) DO UPDATE SET ({but_code}) = (excluded.{new})"
            ),
        )?;
        let ours = self
            .ours
            .query_row("SELECT id FROM sessions WHERE uuid = ?", [id], |row| {
                row.get(0)
            })?;
        self.replace_rows("steps", "session", ours, theirs)
            .map(|()| ours)
    }

    /// The code is that of the file with the latest rename.
    fn settle_code(&self, ours: i64, theirs: i64) -> Result<ParticipantCode> {
        let naming = |connection: &Connection, session: i64| {
            let sql = "SELECT (SELECT max(format('%020d', sequence) || at || log.uuid) FROM log
                               WHERE session = sessions.id AND action = 'rename'), code
                       FROM sessions WHERE id = ?";
            connection.prepare_cached(sql)?.query_row([session], |row| {
                <(Option<String>, ParticipantCode)>::try_from(row)
            })
        };
        let (_, code) = naming(self.ours, ours)?.max(naming(self.theirs, theirs)?);
        execute(
            self.ours,
            "UPDATE sessions SET code = ?1 WHERE id = ?2 AND code <> ?1",
            params![code, ours],
        )?;
        Ok(code)
    }

    fn game(&self, id: Id, session: i64, code: &ParticipantCode, taken: &mut Taken) -> Result<()> {
        let Some(theirs) = find(self.theirs, GAME, id)? else {
            return Ok(());
        };
        match find(self.ours, GAME, id)? {
            None => taken.games += 1,
            Some(ours) if ours.standing == theirs.standing => return Ok(()),
            Some(ours) => {
                let (here, there) = (
                    inputs(self.ours, ours.number)?,
                    inputs(self.theirs, theirs.number)?,
                );
                if !here.starts_with(&there) && !there.starts_with(&here) {
                    taken.diverged.push((code.clone(), id));
                    taken.displaced |= theirs.standing > ours.standing;
                }
                if ours.standing > theirs.standing {
                    return Ok(());
                }
            }
        }
        let (columns, marks) = self.columns("games", &["id", "session"])?;
        let new = columns.replace(", ", ", excluded.");
        self.carry(
            &format!("SELECT ?, {columns} FROM games WHERE id = ?"),
            [session, theirs.number],
            &format!(
                "INSERT INTO games (session, {columns}) VALUES (?, {marks})
                 ON CONFLICT (uuid) DO UPDATE SET ({columns}) = (excluded.{new})"
            ),
        )?;
        let ours = self
            .ours
            .query_row("SELECT id FROM games WHERE uuid = ?", [id], |row| {
                row.get(0)
            })?;
        RECORDING
            .iter()
            .try_for_each(|table| self.replace_rows(table, "game", ours, theirs.number))
    }

    /// Puts their rows of one session or game, which the column `owner` names, in place of ours.
    fn replace_rows(&self, table: &str, owner: &str, ours: i64, theirs: i64) -> Result<()> {
        execute(
            self.ours,
            &format!("DELETE FROM {table} WHERE {owner} = ?"),
            [ours],
        )?;
        let (columns, marks) = self.columns(table, &[owner])?;
        let insert = format!("INSERT INTO {table} ({owner}, {columns}) VALUES (?, {marks})");
        self.carry(
            &format!("SELECT ?, {columns} FROM {table} WHERE {owner} = ?"),
            [ours, theirs],
            &insert,
        )
        .map(drop)
    }
}

fn find(connection: &Connection, sql: &str, id: Id) -> Result<Option<Found>> {
    let found = connection.prepare_cached(sql)?.query_row([id], |row| {
        let (number, a, b, c, d, content) = row.try_into()?;
        Ok(Found {
            number,
            standing: ([a, b, c, d], Reverse(content)),
        })
    });
    found.optional()
}

fn inputs(connection: &Connection, game: i64) -> Result<Vec<(i64, i64)>> {
    select(
        connection,
        "SELECT tick, code FROM inputs WHERE game = ? ORDER BY position",
        [game],
        |row| row.try_into(),
    )
}
