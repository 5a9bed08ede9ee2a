//! What the files say about each person, joined by code.

use std::collections::{BTreeMap, BTreeSet};

use study::protocol::Answer;
use study::{ParticipantCode, SessionState};

use crate::export;
use crate::field::Slot;
use crate::fix::{Fix, RowChoice};
use crate::preview::{Place, Remark};

use crate::words::{quoted, shortened};

/// Everyone, packed: a table can hold millions of values. [`People::iter`] unpacks one [`Person`] at a time.
#[derive(Default)]
pub(super) struct People {
    /// By the key of their code.
    records: BTreeMap<Box<str>, PackedPerson>,

    /// The hashes of the codes of those who refused, once they have been taken out.
    pub(super) refusers: Vec<String>,
    sources: Vec<SourceColumn>,
    /// Each value with its slot. People share those that are numbers.
    values: Vec<(Slot, Answer)>,
    /// By its slot and its bits, where each number is in `values`.
    numbers: BTreeMap<(Slot, u64), u32>,
}

pub(super) struct Person {
    pub(super) code: ParticipantCode,
    /// Where the code first appears.
    pub(super) place: Place,
    pub(super) values: BTreeMap<Slot, GivenValue>,
}

pub(super) struct GivenValue {
    pub(super) value: Answer,
    pub(super) place: Place,
}

/// A column that is read.
pub(super) struct SourceColumn {
    /// The sheet, as messages and as a map call it.
    pub(super) file: String,
    pub(super) sheet: String,
    pub(super) heading: String,
    pub(super) heading_row: usize,
    pub(super) is_export: bool,
}

/// A cell: an index of the sources, and the number of a row.
#[derive(Clone, Copy)]
pub(super) struct CellAddress {
    pub(super) source: u32,
    pub(super) row: u32,
}

pub(super) struct PackedPerson {
    pub(super) code: ParticipantCode,
    pub(super) address: CellAddress,
    /// In the order of their slots.
    values: Vec<PackedValue>,
}

struct PackedValue {
    /// An index of [`People::values`].
    value: u32,
    address: CellAddress,
}

impl People {
    pub(super) fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    /// In the order of their codes' keys.
    pub(super) fn iter(&self) -> impl Iterator<Item = Person> {
        self.records.values().map(|record| self.unpack(record))
    }

    /// As [`People::iter`], but frees each person's memory.
    pub(super) fn drain(mut self) -> impl Iterator<Item = Person> {
        let records = std::mem::take(&mut self.records);
        records
            .into_values()
            .map(move |record| self.unpack(&record))
    }

    pub(super) fn records(&self) -> impl Iterator<Item = (&str, &PackedPerson)> {
        self.records.iter().map(|(key, record)| (&**key, record))
    }

    pub(super) fn record(&self, key: &str) -> Option<&PackedPerson> {
        self.records.get(key)
    }

    pub(super) fn remove(&mut self, key: &str) -> Option<PackedPerson> {
        self.records.remove(key)
    }

    pub(super) fn add_source(&mut self, source: SourceColumn) -> u32 {
        self.sources.push(source);
        self.sources.len() as u32 - 1
    }

    pub(super) fn source(&self, address: CellAddress) -> &SourceColumn {
        &self.sources[address.source as usize]
    }

    pub(super) fn place(&self, address: CellAddress) -> Place {
        let source = self.source(address);
        let place = Place::file(&source.file).row(address.row as usize);
        place.column(&source.heading)
    }

    /// The entry of a map that skips the cell's row.
    pub(super) fn skipping(&self, address: CellAddress, code: &ParticipantCode) -> Fix {
        Fix::Rows {
            choice: RowChoice::Skip,
            sheet: self.source(address).sheet.clone(),
            rows: vec![(address.row as usize, shortened(code.as_str()))],
        }
    }

    /// Takes a row's values, which must agree with any others for the same slots. `address` is where its code stands.
    pub(super) fn add(
        &mut self,
        code: &ParticipantCode,
        address: CellAddress,
        values: Vec<(Slot, Answer, CellAddress)>,
    ) -> Result<(), Box<Remark>> {
        let key = code.key().into_boxed_str();
        let mut record = self.records.remove(&key).unwrap_or_else(|| PackedPerson {
            code: code.clone(),
            address,
            values: Vec::new(),
        });
        record.values.reserve_exact(values.len());
        let give = |(slot, value, address)| self.give(&mut record, slot, value, address);
        let outcome = values.into_iter().try_for_each(give);
        self.records.insert(key, record);
        outcome
    }

