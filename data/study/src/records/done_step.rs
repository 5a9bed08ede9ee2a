//! What is kept of a step once it is done.

use std::fmt;
use std::str::FromStr;

use crate::Time;

// How the ids of some steps begin.
pub(crate) const GAME: &str = "game";
pub(crate) const PRACTICE: &str = "practice";
pub(crate) const END_OF_VISIT: &str = "end of visit";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DoneStep {
    /// See [`Step::id`](crate::flow::Step::id).
    pub id: String,
    pub at: Time,
    /// How long it was on screen. Unknown for a step that format 1 stored.
    pub ms: Option<u32>,
    /// Its items as they were shown. Empty unless something on it was in a random order.
    pub shown: Vec<Shown>,
}

/// An item on a page. It is written as `colour`, or as `colour=3,1,2` with its options.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shown {
    pub item: String,
    /// The codes from top to bottom, if they were in a random order.
    pub options: Vec<i32>,
}

impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.item)?;
        for (index, code) in self.options.iter().enumerate() {
            write!(f, "{}{code}", if index == 0 { '=' } else { ',' })?;
        }
        Ok(())
    }
}

impl FromStr for Shown {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (item, options) = text.split_once('=').unwrap_or((text, ""));
        Ok(Self {
            item: item.to_owned(),
            options: options
                .split_terminator(',')
                .map(str::parse)
                .collect::<Result<_, _>>()?,
        })
    }
}
