//! From a table's rows to people. Each row is read, skipped for a reason that is certain, or asked about.

mod codes;
mod damage;
mod implied;
mod long;
mod screening;
mod status;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use study::ParticipantCode;

use crate::cells::{Cell, Conventions};
use crate::columns::Layout;
use crate::field::Field;
use crate::fix::RowChoice;
use crate::people::{CellAddress, People, SourceColumn};
use crate::preview::{Place, Preview};
use crate::refusals::Consents;
use crate::sheet::Row;
use crate::words::quoted;
use crate::{OrProblem, consent, signs};
use codes::Codes;
use implied::RowValues;
use long::Repeats;
use status::Status;

/// A table whose rows are being read.
struct TableReader<'a> {
    layout: &'a Layout<'a>,
    /// The columns that are read, and as what.
    fields: Vec<(usize, &'a Field)>,
    /// By column, its index among the sources of [`People`].
    sources: BTreeMap<usize, u32>,
    conventions: Conventions<'a>,
    codes: Codes<'a>,
    status: Status,
    /// The keys of the codes that have a finished response, if any response is unfinished.
    finished: BTreeSet<String>,
    /// Whether rows keep the separators before their empty last cells.
    keeps_separators: bool,
    repeats: RefCell<Repeats>,
    /// Any cell may have something to note.
    preview: &'a RefCell<Preview>,
}

pub(super) fn read(
    layout: &Layout<'_>,
    people: &mut People,
    consents: &mut Consents,
    preview: &mut Preview,
) {
    let remarks = RefCell::new(std::mem::take(preview));
    let table = TableReader::new(layout, people, &remarks);
    let strays = layout.above.iter().filter(|row| table.is_stray(**row));
    let mut code = String::new();
    for &row in strays.chain(layout.body) {
        code = table.codes.of(row, &code);
        if let Err(problem) = table.read(row, &code, people, consents) {
            remarks.borrow_mut().refuse(*problem);
        }
    }
    *preview = remarks.take();
}

impl<'a> TableReader<'a> {
    fn new(layout: &'a Layout<'a>, people: &mut People, preview: &'a RefCell<Preview>) -> Self {
        let conventions = Conventions::of(layout);
        let source = |(column, _): (usize, _)| {
            let source = SourceColumn {
                file: layout.sheet.name.clone(),
                sheet: layout.sheet.id.clone(),
                heading: layout.headings[column].name.clone(),
                heading_row: layout.head[0].number(),
                is_export: conventions.is_export,
            };
            (column, people.add_source(source))
        };
        let mut table = Self {
            layout,
            fields: layout.fields().collect(),
            sources: layout.fields().map(source).collect(),
            codes: Codes::of_table(layout),
            status: Status::of(layout),
            finished: BTreeSet::new(),
            keeps_separators: damage::keeps_separators(layout),
            repeats: RefCell::default(),
            preview,
            conventions,
        };
        table.finished = table.finished_codes();
        table
    }

    fn read(
        &self,
        row: Row<'a>,
        code: &str,
        people: &mut People,
        consents: &mut Consents,
    ) -> OrProblem<()> {
        let choice = self.choice(row, code)?;
        if choice != Some(RowChoice::Skip) {
            self.check_end(row, code, choice)?;
        }
        if let Some(reason) = self.reason_to_skip(row, code, choice)? {
            self.note(row.place(), format!("skipped as {reason}"));
            return Ok(());
        }
        if self.is_refusal(row, code, people, consents)? {
            return Ok(());
        }
        if choice.is_none() {
            self.check_cells(row, code)?;
        }
        if let Some(reason) = self.lack_of_values(row, code) {
            self.note(row.place(), format!("skipped as {reason}"));
            return Ok(());
        }
        if choice.is_none() {
            self.check_width(row, code)?;
            self.check_doubts(row, code)?;
        }
        self.check_agreement(row)?;
        self.take(row, &self.participant(row, code)?, people)
    }

    fn participant(&self, row: Row<'a>, code: &str) -> OrProblem<ParticipantCode> {
        let parsed = match code {
            "" => Err("scores or answers without a participant code".to_owned()),
            _ => code.parse(),
        };
        parsed.map_err(|cause| {
            let place = self.cell(row, self.codes.column, code).place();
            let fix = row.fix(RowChoice::Skip, code);
            place.says(cause).fixed_by([fix]).into()
        })
    }

