//! Whether a row is a person who took part.

use std::collections::BTreeSet;

use super::{TableReader, codes};
use crate::field::{Field, Slot};
use crate::fix::{Fix, RowChoice};
use crate::preview::{Place, Remark};
use crate::sheet::{Flaw, Row};
use crate::words::{has_digit, key, quoted, shortened};
use crate::{OrProblem, number, signs};

impl<'a> TableReader<'a> {
    /// What the map says about the row. An entry holds only while the row has the code that it names.
    pub(super) fn choice(&self, row: Row<'a>, code: &str) -> OrProblem<Option<RowChoice>> {
        if self.codes.is_skipped(row, code) {
            return Ok(Some(RowChoice::Skip));
        }
        let map = self.layout.matcher.map;
        let choices = map.choices(&self.layout.sheet.id, row.number());
        let Some((_, expected)) = choices.first() else {
            return Ok(None);
        };
        let own = [code, &self.codes.written(row)].map(|code| key(&shortened(code)));
        match choices.iter().find(|(_, named)| own.contains(&key(named))) {
            Some((choice, _)) => Ok(Some(*choice)),
            None => {
                let text = format!(
                    "the map expects {} in this row, so the file has changed",
                    quoted(expected)
                );
                Err(skip_or_keep(row, code, None, text))
            }
        }
    }

    /// Only what is certain.
    pub(super) fn reason_to_skip(
        &self,
        row: Row<'a>,
        code: &str,
        choice: Option<RowChoice>,
    ) -> OrProblem<Option<String>> {
        let is_practice = || match self.columns(&Field::Practice).next() {
            Some(column) => self.cell(row, column, code).flag("practice", signs::flag),
            None => Ok(None),
        };
        let reason = if choice == Some(RowChoice::Skip) {
            "the map asks"
        } else if self.conventions.is_export {
            return Ok(None);
        } else if self.layout.repeats_head(row) {
            "another row of headings"
        } else if self.status.is_trial(row) {
            "a preview, a test or spam"
        } else if let Some(label) = self.codes.summary(row).filter(|_| choice.is_none()) {
            return Ok(Some(format!("a summary ({})", quoted(label))));
        } else if is_practice()? == Some(true) {
            "a practice"
        } else if choice.is_none() && self.is_superseded(row, code) {
            "an unfinished try of someone who has a finished one"
        } else {
            return Ok(None);
        };
        Ok(Some(reason.to_owned()))
    }

    fn is_superseded(&self, row: Row<'a>, code: &str) -> bool {
        !self.finished.is_empty()
            && self.status.is_unfinished(row)
            && self.finished.contains(&codes::key(code))
    }

    /// The keys of the codes that have both a finished and an unfinished row.
    pub(super) fn finished_codes(&self) -> BTreeSet<String> {
        let rows = || self.layout.body.iter().filter(|_| !self.codes.is_long);
        let key_of = |row: &Row<'_>| codes::key(&self.codes.of(*row, ""));
        let unfinished = rows().filter(|row| self.status.is_unfinished(**row));
        let unfinished: BTreeSet<_> = unfinished.map(key_of).collect();
        let is_read = |row: &&Row<'a>| {
            let code = self.codes.of(**row, "");
            let choice = self.choice(**row, &code).unwrap_or_default();
            matches!(self.reason_to_skip(**row, &code, choice), Ok(None))
                && !code.is_empty()
                && self.lack_of_values(**row, &code).is_none()
        };
        rows()
            .filter(|row| !unfinished.is_empty() && !self.status.is_unfinished(**row))
            .filter(|row| unfinished.contains(&key_of(row)))
            .filter(is_read)
            .map(key_of)
            .collect()
    }

    pub(super) fn lack_of_values(&self, row: Row<'a>, code: &str) -> Option<String> {
        // Someone with a code may well answer `N/A`. Without one, it is a survey tool's filler.
        let is_given =
            |cell: &str| !self.is_blank(cell) || !code.is_empty() && !cell.trim().is_empty();
        let has_value =
            |(column, field): &(usize, &Field)| field.is_data() && is_given(row.cell(*column));
        if self.fields.iter().any(has_value) || self.conventions.is_export && !code.is_empty() {
            None
        } else if code.is_empty() {
            Some("abandoned, with no code and no values".to_owned())
        } else {
            Some(format!("{} has no values there", quoted(code)))
        }
    }

    /// Whether a row above the headings has a code and a value in their places, as after sorting the headings too.
    pub(super) fn is_stray(&self, row: Row<'a>) -> bool {
        let code = self.codes.written(row);
        let has_value = |(column, field): &(usize, &Field)| {
            let cell = row.cell(*column).trim();
            self.layout.is_closed(field)
                && (number::is_number(cell) || self.layout.matcher.is_label(cell))
        };
        has_digit(&code) && !code.contains(' ') && self.fields.iter().any(has_value)
    }

    /// Asks about a row that may not be meant to count. All its doubts make one question, since one answer settles them.
    pub(super) fn check_doubts(&self, row: Row<'a>, code: &str) -> OrProblem<()> {
        let mut doubts = Vec::new();
        if row.flaw() == Some(Flaw::Hidden) {
            doubts.push("this row is hidden or filtered out".to_owned());
        }
        if row.number() < self.layout.head[0].number() {
            doubts.push("this row stands above the headings".to_owned());
        }
        if !self.conventions.is_export {
            let is_stand_in =
                !code.starts_with('0') && self.conventions.stands_out(self.codes.column, code);
            let about_code = self.codes.doubt(row, code);
            let about_code = about_code.or(is_stand_in.then_some("may be the code of a test"));
            doubts.extend(about_code.map(|doubt| format!("{} {doubt}", quoted(code))));
        }
        let column = self.status.doubt(row).or_else(|| self.lone_reason(row));
        let heading = column.map(|column| self.layout.headings[column].name.as_str());
        let cell = column.map(|column| quoted(row.cell(column)));
        doubts.extend(cell.map(|cell| format!("{cell} may mean that this row should not count")));
        if doubts.is_empty() {
            return Ok(());
        }
        Err(skip_or_keep(row, code, heading, doubts.join(", and ")))
    }

    /// The column of a reason for an exclusion, in a table that does not say who is excluded.
    fn lone_reason(&self, row: Row<'a>) -> Option<usize> {
        let column = self.columns(&Field::Slot(Slot::Reason)).next()?;
        let has_marks = self.columns(&Field::Slot(Slot::Excluded)).count() > 0;
        (!has_marks && !self.is_blank(row.cell(column))).then_some(column)
    }
}

/// A question about a whole row. `heading` is that of the column which raised it.
pub(super) fn skip_or_keep(
    row: Row<'_>,
    code: &str,
    heading: Option<&str>,
    text: impl Into<String>,
) -> Box<Remark> {
    let place = heading.into_iter().fold(row.place(), Place::column);

    let choices = [RowChoice::Skip, RowChoice::Keep].map(|choice| row.fix(choice, code));
    let ignoring = heading.map(|heading| Fix::Ignore(heading.to_owned()));
    let fixes = choices.into_iter().chain(ignoring);
    place.says(text).fixed_by(fixes).into()
}
