//! What can go wrong with a study, in words that say what to do.

use std::path::PathBuf;

use crate::protocol::ProtocolError;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("{}: {problem}", path.display())]
    File { path: PathBuf, problem: FileProblem },
    #[error(transparent)]
    Protocol(#[from] ProtocolError),
    /// A request that cannot be met. The text is the whole message.
    #[error("{0}")]
    Refused(String),
    #[error("the work was cancelled")]
    Cancelled,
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
        "another qtetris is running a session in this study, or changing it. Finish there first, or close it."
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
    pub(crate) fn file(path: impl Into<PathBuf>, problem: impl Into<FileProblem>) -> Self {
        Self::File {
            path: path.into(),
            problem: problem.into(),
        }
    }

    pub(crate) fn refused(message: impl Into<String>) -> Self {
        Self::Refused(message.into())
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
                Sql::FromSqlConversionFailure(_, _, cause) => Self::Damaged(cause.to_string()),
                other => Self::Damaged(other.to_string()),
            },
        }
    }
}
