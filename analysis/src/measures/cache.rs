//! Getting measures from the store's cache, or from the recordings where anything is wrong with that.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use recorder::Log;
use store::{Error, FileProblem, Result, Store};
use study::{GameRecord, Id, Progress, SessionState, Sharing, Study};

use super::packing::{pack, unpack};
use super::twins::{self, TwinRecord};
use super::{EVALUATOR, Measures, ReviewedGame, Summaries, of_person};

/// How many games [`read`] should be given at a time. It bounds memory, and the length of a commit.
pub(crate) const BATCH: usize = 64;

/// A study with the measures that a report needs.
#[derive(Clone, Debug, PartialEq)]
pub struct MeasuredStudy {
    pub study: Study,
    pub summaries: Summaries,
}

impl MeasuredStudy {
    /// The study as it is now. `progress` hears how many of how many games are done.
    pub fn read(store: &mut Store, progress: &Progress) -> Result<Self> {
        let study = store.verified_study(progress)?;
        let summaries = summaries(store, &study, progress)?;
        Ok(Self { study, summaries })
    }

    /// The same as [`Study::share`] leaves it.
    pub fn share(&self, sharing: &Sharing) -> crate::Result<Self> {
        let shared = self.study.share(sharing)?;
        let games = shared
            .study
            .sessions
            .iter()
            .flat_map(|session| &session.games);
        let summaries = games.filter_map(|game| {
            let summary = self.summaries.get(&shared.stored_game(game.id))?;
            Some((game.id, Arc::clone(summary)))
        });
        let summaries = Arc::new(summaries.collect());
        Ok(Self {
            study: shared.study,
            summaries,
        })
    }
}

/// Of the games that count in `study`, and those of its pilots. It is a verified snapshot of `store`.
pub fn summaries(store: &mut Store, study: &Study, progress: &Progress) -> Result<Summaries> {
    let sessions = study.sessions.iter().filter(|session| {
        session.counts() || session.pilot && session.state == SessionState::Finished
    });
    let people: Vec<Vec<_>> = sessions
        .map(|session| {
            let games = session.games.iter();
            games
                .filter(|game| game.counts() && is_measured(game))
                .collect()
        })
        .collect();
    let total = people.iter().map(Vec::len).sum();
    let most_games = people.iter().map(Vec::len).fold(1, usize::max);
    let mut summaries = BTreeMap::new();
    let mut done = 0;
    for batch in people.chunks(BATCH.div_ceil(most_games)) {
        progress.step(done, total)?;
        let measured = read_people(store, batch)?.into_iter().flatten();
        for (game, measures) in batch.iter().flatten().zip(measured) {
            summaries.extend(measures.map(|measures| (game.id, Arc::new(measures.summary))));
            done += 1;
        }
    }
    progress.step(total, total)?;
    Ok(Arc::new(summaries))
}

/// For each counted game of each person, twins included. A twin needs all of a person's
/// recordings, so they are all read unless the cache has everything.
fn read_people(
    store: &mut Store,
    people: &[Vec<&GameRecord>],
) -> Result<Vec<Vec<Option<Measures>>>> {
    let games: Vec<_> = people.iter().flatten().map(|it| (it.id, *it)).collect();
    let mut known = cached(store, &games).into_iter();
    let own = |games: &Vec<_>| with_current_twins(known.by_ref().take(games.len()), games);
    let mut all: Vec<_> = people.iter().map(own).collect();
    let has_twin = |it: &Option<Measures>| {
        it.as_ref()
            .is_some_and(|it| it.summary.twin.basis.is_some())
    };
    let lacking: Vec<_> = (0..people.len())
        .filter(|&person| !all[person].iter().all(has_twin))
        .collect();
    let games = lacking.iter().flat_map(|&person| &people[person]);
    let ids: Vec<_> = games.map(|game| game.id).collect();
    let mut reviews = store
        .map_recordings(ids.into_iter(), |recording| {
            let reviewed = recording.typed().map(|it| ReviewedGame::of(&it));
            (recording.log, reviewed)
        })
        .into_iter();
    let mut reviewed = Vec::new();
    for &person in &lacking {
        let own = people[person].iter().zip(&mut reviews);
        let own = own.map(|(game, review)| Ok(if_sound(game, review)?.map(|(_, it)| it)));
        reviewed.push((person, own.collect::<Result<Vec<_>>>()?));
    }
    let fresh: Vec<_> = reviewed
        .into_par_iter()
        .map(|(person, reviewed)| (person, of_person(&people[person], reviewed)))
        .collect();
    let mut packed = Vec::new();
    for (person, fresh) in fresh {
        for ((game, known), fresh) in people[person].iter().zip(&mut all[person]).zip(fresh) {
            // What was measured before a recording was damaged stands.
            if let Some(fresh) = fresh.filter(|_| !has_twin(known)) {
                packed.extend(pack(&fresh, game).map(|bytes| (game.id, bytes)));
                *known = Some(fresh);
            }
        }
    }
    store.cache_measures(EVALUATOR, &packed);
    Ok(all)
}

