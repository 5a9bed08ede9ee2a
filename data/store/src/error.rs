//! What can go wrong with a study, in words that say what to do.

use std::path::PathBuf;

use games::UnknownRules;
use study::{Cancelled, Id};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("{}: {problem}", path.display())]
    File { path: PathBuf, problem: FileProblem },
    #[error(transparent)]
    Study(#[from] study::Error),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error("{} is a player's library of games, not a study", .0.display())]
    IsALibrary(PathBuf),
    #[error("`{0}` is no file, and none of the puzzles in `qtetris solve --list`.")]
    UnknownPuzzle(String),
    #[error("no game has the id `{0}`. `qtetris status --games` lists them.")]
    UnknownGame(String),
    #[error("several games have an id that starts with `{0}`. Give more of it.")]
    AmbiguousGame(String),
    #[error("no game has the id `{asked}`. This file holds only game {held}.")]
    NotThisGame { asked: String, held: Id },
    #[error("game {} was imported: it has a score but no recording", .0.short())]
    NoRecording(Id),
    #[error("game {} is not {wanted}", game.short())]
    OtherKindOfGame { game: Id, wanted: &'static str },
    #[error("this game is open in another window. Leave it there first.")]
    GameInUse,
    #[error("the game ends at tick {end}, so it has no tick {tick}")]
    NoSuchTick { tick: u32, end: u32 },
    #[error("a game has at most {0} notes. Remove one first.")]
    TooManyNotes(usize),
    #[error("a study cannot be restored from itself. Name one of its backups.")]
    RestoreFromItself,
    #[error("merge at most {0} files at a time")]
    TooManyFiles(usize),
    #[error("{} is another study (“{title}”, id {}), so nothing was merged. Only stations and copies of this one (id {}) can be, even if the protocol is the same.", path.display(), theirs.short(), ours.short())]
    OtherStudy {
        path: PathBuf,
        title: String,
        theirs: Id,
        ours: Id,
    },
    #[error("{}: game {} is damaged ({problem}), so nothing was merged. Exclude that game there, or merge a backup of that file.", path.display(), game.short())]
    DamagedSource {
        path: PathBuf,
        game: Id,
        problem: String,
    },
    #[error("the change is saved, but its backup failed. {0}")]
    NotBackedUp(Box<Error>),
    #[error(
        "nothing was written, because the study could not note where its data goes, as a withdrawal needs. {0}"
    )]
    NotNoted(Box<Error>),
    /// Why the writer's latest commit failed.
    #[error("{0}")]
    NotSaved(String),
}

/// Why a file cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FileProblem {
    #[error("there is no such file or folder. Check the name, and that the drive is plugged in.")]
    Missing,
    #[error("this file exists already and will not be overwritten. Choose another name.")]
    Exists,
    #[error("this is not a qtetris study. A study is one .sqlite file that qtetris has made.")]
    NotAStudy,
    #[error("this study was saved by a newer qtetris (format {0}). Update qtetris to open it.")]
    Newer(u32),
    #[error("one of its games cannot be read: {0}")]
    Rules(UnknownRules),
    #[error("the file is damaged ({0}). Keep it, and restore a backup.")]
    Damaged(String),
    #[error("the disk is full. Free some space, or save to another drive.")]
    DiskFull,
    #[error(
        "the file or its folder is read-only, or has been moved. Allow writing there, or copy it elsewhere."
    )]
    ReadOnly,
    #[error("another program is holding the file locked. Close that program and try again.")]
    Locked,
    #[error(
        "another qtetris is running a session in this study, serving it by link, or changing it. Finish there first, or close it."
    )]
    InUse,
    #[error(
        "another file has been put in its place, without this session. Put it back, or save the session elsewhere."
    )]
    Replaced,
    #[error("the drive does not answer. Check that it is connected, or save to another drive.")]
    Silent,
    #[error("{0}")]
    Other(String),
}

impl Error {
    pub fn file(path: impl Into<PathBuf>, problem: impl Into<FileProblem>) -> Self {
        Self::File {
            path: path.into(),
            problem: problem.into(),
        }
    }
}

impl From<std::io::Error> for FileProblem {
    fn from(error: std::io::Error) -> Self {
        use std::io::ErrorKind;
        match error.kind() {
            ErrorKind::NotFound => Self::Missing,
            ErrorKind::AlreadyExists => Self::Exists,
            ErrorKind::StorageFull | ErrorKind::FileTooLarge | ErrorKind::QuotaExceeded => {
                Self::DiskFull
            }
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => Self::ReadOnly,
            _ => Self::Other(error.to_string()),
        }
    }
}

impl From<rusqlite::Error> for FileProblem {
    fn from(error: rusqlite::Error) -> Self {
        use rusqlite::{Error as Sql, ErrorCode};
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => Self::NotAStudy,
            Some(ErrorCode::DiskFull) => Self::DiskFull,
            Some(ErrorCode::ReadOnly | ErrorCode::PermissionDenied | ErrorCode::CannotOpen) => {
                Self::ReadOnly
            }
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => Self::Locked,
            Some(ErrorCode::SystemIoFailure) => {
                Self::Other(format!("the drive failed ({error}). Is it plugged in?"))
            }
            Some(ErrorCode::ConstraintViolation) => {
                Self::Other(format!("the change does not fit the study ({error})"))
            }
            _ => match error {
                Sql::FromSqlConversionFailure(_, _, cause) => match cause.downcast() {
                    Ok(unknown) => Self::Rules(*unknown),
                    Err(cause) => Self::Damaged(cause.to_string()),
                },
                other => Self::Damaged(other.to_string()),
            },
        }
    }
}
