//! Rows whose cells may not be what was entered, or not under their headings.

use super::TableReader;
use super::screening::skip_or_keep;
use crate::OrProblem;
use crate::columns::Layout;
use crate::field::Field;
use crate::fix::RowChoice;
use crate::people::two_columns;
use crate::sheet::{Flaw, Kind, Row, Truncation};
use crate::words::key;

/// Whether some row as wide as the headings ends in an empty cell.
pub(super) fn keeps_separators(layout: &Layout<'_>) -> bool {
    let width = head_width(layout);
    let keeps = |row: &Row<'_>| row.width() == width && row.cell(width - 1).is_empty();
    layout.body.iter().any(keeps)
}

fn head_width(layout: &Layout<'_>) -> usize {
    layout.head.iter().map(|row| row.width()).max().unwrap_or(0)
}

impl<'a> TableReader<'a> {
    /// Refuses the last row of a file that was cut short.
    pub(super) fn check_end(
        &self,
        row: Row<'a>,
        code: &str,
        choice: Option<RowChoice>,
    ) -> OrProblem<()> {
        let Some(truncation) = self.layout.sheet.truncation.filter(|_| row.is_last()) else {
            return Ok(());
        };
        let place = self.cell(row, row.width() - 1, code).place();
        let is_short = |row: &&Row<'_>| row.width() < head_width(self.layout);
        let is_only_short =
            is_short(&&row) && self.layout.body.iter().filter(is_short).count() == 1;
        match truncation {
            Truncation::InQuotes => {
                let text = "the file ends inside a quoted cell. It was cut short, or a quote is not closed";
                // With a line break in the cell, skipping its row might skip all those after it.
                let is_one_line = !row.cell(row.width() - 1).trim_end().contains('\n');
                let fix = is_one_line.then(|| row.fix(RowChoice::Skip, code));
                Err(place.says(text).fixed_by(fix).into())
            }
            Truncation::InLine if is_only_short && row.filled().count() > 1 && choice.is_none() => {
                let text = "the file ends in the middle of this row, so it may have been cut short";
                Err(skip_or_keep(row, code, place.column.as_deref(), text))
            }
            Truncation::InLine => Ok(()),
        }
    }

    /// Asks about cells of a workbook that look empty here, but not in a spreadsheet.
    pub(super) fn check_cells(&self, row: Row<'a>, code: &str) -> OrProblem<()> {
        for &(column, field) in &self.fields {
            let text = match row.kind(column) {
                Kind::Uncalculated => {
                    "this formula has no result in the file, and would be read as no value. \
                     Open the file in a spreadsheet and save it"
                }
                Kind::Covered if field.is_data() && self.is_merged_with_data(row, column) => {
                    "this cell is merged with the one to its left, and would be read as no value"
                }
                _ => continue,
            };
            let heading = &self.layout.headings[column].name;
            return Err(skip_or_keep(row, code, Some(heading), text));
        }
        Ok(())
    }

    /// Whether a covered cell is part of a value, and not of a remark that runs across the table.
    fn is_merged_with_data(&self, row: Row<'a>, column: usize) -> bool {
        let start = (0..column).rfind(|column| row.kind(*column) != Kind::Covered);
        start.is_some_and(|start| {
            self.layout.field(start).is_some_and(Field::is_data) && !self.is_blank(row.cell(start))
        })
    }

    /// Asks about a row of text whose cells may have slipped.
    pub(super) fn check_width(&self, row: Row<'a>, code: &str) -> OrProblem<()> {
        let cells = row.width();
        let width = head_width(self.layout);
        let lacks_read_column = || self.fields.iter().any(|(column, _)| *column >= cells);
        let text = if !self.layout.sheet.is_text() {
            return Ok(());
        } else if row.flaw() == Some(Flaw::StrayQuote) {
            "a cell goes on after its closing quote. Double the quotes inside a text".to_owned()
        } else if row.cells().skip(width).any(|cell| !cell.trim().is_empty()) {
            format!(
                "{cells} cells under {width} headings. Put a text that holds the separator in quotes"
            )
        } else if self.keeps_separators && lacks_read_column() {
            format!("{cells} cells under {width} headings, so one may be missing in the middle")
        } else {
            return Ok(());
        };
        Err(skip_or_keep(row, code, None, text))
    }

    /// Columns that say whose row it is, or about what, must say the same.
    pub(super) fn check_agreement(&self, row: Row<'a>) -> OrProblem<()> {
        for field in [Field::Code, Field::Version, Field::Question] {
            let mut columns = self.columns(&field);
            if let Some(first) = columns.next()
                && let Some(other) = columns.find(|it| key(row.cell(*it)) != key(row.cell(first)))
            {
                let name = |column: usize| self.layout.headings[column].name.as_str();
                return Err(two_columns(self.layout.place(), name(first), name(other)).into());
            }
        }
        Ok(())
    }
}