    fn give(
        &mut self,
        record: &mut PackedPerson,
        slot: Slot,
        value: Answer,
        address: CellAddress,
    ) -> Result<(), Box<Remark>> {
        match record
            .values
            .binary_search_by_key(&slot, |it| self.slot(it))
        {
            Ok(known) if *self.answer(&record.values[known]) == value => {}
            Ok(known) => {
                return Err(self
                    .clash(record, &record.values[known], &value, address)
                    .into());
            }
            Err(gap) => {
                let value = self.pack(slot, value);
                record.values.insert(gap, PackedValue { value, address });
            }
        }
        Ok(())
    }

    fn clash(
        &self,
        record: &PackedPerson,
        old: &PackedValue,
        value: &Answer,
        address: CellAddress,
    ) -> Remark {
        let here = self.place(address);
        let there = self.place(old.address);
        if (&here.file, here.row) == (&there.file, there.row) {
            let source = self.source(address);
            let place = Place::file(&here.file).row(source.heading_row);
            return two_columns(place, &self.source(old.address).heading, &source.heading);
        }
        let there = if here.file == there.file {
            format!("row {}", old.address.row)
        } else {
            there.to_string()
        };
        let text = format!(
            "participant {} is given twice, with {} here and {} in {there}",
            record.code,
            quoted(&value.to_string()),
            quoted(&self.answer(old).to_string())
        );
        let fixes = [old.address, address].map(|address| self.skipping(address, &record.code));
        // Two surveys may well have been in two languages.
        let is_language = self.slot(old) == Slot::Language;
        let ignoring = here.column.clone().filter(|_| is_language).map(Fix::Ignore);
        here.says(text).fixed_by(fixes.into_iter().chain(ignoring))
    }

    fn pack(&mut self, slot: Slot, value: Answer) -> u32 {
        let next = self.values.len() as u32;
        let index = match value {
            Answer::Number(number) => *self.numbers.entry((slot, number.to_bits())).or_insert(next),
            Answer::Text(_) => next,
        };
        if index == next {
            self.values.push((slot, value));
        }
        index
    }

    fn slot(&self, packed: &PackedValue) -> Slot {
        self.values[packed.value as usize].0
    }

    fn answer(&self, packed: &PackedValue) -> &Answer {
        &self.values[packed.value as usize].1
    }

    /// Whether both have a value for some slot.
    pub(super) fn overlap(&self, first: &PackedPerson, second: &PackedPerson) -> bool {
        let has = |slot| second.values.iter().any(|it| self.slot(it) == slot);
        first.values.iter().any(|it| has(self.slot(it)))
    }

    fn unpack(&self, record: &PackedPerson) -> Person {
        let value = |packed: &PackedValue| {
            let given = GivenValue {
                value: self.answer(packed).clone(),
                place: self.place(packed.address),
            };
            (self.slot(packed), given)
        };
        Person {
            code: record.code.clone(),
            place: self.place(record.address),
            values: record.values.iter().map(value).collect(),
        }
    }
}

impl Person {
    pub(super) fn get(&self, slot: Slot) -> Option<&Answer> {
        self.values.get(&slot).map(|given| &given.value)
    }

    pub(super) fn state(&self) -> Option<SessionState> {
        export::state(self.get(Slot::State)?.text()?)
    }

    /// Asks about one of their values, which can be left out with the person or with its column.
    pub(super) fn question(&self, slot: Slot, text: impl Into<String>) -> Remark {
        let place = self.values[&slot].place.clone();
        let ignoring = place.column.clone().map(Fix::Ignore);
        place
            .says(text)
            .fixed_by([Fix::skip(&self.code)].into_iter().chain(ignoring))
    }

    /// The names of the files that they are in, without their folders.
    pub(super) fn files(&self) -> String {
        let files = self
            .values
            .values()
            .filter_map(|given| given.place.file.rsplit(['/', '\\']).next());
        files
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect::<Vec<_>>()
            .join(", ")
    }
}

/// `headings` is the place of the row of headings.
pub(super) fn two_columns(headings: Place, first: &str, second: &str) -> Remark {
    let text = format!(
        "{} and {} are two columns for one value, and they disagree",
        quoted(first),
        quoted(second)
    );
    let fixes = [second, first].map(|heading| Fix::Ignore(heading.to_owned()));
    headings.says(text).fixed_by(fixes)
}
