//! Leaving each column at most one field, and asking where that takes a guess.

use std::collections::BTreeSet;

use super::{Heading, Layout};
use crate::field::{Field, Slot};
use crate::fix::Fix;
use crate::parts::{other_option, siblings};
use crate::preview::{Matched, Preview};
use crate::words::{alternatives, counted, quoted, same, words};
use crate::{export, signs};

pub(crate) const DERIVED: &str =
    "not read, since a scale's score or gain is worked out from the answers";

impl Layout<'_> {
    /// Adds the table to the preview. Returns whether its rows can be read.
    pub(crate) fn settle(&mut self, preview: &mut Preview) -> bool {
        let problems = preview.problems.len();
        if !self.above.is_empty() && self.has_codes() {
            let rows = counted(self.above.len(), "row");
            let text = format!("read as the headings, with {rows} above skipped");
            preview.note(self.place(), text);
        }
        self.drop_namesakes(preview);
        if self.is_export() {
            // It names its columns by their ids, and has measures that only resemble them.
            let loose = self
                .headings
                .iter_mut()
                .filter(|it| it.matched == Matched::Wording);
            loose.for_each(Heading::set_aside);
        }
        self.settle_code(preview);
        if self.has_codes() {
            self.doubt_repeated_pages();
            self.doubt_ticks_for_words();
            self.settle_version(preview);
            self.settle_rivals(preview);
            self.settle_ambiguous(preview);
            if !self.is_export() {
                self.settle_lookalikes(preview);
            }
        }
        preview.tables.push(self.table());
        let is_wanted = |(_, field): (usize, &Field)| field.is_data() || *field == Field::Consent;
        let has_data = self.fields().any(is_wanted);
        if !has_data && preview.problems.len() == problems {
            let text = "no column is known as an answer or a score. Say what each is, or leave the table out";
            preview.refuse(
                self.place()
                    .says(text)
                    .fixed_by([Fix::SkipTable(self.id())]),
            );
        }
        has_data && self.has_codes()
    }

    /// Whether it is the table of participants that `export` writes.
    pub(crate) fn is_export(&self) -> bool {
        self.has(&Field::Slot(Slot::Origin)) && self.has(&Field::Slot(Slot::State))
    }

    /// Whether a table without a column of codes may be about people all the same. `codes` are some of the other tables'.
    pub(crate) fn may_hold_people(&self, codes: &BTreeSet<&str>) -> bool {
        let has_codes = |column| {
            let values = self.values(column);
            values.iter().filter(|it| codes.contains(*it)).count() * 2 > values.len()
        };
        self.is_stacked || self.names_data() || self.open_columns().into_iter().any(has_codes)
    }

    /// Whether a heading surely names a score or an answer.
    fn names_data(&self) -> bool {
        self.fields().any(|(column, field)| {
            let is_sure = self.headings[column].matched <= Matched::Name;
            let tab = self.sheet.tab.as_deref().unwrap_or_default();
            let has_version = !field.needs_version() || self.matcher.condition(tab).is_some();
            is_sure && field.is_data() && *field != Field::Answer && has_version
        })
    }

    /// Drops columns that only share a name with one of ours, such as a `State` that holds `Ohio`.
    fn drop_namesakes(&mut self, preview: &mut Preview) {
        for column in 0..self.headings.len() {
            let heading = &self.headings[column];
            let none_is = |is_ours: fn(&str) -> bool| !self.values(column).into_iter().any(is_ours);
            let is_foreign = match self.field(column) {
                _ if heading.matched == Matched::Map => false,
                _ if heading
                    .texts
                    .iter()
                    .any(|it| self.matcher.is_derived(it, heading.matched)) =>
                {
                    preview.note(self.place().column(&heading.name), DERIVED);
                    true
                }
                _ if export::is_of_earlier_revision(&heading.name) => {
                    let text =
                        "not read, since it was collected under other rules or on another scale";
                    preview.note(self.place().column(&heading.name), text);
                    true
                }
                // Left empty, our own column would let simulated people pass for real ones.
                Some(Field::Slot(Slot::Origin)) => {
                    let is_left_empty = heading.name == "origin" && self.values(column).is_empty();
                    !is_left_empty && none_is(|it| export::origin(it).is_some())
                }
                Some(Field::Slot(Slot::State)) => none_is(|it| export::state(it).is_some()),
                // A survey tool states its own language, which in a study of one language tells nothing.
                Some(Field::Slot(Slot::Language)) => {
                    self.matcher.protocol.translations.is_empty() && !self.is_export()
                }
                // In a wide table it says that someone practised, and not that the row is a practice.
                Some(Field::Practice) => !self
                    .fields()
                    .any(|(_, it)| it.needs_version() || *it == Field::Answer),
                _ => false,
            };
            if is_foreign {
                self.headings[column].set_aside();
            }
        }
    }

    /// Two columns with the heading of a question that is asked twice could be in either order.
    fn doubt_repeated_pages(&mut self) {
        let mut pages = self.matcher.protocol.questionnaires.iter();
        if pages.all(|page| page.repeats.is_none()) {
            return;
        }
        for column in 0..self.headings.len() {
            let heading = &self.headings[column];
            let Some(text) = heading
                .texts
                .first()
                .filter(|_| heading.matched != Matched::Map && !heading.is_ignored)
            else {
                continue;
            };
            // An id in another row of headings tells them apart.
            let is_alike = |other: &&Heading| match heading.matched {
                Matched::Id => other.texts == heading.texts,
                _ => other.texts.first() == Some(text),
            };
            if self.headings.iter().filter(is_alike).count() > 1 {
                let askings = self.matcher.askings(text);
                if askings.len() > 1 {
                    self.headings[column].candidates = askings;
                }
            }
        }
    }

    /// `Hobby: other` is the name of the words, but with nothing but ticks under it, it may be that of their box.
    fn doubt_ticks_for_words(&mut self) {
        let matcher = self.matcher;
        for (column, field) in self.fields().collect::<Vec<_>>() {
            if let Field::Slot(slot @ Slot::Item(index)) = *field
                && let Some(((option, _), words)) = other_option(matcher.protocol, index)
                && let Some(target) = matcher.index_of(&Field::Slot(option))
                && words == slot
                && matcher.is_option(target)
                && self.headings[column].matched != Matched::Map
                && !self.has(&Field::Slot(option))
                && siblings(matcher.protocol, index)
                    .all(|(it, _)| !self.has(&Field::Slot(Slot::List(it))))
                && self
                    .values(column)
                    .iter()
                    .all(|it| signs::tick(it).is_some())
                && !self.values(column).is_empty()
            {
                self.headings[column].candidates.push(target);
            }
        }
    }

    /// Of two columns for one field, the one that the map names is read. A mere likeness is asked about.
    fn settle_rivals(&mut self, preview: &mut Preview) {
        for (column, field) in self.fields().collect::<Vec<_>>() {
            let heading = &self.headings[column];
            let rivals = self
                .fields()
                .filter(|(it, other)| *it != column && *other == field);
            let Some((rival, _)) = rivals.min_by_key(|(it, _)| self.headings[*it].matched) else {
                continue;
            };
            let other = &self.headings[rival];
            let id = &self.matcher.targets[heading.candidates[0]].id;
            let adds_nothing = || {
                self.body.iter().all(|row| {
                    row.cell(column).trim().is_empty() || same(row.cell(column), row.cell(rival))
                })
            };
            match (heading.matched, other.matched) {
                // A form may ask for consent in several sentences.
                _ if *field == Field::Consent => {}
                (Matched::Map, _) => {}
                (_, Matched::Map) => {
                    let text = format!("not read, since {} is `{id}`", quoted(&other.name));
                    preview.note(self.place().column(&heading.name), text);
                    self.headings[column].set_aside();
                }
                // Their cells are compared as they are read.
                (Matched::Id | Matched::Name, _) => {}
                _ if adds_nothing() => self.headings[column].set_aside(),
                _ => {
                    let text = format!("this and {} could both be `{id}`", quoted(&other.name));
                    let fixes =
                        [rival, column].map(|it| self.read_as_fix(it, heading.candidates[0]));
                    self.ask(column, text, fixes.into(), preview);
                }
            }
        }
    }

    fn settle_ambiguous(&mut self, preview: &mut Preview) {
        for column in 0..self.headings.len() {
            let candidates = self.headings[column].candidates.clone();
            if candidates.len() > 1 && self.values(column).is_empty() {
                self.headings[column].set_aside();
            } else if candidates.len() > 1 {
                self.ask_which(column, &candidates, preview);
            } else if self.is_scaled_score(column) {
                let text = "the heading may give the scores in another unit than points".to_owned();
                let as_points = self.confirming(column);
                self.ask(column, text, as_points.into_iter().collect(), preview);
            }
        }
    }

    /// Such as `Score (x100)`.
    fn is_scaled_score(&self, column: usize) -> bool {
        let heading = &self.headings[column];
        let is_factor = |word: &String| ["10", "100", "1000"].contains(&word.trim_matches('x'));
        let note = heading.name.split_once('(').map_or("", |(_, note)| note);
        matches!(
            self.field(column),
            Some(Field::Score | Field::Slot(Slot::Score { .. }))
        ) && heading.matched > Matched::Id
            && words(note).iter().any(is_factor)
    }

    pub(super) fn ask_which(&mut self, column: usize, targets: &[usize], preview: &mut Preview) {
        let ids = targets
            .iter()
            .map(|&it| self.matcher.targets[it].id.as_str());
        let fixes = targets.iter().map(|&it| self.read_as_fix(column, it));
        let text = format!("this could be {}", alternatives(ids));
        self.ask(column, text, fixes.collect(), preview);
    }
}
