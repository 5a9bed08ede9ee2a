//! Rows that are about nobody, and rows that are damaged.

use super::Reader;
use crate::import::cells::{flag, is_blank};
use crate::import::field::Field;
use crate::import::sheet::{Cut, Row};
use crate::import::words::{is, quoted};
use crate::import::{Matched, Preview, Read};

impl<'a> Reader<'a> {
    pub(super) fn reason_to_skip(&self, row: &'a Row, code: &str) -> Option<String> {
        let is_empty = |cell: &str| is_blank(cell) || self.matcher.map.is_missing(cell);
        // Someone with a code may well answer `N/A`. Without one, it is a survey tool's filler.
        let is_given = |cell: &str| !is_empty(cell) || !is_blank(code) && !cell.trim().is_empty();
        let has_data = self
            .fields
            .iter()
            .any(|(column, field)| field.is_data() && is_given(row.cell(*column)));
        let mut cells = self.layout.headings.iter().zip(&row.cells);
        let label = if code.is_empty() {
            row.cells.iter().find(|cell| !cell.trim().is_empty())?
        } else {
            code
        };
        let names_codes = |(how, targets): (Matched, Vec<usize>)| {
            how <= Matched::Name
                && targets
                    .iter()
                    .any(|&target| self.matcher.targets[target].field == Field::Code)
        };
        let is_heading = || {
            is("filler", code)
                || self.matcher.knows(code)
                    && self.matcher.candidates(code).is_some_and(names_codes)
        };
        Some(
            if self
                .matcher
                .map
                .skip
                .iter()
                .any(|skipped| skipped.to_lowercase() == code.to_lowercase())
            {
                "the map asks".to_owned()
            } else if self.style.is_export && !code.is_empty() {
                return None;
            } else if !has_data && is_blank(code) {
                "abandoned, with no code and no values".to_owned()
            } else if !has_data {
                format!("{} has no values there", quoted(code))
            } else if cells.any(|(heading, cell)| is("status", &heading.text) && is("trial", cell))
            {
                "a preview or test of the survey".to_owned()
            } else if is("total", label) || self.has_summary && is("maybe_total", label) {
                format!("a summary ({})", quoted(label))
            } else if is_heading()
                || self
                    .find(row, &Field::Code)
                    .is_some_and(|cell| cell.heading.text == code)
            {
                "another row of headings".to_owned()
            } else if self
                .find(row, &Field::Practice)
                .is_some_and(|cell| flag(cell.text) == Some(true))
            {
                "a practice".to_owned()
            } else {
                return None;
            },
        )
    }

    fn width(&self) -> usize {
        self.sheet.rows[self.layout.top..self.layout.body]
            .iter()
            .map(|row| row.cells.len())
            .max()
            .unwrap_or(0)
    }

    /// Refuses the last row of a file that was cut short.
    pub(super) fn check_end(&self, row: &'a Row) -> Read<()> {
        let (last, body) = (
            self.cell(row, row.cells.len() - 1).place,
            &self.sheet.rows[self.layout.body..],
        );
        let is_short = |row: &Row| row.cells.len() < self.width();
        match self.sheet.cut.filter(|_| body.last().is_some_and(|last| last.number == row.number)) {
            Some(Cut::InQuotes) => {
                Err(last.says("the file ends inside a quoted cell. It was cut short, or a quote is not closed").into())
            }
            Some(Cut::InLine)
                if is_short(row) && row.filled() > 1 && body.iter().filter(|row| is_short(row)).count() == 1 =>
            {
                Err(last.says("the file ends in the middle of this row. It was cut short").into())
            }
            _ => Ok(()),
        }
    }

    pub(super) fn check_width(&self, row: &Row, preview: &mut Preview) -> Read<()> {
        let (cells, width) = (row.cells.len(), self.width());
        if self.sheet.is_text
            && row
                .cells
                .iter()
                .skip(width)
                .any(|cell| !cell.trim().is_empty())
        {
            let text = format!(
                "{cells} cells under {width} headings. Put a text that holds the separator in quotes"
            );
            return Err(self.sheet.at(row).says(text).into());
        }
        if self.sheet.is_text && self.fields.iter().any(|(column, _)| *column >= cells) {
            preview.note(
                self.sheet.at(row),
                "fewer cells than headings, so the last columns are read as empty",
            );
        }
        Ok(())
    }
}