/// A person's measures, without any twin that was fitted to other games than these.
fn with_current_twins(
    known: impl Iterator<Item = Option<Measures>>,
    games: &[&GameRecord],
) -> Vec<Option<Measures>> {
    let basis = twins::basis(games);
    let current = |mut measures: Measures| {
        if measures.summary.twin.basis != basis {
            measures.summary.twin = TwinRecord::default();
        }
        measures
    };
    known.map(|measures| measures.map(current)).collect()
}

fn cached(store: &Store, games: &[(Id, &GameRecord)]) -> Vec<Option<Measures>> {
    let ids: Vec<_> = games.iter().map(|&(id, _)| id).collect();
    store
        .cached_measures(&ids, EVALUATOR)
        .into_par_iter()
        .zip(games)
        .map(|(bytes, (_, game))| unpack(&bytes.filter(|_| is_measured(game))?, game))
        .collect()
}

/// What was made of a recording, unless that is damaged or has gone on since `game` was read.
fn if_sound<T>(game: &GameRecord, read: Result<(Log, Option<T>)>) -> Result<Option<(Log, T)>> {
    match read {
        Ok((log, Some(made))) if log.progress == game.progress => Ok(Some((log, made))),
        Ok(_)
        | Err(Error::File {
            problem: FileProblem::Damaged(_),
            ..
        }) => Ok(None),
        Err(error) => Err(error),
    }
}

/// For each game of a verified study, given with the id that it is stored under. A game has none if it was imported, is
/// a task, fails verification, or has gone on since its record was read.
pub fn read(store: &mut Store, games: &[(Id, &GameRecord)]) -> Result<Vec<Option<Measures>>> {
    Ok(measure(store, games)?
        .into_iter()
        .map(|(measures, _)| measures)
        .collect())
}

/// The same, each with the game's log, which is read only once. That of an imported game is empty.
pub(crate) fn read_with_logs(
    store: &mut Store,
    games: &[(Id, &GameRecord)],
) -> Result<Vec<(Option<Measures>, Log)>> {
    let measured = measure(store, games)?.into_iter().zip(games);
    let with_logs = measured.map(|((measures, log), &(id, game))| match log {
        None if game.played.is_some() => Ok((measures, store.recording(id)?.log)),
        log => Ok((measures, log.unwrap_or_default())),
    });
    with_logs.collect()
}

/// With the logs that had to be read.
fn measure(
    store: &mut Store,
    games: &[(Id, &GameRecord)],
) -> Result<Vec<(Option<Measures>, Option<Log>)>> {
    let known = cached(store, games).into_iter();
    let mut all: Vec<_> = known.map(|measures| (measures, None)).collect();
    let missing: Vec<_> = (0..games.len())
        .filter(|&index| is_measured(games[index].1) && all[index].0.is_none())
        .collect();
    let fresh = store.map_recordings(missing.iter().map(|&index| games[index].0), |recording| {
        let measures = recording.typed().map(|typed| Measures::of(&typed));
        (recording.log, measures)
    });
    let mut packed = Vec::new();
    for (index, fresh) in missing.into_iter().zip(fresh) {
        let (id, game) = games[index];
        if let Some((log, measures)) = if_sound(game, fresh)? {
            packed.extend(pack(&measures, game).map(|bytes| (id, bytes)));
            all[index] = (Some(measures), Some(log));
        }
    }
    store.cache_measures(EVALUATOR, &packed);
    Ok(all)
}

/// The measures judge play for a score.
fn is_measured(game: &GameRecord) -> bool {
    game.played.is_some() && game.task().is_none() && game.fault.is_none()
}
