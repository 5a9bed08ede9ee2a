//! Scores and answers that were collected elsewhere. `docs/import.md` is its manual.
//!
//! A file becomes sheets of text, a sheet's columns are matched to fields, its rows become people, and the people are
//! set against the study. Nothing is written unless every step went without a problem.

mod cells;
mod changes;
mod columns;
mod consent;
mod export;
mod field;
mod fix;
mod gather;
mod map;
mod matcher;
mod number;
mod parts;
mod people;
mod preview;
mod refusals;
mod rows;
mod scale;
mod sheet;
mod signs;
mod similar_codes;
mod vocabulary;
mod words;

use std::path::PathBuf;

pub use field::Target;
pub use fix::{Fix, RowChoice};
pub use map::Map;
pub use number::Decimal;
pub use preview::{Column, Matched, Place, Preview, Remark, Table, Tally};
use store::{Result, Store, StudyLock};
use study::{Progress, Study};

/// The result of reading one thing. A problem does not stop the reading of the others.
type OrProblem<T> = Result<T, Box<Remark>>;

/// What to import, and how to read it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Import {
    /// Tables, workbooks, or folders that `export` wrote.
    pub files: Vec<PathBuf>,
    pub map: Map,
    /// Whether the people are invented.
    pub simulated: bool,
    /// Whether the files' values take the place of earlier imported ones that differ.
    pub replace: bool,
}

impl Import {
    /// What importing would do to `study`. If it is cancelled, that is the preview's problem.
    pub fn preview(&self, study: &Study, progress: &Progress) -> Preview {
        let mut preview = Preview::default();
        if let Some(people) = gather::people(self, study, progress, &mut preview) {
            changes::plan(self, study, &people, &mut preview);
        }
        preview
    }

    /// Imports everything, or nothing if the result has problems or it is cancelled.
    pub fn run(&self, store: &mut Store, progress: &Progress) -> Result<Preview> {
        // Or someone could withdraw between the check and the writing.
        let _lock = StudyLock::take(store.path())?;
        let study = store.study()?;
        let mut preview = Preview::default();
        let people = gather::people(self, &study, progress, &mut preview);
        progress.check()?;
        if let Some(people) = people {
            let count = changes::plan(self, &study, &people, &mut preview);
            if preview.problems.is_empty() && preview.changes_something() {
                let changes = changes::all(self, &study, people, preview.tally);
                store.apply_each(changes, count, progress)?;
            }
        }
        Ok(preview)
    }
}
