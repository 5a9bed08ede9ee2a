//! What the columns that are not read say about a row: that it is a preview, unfinished, or not meant to count.

use crate::columns::Layout;
use crate::number;
use crate::sheet::Row;
use crate::signs::{flag, is_blank, is_moment};
use crate::vocabulary::{List, VOCABULARY};
use crate::words::{has_letter, key, words};

/// Qualtrics' numbers for a response: bit 0 is a preview, bit 1 a test and bit 3 spam.
const QUALTRICS_NOT_REAL: u32 = 0b1011;
/// Its real responses: online, imported, offline and in an employee survey.
const QUALTRICS_REAL: [u32; 4] = [0, 4, 16, 32];

/// In a longer remark, `test` is more likely just a word.
const TRIAL_WORDS: usize = 6;

pub(super) struct Status {
    columns: Vec<(usize, Role)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// Qualtrics' `Status`, whose real responses are `IP Address` or 0 in any language.
    ResponseType,
    /// Says in words what kind of row it is.
    Kind,
    /// A yes marks a test.
    Trial,
    /// A yes marks someone who should not count.
    Dropped,
    /// A no does.
    Kept,
    /// Holds this for a finished response.
    Finished(Completion),
    Remarks,
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Completion {
    Yes,
    Date,
    /// 100 per cent, or REDCap's 2.
    Number(u32),
}

impl Status {
    pub(super) fn of(layout: &Layout<'_>) -> Self {
        let mut headings = layout.headings.iter().flat_map(|heading| &heading.texts);
        let is_qualtrics =
            layout.head.len() == 3 || headings.any(|it| VOCABULARY.headings.qualtrics.has(it));
        let columns = layout.open_columns().into_iter();
        let columns = columns.filter(|_| !layout.is_export());
        Self {
            columns: columns
                .map(|it| (it, role(layout, it, is_qualtrics)))
                .collect(),
        }
    }

    fn cells<'a>(&self, row: Row<'a>) -> impl Iterator<Item = (usize, Role, &'a str)> {
        let cell = move |&(column, role): &(usize, Role)| (column, role, row.cell(column).trim());
        self.columns.iter().map(cell)
    }

    /// Whether it is certainly a preview, a test or spam.
    pub(super) fn is_trial(&self, row: Row<'_>) -> bool {
        let trial = &VOCABULARY.rows.trial;
        self.cells(row).any(|(_, role, cell)| match role {
            Role::ResponseType => match whole(cell) {
                Some(bits) => bits & QUALTRICS_NOT_REAL != 0,
                None => trial.has_any(&words(cell)),
            },
            Role::Kind => trial.has(cell) || ["surveypreview", "surveytest"].contains(&&*key(cell)),
            Role::Trial => flag(cell) == Some(true),
            _ => false,
        })
    }

    /// The column whose cell suggests that the row should not count.
    pub(super) fn doubt(&self, row: Row<'_>) -> Option<usize> {
        let rows = &VOCABULARY.rows;
        let is_doubtful = |role, cell: &str| match role {
            Role::ResponseType => match whole(cell) {
                Some(number) => !QUALTRICS_REAL.contains(&number),
                None => !cell.contains("IP") && !["offline", "imported"].contains(&&*key(cell)),
            },
            Role::Kind | Role::Remarks => {
                let words = words(cell);
                let is_trial = words.len() <= TRIAL_WORDS && rows.trial.has_any(&words);
                is_trial || rows.withdrawn.has_any(&words) || rows.dropped.has(cell)
            }
            Role::Trial | Role::Dropped => flag(cell) != Some(false),
            Role::Kept => flag(cell) == Some(false),
            Role::Finished(_) | Role::Other => has_letter(cell) && rows.dropped.has(cell),
        };
        let mut cells = self.cells(row).filter(|(_, _, cell)| !is_blank(cell));
        cells.find_map(|(column, role, cell)| is_doubtful(role, cell).then_some(column))
    }

    pub(super) fn is_unfinished(&self, row: Row<'_>) -> bool {
        self.cells(row).any(|(_, role, cell)| match role {
            Role::Kind | Role::Finished(_) if VOCABULARY.rows.unfinished.has(cell) => true,
            Role::Finished(Completion::Yes) => flag(cell) == Some(false),
            Role::Finished(Completion::Date) => is_blank(cell),
            Role::Finished(Completion::Number(full)) => whole(cell).is_some_and(|it| it < full),
            _ => false,
        })
    }
}

fn role(layout: &Layout<'_>, column: usize, is_qualtrics: bool) -> Role {
    let rows = &VOCABULARY.rows;
    let texts = &layout.headings[column].texts;
    let is = |list: &List| texts.iter().any(|text| list.has(text));
    let values = layout.values(column);
    let has_flags = values.iter().any(|value| flag(value).is_some());
    let is_response_type = |value: &&str| {
        value.contains("IP")
            || is_qualtrics && whole(value).is_some_and(|it| QUALTRICS_REAL.contains(&it))
    };
    if is(&rows.status_column) && values.iter().any(is_response_type) {
        Role::ResponseType
    } else if is(&rows.status_column) {
        Role::Kind
    } else if is(&rows.trial_column) && has_flags {
        Role::Trial
    } else if is(&rows.dropped_column)
        && (has_flags || !values.iter().all(|it| number::is_number(it)))
    {
        Role::Dropped
    } else if is(&rows.kept_column) {
        Role::Kept
    } else if is(&rows.finished_column) || texts.iter().any(|it| it.ends_with("_complete")) {
        let highest = values.iter().filter_map(|value| whole(value)).max();
        Role::Finished(match highest {
            _ if values.iter().any(|value| is_moment(value)) => Completion::Date,
            Some(full @ (2 | 100)) => Completion::Number(full),
            _ => Completion::Yes,
        })
    } else if is(&rows.remarks_column) || is(&rows.trial_column) {
        Role::Remarks
    } else {
        Role::Other
    }
}

fn whole(text: &str) -> Option<u32> {
    number::largest(text.trim_end_matches('%')).map(|number| number as u32)
}
