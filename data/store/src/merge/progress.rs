//! How far a played session has come in one file, and whether it is the beginning of what another file has.

use std::collections::BTreeMap;

use rusqlite::types::Value;
use rusqlite::{Connection, Result};
use study::Id;

use crate::columns::{RowValues, select};
use crate::people::forks::Lineage;

/// One file's state of a played session.
pub(super) struct Played<'a> {
    file: &'a Connection,
    pub(super) lineage: Lineage,
    /// Its place in the design and the consent's version, once it has them.
    assignment: Option<String>,
    arm: Option<String>,
    is_finished: bool,
    steps: Vec<(String, String)>,
    ms_on_step: i64,
    /// With the time of each. One that was taken back is NULL.
    answers: BTreeMap<String, (Value, String)>,
    /// By the ids that they had before any fork.
    pub(super) games: BTreeMap<Id, PlayedGame>,
}

pub(super) struct PlayedGame {
    /// Its `id` in its file.
    pub(super) number: i64,
    end: Option<String>,
    ticks: i64,
    /// Grows with every frame and interruption, even where the game stands still.
    time: i64,
    /// Tells two recordings apart without reading them.
    pub(super) digest: String,
}

impl<'a> Played<'a> {
    pub(super) fn read(file: &'a Connection, lineage: Lineage) -> Result<Self> {
        let session = [lineage.number];
        let sql = "SELECT iif(order_row IS NULL, NULL, json_array(order_row, seed_rotation, consent_version)),
                          arm, finished_at IS NOT NULL, ms_on_step
                   FROM sessions WHERE id = ?";
        let (assignment, arm, is_finished, ms_on_step) = file
            .prepare_cached(sql)?
            .query_row(session, |row| row.try_into())?;
        let sql = "SELECT step, finished_at FROM steps WHERE session = ? ORDER BY position";
        let steps = select(file, sql, session, |row| row.try_into())?;
        let sql =
            "SELECT item, value, answered_at FROM answers WHERE session = ? AND NOT from_import";
        let answers = select(file, sql, session, |row| {
            Ok((row.value(0)?, (row.value(1)?, row.value(2)?)))
        })?;
        let sql = "SELECT uuid, id, end_reason, ticks, (SELECT count(*) FROM interruptions WHERE game = id) + ms + frames,
                          json_array(started_at, condition, settings, seed, checksum, score, ticks, input_count, ms,
                              frames, slow_frames, longest_frame_ms, end_reason,
                              (SELECT total((ms + tick * 16.0 + code) * position) FROM inputs WHERE game = id),
                              (SELECT total((ms + unicode(kind)) * 1.0 * position) FROM interruptions WHERE game = id))
                   FROM games WHERE session = ?";
        let games = select(file, sql, session, |row| {
            let game = PlayedGame {
                number: row.value(1)?,
                end: row.value(2)?,
                ticks: row.value(3)?,
                time: row.value(4)?,
                digest: row.value(5)?,
            };
            Ok((row.value::<Id>(0)?.moved(lineage.id, lineage.root), game))
        })?;
        Ok(Self {
            file,
            lineage,
            assignment,
            arm,
            is_finished,
            steps,
            ms_on_step,
            answers: answers.into_iter().collect(),
            games: games.into_iter().collect(),
        })
    }

    /// Whether nothing that the participant did in `earlier` would be lost with it.
    pub(super) fn continues(&self, earlier: &Played<'_>) -> Result<bool> {
        // With the same steps, an answer can differ only on the page that was still open, where it may be changed.
        let has_answer =
            |(item, (value, _)): (&String, &(Value, String))| match self.answers.get(item) {
                Some((own, _)) => own == value || !earlier.is_finished,
                None => *value == Value::Null,
            };
        // The order is chosen anew when the arm is drawn.
        let has_place = match (&earlier.arm, &self.arm) {
            (None, Some(_)) => true,
            (arm, own) => {
                arm == own
                    && (earlier.assignment.is_none() || earlier.assignment == self.assignment)
            }
        };
        if !self.lineage.descends_from(&earlier.lineage)
            || !self.steps.starts_with(&earlier.steps)
            || !has_place
            || !earlier.answers.iter().all(has_answer)
        {
            return Ok(false);
        }
        for (id, game) in &earlier.games {
            match self.games.get(id) {
                Some(own) if own.continues(self.file, game, earlier.file)? => {}
                _ => return Ok(false),
            }
        }
        Ok(true)
    }

    /// The games that both have, and played on differently.
    pub(super) fn diverged_games(&self, other: &Played<'_>) -> Result<Vec<Id>> {
        let mut diverged = Vec::new();
        for (id, own) in &self.games {
            if let Some(game) = other.games.get(id)
                && !own.continues(self.file, game, other.file)?
                && !game.continues(other.file, own, self.file)?
            {
                diverged.push(*id);
            }
        }
        Ok(diverged)
    }

    /// Orders two that continue each other, alike in every file.
    pub(super) fn rank(&self) -> (i64, Option<&String>, i64, String) {
        let digests: Vec<_> = self.games.values().map(|game| &game.digest).collect();
        (
            self.games.values().map(|game| game.time).sum(),
            self.answers.values().map(|(_, at)| at).max(),
            self.ms_on_step,
            format!("{:?} {digests:?}", self.answers),
        )
    }
}

impl PlayedGame {
    fn continues(
        &self,
        file: &Connection,
        earlier: &Self,
        earlier_file: &Connection,
    ) -> Result<bool> {
        if self.digest == earlier.digest {
            return Ok(true);
        }
        let own = inputs(file, self.number)?;
        let Some(since) = own.strip_prefix(inputs(earlier_file, earlier.number)?.as_slice()) else {
            return Ok(false);
        };
        Ok(match earlier.end {
            Some(_) => since.is_empty() && (&self.end, self.ticks) == (&earlier.end, earlier.ticks),
            None => {
                self.ticks >= earlier.ticks
                    && since.first().is_none_or(|(tick, _)| *tick >= earlier.ticks)
            }
        })
    }
}

fn inputs(file: &Connection, game: i64) -> Result<Vec<(i64, i64)>> {
    select(
        file,
        "SELECT tick, code FROM inputs WHERE game = ? ORDER BY position",
        [game],
        |row| row.try_into(),
    )
}
