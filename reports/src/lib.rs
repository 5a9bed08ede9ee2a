//! Figures and the HTML report.
//!
//! A [`Report`] is the content, which the page and the app's Results tab both show. [`write`] puts it in a folder.

mod apa;
mod chapters;
pub mod ethics;
mod figure;
mod files;
mod fingerprint;
mod html;
mod latex;
mod notes;
mod outcome;
mod power;
mod report;
mod scenario;
mod section;
mod summary;
mod table;
mod verdicts;
mod words;

use std::sync::atomic::{AtomicUsize, Ordering};

pub use figure::{Figure, Paletted, Picture, Point, Region};
pub use files::{ReportFiles, Written, write};
pub use power::PowerReport;
use rayon::prelude::*;
pub use report::Report;
pub use section::{Chapter, Role, Section};
use study::Progress;
pub use summary::{Headline, Summary};
pub use table::Table;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error(transparent)]
    Analysis(#[from] analysis::Error),
    #[error("the report's page could not be made: {0}")]
    Page(#[from] minijinja::Error),
    #[error("a figure could not be drawn: {0}")]
    Figure(String),
}

impl From<store::Error> for Error {
    fn from(error: store::Error) -> Self {
        Self::Analysis(error.into())
    }
}

impl From<study::Cancelled> for Error {
    fn from(cancelled: study::Cancelled) -> Self {
        Self::Analysis(cancelled.into())
    }
}

impl Error {
    fn figure(cause: impl ToString) -> Self {
        Self::Figure(cause.to_string())
    }
}

/// What to report, where the protocol's own choice is not wanted.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The id of the question whose answers group people, or `arm` or `language`.
    pub by: Option<String>,
    pub filters: Vec<analysis::Filter>,
    pub progress: Progress,
}

/// What `make` gives for each of `things`, in their order, on all cores.
fn watched<T: Sync, U: Send>(
    things: &[T],
    progress: &Progress,
    make: impl Fn(&T) -> Result<U> + Sync,
) -> Result<Vec<U>> {
    let done = AtomicUsize::new(0);
    let step = |thing: &T| {
        progress.check()?;
        let made = make(thing)?;
        progress.step(done.fetch_add(1, Ordering::Relaxed) + 1, things.len())?;
        Ok(made)
    };
    things.par_iter().with_max_len(1).map(step).collect()
}
