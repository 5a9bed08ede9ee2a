//! Why there are no results, in words that say what to do.

use std::path::PathBuf;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error(
        "This study has no finished session yet. Run a participant to the end, or import scores."
    )]
    NoFinishedSession,
    /// Holds the reasons, each with its number of people.
    #[error(
        "This study has no finished session that counts ({0}). Finish a session, or include one again."
    )]
    NobodyCounts(String),
    #[error(
        "No finished session that is marked as a pilot can be used. Mark some, or use the results."
    )]
    NoPilot,
    #[error("{0}")]
    Filter(String),
    #[error("Nobody is left after the filter: {0}.")]
    NobodyPasses(String),
    #[error(
        "People cannot be grouped by `{asked}`. The questions that can group them are: {known}."
    )]
    UnknownGrouping { asked: String, known: String },
    #[error(
        "{}: qtetris did not write this, or it has been changed since, so it will not be overwritten. Move it away, \
         or choose another folder.",
        .0.display()
    )]
    NotOurs(PathBuf),
    /// Why a power analysis cannot be made as asked.
    #[error("{0}")]
    Power(String),
    #[error(transparent)]
    Store(#[from] store::Error),
    #[error(transparent)]
    Study(#[from] study::Error),
    #[error(transparent)]
    Cancelled(#[from] study::Cancelled),
    #[error("a table could not be made: {0}")]
    Table(#[from] polars_core::error::PolarsError),
}
