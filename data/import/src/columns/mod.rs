//! The tables in a sheet, and which field each of their columns is read as.

mod blocks;
mod code;
mod header;
mod lookalike;
mod settle;
mod version;

pub(super) use settle::DERIVED;

use crate::field::{CODE, Field};
use crate::fix::Fix;
use crate::matcher::Matcher;
use crate::preview::{Column, Matched, Place, Preview, Table};
use crate::sheet::{Kind, Row, Sheet};
use crate::signs;
use crate::words::shortened;

const FIRST_VALUES: usize = 3;
/// A column is judged by this many of its values.
const SAMPLE_VALUES: usize = 200;

/// One table: most sheets hold one, and some have several below each other.
pub(super) struct Layout<'a> {
    pub(super) sheet: &'a Sheet,
    pub(super) matcher: &'a Matcher<'a>,
    /// The rows above the headings, the one to three rows of headings, and the rest.
    pub(super) above: &'a [Row<'a>],
    pub(super) head: &'a [Row<'a>],
    pub(super) body: &'a [Row<'a>],
    pub(super) headings: Vec<Heading>,
    /// The condition that the whole table is about, as an index.
    pub(super) version: Option<usize>,
    /// Whether it stands below another table.
    is_stacked: bool,
}

pub(super) struct Heading {
    /// The first of `texts`, made unique.
    pub(super) name: String,
    /// What the column goes by, the fullest first.
    pub(super) texts: Vec<String>,
    /// Whether it is known not to be read.
    is_ignored: bool,
    pub(super) matched: Matched,
    /// Indices of targets. Once the layout is settled there is at most one.
    candidates: Vec<usize>,
}

impl Heading {
    fn target(&self) -> Option<usize> {
        match self.candidates[..] {
            [target] => Some(target),
            _ => None,
        }
    }

    /// Whether nothing is known about it yet.
    pub(super) fn is_open(&self) -> bool {
        self.candidates.is_empty() && !self.is_ignored
    }

    fn set_aside(&mut self) {
        self.candidates.clear();
        self.is_ignored = true;
    }

    fn read_as(&mut self, target: usize, matched: Matched) {
        self.candidates = vec![target];
        self.matched = matched;
    }
}

impl<'a> Layout<'a> {
    /// As a map calls it.
    pub(super) fn id(&self) -> String {
        self.with_start(&self.sheet.id)
    }

    fn with_start(&self, name: &str) -> String {
        if self.is_stacked {
            format!("{name}, from row {}", self.head[0].number())
        } else {
            name.to_owned()
        }
    }

    pub(super) fn place(&self) -> Place {
        self.head[0].place()
    }

    pub(super) fn field(&self, column: usize) -> Option<&'a Field> {
        Some(&self.matcher.targets[self.headings[column].target()?].field)
    }

    /// The columns that are read, and as what.
    pub(super) fn fields(&self) -> impl Iterator<Item = (usize, &'a Field)> {
        (0..self.headings.len()).filter_map(|column| Some((column, self.field(column)?)))
    }

    /// The first column that is read as `wanted`.
    pub(super) fn column(&self, wanted: &Field) -> Option<usize> {
        let mut fields = self.fields();
        fields.find_map(|(column, field)| (field == wanted).then_some(column))
    }

    pub(super) fn has(&self, field: &Field) -> bool {
        self.column(field).is_some()
    }

    pub(super) fn has_codes(&self) -> bool {
        self.headings.iter().any(|it| it.target() == Some(CODE))
    }

    /// The columns about which nothing is known yet.
    pub(super) fn open_columns(&self) -> Vec<usize> {
        let columns = 0..self.headings.len();
        columns.filter(|&it| self.headings[it].is_open()).collect()
    }

    /// The column's first cells that hold something.
    pub(super) fn values(&self, column: usize) -> Vec<&'a str> {
        let cells = self.body.iter().map(|row| row.cell(column).trim());
        let values = cells.filter(|cell| !signs::is_blank(cell));
        values.take(SAMPLE_VALUES).collect()
    }

    /// Whether it has formulas without results, which are not among its values.
    fn has_uncalculated(&self, column: usize) -> bool {
        self.body
            .iter()
            .any(|row| row.kind(column) == Kind::Uncalculated)
    }

    /// The entry of a map that reads the column as it is read now, but beyond doubt.
    pub(super) fn confirming(&self, column: usize) -> Option<Fix> {
        Some(self.read_as_fix(column, self.headings[column].target()?))
    }

    fn read_as_fix(&self, column: usize, target: usize) -> Fix {
        Fix::Column {
            heading: self.headings[column].name.clone(),
            field: self.matcher.targets[target].id.clone(),
        }
    }

    /// Asks what a column is, which until then is not read. Not reading it is always one answer.
    fn ask(&mut self, column: usize, text: String, fixes: Vec<Fix>, preview: &mut Preview) {
        let name = &self.headings[column].name;
        let fixes = fixes.into_iter().chain([Fix::Ignore(name.clone())]);
        preview.refuse(self.place().column(name).says(text).fixed_by(fixes));
        self.headings[column].set_aside();
    }

    fn table(&self) -> Table {
        let column = |(index, heading): (usize, &Heading)| {
            let cells = self.body.iter().map(|row| row.cell(index).trim());
            let values = cells.filter(|cell| !cell.is_empty()).take(FIRST_VALUES);
            let first_values: Vec<_> = values.map(shortened).collect();
            let target = heading.target().map(|it| &self.matcher.targets[it]);
            (!heading.texts.is_empty() || !first_values.is_empty()).then(|| Column {
                heading: heading.name.clone(),
                read_as: target.map(|target| (target.id.clone(), heading.matched)),
                first_values,
            })
        };
        Table {
            name: self.with_start(&self.sheet.name),
            columns: self
                .headings
                .iter()
                .enumerate()
                .filter_map(column)
                .collect(),
        }
    }
}