    /// Records what the row says about consent.
    fn is_refusal(
        &self,
        row: Row<'a>,
        code: &str,
        people: &mut People,
        consents: &mut Consents,
    ) -> OrProblem<bool> {
        let mut statements = Vec::new();
        for column in self.columns(&Field::Consent) {
            let cell = self.cell(row, column, code);
            statements.push((cell.flag("consent", consent::is_given)?, column));
        }
        // One refusal outweighs the rest, and one gap outweighs any consent.
        statements.sort_by_key(|(is_given, _)| (*is_given != Some(false), is_given.is_some()));
        let Some(&(is_given, column)) = statements.first() else {
            return Ok(false);
        };
        match code.parse() {
            Ok(code) => {
                let address = self.address(row, column);
                consents.add(&code, is_given, address);
                if is_given == Some(false) {
                    // For now, so that a code which is nearly theirs is asked about.
                    people.add(&code, address, Vec::new())?;
                }
            }
            Err(_) if is_given == Some(false) => {
                self.note(row.place(), "skipped as a refusal of consent");
            }
            Err(_) => {}
        }
        Ok(is_given == Some(false))
    }

    fn take(&self, row: Row<'a>, code: &ParticipantCode, people: &mut People) -> OrProblem<()> {
        let address = self.address(row, self.codes.column);
        self.note_joining(row, code, people);
        let mut values = RowValues::default();
        for &(column, field) in &self.fields {
            let cell = self.cell(row, column, code.as_str());
            if let Err(problem) = self.add_cell(cell, field, code, &mut values) {
                self.preview.borrow_mut().refuse(*problem);
            }
        }
        // Our own export leaves nothing unsaid.
        if !self.conventions.is_export {
            self.complete(&mut values, row, code.as_str())?;
        }
        if values.given.is_empty() {
            return Ok(());
        }
        let given = values
            .given
            .into_iter()
            .map(|it| (it.slot, it.answer, self.address(row, it.column)));
        people.add(code, address, given.collect())
    }

    fn add_cell(
        &self,
        mut cell: Cell<'_>,
        field: &Field,
        code: &ParticipantCode,
        values: &mut RowValues,
    ) -> OrProblem<()> {
        let Some(slot) = self.slot(&mut cell, field, code)? else {
            return Ok(());
        };
        let column = cell.column;
        let given = cell.values(slot)?;
        if given.is_empty() && cell.text().trim().is_empty() {
            values.empty.push((slot, column));
        }
        for (slot, answer) in given {
            values.add(slot, answer, column);
        }
        Ok(())
    }

    fn note(&self, place: Place, text: impl Into<String>) {
        self.preview.borrow_mut().note(place, text);
    }

    fn note_joining(&self, row: Row<'a>, code: &ParticipantCode, people: &People) {
        let Some(known) = people.record(&code.key()) else {
            return;
        };
        let text = if known.code != *code {
            format!(
                "{} read as {}",
                quoted(code.as_str()),
                quoted(known.code.as_str())
            )
        } else if !self.codes.is_long && known.address.source == self.sources[&self.codes.column] {
            format!("participant {code} has an earlier row too, and the two are joined")
        } else {
            return;
        };
        let place = self.cell(row, self.codes.column, "").place();
        self.note(place, text);
    }

    fn address(&self, row: Row<'_>, column: usize) -> CellAddress {
        CellAddress {
            source: self.sources[&column],
            row: row.number() as u32,
        }
    }

    fn cell<'c>(&'c self, row: Row<'c>, column: usize, code: &'c str) -> Cell<'c> {
        Cell {
            layout: self.layout,
            conventions: &self.conventions,
            preview: self.preview,
            row,
            column,
            code,
            question: None,
        }
    }

    /// The columns that are read as `wanted`.
    fn columns(&self, wanted: &Field) -> impl Iterator<Item = usize> {
        let fields = self.fields.iter();
        fields.filter_map(move |(column, field)| (*field == wanted).then_some(*column))
    }

    /// Whether the cell has no value, whatever it would be read as.
    fn is_blank(&self, text: &str) -> bool {
        signs::is_blank(text) || self.layout.matcher.map.is_missing(text)
    }
}
