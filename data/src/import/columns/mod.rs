//! Which field each column of a sheet is read as.

mod header;
mod matcher;

pub(super) use matcher::Matcher;

use super::cells::number;
use super::field::{Field, Slot};
use super::preview::Place;
use super::sheet::{Row, Sheet};
use super::words::{counted, quoted, shortened};
use super::{Column, Fix, Matched, Preview, Table, export};
use crate::protocol::Domain;
use header::CODE;

const FIRST_VALUES: usize = 3;

pub(super) struct Layout {
    /// Indices of the first row of headings and of the first row of data.
    pub(super) top: usize,
    pub(super) body: usize,
    pub(super) headings: Vec<Heading>,
}

pub(super) struct Heading {
    /// `text`, made unique.
    pub(super) name: String,
    pub(super) text: String,
    is_ignored: bool,
    pub(super) matched: Matched,
    /// Indices of targets. Once the layout is settled there is at most one.
    candidates: Vec<usize>,
}

impl Heading {
    pub(super) fn target(&self) -> Option<usize> {
        self.candidates
            .first()
            .copied()
            .filter(|_| self.candidates.len() == 1)
    }

    fn is(&self, target: usize) -> bool {
        self.target() == Some(target)
    }

    fn is_open(&self) -> bool {
        self.candidates.is_empty() && !self.is_ignored
    }

    fn as_one_of(&self, targets: &[usize], matcher: &Matcher<'_>) -> Vec<Fix> {
        let read = |&target: &usize| Fix::Column {
            heading: self.name.clone(),
            field: matcher.targets[target].id.clone(),
        };
        targets
            .iter()
            .map(read)
            .chain([Fix::Ignore(self.name.clone())])
            .collect()
    }
}

impl Layout {
    /// Leaves each column at most one field, and reports the result. `None` if the rows cannot be read.
    pub(super) fn settle(
        mut self,
        sheet: &Sheet,
        matcher: &Matcher<'_>,
        preview: &mut Preview,
    ) -> Option<Self> {
        let (here, body) = (sheet.at(&sheet.rows[self.top]), &sheet.rows[self.body..]);
        if self.top > 0 && self.has_codes() {
            preview.note(
                here.clone(),
                format!(
                    "read as the headings, with {} above skipped",
                    counted(self.top, "row")
                ),
            );
        }
        self.drop_weaker(matcher, &here, preview);
        self.drop_needless(matcher, body, &here, preview);
        for (column, heading) in self.headings.iter_mut().enumerate() {
            let here = here.clone().column(&heading.name);
            if export::is_of_earlier_revision(&heading.text) && heading.matched != Matched::Map {
                heading.candidates.clear();
                preview.note(
                    here.clone(),
                    "not read, since it was collected under other rules or on another scale",
                );
            } else if heading.is_open() && !values(body, column).is_empty() {
                by_values(heading, &values(body, column), matcher);
            }
            if heading.candidates.len() > 1 {
                let ids: Vec<_> = heading
                    .candidates
                    .iter()
                    .map(|&it| matcher.targets[it].id.as_str())
                    .collect();
                let text = format!("this could be {}", quoted(&ids.join("` or `")));
                preview.refuse(
                    here.says(text)
                        .fixed_by(heading.as_one_of(&heading.candidates, matcher)),
                );
            }
        }
        preview.tables.push(self.table(sheet, matcher));
        let has_data = self.fields(matcher).any(|(_, field)| field.is_data());
        if !self.has_codes() {
            let text = "no column holds the participant's code. Name it in a map: `columns.participant = \"HEADING\"`";
            preview.problem(here, text);
            return None;
        } else if !has_data {
            let text = "no column is known as an answer, or as a score with its version. Name them in a map";
            preview.problem(here, text);
            return None;
        }
        Some(self)
    }

