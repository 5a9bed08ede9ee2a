//! Ranks the replay files of one challenge. Each is replayed from its keys, so no figure in a file is taken on trust.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use games::tetris::Tetris;
use study::replay::{self, EXTENSION};
use study::{ChallengeCode, Id, Progress, Replay};

use crate::library::{Category, GameResult};
use crate::{Error, FileProblem, Result, files};

pub const MAX_FILES: usize = 1000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ranking {
    /// The best first.
    pub entries: Vec<Entry>,
    /// Each file that takes no part, and why.
    pub left_out: Vec<(PathBuf, String)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// From 1. Equal results share a place.
    pub place: usize,
    pub file: PathBuf,
    pub game: Id,
    /// The name in the file, if it has one.
    pub player: Option<String>,
    pub result: GameResult,
    pub progress: recorder::Progress,
    pub pauses: usize,
    /// Another file with the very same keys at the very same times. Nothing says which is the copy.
    pub same_as: Option<PathBuf>,
}

impl Ranking {
    /// Each of `paths` is a replay file, or a folder whose replay files all take part.
    pub fn of(code: ChallengeCode, paths: &[PathBuf], progress: &Progress) -> Result<Self> {
        let files = listed(paths)?;
        let mut ranking = Self::default();
        for (done, file) in files.iter().enumerate() {
            progress.step(done, files.len())?;
            match read(file).and_then(|replay| Entry::of(code, file, replay)) {
                Ok(entry) => ranking.entries.push(entry),
                Err(why) => ranking.left_out.push((file.clone(), why)),
            }
        }
        ranking.entries.sort_by_key(|entry| Reverse(entry.result));
        let all = ranking.entries.clone();
        for entry in &mut ranking.entries {
            entry.place = 1 + all.partition_point(|other| other.result > entry.result);
            let is_twin = |other: &&Entry| {
                other.file != entry.file
                    && (other.progress.checksum, other.progress.tick)
                        == (entry.progress.checksum, entry.progress.tick)
            };
            entry.same_as = all.iter().find(is_twin).map(|twin| twin.file.clone());
        }
        Ok(ranking)
    }

    /// A sentence for each copy, and for each file that is left out. `name` says what a file is called.
    pub fn remarks(&self, name: impl Fn(&Path) -> String) -> Vec<String> {
        let copies = self.entries.iter().filter_map(|entry| {
            let twin = name(entry.same_as.as_ref()?);
            Some(format!("{} is the same game as {twin}.", name(&entry.file)))
        });
        let left_out = self.left_out.iter().map(|(file, why)| {
            format!("{} is left out: {}.", name(file), why.trim_end_matches('.'))
        });
        copies.chain(left_out).collect()
    }
}

impl Entry {
    fn of(code: ChallengeCode, file: &Path, replay: Replay) -> Result<Self, String> {
        if let Some(fault) = replay.fault {
            return Err(fault);
        }
        let recording = replay
            .recording_of::<Tetris>()
            .map_err(|error| error.to_string())?;
        let category = Category::of(code.rules(), code.mode());
        let refusals = [
            (replay.simulation_label().is_some(), "it is simulated"),
            (replay.parent.is_some(), "it was played on from a replay"),
            (recording.seed != code.seed(), "it is of another deal"),
            (
                Category::of_setup(&recording.settings) != Some(category),
                "it was played under other rules, or in another mode",
            ),
        ];
        if let Some((_, why)) = refusals.into_iter().find(|&(applies, _)| applies) {
            return Err(why.to_owned());
        }
        Ok(Self {
            place: 0,
            file: file.to_owned(),
            game: replay.game,
            player: replay.player,
            result: category.result(&recording.log.progress),
            progress: recording.log.progress,
            pauses: recording.log.interruptions.len(),
            same_as: None,
        })
    }
}

/// Reading a file replays it.
fn read(file: &Path) -> Result<Replay, String> {
    let bytes = files::read(file, recorder::qtr::MAX_BYTES).map_err(|error| match error {
        Error::File { problem, .. } => problem.to_string(),
        other => other.to_string(),
    })?;
    let (replay, _) = replay::from_file(&bytes).map_err(|error| error.to_string())?;
    Ok(replay)
}

/// In order of name, and each once.
fn listed(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        let refuse = |error: std::io::Error| Error::file(path, error);
        if !path.metadata().map_err(refuse)?.is_dir() {
            files.push(path.clone());
            continue;
        }
        for entry in path.read_dir().map_err(refuse)? {
            let file = entry.map_err(refuse)?.path();
            let ending = file.extension().unwrap_or_default();
            if ending.eq_ignore_ascii_case(EXTENSION) && file.is_file() {
                files.push(file);
            }
        }
    }
    files.sort_by_cached_key(|file| files::resolved(file));
    files.dedup_by_key(|file| files::resolved(file));
    let problem = match files.len() {
        0 => format!("there is no .{EXTENSION} file in this folder"),
        1..=MAX_FILES => return Ok(files),
        _ => format!("rank at most {MAX_FILES} files at a time"),
    };
    let first = paths.first().cloned().unwrap_or_default();
    Err(Error::file(first, FileProblem::Other(problem)))
}
