//! The record that stores what the files say of one person, and its log entries.

use std::sync::Arc;

use study::protocol::Answer;
use study::{
    Action, Change, Entry, Field, Id, ImportedRecord, Origin, Session, SessionState, Study, Time,
    shortened,
};

use super::compare::games_given;
use crate::field::Slot;
use crate::people::Person;
use crate::preview::Preview;

/// Writes the records of one import.
pub(super) struct RecordWriter<'a> {
    study: &'a Study,
    /// The id of the import's own entry in the log.
    pub(super) import: Id,
    /// The ids of the protocol's items and conditions, which millions of values may share.
    items: Vec<Arc<str>>,
    conditions: Vec<Arc<str>>,
}

impl<'a> RecordWriter<'a> {
    pub(super) fn new(study: &'a Study) -> Self {
        let items = study.protocol().items.iter();
        let conditions = study.protocol().conditions.iter();
        Self {
            study,
            import: Id::fresh(),
            items: items.map(|it| it.id.as_str().into()).collect(),
            conditions: conditions.map(|it| it.id.as_str().into()).collect(),
        }
    }

    /// Stores all of the person, with the marks that the files give them.
    pub(super) fn add(
        &self,
        person: &Person,
        origin: Origin,
        preview: &mut Preview,
    ) -> Vec<Change> {
        let slots: Vec<_> = person.values.keys().copied().collect();
        let mut record = self.record(person, origin, &slots, preview);
        let state = person.state();
        record.finished = matches!(state, None | Some(SessionState::Finished));
        let mut entries = vec![(Action::Import, person.files())];
        match state {
            Some(SessionState::Abandoned) => entries.push((Action::Abandon, String::new())),
            Some(SessionState::NoShow) => entries.push((Action::NoShow, String::new())),
            Some(SessionState::Declined) => entries.push((Action::Decline, String::new())),
            Some(SessionState::ScreenedOut) => entries.push((Action::ScreenOut, String::new())),
            // A table does not say which visit they have ended, but the first is among them.
            Some(SessionState::Waiting) => entries.push((Action::EndVisit, "1".to_owned())),
            Some(SessionState::Finished | SessionState::InProgress) | None => {}
        }
        if person.get(Slot::Pilot).is_some_and(|pilot| pilot.is(1)) {
            entries.push((Action::Pilot, String::new()));
        }
        match person.get(Slot::Excluded) {
            Some(Answer::Text(reason)) => entries.push((Action::Exclude, reason.clone())),
            Some(mark) if mark.is(1) => {
                let reason = person.get(Slot::Reason).map(Answer::to_string);
                // What a rule of the protocol finds again must not come back as a facilitator's decision.
                if reason.is_none() || reason != self.planned_exclusion(&record) {
                    let reason = reason.unwrap_or("Excluded in the imported file".to_owned());
                    entries.push((Action::Exclude, reason));
                }
            }
            _ => {
                let hold = person.get(Slot::Hold);
                entries.extend(hold.map(|hold| (Action::Exclude, hold.to_string())));
            }
        }
        changes(record, entries)
    }

    fn planned_exclusion(&self, record: &ImportedRecord) -> Option<String> {
        let ImportedRecord {
            id,
            origin,
            station,
            revision,
            at,
            ..
        } = *record;
        let mut session = Session::new(id, record.code.clone(), origin, station, revision, at);
        let values = record.values.iter();
        session.answers = values
            .map(|(field, value)| (field.to_string(), value.clone()))
            .collect();
        session.planned_exclusion(self.study.protocol())
    }

    /// Adds `slots` to `session`, in place of the `replaced` values of it and of its namesakes.
    pub(super) fn complete(
        &self,
        person: &Person,
        session: &Session,
        slots: &[Slot],
        replaced: &[(&Session, Slot, Answer)],
        preview: &mut Preview,
    ) -> Vec<Change> {
        let origin = if session.origin == Origin::Simulated {
            Origin::Simulated
        } else {
            Origin::Imported
        };
        let mut record = self.record(person, origin, slots, preview);
        record.code = session.code.clone();
        record.joined_to = Some(session.first_record());
        let mut entries = vec![(Action::Import, person.files())];
        for (holder, slot, old) in replaced {
            let fields = self.fields(*slot);
            for earlier in &holder.records {
                record
                    .replaces
                    .extend(fields.iter().map(|field| (*earlier, field.clone())));
            }
            if let Some((field, new)) = fields.first().zip(person.get(*slot)) {
                let [old, new] = [old, new].map(|value| shortened(&value.to_string()));
                entries.push((Action::Replace, format!("{field} “{old}” became “{new}”")));
            }
        }
        changes(record, entries)
    }

    /// All that a slot stands for: a condition's one value does so for each of its games.
    fn fields(&self, slot: Slot) -> Vec<Field> {
        match slot {
            Slot::Item(item) => vec![Field::Answer(self.items[item].clone())],
            Slot::Score { condition, game: 0 } => (1..=self.study.protocol().conditions[condition]
                .games)
                .map(|game| self.score(condition, game))
                .collect(),
            Slot::Score { condition, game } => vec![self.score(condition, game)],
            Slot::Arm => vec![Field::Arm],
            Slot::Language => vec![Field::Language],
            _ => Vec::new(),
        }
    }

    fn score(&self, condition: usize, game: u32) -> Field {
        Field::Score {
            condition: self.conditions[condition].clone(),
            game: game.max(1),
        }
    }

    fn record(
        &self,
        person: &Person,
        origin: Origin,
        slots: &[Slot],
        preview: &mut Preview,
    ) -> ImportedRecord {
        let mut values = Vec::with_capacity(slots.len());
        for &slot in slots {
            let given = &person.values[&slot];
            match (slot, given.value.number()) {
                (Slot::Score { condition, game: 0 }, _)
                    if !games_given(person, condition).is_empty() => {}
                (Slot::Score { condition, .. }, Some(median)) if median.fract() != 0.0 => {
                    if self.study.protocol().conditions[condition].games == 1 {
                        let text = format!("{median} is no score of a single game");
                        preview.refuse(person.question(slot, text));
                        continue;
                    }
                    let games = [median.floor(), median.ceil()].map(Answer::Number);
                    values.extend(self.fields(slot).into_iter().zip(games));
                    let text = "a median that ends in .5 is kept as two games, half a point to either side";
                    preview.note(given.place.clone(), text);
                }
                _ => values.extend(self.fields(slot).into_iter().zip([given.value.clone()])),
            }
        }

        for (field, _) in &values {
            preview.tally.answers += usize::from(matches!(field, Field::Answer(_)));
            preview.tally.scores += usize::from(matches!(field, Field::Score { .. }));
        }

        ImportedRecord {
            id: Id::fresh(),
            import: self.import,
            code: person.code.clone(),
            origin,
            station: self.study.station.id,
            revision: self.study.revision().id,
            at: Time::now(),
            finished: true,
            joined_to: None,
            values,
            replaces: Vec::new(),
        }
    }
}

/// The entries have the record's time, by which an undo tells them from a facilitator's marks.
fn changes(record: ImportedRecord, entries: Vec<(Action, String)>) -> Vec<Change> {
    let id = record.id;
    let at = record.at;
    let log = |(action, detail)| {
        Change::Log(Entry {
            at,
            ..Entry::new(action, detail).about(id, None)
        })
    };
    let mut changes = vec![Change::Import(Box::new(record))];
    changes.extend(entries.into_iter().map(log));
    changes
}
