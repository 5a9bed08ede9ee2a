//! The corrections that settle a problem.

use std::fmt;

use toml::Value;

use super::Decimal;
use super::map::{same, value};
use super::words::quoted;

/// One entry of a map. Shown, it is what to write there.
#[derive(Clone, Debug, PartialEq)]
pub enum Fix {
    Decimal(Decimal),
    Column {
        heading: String,
        field: String,
    },
    Ignore(String),
    Missing(String),
    /// What the file writes and what that stands for, and the same in a few words.
    Values {
        field: String,
        pairs: Vec<(String, String)>,
        label: String,
    },
}

impl Fix {
    /// Whether it gives `cell` a meaning.
    pub(super) fn covers(&self, cell: &str) -> bool {
        matches!(self, Self::Values { pairs, .. } if pairs.iter().any(|(from, _)| same(from, cell)))
    }

    /// What choosing it means.
    pub fn label(&self) -> String {
        match self {
            Self::Decimal(Decimal::Point) => "1,200 is 1200, and 1.200 is 1.2".to_owned(),
            Self::Decimal(Decimal::Comma) => "1.200 is 1200, and 1,200 is 1.2".to_owned(),
            Self::Column { heading, field } => format!("Read {} as {field}", quoted(heading)),
            Self::Ignore(heading) => format!("Do not read {}", quoted(heading)),
            Self::Missing(text) => format!("{} means no value", quoted(text)),
            Self::Values { label, .. } => label.clone(),
        }
    }
}

impl fmt::Display for Fix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let string = |text: &str| Value::from(text).to_string();
        match self {
            Self::Decimal(Decimal::Point) => f.write_str("decimal = \".\""),
            Self::Decimal(Decimal::Comma) => f.write_str("decimal = \",\""),
            Self::Column { heading, field } => write!(f, "columns.{field} = {}", string(heading)),
            Self::Ignore(heading) => write!(f, "ignore = [{}]", string(heading)),
            Self::Missing(text) => write!(f, "missing = [{}]", string(text)),
            Self::Values { field, pairs, .. } => {
                let pairs: Vec<_> = pairs
                    .iter()
                    .map(|(from, to)| format!("{} = {}", string(from), value(to)))
                    .collect();
                write!(f, "values.{field} = {{ {} }}", pairs.join(", "))
            }
        }
    }
}
