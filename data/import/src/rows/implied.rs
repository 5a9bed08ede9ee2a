//! What a row leaves unsaid and a session would store: that a box is not ticked, or that an answer was not declined.

use study::protocol::{Answer, Kind, Part};

use super::TableReader;
use crate::OrProblem;
use crate::cells::missing;
use crate::field::Slot;
use crate::parts::{declining, is_box, other_option, siblings};
use crate::sheet::Row;
use crate::words::tidy;

#[derive(Default)]
pub(super) struct RowValues {
    pub(super) given: Vec<RowValue>,
    /// The slots whose cells are empty, each with its column.
    pub(super) empty: Vec<(Slot, usize)>,
}

pub(super) struct RowValue {
    pub(super) slot: Slot,
    pub(super) answer: Answer,
    pub(super) column: usize,
}

impl RowValues {
    pub(super) fn add(&mut self, slot: Slot, answer: Answer, column: usize) {
        self.given.push(RowValue {
            slot,
            answer,
            column,
        });
    }

    fn get(&self, slot: Slot) -> Option<&RowValue> {
        self.given.iter().find(|value| value.slot == slot)
    }

    /// Unless the row itself has something to say of the slot.
    fn imply(&mut self, slot: Slot, number: i32, column: usize) {
        if self.get(slot).is_none() {
            self.add(slot, Answer::Number(number.into()), column);
        }
    }

    /// The index of each item that has a value, with its column.
    fn items(&self) -> Vec<(usize, usize)> {
        self.given
            .iter()
            .filter_map(|it| Some((it.slot.item()?, it.column)))
            .collect()
    }
}

impl<'a> TableReader<'a> {
    pub(super) fn complete(
        &self,
        values: &mut RowValues,
        row: Row<'a>,
        code: &str,
    ) -> OrProblem<()> {
        let protocol = self.layout.matcher.protocol;
        // Whoever wrote words for “other, namely” chose that option.
        for (index, column) in values.items() {
            if matches!(protocol.items[index].part, Part::Other(_))
                && let Some(((option, answer), _)) = other_option(protocol, index)
            {
                values.imply(option, answer, column);
            }
        }
        self.untick(values);
        for (index, column) in values.items() {
            let item = &protocol.items[index];
            let offered = item
                .question
                .may_decline
                .then(|| declining(protocol, index));
            let Some(declined) = offered.flatten() else {
                continue;
            };
            let slot = Slot::Item(index);
            match values.get(declined).filter(|it| it.answer.is(1)) {
                None => values.imply(declined, 0, column),
                Some(_) if is_box(item) && values.get(slot).is_none_or(|it| it.answer.is(0)) => {
                    values.given.retain(|value| value.slot != slot);
                }
                Some(declined) => {
                    let cell = self.cell(row, declined.column, code);
                    let fixes = [missing(&item.question.id, &tidy(cell.text()))];
                    return Err(cell.refusal(
                        "says “prefer not to say”, but the question has an answer too",
                        fixes,
                    ));
                }
            }
        }
        Ok(())
    }

    /// An empty box is not ticked if its question was answered, unless the table has a way of its own to say so.
    fn untick(&self, values: &mut RowValues) {
        let protocol = self.layout.matcher.protocol;
        for (slot, column) in std::mem::take(&mut values.empty) {
            let Slot::Item(index) = slot else {
                continue;
            };
            let item = &protocol.items[index];
            if item.question.kind != Kind::Several && !matches!(item.part, Part::Other(_)) {
                continue;
            }
            let is_answered = siblings(protocol, index).any(|(index, it)| {
                it.question.kind == Kind::Several && values.get(Slot::Item(index)).is_some()
            });
            // A column of words for “other” has no way to say no.
            let unticked = match other_option(protocol, index) {
                Some(((option, _), words)) if slot == option || slot == words => Some(option),
                _ => (!self.conventions.says_unticked.contains(&*item.question.id)).then_some(slot),
            };
            if let Some(slot) = unticked.filter(|_| is_answered) {
                values.imply(slot, 0, column);
            }
        }
    }
}
