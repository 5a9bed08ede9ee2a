//! From all the files of an import to the people in them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use study::{Progress, Study};

use crate::columns::Layout;
use crate::field::Field;
use crate::matcher::Matcher;
use crate::people::People;
use crate::preview::{Place, Preview};
use crate::refusals::Consents;
use crate::sheet::{File, Sheet};
use crate::{Import, OrProblem, export, rows, similar_codes};

const MAX_FILES: usize = 100;

struct FileReader<'a> {
    files: &'a [PathBuf],
    matcher: &'a Matcher<'a>,
    people: People,
    consents: Consents,

    /// The sheets so far, as a map calls them.
    sheets: Vec<String>,
}

/// `None` if it is cancelled or there are too many files, which is then the preview's problem.
pub(super) fn people(
    import: &Import,
    study: &Study,
    progress: &Progress,
    preview: &mut Preview,
) -> Option<People> {
    if import.files.len() > MAX_FILES {
        let text = format!("import at most {MAX_FILES} files at a time");
        preview.problem(Place::default(), text);
        return None;
    }
    let matcher = &Matcher::new(study.protocol(), &import.map);
    import
        .map
        .check(&matcher.targets, study.protocol(), preview);
    let mut reader = FileReader {
        files: &import.files,
        matcher,
        people: People::default(),
        consents: Consents::default(),

        sheets: Vec::new(),
    };
    for (done, path) in (1..).zip(&import.files) {
        if let Err(problem) = reader.file(path, preview) {
            preview.refuse(*problem);
        }
        if let Err(cancelled) = progress.step(done, import.files.len()) {
            preview.problem(Place::default(), cancelled.to_string());
            return None;
        }
    }
    let mut people = reader.people;
    similar_codes::ask(study, &people, &import.map, import.simulated, preview);
    let is_empty = people.is_empty();
    let of_real_people = (!import.simulated).then_some(study);
    reader.consents.settle(of_real_people, &mut people, preview);
    import.map.check_headings(preview);
    import.map.check_sheets(&reader.sheets, preview);
    if is_empty && preview.problems.is_empty() {
        let names = import.files.iter().map(|file| file.display().to_string());
        let place = Place::file(&names.collect::<Vec<_>>().join(", "));
        preview.problem(place, "no participant has a score or an answer here");
    }
    Some(people)
}

impl FileReader<'_> {
    fn file(&mut self, path: &Path, preview: &mut Preview) -> OrProblem<()> {
        let file = File {
            path: &export::table_in(path)?,
            id: self.id(path),
        };
        let sheets = file.sheets(self.matcher, preview)?;
        self.sheets.extend(sheets.iter().map(|it| it.id.clone()));
        let rows: Vec<_> = sheets.iter().map(Sheet::rows).collect();
        let mut layouts = Vec::new();
        for (sheet, rows) in sheets.iter().zip(&rows) {
            layouts.extend(Layout::all(sheet, rows, self.matcher)?);
        }
        let codes: BTreeSet<_> = layouts
            .iter()
            .filter_map(|layout| Some(layout.values(layout.column(&Field::Code)?)))
            .flatten()
            .collect();
        for mut layout in layouts {
            let here = Place::file(&layout.sheet.name);
            if self.matcher.map.skip_tables.contains(&layout.id()) {
                preview.note(layout.place(), "this table is not read, as the map asks");
            } else if let Some(advice) = export::other_table(layout.head[0].cells()) {
                match self.files {
                    [_] => preview.problem(here, advice),
                    _ => preview.note(here, format!("not read: {advice}")),
                }
            } else if !codes.is_empty() && !layout.has_codes() && !layout.may_hold_people(&codes) {
                preview.note(here, "not read, since no column holds participant codes");
            } else if layout.settle(preview) {
                rows::read(&layout, &mut self.people, &mut self.consents, preview);
            }
        }
        Ok(())
    }

    /// What a map calls the file: its name, and its folders too if another file has that name.
    fn id(&self, path: &Path) -> String {
        let namesakes = self
            .files
            .iter()
            .filter(|it| it.file_name() == path.file_name());
        match path.file_name() {
            Some(name) if namesakes.count() == 1 => name.display().to_string(),
            _ => path.display().to_string(),
        }
    }
}