    /// The columns that are read, and as what.
    pub(super) fn fields<'a>(
        &'a self,
        matcher: &'a Matcher<'_>,
    ) -> impl Iterator<Item = (usize, &'a Field)> {
        self.headings
            .iter()
            .enumerate()
            .filter_map(|(column, it)| Some((column, &matcher.targets[it.target()?].field)))
    }

    /// A column that the map names outranks the others for its field, and one that is named outranks a likeness.
    fn drop_weaker(&mut self, matcher: &Matcher<'_>, here: &Place, preview: &mut Preview) {
        let rank = |heading: &Heading| {
            if heading.matched == Matched::Name {
                Matched::Id
            } else {
                heading.matched
            }
        };
        for column in 0..self.headings.len() {
            let heading = &self.headings[column];
            let Some(target) = heading.target() else {
                continue;
            };
            if let Some(surer) = self
                .headings
                .iter()
                .find(|other| other.is(target) && rank(other) < rank(heading))
            {
                let text = format!(
                    "not read, since {} is `{}`",
                    quoted(&surer.name),
                    matcher.targets[target].id
                );
                preview.note(here.clone().column(&heading.name), text);
                self.headings[column].candidates.clear();
                self.headings[column].is_ignored = true;
            }
        }
    }

    /// The columns of a long table mean nothing without their partners.
    fn drop_needless(
        &mut self,
        matcher: &Matcher<'_>,
        body: &[Row],
        here: &Place,
        preview: &mut Preview,
    ) {
        let has = |is: fn(&Field) -> bool| self.fields(matcher).any(|(_, field)| is(field));
        let has_pair =
            has(|field| *field == Field::Question) && has(|field| *field == Field::Answer);
        let needs_version =
            has_pair || has(|field| matches!(field, Field::Score | Field::Measure(_)));
        let has_version =
            has(|field| *field == Field::Version) || matcher.protocol.conditions.len() == 1;
        for (column, heading) in self.headings.iter_mut().enumerate() {
            let is_needless = match heading
                .target()
                .map(|target| &matcher.targets[target].field)
            {
                Some(Field::Question | Field::Answer) => !has_pair,
                Some(Field::Version | Field::Practice) => !needs_version,
                Some(Field::Score | Field::Measure(_)) if !has_version => {
                    if !values(body, column).is_empty() {
                        preview.note(
                            here.clone().column(&heading.name),
                            "not read, since nothing says of which version",
                        );
                    }
                    true
                }
                _ => false,
            };
            // The map's word stands, so that a long table can be set up one column at a time.
            if is_needless && heading.matched != Matched::Map {
                heading.candidates.clear();
            }
        }
    }

    fn table(&self, sheet: &Sheet, matcher: &Matcher<'_>) -> Table {
        let columns = self
            .headings
            .iter()
            .enumerate()
            .map(|(column, heading)| Column {
                heading: heading.name.clone(),
                read_as: heading
                    .target()
                    .map(|target| (matcher.targets[target].id.clone(), heading.matched)),
                first_values: values(&sheet.rows[self.body..], column)
                    .into_iter()
                    .take(FIRST_VALUES)
                    .map(shortened)
                    .collect(),
            });
        let columns = columns
            .zip(&self.headings)
            .filter(|(it, heading)| !heading.text.is_empty() || !it.first_values.is_empty());
        Table {
            name: sheet.name.clone(),
            columns: columns.map(|(column, _)| column).collect(),
        }
    }
}

fn values(body: &[Row], column: usize) -> Vec<&str> {
    body.iter()
        .map(|row| row.cell(column).trim())
        .filter(|cell| !cell.is_empty())
        .collect()
}

/// A heading that only names a condition is its score, unless the values could as well answer a question about it.
fn by_values(heading: &mut Heading, values: &[&str], matcher: &Matcher<'_>) {
    let unnumbered = heading.text.trim_end_matches(|c: char| c.is_ascii_digit());
    let Some(condition) = matcher
        .condition(&heading.text)
        .or_else(|| matcher.condition(unnumbered))
    else {
        return;
    };
    let numbers: Vec<_> = values
        .iter()
        .filter_map(|cell| number::largest(cell))
        .collect();
    let could_be = |domain: &Domain| match domain {
        Domain::Levels { levels, .. } => {
            numbers.is_empty()
                || levels
                    .iter()
                    .any(|level| level.code != 0 && numbers.contains(&level.code.into()))
                    && numbers.iter().all(|number| *number < 100.0)
        }
        Domain::Number { min, max, .. } => {
            numbers.iter().all(|number| (min..=max).contains(&number))
        }
        Domain::Text => numbers.is_empty(),
    };
    let fits = |field: &Field| match field {
        Field::Slot(Slot::Score {
            condition: it,
            game: 0,
        }) => *it == condition,
        Field::Slot(Slot::Item(item)) => {
            let item = &matcher.protocol.items[*item];
            let is_about =
                item.condition.as_ref() == Some(&matcher.protocol.conditions[condition].id);
            is_about && item.question.check.is_none() && could_be(&item.question.domain)
        }
        _ => false,
    };
    heading.matched = Matched::Values;
    heading.candidates = (CODE..matcher.targets.len())
        .filter(|&it| fits(&matcher.targets[it].field))
        .collect();
}
