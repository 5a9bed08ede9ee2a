//! The map, which settles what the files leave open.

mod check;
mod file;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use toml::Value;

use crate::fix::{Fix, RowChoice};
use crate::number::{self, Decimal};
use crate::words::same;

/// By sheet, the numbers of rows and the codes that stand in them.
type RowCodes = BTreeMap<String, BTreeMap<String, Value>>;

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Map {
    pub(super) decimal: Option<Decimal>,
    pub(super) encoding: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) sheets: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) skip_tables: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    ignore: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    missing: Vec<Value>,
    /// Codes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) skip: Vec<String>,
    /// The questions in which words that are no option are the answer to “other, namely”.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) other: Vec<String>,
    columns: BTreeMap<String, Headings>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    values: BTreeMap<String, BTreeMap<String, Value>>,
    /// By table, the condition that it is about.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) versions: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    skip_rows: RowCodes,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    keep_rows: RowCodes,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(
    untagged,
    expecting = "expected a heading in quotes, or a list of them"
)]
enum Headings {
    One(String),
    Several(Vec<String>),
}

impl Map {
    /// Takes the entry just as if it had been pasted, so that the app and the command line cannot differ.
    pub fn apply(&mut self, fix: &Fix) {
        self.add(toml::from_str(&fix.to_string()).unwrap_or_default());
    }

    /// Where the two differ, `other` holds.
    fn add(&mut self, other: Self) {
        self.decimal = other.decimal.or(self.decimal);
        self.encoding = other.encoding.or(self.encoding.take());
        self.sheets.extend(other.sheets);
        self.skip_tables.extend(other.skip_tables);
        self.missing.extend(other.missing);
        self.skip.extend(other.skip);
        self.other.extend(other.other);
        self.versions.extend(other.versions);
        for heading in other.ignore {
            self.forget(&heading);
            self.ignore.push(heading);
        }
        for (field, headings) in other.columns {
            headings
                .all()
                .iter()
                .for_each(|heading| self.forget(heading));
            let known = self.columns.get(&field).map_or(&[][..], Headings::all);
            let all = Headings::of([known, headings.all()].concat());
            self.columns.insert(field, all);
        }
        let tables = [
            (&mut self.values, other.values),
            (&mut self.skip_rows, other.skip_rows),
            (&mut self.keep_rows, other.keep_rows),
        ];
        for (known, new) in tables {
            for (name, entries) in new {
                known.entry(name).or_default().extend(entries);
            }
        }
    }

    fn forget(&mut self, heading: &str) {
        self.ignore.retain(|known| !same(known, heading));
        self.columns.retain(|_, known| {
            let others = known.all().iter().filter(|known| !same(known, heading));
            *known = Headings::of(others.cloned().collect());
            !known.all().is_empty()
        });
    }

    pub(super) fn ignores(&self, heading: &str) -> bool {
        self.ignore.iter().any(|known| same(known, heading))
    }

    /// The fields that are to be read from this heading.
    pub(super) fn fields<'a>(&'a self, heading: &'a str) -> impl Iterator<Item = &'a str> {
        self.columns
            .iter()
            .filter(|(_, known)| known.all().iter().any(|known| same(known, heading)))
            .map(|(field, _)| field.as_str())
    }

    pub(super) fn is_missing(&self, cell: &str) -> bool {
        self.missing.iter().any(|known| covers(&text(known), cell))
    }

    /// What the file writes in `field`, and what that stands for.
    pub(super) fn pairs(&self, field: &str) -> impl Iterator<Item = (&str, String)> {
        let pairs = self.values.get(field).into_iter().flatten();
        pairs.map(|(from, to)| (from.as_str(), text(to)))
    }

    /// What `cell` stands for in the first of `fields` that says.
    pub(super) fn meaning(&self, fields: &[&str], cell: &str) -> Option<String> {
        fields
            .iter()
            .filter_map(|field| self.values.get(*field))
            .flatten()
            .find(|(from, _)| covers(from, cell))
            .map(|(_, to)| text(to))
    }

    /// What is to be done with a row, each with the code that the row is expected to have.
    pub(super) fn choices(&self, sheet: &str, row: usize) -> Vec<(RowChoice, String)> {
        let code = |rows: &RowCodes| rows.get(sheet)?.get(&row.to_string()).map(text);
        let skip = code(&self.skip_rows).map(|code| (RowChoice::Skip, code));
        let keep = code(&self.keep_rows).map(|code| (RowChoice::Keep, code));
        skip.into_iter().chain(keep).collect()
    }
}

impl Headings {
    fn of(mut all: Vec<String>) -> Self {
        if all.len() == 1 {
            Self::One(all.remove(0))
        } else {
            Self::Several(all)
        }
    }

    fn all(&self) -> &[String] {
        match self {
            Self::One(heading) => std::slice::from_ref(heading),
            Self::Several(headings) => headings,
        }
    }
}

/// Whether an entry is about the cell. Numbers match by their value.
fn covers(entry: &str, cell: &str) -> bool {
    number::are_equal(entry, cell) || same(entry, cell)
}

fn text(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_owned)
}
