//! A study's people, simulated and measured in memory. What their games came to can be kept in a
//! file, since playing them is most of the work.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use analysis::MeasuredStudy;
use analysis::measures::{self, Measures, ReviewedGame};
use anyhow::{Context, Result};
use games::{Checksum, Tick};
use recorder::{EndReason, Log, Progress};
use simulation::{PlantedEffects, Simulation};
use study::{GameRecord, Session, Study};

/// `empty` with the simulation's people in it. They are read from `file` if it exists, and
/// otherwise played and written there.
pub(crate) fn simulate(
    empty: &Study,
    simulation: Simulation,
    plant: PlantedEffects,
    file: Option<&Path>,
) -> Result<MeasuredStudy> {
    let (sessions, measures) = match file.filter(|file| file.exists()) {
        Some(file) => recall(empty, simulation, plant, &fs::read(file)?)
            .with_context(|| format!("{} is out of date: delete it", file.display()))?,
        None => {
            let (sessions, measures) = play(empty, simulation, plant)?;
            if let Some(file) = file {
                keep(&sessions, &measures, file)?;
            }
            (sessions, measures)
        }
    };
    let summaries: BTreeMap<_, _> = games(&sessions)
        .zip(measures)
        .map(|(game, measures)| (game.id, Arc::new(measures.summary)))
        .collect();
    Ok(MeasuredStudy {
        study: Study {
            sessions,
            ..empty.clone()
        },
        summaries: Arc::new(summaries),
    })
}

/// The sessions, and the measures of each of their games in turn.
type People = (Vec<Session>, Vec<Measures>);

fn games(sessions: &[Session]) -> impl Iterator<Item = &GameRecord> {
    sessions.iter().flat_map(|session| &session.games)
}

fn play(empty: &Study, simulation: Simulation, plant: PlantedEffects) -> Result<People> {
    let mut reviews = Vec::new();
    let sessions = simulation.sessions(plant, empty, &mut |recorder, player| {
        simulation::play(recorder, player);
        reviews.push(Some(ReviewedGame::of(recorder.recording())));
        ended_at(recorder.recording().log.progress)
    })?;
    let mut reviews = reviews.into_iter();
    let mut all = Vec::new();
    for session in &sessions {
        let games: Vec<_> = session.games.iter().collect();
        let reviews = reviews.by_ref().take(games.len()).collect();
        for measures in measures::of_person(&games, reviews) {
            all.push(measures.context("a simulated game does not replay")?);
        }
    }
    Ok((sessions, all))
}

/// A session needs only how a game ended, and not its inputs.
fn ended_at(progress: Progress) -> Log {
    Log {
        progress,
        ..Log::default()
    }
}

/// For each game, eight numbers of which the last is a length, and its measures in that many bytes.
fn keep(sessions: &[Session], measures: &[Measures], file: &Path) -> Result<()> {
    let mut bytes = Vec::new();
    for (game, measures) in games(sessions).zip(measures) {
        let packed = measures::pack(measures, game).context("a simulated game has no seed")?;
        let progress = game.progress;
        let numbers = [
            progress.tick.0,
            progress.ms,
            progress.outcome.score,
            progress.outcome.rows,
            progress.outcome.rounds,
            progress.checksum.0,
            u32::from(progress.end == Some(EndReason::Limit)),
            packed.len() as u32,
        ];
        bytes.extend(numbers.map(u32::to_le_bytes).as_flattened());
        bytes.extend(packed);
    }
    let unfinished = file.with_extension("part");
    fs::write(&unfinished, bytes)?;
    Ok(fs::rename(unfinished, file)?)
}

fn next_game<'a>(bytes: &mut &'a [u8]) -> Option<(Progress, &'a [u8])> {
    let (numbers, _) = bytes.split_off(..32)?.as_chunks();
    let [tick, ms, score, rows, rounds, checksum, at_limit, length] =
        std::array::from_fn(|index| u32::from_le_bytes(numbers[index]));
    let progress = Progress {
        tick: Tick(tick),
        ms,
        outcome: games::Outcome {
            score,
            rows,
            rounds,
            half_points: None,
        },
        checksum: Checksum(checksum),
        end: Some(if at_limit == 1 {
            EndReason::Limit
        } else {
            EndReason::ToppedOut
        }),
        ..Progress::default()
    };
    Some((progress, bytes.split_off(..length as usize)?))
}

fn recall(
    empty: &Study,
    simulation: Simulation,
    plant: PlantedEffects,
    mut bytes: &[u8],
) -> Result<People> {
    let kept: Vec<_> = std::iter::from_fn(|| next_game(&mut bytes)).collect();
    let mut ends = kept.iter().map(|(progress, _)| *progress);
    // A game that the file lacks ends at once, and is caught below.
    let lacking = Progress {
        end: Some(EndReason::Stopped),
        ..Progress::default()
    };
    let sessions = simulation.sessions(plant, empty, &mut |_, _| {
        ended_at(ends.next().unwrap_or(lacking))
    })?;
    let measures = games(&sessions)
        .enumerate()
        .map(|(index, game)| measures::unpack(kept.get(index)?.1, game))
        .collect::<Option<_>>()
        .context("its measures are of other games, or by another version")?;
    Ok((sessions, measures))
}
