//! One way to read games, whatever kind of file holds them.

mod notes;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use recorder::qtr::{self, Damage, Fault};
use study::{Id, Progress, Study};

use crate::files;
use crate::{Error, Failure, FileProblem, Result, Store, Verdict};
use study::replay::{self, EXTENSION, Replay};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SourceKind {
    Study,
    Library,
    /// A `.qtr` file, with one game.
    File,
}

/// A file with recorded games, as it was when it was opened.
#[derive(Debug)]
pub struct Source {
    path: PathBuf,
    content: Content,
}

#[derive(Debug)]
enum Content {
    /// A study, or without one a library.
    Store(Store, Option<Box<Study>>),
    File(Box<Replay>, Option<Damage>),
}

impl Source {
    /// Tells the kind of file by its first bytes. SQLite gets the first look: closing a study that was opened in any other
    /// way would lift every lock that this program has on it.
    pub fn open(path: &Path) -> Result<Self> {
        let content = match Store::open(path) {
            Ok(store) if store.is_library()? => Content::Store(store, None),
            Ok(store) => {
                let study = store.study()?;
                Content::Store(store, Some(Box::new(study)))
            }
            Err(Error::File {
                problem: FileProblem::NotAStudy,
                ..
            }) if starts_as_a_replay(path) => {
                let (replay, damage) = replay::from_file(&files::read(path, qtr::MAX_BYTES)?)
                    .map_err(|error| Error::file(path, FileProblem::Other(error.to_string())))?;
                Content::File(Box::new(replay), damage)
            }
            Err(error) => return Err(reworded(path, error)),
        };
        Ok(Self {
            path: path.to_owned(),
            content,
        })
    }

    pub fn kind(&self) -> SourceKind {
        match self.content {
            Content::Store(_, Some(_)) => SourceKind::Study,
            Content::Store(_, None) => SourceKind::Library,
            Content::File(..) => SourceKind::File,
        }
    }

    /// The games that have a recording, oldest first.
    pub fn games(&self) -> Result<Vec<Id>> {
        Ok(match &self.content {
            Content::Store(store, _) => store
                .games()?
                .iter()
                .filter(|it| it.played.is_some())
                .map(|it| it.id)
                .collect(),
            Content::File(replay, _) => vec![replay.game],
        })
    }

    /// The one game whose id starts with `id`.
    pub fn find(&self, id: &str) -> Result<Id> {
        match &self.content {
            Content::Store(store, _) => Ok(store.find_game(id)?.id),
            Content::File(replay, _) if replay.game.to_string().starts_with(&id.to_lowercase()) => {
                Ok(replay.game)
            }
            Content::File(replay, _) => Err(Error::NotThisGame {
                asked: id.to_owned(),
                held: replay.game,
            }),
        }
    }

    pub fn replay(&self, game: Id) -> Result<Replay> {
        let (store, study) = match &self.content {
            Content::Store(store, study) => (store, study.as_deref()),
            Content::File(replay, _) => {
                return self.find(&game.to_string()).map(|_| Replay::clone(replay));
            }
        };
        let record = store.find_game(&game.to_string())?;
        let recording = store.recording(game)?;
        let replay = match study
            .zip(record.session)
            .and_then(|(study, id)| Some((study, study.session(id)?)))
        {
            Some((study, session)) => Replay::in_study(study, session, &record, recording),
            None => Replay::new(&record, recording),
        };
        Ok(Replay {
            notes: store.notes(game)?,
            ..replay
        })
    }

    /// Replays every game. `progress` hears how many of how many are done.
    pub fn verify(&self, progress: &Progress) -> Result<Verdict> {
        let (replay, damage) = match &self.content {
            Content::Store(store, _) => return store.verify(progress),
            Content::File(replay, damage) => (replay, damage),
        };
        let failure = |damage: &Damage| Failure {
            game: replay.game,
            participant: None,
            condition: replay.recording.settings.id().to_owned(),
            round: Some(if let Fault::Differs(round) = damage.fault {
                round
            } else {
                damage.rounds + 1
            }),
            problem: damage.to_string(),
        };
        let log = &replay.recording.log;
        let failures = damage.iter().map(failure).collect();
        Ok(Verdict {
            games: 1,
            rounds: log.rounds.len() as u64,
            inputs: log.inputs.len() as u64,
            imported: 0,
            failures,
        })
    }
}

fn starts_as_a_replay(path: &Path) -> bool {
    let mut start = Vec::new();
    path.is_file()
        && File::open(path)
            .and_then(|file| file.take(4).read_to_end(&mut start))
            .is_ok()
        && qtr::is_replay(&start)
}

/// The store's advice is about studies alone.
fn reworded(path: &Path, error: Error) -> Error {
    let is_named_a_replay = path
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION));
    match error {
        Error::File {
            problem: FileProblem::NotAStudy,
            ..
        } if is_named_a_replay => {
            let problem = "this is not a .qtr replay file, or its start is damaged or cut short";
            Error::file(path, FileProblem::Other(problem.to_owned()))
        }
        other => other,
    }
}
