//! Checks a file's structure, and replays every game in it.

use crate::columns::RowValues;
use std::collections::BTreeMap;

use games::Tick;
use study::flow::Step;
use study::{GameRecord, Id, ParticipantCode, Progress, Study};

use super::Store;
use crate::columns::{damaged, select};
use crate::{Error, FileProblem, Result};

/// Games are read this many at a time, so that neither memory nor a waiting writer suffers.
const BATCH: usize = 64;

/// A game that does not replay as it is stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub game: Id,
    pub participant: Option<ParticipantCode>,
    pub condition: String,
    /// The first round that differs, if the fault is in a round.
    pub round: Option<u32>,
    pub problem: String,
}

/// What [`Store::verify`] found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Verdict {
    /// Games replayed, and their rounds and inputs.
    pub games: usize,
    pub rounds: u64,
    pub inputs: u64,
    /// Games that have a score and no recording.
    pub imported: usize,
    /// Oldest first.
    pub failures: Vec<Failure>,
}

impl Store {
    /// Fails if SQLite finds the file damaged, or a row refers to one that is not there.
    pub fn check_integrity(&self) -> Result<()> {
        self.read(|connection| {
            let report: String =
                connection.query_row("PRAGMA quick_check(1)", [], |row| row.value(0))?;
            if report != "ok" {
                return Err(damaged(report.lines().last().unwrap_or_default()));
            }
            let orphans = select(
                connection,
                "SELECT * FROM pragma_foreign_key_check LIMIT 1",
                [],
                |row| row.value::<String>(0),
            )?;
            orphans.first().map_or(Ok(()), |table| {
                Err(damaged(format!("a row of `{table}` belongs to nothing")))
            })
        })
    }

    /// Replays every game. `progress` hears how many of how many are done.
    pub fn verify(&self, progress: &Progress) -> Result<Verdict> {
        self.check_integrity()?;
        let study = if self.is_library()? {
            None
        } else {
            Some(self.study()?)
        };
        let games = self.games()?;
        if let Some(loss) = study
            .as_ref()
            .and_then(lost_game)
            .or_else(|| lost_settings(&games))
        {
            return Err(Error::file(&self.path, FileProblem::Damaged(loss)));
        }
        self.replay_all(study.as_ref(), &games.iter().collect::<Vec<_>>(), progress)
    }

    /// The study as it is now, in which no game counts that fails verification. All results start from this.
    pub fn verified_study(&self, progress: &Progress) -> Result<Study> {
        let mut study = self.study()?;
        study.mark_faults(&self.faults(&study, progress)?);
        Ok(study)
    }

    /// Why each game of `study`, which is a snapshot of this store, fails verification, if it does.
    pub fn faults(&self, study: &Study, progress: &Progress) -> Result<BTreeMap<Id, String>> {
        let games: Vec<_> = study
            .sessions
            .iter()
            .flat_map(|session| &session.games)
            .collect();
        let failures = self.replay_all(Some(study), &games, progress)?.failures;
        let played = study.sessions.iter().filter(|session| session.was_started);
        let lost = played
            .flat_map(|session| &session.games)
            .filter(|game| game.played.is_none());
        let lost = lost.map(|game| (game.id, "its recording is gone".to_owned()));
        Ok(failures
            .into_iter()
            .map(|failure| (failure.game, failure.problem))
            .chain(lost)
            .collect())
    }

    fn replay_all(
        &self,
        study: Option<&Study>,
        games: &[&GameRecord],
        progress: &Progress,
    ) -> Result<Verdict> {
        let sessions: BTreeMap<_, _> = study
            .iter()
            .flat_map(|study| &study.sessions)
            .map(|it| (it.id, it))
            .collect();
        let (played, imported): (Vec<&GameRecord>, Vec<_>) = games
            .iter()
            .copied()
            .partition(|game| game.played.is_some());
        let mut verdict = Verdict {
            imported: imported.len(),
            ..Verdict::default()
        };
        for batch in played.chunks(BATCH) {
            let replays = self.map_recordings(batch.iter().map(|game| game.id), |it| it.verify());
            for (game, replay) in batch.iter().zip(replays) {
                let session = game.session.and_then(|id| sessions.get(&id));
                let fault = match replay {
                    Ok(Err(mismatch)) => Some((Some(mismatch.round), mismatch.problem)),
                    Err(Error::File {
                        problem: FileProblem::Damaged(problem),
                        ..
                    }) => Some((None, problem)),
                    Err(other) => return Err(other),
                    Ok(Ok(())) => study
                        .zip(session)
                        .and_then(|(study, session)| off_protocol(study, session, game)),
                };
                verdict.failures.extend(fault.map(|(round, problem)| {
                    let participant = session.map(|session| session.code.clone());
                    Failure {
                        game: game.id,
                        participant,
                        condition: game.condition.clone(),
                        round,
                        problem,
                    }
                }));
                verdict.games += 1;
                verdict.rounds += u64::from(game.progress.outcome.rounds);
                verdict.inputs += u64::from(game.inputs);
            }
            progress.step(verdict.games, played.len())?;
        }
        Ok(verdict)
    }
}

/// A game deleted with all its rows leaves nothing to replay, but its session still has the step.
fn lost_game(study: &Study) -> Option<String> {
    study.sessions.iter().find_map(|session| {
        let protocol = &study.revision_of(session).protocol;
        let mut done = session.plan(protocol)?.into_iter().take(session.steps.len());
        let is_lost =
            |step: &Step| matches!(step, Step::Game(slot) if session.last_attempt(slot.position, slot.practice).is_none());
        let step = done.find(is_lost)?.id(protocol);
        Some(format!("participant {} did the step `{step}`, but that game is gone", session.code))
    })
}

/// Without its settings, a played game would pass for an imported one.
fn lost_settings(games: &[GameRecord]) -> Option<String> {
    let game = games
        .iter()
        .find(|game| game.played.is_none() && game.progress.tick > Tick(0))?;
    Some(format!(
        "game {} was played, but its settings are gone",
        game.id
    ))
}

/// A game can replay perfectly and still be filed under a condition whose rules it does not have.
fn off_protocol(
    study: &Study,
    session: &study::Session,
    game: &GameRecord,
) -> Option<(Option<u32>, String)> {
    let condition = study
        .revision_of(session)
        .protocol
        .condition(&game.condition);
    let planned = condition.and_then(|it| {
        if game.practice {
            it.practice.as_ref()
        } else {
            Some(&it.setup)
        }
    });
    let problem = "its settings are not those of its condition in the protocol";
    (planned != game.settings()).then(|| (None, problem.to_owned()))
}
