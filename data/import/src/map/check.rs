//! Entries of a map that can do nothing, and so must be mistakes.

use std::collections::BTreeSet;

use study::Protocol;

use super::Map;
use crate::field::Target;
use crate::preview::{Matched, Place, Preview};
use crate::words::{alternatives, key, quoted};

const NAME: &str = "the map";

impl Map {
    /// Refuses entries about fields that the protocol lacks.
    pub(crate) fn check(&self, targets: &[Target], protocol: &Protocol, preview: &mut Preview) {
        let is_question = |id: &&String| protocol.items.iter().any(|item| item.question.id == **id);
        let of_values = self
            .values
            .keys()
            .chain(&self.other)
            .filter(|id| !is_question(id));
        for id in self.columns.keys().chain(of_values) {
            let distance = |target: &&Target| strsim::levenshtein(&target.id, &key(id));
            if targets.iter().all(|target| target.id != *id)
                && let Some(nearest) = targets.iter().min_by_key(distance)
            {
                let text = format!(
                    "this study has no field {}. Did you mean `{}`?",
                    quoted(id),
                    nearest.id
                );
                preview.problem(Place::file(NAME), text);
            }
        }
        for id in self.versions.values() {
            if protocol.condition(id).is_none() {
                let text = format!("this study has no version {}", quoted(id));
                preview.problem(Place::file(NAME), text);
            }
        }
        let rows = self.skip_rows.values().chain(self.keep_rows.values());
        for row in rows.flat_map(|rows| rows.keys()) {
            if row.parse::<usize>().is_err() {
                let text = format!("{} is not the number of a row", quoted(row));
                preview.problem(Place::file(NAME), text);
            }
        }
    }

    /// Refuses a field none of whose headings is in any file, unless the map is plainly about other files.
    pub(crate) fn check_headings(&self, preview: &mut Preview) {
        let used: BTreeSet<_> = preview
            .tables
            .iter()
            .flat_map(|table| &table.columns)
            .filter_map(|column| column.read_as.clone())
            .filter_map(|(field, how)| (how == Matched::Map).then_some(field))
            .collect();
        if used.is_empty() && !self.columns.is_empty() {
            return preview.note(Place::file(NAME), "none of its columns is in these files");
        }
        for (field, headings) in &self.columns {
            if !used.contains(field) {
                let headings = alternatives(headings.all().iter().map(String::as_str));
                let text = format!("no file has a column {headings} to read as `{field}`");
                preview.problem(Place::file(NAME), text);
            }
        }
    }

    /// Points out rows to skip in a sheet that is not among `sheets`, since the file may have been renamed.
    pub(crate) fn check_sheets(&self, sheets: &[String], preview: &mut Preview) {
        for sheet in self.skip_rows.keys().filter(|it| !sheets.contains(it)) {
            let text = format!("it skips rows of {}, which is not here", quoted(sheet));
            preview.note(Place::file(NAME), text);
        }
    }
}
