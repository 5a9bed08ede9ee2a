//! Scores and answers that were collected elsewhere. `docs/import.md` is its manual.
//!
//! A file becomes sheets of text, a sheet's columns are matched to fields, its rows become people, and the people are
//! set against the study. Nothing is written unless every step went without a problem.

mod cells;
mod changes;
mod columns;
mod export;
mod field;
mod fix;
mod map;
mod people;
mod preview;
mod rows;
mod sheet;
mod words;

use std::path::{Path, PathBuf};

pub use field::Target;
pub use fix::Fix;
pub use map::{Decimal, Map};
pub use preview::{Column, Matched, Place, Preview, Remark, Table, Tally};
pub(crate) use words::{quoted, shortened};

use crate::store::Claim;
use crate::{Progress, Result, Store, Study};
use columns::{Layout, Matcher};
use people::People;
use sheet::Sheet;

/// The result of reading one thing. A problem does not stop the reading of the others.
type Read<T> = Result<T, Box<Remark>>;

/// What to import, and how to read it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Import {
    /// Tables, workbooks, or folders that `export` wrote.
    pub files: Vec<PathBuf>,
    pub map: Map,
    /// Whether the people are invented.
    pub simulated: bool,
}

impl Import {
    pub(crate) const MAX_FILES: usize = 100;

    /// What importing would do to `study`. If it is cancelled, that is the preview's problem.
    pub fn preview(&self, study: &Study, progress: &Progress) -> Preview {
        let mut preview = Preview::default();
        if self.files.len() > Self::MAX_FILES {
            preview.problem(
                Place::default(),
                format!("import at most {} files at a time", Self::MAX_FILES),
            );
            return preview;
        }
        let matcher = Matcher::new(study.protocol(), &self.map);
        self.map
            .check(&matcher.targets, study.protocol(), &mut preview);
        let mut people = People::default();
        for (done, path) in (1..).zip(&self.files) {
            self.read(path, &matcher, &mut people, &mut preview);
            if let Err(cancelled) = progress.step(done, self.files.len()) {
                preview.problem(Place::default(), cancelled.to_string());
                return preview;
            }
        }
        people.retain(|_, person| !person.values.is_empty());
        self.map.check_headings(&mut preview);
        if people.is_empty() && preview.problems.is_empty() {
            let files: Vec<_> = self
                .files
                .iter()
                .map(|file| file.display().to_string())
                .collect();
            preview.problem(
                Place::file(&files.join(", ")),
                "no participant has a score or an answer here",
            );
        }
        changes::plan(study, &people, self.simulated, &mut preview);
        preview
    }

    /// Imports everything, or nothing if the result has problems or it is cancelled.
    pub fn run(&self, store: &mut Store, progress: &Progress) -> Result<Preview> {
        // Or someone could withdraw between the check and the writing.
        let _claim = Claim::take(store.path())?;
        let preview = self.preview(&store.study()?, progress);
        progress.check()?;
        if preview.problems.is_empty() && !preview.changes.is_empty() {
            store.apply_watched(&preview.changes, progress)?;
        }
        Ok(preview)
    }

    fn read(&self, path: &Path, matcher: &Matcher<'_>, people: &mut People, preview: &mut Preview) {
        let sheets = export::table_in(path).and_then(|file| Sheet::read(&file, matcher, preview));
        let sheets = match sheets {
            Ok(sheets) => sheets,
            Err(problem) => return preview.problem(problem.place, problem.text),
        };
        let layouts: Vec<_> = sheets
            .iter()
            .map(|sheet| Layout::find(sheet, matcher))
            .collect();
        let has_table = layouts.iter().any(Layout::has_codes);
        for (sheet, layout) in sheets.iter().zip(layouts) {
            if let Some(advice) = export::other_table(sheet) {
                match self.files.len() {
                    1 => preview.problem(Place::file(&sheet.name), advice),
                    _ => preview.note(Place::file(&sheet.name), format!("not read: {advice}")),
                }
            } else if has_table && !layout.has_codes() {
                preview.note(
                    Place::file(&sheet.name),
                    "not read, since no column holds participant codes",
                );
            } else if let Some(layout) = layout.settle(sheet, matcher, preview) {
                rows::read(sheet, &layout, matcher, people, preview);
            }
        }
    }
}
