//! Tables that stand below each other in one sheet, each with headings of its own.

use std::collections::BTreeSet;

use super::Layout;
use super::header::HeadingSearch;
use crate::OrProblem;
use crate::field::Field;
use crate::matcher::Matcher;
use crate::sheet::{Row, Sheet};
use crate::signs::is_figure;
use crate::words::{has_digit, key};

const MAX_TABLES: usize = 100;

impl<'a> Layout<'a> {
    /// `rows` are those of `sheet`.
    pub(crate) fn all(
        sheet: &'a Sheet,
        rows: &'a [Row<'a>],
        matcher: &'a Matcher<'a>,
    ) -> OrProblem<Vec<Self>> {
        let mut search = HeadingSearch {
            sheet,
            rows,
            matcher,
            width: rows.iter().map(|row| row.width()).max().unwrap_or(0),
        };
        let mut layouts = Vec::new();
        let mut layout = search.find();
        while let Some((start, title_rows)) = layout.next_table() {
            if layouts.len() + 1 == MAX_TABLES {
                let text = format!("the sheet is over the limit of {MAX_TABLES} tables");
                return Err(layout.body[start].place().says(text).into());
            }
            (layout.body, search.rows) = layout.body.split_at(start);
            layouts.push(layout);
            layout = search.at(title_rows);
            layout.is_stacked = true;
        }
        layouts.push(layout);
        Ok(layouts)
    }

    /// Whether the row is one of this table's own rows of headings once more.
    pub(crate) fn repeats_head(&self, row: Row<'_>) -> bool {
        self.head.iter().any(|head| are_alike(*head, row))
    }

    /// Where in the body another table begins, and how many rows of title it has.
    fn next_table(&self) -> Option<(usize, usize)> {
        let code_column = self.column(&Field::Code)?;
        let mut own: BTreeSet<_> = self.head[0].filled().map(key).collect();
        own.remove("");
        let is_head = |row: Row<'_>| {
            let code = row.cell(code_column);
            let is_known = |cell: &&str| own.contains(&key(cell)) || self.matcher.knows(cell);
            !row.filled().any(is_figure)
                && (!has_digit(code) || is_known(&code))
                && row.filled().count() > 1
                && (row.filled().filter(is_known).count() > 1 || self.matcher.names_code(code))
        };
        let mut index = 0;
        while let Some(&row) = self.body.get(index) {
            if !is_head(row) {
                index += 1;
                continue;
            }
            let title_rows = usize::from(index > 0 && self.body[index - 1].filled().count() == 1);
            let mut pairs = self.head.iter().zip(&self.body[index..]);
            if title_rows > 0 || !pairs.all(|(head, row)| are_alike(*head, *row)) {
                return Some((index - title_rows, title_rows));
            }
            index += self.head.len();
        }
        None
    }
}

fn are_alike(head: Row<'_>, row: Row<'_>) -> bool {
    // Files that are joined end to end keep their byte order marks, before any quote.
    let cell = |column| match row.cell(column).strip_prefix('\u{feff}') {
        Some(rest) => rest.trim_matches('"'),
        None => row.cell(column),
    };
    let mut columns = 0..row.width().max(head.width());
    columns.all(|column| cell(column).trim() == head.cell(column).trim())
}
