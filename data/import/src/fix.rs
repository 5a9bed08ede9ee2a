//! The corrections that settle a problem.

use std::fmt;

use study::ParticipantCode;
use toml_writer::{ToTomlValue, TomlStringBuilder};

use crate::number::{self, Decimal};
use crate::words::quoted;

/// One entry of a map. Shown, it is what to write there.
#[derive(Clone, Debug, PartialEq)]
pub enum Fix {
    Decimal(Decimal),
    Encoding(String),
    Column {
        heading: String,
        field: String,
    },
    Ignore(String),
    Missing(String),
    /// The id of a question in which words that are no option are the answer to “other, namely”.
    Other(String),
    /// What the file writes and what that stands for, and the same in a few words.
    Values {
        field: String,
        pairs: Vec<(String, String)>,
        label: String,
    },
    /// Each row by its number, with the code that stands in it.
    Rows {
        choice: RowChoice,
        sheet: String,
        rows: Vec<(usize, String)>,
    },
    SkipCodes(Vec<String>),
    SkipTable(String),
    /// The condition that a whole table is about, by its id and by its name.
    Version {
        table: String,
        id: String,
        name: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowChoice {
    Skip,
    Keep,
}

impl Fix {
    /// In `field`, `written` stands for `meant`.
    pub(super) fn meaning(field: &str, written: &str, meant: &str, label: String) -> Self {
        Self::Values {
            field: field.to_owned(),
            pairs: vec![(written.to_owned(), meant.to_owned())],
            label,
        }
    }

    pub(super) fn skip(code: &ParticipantCode) -> Self {
        Self::SkipCodes(vec![code.to_string()])
    }

    /// The same choice about the rows or the people of both. `None` unless they are such choices.
    pub(super) fn joined(&self, other: &Self) -> Option<Self> {
        fn both<T: Clone + PartialEq>(known: &[T], more: &[T]) -> Vec<T> {
            let more = more.iter().filter(|it| !known.contains(it));
            known.iter().chain(more).cloned().collect()
        }
        match (self, other) {
            (Self::SkipCodes(known), Self::SkipCodes(more)) => {
                Some(Self::SkipCodes(both(known, more)))
            }
            (
                Self::Rows {
                    choice,
                    sheet,
                    rows,
                },
                Self::Rows {
                    choice: alike,
                    rows: more,
                    ..
                },
            ) if choice == alike => Some(Self::Rows {
                choice: *choice,
                sheet: sheet.clone(),
                rows: both(rows, more),
            }),
            _ => None,
        }
    }

    /// Whether it gives the number in `cell` a meaning.
    pub(super) fn covers(&self, cell: &str) -> bool {
        let Self::Values { pairs, .. } = self else {
            return false;
        };
        pairs.iter().any(|(from, _)| number::are_equal(from, cell))
    }

    /// What choosing it means.
    pub fn label(&self) -> String {
        match self {
            Self::Decimal(Decimal::Point) => "1,200 is 1200, and 1.200 is 1.2".to_owned(),
            Self::Decimal(Decimal::Comma) => "1.200 is 1200, and 1,200 is 1.2".to_owned(),
            Self::Encoding(name) => format!("The file is in {name}"),
            Self::Column { heading, field } => format!("Read {} as {field}", brief(heading)),
            Self::Ignore(heading) => format!("Do not read {}", brief(heading)),
            Self::Missing(text) => format!("{} means no value", quoted(text)),
            Self::Other(_) => {
                "Words that are no option are the answer to “other, namely”".to_owned()
            }
            Self::Values { label, .. } => label.clone(),
            Self::Rows { choice, rows, .. } => {
                let verb = match choice {
                    RowChoice::Skip => "Skip",
                    RowChoice::Keep => "Read",
                };
                match &rows[..] {
                    [(row, code)] if code.is_empty() => format!("{verb} row {row}"),
                    [(row, code)] => format!("{verb} row {row} ({code})"),
                    _ => format!("{verb} these {} rows", rows.len()),
                }
            }
            Self::SkipCodes(codes) => match &codes[..] {
                [code] => format!("Skip participant {code}"),
                _ => format!("Skip these {} participants", codes.len()),
            },
            Self::SkipTable(table) => format!("Do not read {}", quoted(table)),
            Self::Version { name, .. } => format!("The whole table is about {name}"),
        }
    }
}

impl fmt::Display for Fix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Decimal(Decimal::Point) => f.write_str("decimal = \".\""),
            Self::Decimal(Decimal::Comma) => f.write_str("decimal = \",\""),
            Self::Encoding(name) => write!(f, "encoding = {}", string(name)),
            Self::Column { heading, field } => write!(f, "columns.{field} = {}", string(heading)),
            Self::Ignore(heading) => write!(f, "ignore = [{}]", string(heading)),
            Self::Missing(text) => write!(f, "missing = [{}]", string(text)),
            Self::Other(question) => write!(f, "other = [{}]", string(question)),
            Self::Values { field, pairs, .. } => {
                // A number if that loses nothing, as it would of `007`.
                let pair = |(from, to): &(String, String)| match to.parse::<i64>() {
                    Ok(number) if number.to_string() == *to => format!("{} = {to}", string(from)),
                    _ => format!("{} = {}", string(from), string(to)),
                };
                let pairs: Vec<_> = pairs.iter().map(pair).collect();
                write!(f, "values.{field} = {{ {} }}", pairs.join(", "))
            }
            Self::Rows {
                choice,
                sheet,
                rows,
            } => {
                let list = match choice {
                    RowChoice::Skip => "skip_rows",
                    RowChoice::Keep => "keep_rows",
                };
                let pair = |(row, code): &(usize, String)| format!("{row} = {}", string(code));
                let pairs: Vec<_> = rows.iter().map(pair).collect();
                write!(f, "{list}.{} = {{ {} }}", string(sheet), pairs.join(", "))
            }
            Self::SkipCodes(codes) => {
                let codes: Vec<_> = codes.iter().map(|code| string(code)).collect();
                write!(f, "skip = [{}]", codes.join(", "))
            }
            Self::SkipTable(table) => write!(f, "skip_tables = [{}]", string(table)),
            Self::Version { table, id, .. } => {
                write!(f, "versions.{} = {}", string(table), string(id))
            }
        }
    }
}

/// A heading that fits into a menu. A grid's headings differ only at their ends, so a long one loses its middle.
fn brief(heading: &str) -> String {
    const ENDS: usize = 30;
    let mut chars: Vec<_> = heading.chars().collect();
    if chars.len() > 2 * ENDS + 1 {
        chars.splice(ENDS..chars.len() - ENDS, ['…']);
    }
    quoted(&String::from_iter(chars))
}

/// On one line and in plain quotes, so that it serves as a key too.
fn string(text: &str) -> String {
    TomlStringBuilder::new(text).as_basic().to_toml_value()
}
