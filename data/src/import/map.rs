//! The map file, which settles what the files leave open.

use std::collections::BTreeMap;

use std::path::Path;

use serde::{Deserialize, Serialize};
use toml::Value;

use super::preview::Place;
use super::words::{key, quoted, tidy};
use super::{Fix, Matched, Preview, Target};
use crate::{Error, FileProblem, Protocol, Result, files};

const MAX_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Map {
    pub(super) decimal: Option<Decimal>,
    pub(super) encoding: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) sheets: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    ignore: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    missing: Vec<Value>,
    /// Codes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) skip: Vec<String>,
    columns: BTreeMap<String, Headings>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    values: BTreeMap<String, BTreeMap<String, Value>>,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Decimal {
    #[serde(rename = ".")]
    Point,
    #[serde(rename = ",")]
    Comma,
}

impl Map {
    pub fn read(path: &Path) -> Result<Self> {
        let text = files::read_text(path, MAX_BYTES)?;
        toml::from_str(&text).map_err(|error| {
            let before = error
                .span()
                .and_then(|span| text.get(..span.start))
                .unwrap_or_default();
            let line = before.matches('\n').count() + 1;
            Error::file(
                path,
                FileProblem::Other(format!("line {line} of the map: {}", error.message())),
            )
        })
    }

    /// Replaces an earlier map, but no other file.
    pub fn write(&self, path: &Path) -> Result<()> {
        if path.exists() && Self::read(path).is_err() {
            return Err(Error::file(path, FileProblem::Exists));
        }
        files::replace(
            path,
            toml::to_string(self)
                .map_err(|error| Error::refused(error.to_string()))?
                .as_bytes(),
        )
    }

    pub fn apply(&mut self, fix: Fix) {
        match fix {
            Fix::Decimal(decimal) => self.decimal = Some(decimal),
            Fix::Missing(text) => self.missing.push(text.into()),
            Fix::Ignore(heading) => {
                self.forget(&heading);
                self.ignore.push(heading);
            }
            Fix::Column { heading, field } => {
                self.forget(&heading);
                let known = self.columns.get(&field).map_or(&[][..], Headings::all);
                let all = known.iter().cloned().chain([heading]).collect();
                self.columns.insert(field, Headings::of(all));
            }
            Fix::Values { field, pairs, .. } => {
                self.values
                    .entry(field)
                    .or_default()
                    .extend(pairs.into_iter().map(|(from, to)| (from, value(&to))));
            }
        }
    }

    fn forget(&mut self, heading: &str) {
        self.ignore.retain(|known| !same(known, heading));
        self.columns.retain(|_, known| {
            *known = Headings::of(
                known
                    .all()
                    .iter()
                    .filter(|known| !same(known, heading))
                    .cloned()
                    .collect(),
            );
            !known.all().is_empty()
        });
    }

    pub(super) fn ignores(&self, heading: &str) -> bool {
        self.ignore.iter().any(|known| same(known, heading))
    }

    /// The fields that are to be read from this heading.
    pub(super) fn fields<'a>(&'a self, heading: &'a str) -> impl Iterator<Item = &'a str> {
        let found = self
            .columns
            .iter()
            .filter(|(_, known)| known.all().iter().any(|known| same(known, heading)));
        found.map(|(field, _)| field.as_str())
    }

    pub(super) fn is_missing(&self, cell: &str) -> bool {
        self.missing.iter().any(|known| same(&text(known), cell))
    }

    /// What `cell` stands for in the first of `fields` that says.
    pub(super) fn meaning(&self, fields: &[&str], cell: &str) -> Option<String> {
        let mut pairs = fields
            .iter()
            .filter_map(|field| self.values.get(*field))
            .flatten();
        pairs
            .find(|(from, _)| same(from, cell))
            .map(|(_, to)| text(to))
    }

    /// Refuses entries about fields that the protocol lacks.
    pub(super) fn check(&self, targets: &[Target], protocol: &Protocol, preview: &mut Preview) {
        let is_question = |id: &&String| protocol.items.iter().any(|item| item.question.id == **id);
        for id in self
            .columns
            .keys()
            .chain(self.values.keys().filter(|id| !is_question(id)))
        {
            let nearest = targets
                .iter()
                .min_by_key(|target| strsim::levenshtein(&target.id, &key(id)));
            if let Some(nearest) = nearest.filter(|_| targets.iter().all(|target| target.id != *id))
            {
                let text = format!(
                    "this study has no field {}. Did you mean `{}`?",
                    quoted(id),
                    nearest.id
                );
                preview.problem(Place::file("the map"), text);
            }
        }
    }

    /// Refuses a field none of whose headings is in any file, unless the map is plainly about other files.
    pub(super) fn check_headings(&self, preview: &mut Preview) {
        let columns = preview.tables.iter().flat_map(|table| &table.columns);
        let used: Vec<_> = columns
            .filter_map(|it| it.read_as.clone().filter(|(_, how)| *how == Matched::Map))
            .collect();
        if used.is_empty() && !self.columns.is_empty() {
            return preview.note(
                Place::file("the map"),
                "none of its columns is in these files",
            );
        }
        for (field, headings) in self
            .columns
            .iter()
            .filter(|(field, _)| used.iter().all(|(id, _)| id != *field))
        {
            let headings = quoted(&headings.all().join("` or `"));
            preview.problem(
                Place::file("the map"),
                format!("no file has a column {headings} to read as `{field}`"),
            );
        }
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

pub(super) fn same(a: &str, b: &str) -> bool {
    tidy(a).to_lowercase() == tidy(b).to_lowercase()
}

fn text(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_owned)
}

pub(super) fn value(text: &str) -> Value {
    text.parse().map_or_else(|_| text.into(), Value::Integer)
}
