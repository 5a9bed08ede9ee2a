//! Whose row it is, and codes that may be nobody's.

use std::collections::{BTreeMap, BTreeSet};

use study::ParticipantCode;

use crate::columns::Layout;
use crate::field::Field;
use crate::sheet::Row;
use crate::signs::{is_blank, is_error, is_phrase};
use crate::vocabulary::VOCABULARY;
use crate::words::{has_digit, tidy, words};

pub(super) struct Codes<'a> {
    layout: &'a Layout<'a>,
    pub(super) column: usize,
    /// Whether a row is about one version or one question, so that a person has several.
    pub(super) is_long: bool,
    is_export: bool,
    /// Whether a code is written only in the first of its rows.
    is_sparse: bool,
    has_summary: bool,
    /// What most of the codes are like.
    are_numbered: bool,
    are_phrases: bool,
    are_trials: bool,
    /// By their keys, the map's codes to skip, and those that stand for others.
    skipped: BTreeSet<String>,
    meant: BTreeMap<String, String>,
}

impl<'a> Codes<'a> {
    pub(super) fn of_table(layout: &'a Layout<'a>) -> Self {
        let column = layout.column(&Field::Code).unwrap_or_default();
        let map = layout.matcher.map;
        let sample = layout.values(column);
        let most =
            |is: fn(&str) -> bool| sample.iter().filter(|it| is(it)).count() * 2 > sample.len();
        let is_long = layout.has(&Field::Version) || layout.has(&Field::Question);
        let is_total = |row: &Row<'_>| VOCABULARY.rows.total.has(label(*row, column));
        Self {
            layout,
            column,
            is_long,
            is_export: layout.is_export(),
            is_sparse: is_long && is_sparse(layout.body, column),
            has_summary: layout.body.iter().any(is_total),
            are_numbered: sample.iter().filter(|it| has_digit(it)).count() * 2 >= sample.len(),
            are_phrases: most(is_phrase),
            are_trials: most(is_trial),
            skipped: map.skip.iter().map(|code| key(code)).collect(),
            meant: map
                .pairs("participant")
                .map(|(from, to)| (key(from), to))
                .collect(),
        }
    }

    /// The row's code as text, which is empty if it has none. `above` is that of the row before.
    pub(super) fn of(&self, row: Row<'_>, above: &str) -> String {
        match self.written(row) {
            code if code.is_empty() && self.is_sparse => above.to_owned(),
            code if self.meant.is_empty() => code,
            code => self.meant.get(&key(&code)).cloned().unwrap_or(code),
        }
    }

    pub(super) fn written(&self, row: Row<'_>) -> String {
        let text = row.cell(self.column).trim();
        if self.is_export {
            return text.to_owned();
        }
        // Both `="007"` and `'007` keep a spreadsheet from dropping the zeros.
        let formula = text.strip_prefix("=\"").and_then(|it| it.strip_suffix('"'));
        let marked = text
            .strip_prefix('\'')
            .filter(|rest| rest.bytes().all(|byte| byte.is_ascii_digit()));
        let code = tidy(formula.or(marked).unwrap_or(text));
        if is_blank(&code) || is_error(&code) {
            String::new()
        } else {
            code
        }
    }

    pub(super) fn is_skipped(&self, row: Row<'_>, code: &str) -> bool {
        let has = |code: &str| self.skipped.contains(&key(code));
        !self.skipped.is_empty() && (has(code) || has(&self.written(row)))
    }

    /// The word that shows the row to be a summary of the others.
    pub(super) fn summary<'r>(&self, row: Row<'r>) -> Option<&'r str> {
        let rows = &VOCABULARY.rows;
        let label = label(row, self.column);
        let is_summary = rows.total.has(label) || rows.maybe_total.has(label);
        (self.has_summary && is_summary).then_some(label)
    }

    /// Why the code may be no participant's.
    pub(super) fn doubt(&self, row: Row<'_>, code: &str) -> Option<&'static str> {
        let rows = &VOCABULARY.rows;
        let words = words(code);
        let first = words.first()?;
        let is_odd = self.are_numbered && !has_digit(code);
        let is_first = self
            .layout
            .body
            .first()
            .is_some_and(|it| it.number() == row.number());
        let is_value = |cell: &str| has_digit(cell) || self.layout.matcher.is_label(cell);
        if is_trial(code) && !self.are_trials {
            Some("may be the code of a test")
        } else if rows.total.has(first)
            || rows.maybe_total.has(first) && (is_odd || code.contains(['=', '(']))
        {
            Some("may be a summary")
        } else if is_phrase(code) && !self.are_phrases {
            Some("is unlike the other codes")
        } else if is_odd && is_first && !row.filled().any(is_value) {
            Some("may begin a second row of headings")
        } else if code.contains("E+") && crate::number::is_number(code) {
            Some("is a long code whose last digits a spreadsheet has dropped")
        } else {
            None
        }
    }
}

/// By which two codes are compared.
pub(super) fn key(code: &str) -> String {
    let parsed = code.parse::<ParticipantCode>();
    parsed.map_or_else(|_| code.to_owned(), |code| code.key())
}

/// The code, or without one the row's first cell.
fn label(row: Row<'_>, column: usize) -> &str {
    match row.cell(column).trim() {
        "" => row.filled().next().unwrap_or_default(),
        code => code,
    }
}

fn is_trial(code: &str) -> bool {
    let unnumbered = |word: String| word.trim_matches(char::is_numeric).to_owned();
    let words: Vec<_> = words(code).into_iter().map(unnumbered).collect();
    VOCABULARY.rows.trial_code.has_any(&words)
}

/// Whether no code is written twice, and about every second row or more has none, but not the first.
fn is_sparse(body: &[Row<'_>], column: usize) -> bool {
    let codes = || body.iter().map(|row| row.cell(column).trim());
    let mut seen = BTreeSet::new();
    codes().next().is_some_and(|code| !code.is_empty())
        && codes().all(|code| code.is_empty() || seen.insert(code))
        && seen.len() * 5 <= body.len() * 3
}
