//! Being certain of the column of codes. `ID` is the code in a table typed by hand, but a survey tool's counts responses.

use std::collections::BTreeSet;

use super::Layout;
use crate::field::{CODE, Field};
use crate::fix::Fix;
use crate::preview::{Matched, Preview};
use crate::signs::{is_moment, is_phrase};
use crate::vocabulary::VOCABULARY;
use crate::words::{alternatives, has_digit, has_letter, key};

/// The most columns that are offered as the code.
const OFFERED: usize = 8;
/// The ids that tools make up are longer than this, and the codes that people type seldom are.
const TYPED_CHARS: usize = 8;

impl Layout<'_> {
    /// Takes `ID` for the code, until [`Self::settle_code`] has looked at it.
    pub(super) fn fall_back_on_id(&mut self) {
        let is_id = |column: &usize| {
            self.headings[*column]
                .texts
                .iter()
                .any(|it| key(it) == "id")
        };
        if !self.has_codes()
            && let Some(column) = self.open_columns().into_iter().find(is_id)
        {
            self.headings[column].read_as(CODE, Matched::Values);
        }
    }

    /// Asks, unless some column is certainly the code.
    pub(super) fn settle_code(&mut self, preview: &mut Preview) {
        let column = self.column(&Field::Code);
        if column.is_some_and(|it| self.headings[it].matched != Matched::Values) {
            return;
        }
        let (mut offered, mut others): (Vec<_>, Vec<_>) = self
            .open_columns()
            .into_iter()
            .filter(|&column| !self.values(column).is_empty())
            .partition(|&column| self.could_be_code(column));
        let text = match column {
            Some(id) if self.is_typed(id) && !offered.iter().any(|it| self.is_typed(*it)) => return,
            Some(_) if offered.is_empty() && !self.is_from_a_tool() => return,
            Some(id) => {
                let names = offered.iter().map(|&it| self.headings[it].name.as_str());
                let text = match alternatives(names).as_str() {
                    "" => "no column holds the participant's code, unless `ID` does".to_owned(),
                    rivals => format!("the participant's code could be `ID` or {rivals}"),
                };
                self.headings[id].set_aside();
                offered.truncate(OFFERED - 1);
                offered.push(id);
                format!("{text}. A survey tool's `ID` only counts responses")
            }
            None => {
                offered.append(&mut others);
                "no column holds the participant's code, as far as the headings show".to_owned()
            }
        };
        let fixes = offered.iter().take(OFFERED);
        let fixes = fixes.map(|&column| self.read_as_fix(column, CODE));
        let fixes = fixes.chain([Fix::SkipTable(self.id())]);
        preview.refuse(self.place().says(text).fixed_by(fixes));
    }

    /// Whether the values are such as `P07` or `007`, which no tool counts with.
    fn is_typed(&self, column: usize) -> bool {
        let is_typed = |value: &&str| {
            value.len() <= TYPED_CHARS
                && has_digit(value)
                && (has_letter(value) || value.starts_with('0'))
        };
        let values = self.values(column);
        let typed = values.iter().copied().filter(is_typed).count();
        typed * 2 > values.len() && values != ["0"]
    }

    /// By its headings, or in any language by having both a start and an end.
    fn is_from_a_tool(&self) -> bool {
        let has_times = |column: &usize| {
            let first = self.values(*column).into_iter().next();
            first.is_some_and(|value| is_moment(value) && value.contains(':'))
        };
        let mut texts = self.headings.iter().flat_map(|heading| &heading.texts);
        texts.any(|text| VOCABULARY.headings.tool.has(text))
            || self.open_columns().into_iter().filter(has_times).count() > 1
    }

    /// Whether most rows have a short value of their own in it.
    fn could_be_code(&self, column: usize) -> bool {
        let heading = &self.headings[column];
        let values = self.values(column);
        let is_short = |value: &&str| !is_phrase(value) && !is_moment(value);
        let distinct: BTreeSet<_> = values.iter().copied().filter(is_short).collect();
        let rows_a_person = if self.has(&Field::Question) {
            self.matcher.targets.len()
        } else if self.has(&Field::Version) {
            self.matcher.protocol.conditions.len()
        } else {
            1
        };
        let rows = self.body.len().min(super::SAMPLE_VALUES);
        distinct.len() * rows_a_person * 2 >= rows
            && !distinct.is_empty()
            && !VOCABULARY.headings.never_code.has(&heading.name)
            && self.matcher.conditions_in(&heading.name).is_empty()
    }
}
