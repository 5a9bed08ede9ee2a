//! From a sheet's rows to people.

mod long;
mod screening;

use std::collections::BTreeMap;

use super::cells::{Cell, Style, is_blank, number};
use super::columns::{Layout, Matcher};
use super::field::{Field, Slot};
use super::people::{Given, People, Person, two_columns};
use super::sheet::{Row, Sheet};
use super::words::{is, key, quoted, tidy};
use super::{Preview, Read};
use crate::ParticipantCode;
use crate::protocol::Domain;

struct Reader<'a> {
    sheet: &'a Sheet,
    layout: &'a Layout,
    matcher: &'a Matcher<'a>,
    fields: Vec<(usize, &'a Field)>,
    style: Style,
    has_summary: bool,
    /// In a long table, how many rows so far gave a person's field in a condition.
    games: BTreeMap<(String, usize, usize, &'a Field), u32>,
}

pub(super) fn read(
    sheet: &Sheet,
    layout: &Layout,
    matcher: &Matcher<'_>,
    people: &mut People,
    preview: &mut Preview,
) {
    let (fields, body): (Vec<_>, _) =
        (layout.fields(matcher).collect(), &sheet.rows[layout.body..]);
    let has = |slot| fields.iter().any(|(_, field)| **field == Field::Slot(slot));
    let is_text = |field: &Field| match field {
        Field::Slot(Slot::Item(item)) => {
            matcher.protocol.items[*item].question.domain == Domain::Text
        }
        _ => false,
    };
    let numeric = fields
        .iter()
        .filter(|(_, field)| field.is_data() && !is_text(field));
    let shown = number::decimal_shown(
        numeric.flat_map(|(column, _)| body.iter().map(|row| row.cell(*column))),
    );
    let style = Style {
        decimal: matcher.map.decimal.or(shown.filter(|_| sheet.is_text)),
        is_export: has(Slot::Origin) && has(Slot::State),
    };
    let has_summary = body
        .iter()
        .any(|row| row.cells.iter().take(2).any(|cell| is("total", cell)));
    let mut reader = Reader {
        sheet,
        layout,
        matcher,
        fields,
        style,
        has_summary,
        games: BTreeMap::new(),
    };
    for row in body {
        if let Err(problem) = reader.row(row, people, preview) {
            preview.refuse(*problem);
        }
    }
}

impl<'a> Reader<'a> {
    fn row(&mut self, row: &'a Row, people: &mut People, preview: &mut Preview) -> Read<()> {
        let code = self.code(row)?;
        self.check_end(row)?;
        if let Some(reason) = self.reason_to_skip(row, &code) {
            preview.note(self.sheet.at(row), format!("skipped as {reason}"));
            return Ok(());
        }
        self.check_width(row, preview)?;
        let place = self
            .find(row, &Field::Code)
            .map_or_else(|| self.sheet.at(row), |cell| cell.place);
        if is_blank(&code) {
            return Err(place
                .says("scores or answers without a participant code")
                .into());
        }
        let code: ParticipantCode = code
            .parse()
            .map_err(|cause: String| place.clone().says(cause))?;
        let new = || Person {
            code: code.clone(),
            place: place.clone(),
            values: BTreeMap::new(),
        };
        let person = people.entry(code.key()).or_insert_with(new);
        let is_long = self
            .fields
            .iter()
            .any(|(_, field)| matches!(field, Field::Version | Field::Question));
        if is("maybe_total", code.as_str()) {
            preview.note(
                place,
                format!("read as participant {code}. If it is a summary, give the map `skip = [\"{code}\"]`"),
            );
        } else if person.code != code {
            preview.note(
                place,
                format!(
                    "{} read as {}",
                    quoted(code.as_str()),
                    quoted(person.code.as_str())
                ),
            );
        } else if !is_long && person.place.file == place.file && person.place.row != place.row {
            preview.note(
                place,
                format!("participant {code} has an earlier row too, and the two are joined"),
            );
        }
        for (column, field) in self
            .fields
            .clone()
            .into_iter()
            .filter(|(_, field)| **field != Field::Code)
        {
            let cell = self.cell(row, column);
            let slot = self.slot(row, &cell, column, field, &code, preview);
            match slot.and_then(|slot| {
                slot.map_or(Ok(None), |slot| {
                    Ok(Some(slot).zip(cell.value(slot, preview)?))
                })
            }) {
                Ok(Some((slot, value))) => person.give(
                    slot,
                    Given {
                        value,
                        place: cell.place,
                    },
                    self.top(),
                    preview,
                ),
                Ok(None) => {}
                Err(problem) => preview.refuse(*problem),
            }
        }
        Ok(())
    }

    fn top(&self) -> usize {
        self.sheet.rows[self.layout.top].number
    }

    fn cell(&self, row: &'a Row, column: usize) -> Cell<'a> {
        let heading = &self.layout.headings[column];
        let place = self.sheet.at(row).column(&heading.name);
        Cell {
            text: row.cell(column),
            place,
            heading,
            matcher: self.matcher,
            style: self.style,
        }
    }

    fn cells(&self, row: &'a Row, wanted: &Field) -> Vec<Cell<'a>> {
        self.fields
            .iter()
            .filter(|(_, field)| *field == wanted)
            .map(|(column, _)| self.cell(row, *column))
            .collect()
    }

    fn find(&self, row: &'a Row, wanted: &Field) -> Option<Cell<'a>> {
        self.cells(row, wanted).into_iter().next()
    }

    /// The code as text, once the columns that say whose row it is and about what are known to agree.
    fn code(&self, row: &'a Row) -> Read<String> {
        for field in [Field::Code, Field::Version, Field::Question] {
            if let Some(pair) = self
                .cells(row, &field)
                .windows(2)
                .find(|pair| key(pair[0].text) != key(pair[1].text))
            {
                return Err(two_columns(&pair[0].place, &pair[1].place, self.top()).into());
            }
        }
        let text = self
            .find(row, &Field::Code)
            .map_or("", |cell| cell.text.trim());
        // Both `="007"` and `'007` keep a spreadsheet from dropping the zeros.
        let formula = text
            .strip_prefix("=\"")
            .and_then(|rest| rest.strip_suffix('"'));
        let marked = text
            .strip_prefix('\'')
            .filter(|rest| rest.bytes().all(|byte| byte.is_ascii_digit()));
        Ok(if self.style.is_export {
            text.to_owned()
        } else {
            tidy(formula.or(marked).unwrap_or(text))
        })
    }
}
