//! What the files say about each person, joined by code.

use std::collections::{BTreeMap, BTreeSet};

use super::field::Slot;
use super::preview::Place;
use super::words::quoted;
use super::{Fix, Preview};
use crate::ParticipantCode;
use crate::protocol::Answer;

/// By the key of their code.
pub(super) type People = BTreeMap<String, Person>;

pub(super) struct Person {
    pub(super) code: ParticipantCode,
    /// Where the code first appears.
    pub(super) place: Place,
    pub(super) values: BTreeMap<Slot, Given>,
}

pub(super) struct Given {
    pub(super) value: Answer,
    pub(super) place: Place,
}

impl Person {
    pub(super) fn get(&self, slot: Slot) -> Option<&Answer> {
        self.values.get(&slot).map(|given| &given.value)
    }

    /// Takes a value, which must agree with any other for the same slot. `headings` is the row of the headings.
    pub(super) fn give(&mut self, slot: Slot, new: Given, headings: usize, preview: &mut Preview) {
        let Some(old) = self.values.get(&slot) else {
            self.values.insert(slot, new);
            return;
        };
        if old.value == new.value {
            return;
        }
        if (&old.place.file, old.place.row) == (&new.place.file, new.place.row) {
            return preview.refuse(two_columns(&old.place, &new.place, headings));
        }
        let there = match old.place.row {
            Some(row) if old.place.file == new.place.file => format!("row {row}"),
            _ => old.place.to_string(),
        };
        let (now, before) = (
            quoted(&new.value.to_string()),
            quoted(&old.value.to_string()),
        );
        let text = format!(
            "participant {} is given twice, with {now} here and {before} in {there}",
            self.code
        );
        preview.problem(new.place, text);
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

pub(super) fn two_columns(first: &Place, second: &Place, headings: usize) -> super::Remark {
    let [a, b] = [first, second].map(|place| place.column.clone().unwrap_or_default());
    let text = format!(
        "{} and {} are two columns for one value, and they disagree",
        quoted(&a),
        quoted(&b)
    );
    Place::file(&first.file)
        .row(headings)
        .says(text)
        .fixed_by([Fix::Ignore(b), Fix::Ignore(a)])
}
