//! Which version a column such as `Score` is about.

use std::collections::BTreeSet;

use super::Layout;
use crate::field::{Field, Slot, slots_of_measure};
use crate::fix::Fix;
use crate::preview::{Matched, Preview};
use crate::signs::is_phrase;
use crate::vocabulary::VOCABULARY;
use crate::words::{only, words};

impl Layout<'_> {
    /// Finds the version in a column, the map, the table's title or the sheet's name, and asks if none has it.
    pub(super) fn settle_version(&mut self, preview: &mut Preview) {
        self.read_named_versions();
        let is_by_question = self.has(&Field::Question) && self.has(&Field::Answer);
        let needs_version = is_by_question || self.fields().any(|(_, it)| it.needs_version());
        self.drop_needless(is_by_question, needs_version);
        if !needs_version || self.has(&Field::Version) {
            return;
        }
        let version = self.matcher.index_of(&Field::Version);
        let column = self.column_of_versions().zip(version);
        self.version = self.stated_version();
        if let Some((column, version)) = column.filter(|_| self.has_repeated_codes()) {
            self.headings[column].read_as(version, Matched::Values);
        } else if let Some(version) = self.version {
            let conditions = &self.matcher.protocol.conditions;
            if conditions.len() > 1 {
                let text = format!(
                    "this table is read as being about {}",
                    conditions[version].name
                );
                preview.note(self.place(), text);
            }
        } else {
            let fix = column.map(|(column, version)| self.read_as_fix(column, version));
            let versionless = self.fields().filter(|(_, field)| field.needs_version());
            for (column, field) in versionless.collect::<Vec<_>>() {
                self.ask_for_version(column, field, fix.clone(), preview);
            }
        }
    }

    /// A heading may name its version in the middle, as in `How difficult was the entangled game for you?`
    fn read_named_versions(&mut self) {
        let matcher = self.matcher;
        for (column, field) in self.fields().collect::<Vec<_>>() {
            let heading = &self.headings[column];
            let (Field::Measure(measure), Some(item)) = (field, matcher.item(field)) else {
                continue;
            };
            let compared_with = matcher.conditions_in(&item.question.text);
            let mut named = matcher.conditions_in(&heading.name);
            named.retain(|condition| !compared_with.contains(condition));
            let (&[condition], Matched::Wording) = (&named[..], heading.matched) else {
                continue;
            };
            if let [slot] = slots_of_measure(matcher.protocol, measure, condition)[..]
                && let Some(target) = matcher.index_of(&Field::Slot(slot))
            {
                self.headings[column].read_as(target, Matched::Wording);
            }
        }
    }

    /// The columns of a long table mean nothing without their partners.
    fn drop_needless(&mut self, is_by_question: bool, needs_version: bool) {
        for column in 0..self.headings.len() {
            let is_needless = match self.field(column) {
                Some(Field::Question | Field::Answer) => !is_by_question,
                Some(Field::Version) => !needs_version,
                _ => false,
            };
            // The map's word stands, so that a long table can be set up one column at a time.
            if is_needless && self.headings[column].matched != Matched::Map {
                self.headings[column].candidates.clear();
            }
        }
    }

    fn stated_version(&self) -> Option<usize> {
        let matcher = self.matcher;
        let named_in = |text: &str| match matcher.conditions_in(text)[..] {
            [only] => Some(only),
            _ => matcher.condition(text),
        };
        // The title of a study may mention a version too, so only a short one counts.
        let title = self.above.last().and_then(|row| row.filled().next());
        let title = title.filter(|title| words(title).len() <= 4);
        let mapped = matcher.map.versions.get(&self.id());
        let tab = self.sheet.tab.as_deref().filter(|_| !self.is_stacked);
        mapped
            .and_then(|id| matcher.condition(id))
            .or_else(|| title.and_then(named_in))
            .or_else(|| tab.and_then(named_in))
            .or((matcher.protocol.conditions.len() == 1).then_some(0))
    }

    /// The only column of unknown heading in which most values name a version.
    fn column_of_versions(&self) -> Option<usize> {
        let names_versions = |column: &usize| {
            let values = self.values(*column);
            let named = values.iter().filter_map(|it| self.matcher.condition(it));
            named.count() * 2 > values.len()
        };
        only(self.open_columns().into_iter().filter(names_versions))
    }

    /// Whether people have several rows, as in a long table.
    fn has_repeated_codes(&self) -> bool {
        let codes = self.column(&Field::Code).map(|it| self.values(it));
        let codes = codes.unwrap_or_default();
        let rows = self.body.len().min(super::SAMPLE_VALUES);
        codes.iter().collect::<BTreeSet<_>>().len() * 3 <= rows * 2
    }

    /// The entries of a map that give the whole table a version.
    pub(crate) fn versions(&self) -> Vec<Fix> {
        let conditions = self.matcher.protocol.conditions.iter();
        let fixes = conditions.map(|condition| Fix::Version {
            table: self.id(),
            id: condition.id.clone(),
            name: condition.name.clone(),
        });
        fixes.collect()
    }

    fn ask_for_version(
        &mut self,
        column: usize,
        field: &Field,
        likely: Option<Fix>,
        preview: &mut Preview,
    ) {
        let matcher = self.matcher;
        let is_of_its_kind = |other: &Field| match (field, other) {
            (Field::Score, Field::Slot(Slot::Score { .. })) => true,
            (Field::Measure(measure), Field::Slot(_)) => {
                matcher.item(other).is_some_and(|it| it.measure == *measure)
            }
            _ => false,
        };
        let (read, unread): (Vec<_>, Vec<_>) = (0..matcher.targets.len())
            .filter(|&target| is_of_its_kind(&matcher.targets[target].field))
            .partition(|&target| self.has(&matcher.targets[target].field));
        let heading = &self.headings[column];
        let values = self.values(column);
        let is_total = VOCABULARY.rows.total.has_any(&words(&heading.name));
        let is_prose = values
            .iter()
            .all(|it| is_phrase(it) && !matcher.is_label(it));
        if heading.matched != Matched::Map
            && (is_prose && !self.has_uncalculated(column)
                || unread.is_empty()
                || is_total && !read.is_empty())
        {
            return self.headings[column].set_aside();
        }
        let for_column = unread.iter().map(|&it| self.read_as_fix(column, it));
        let mut fixes: Vec<_> = likely.into_iter().collect();
        // A wide table is about several versions.
        let is_wide = self
            .fields()
            .any(|(_, field)| self.condition_of(field).is_some());

        if is_wide || !matcher.conditions_in(&heading.name).is_empty() || self.head.len() > 1 {
            fixes.extend(for_column);
        } else {
            fixes.extend(self.versions());
        }
        let text = "nothing says which version this is about".to_owned();
        self.ask(column, text, fixes, preview);
    }
}
