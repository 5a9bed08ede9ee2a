//! Tables for reading, as text that any medium can lay out.

use serde::Serialize;

/// Stands where a number does not exist. A note says why.
pub(crate) const NONE: &str = "–";

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Table {
    pub title: String,
    pub header: Vec<String>,
    /// How many columns, from the left, hold words. The rest hold numbers.
    pub text_columns: usize,
    /// A row with an empty first cell belongs to the row above.
    pub rows: Vec<Vec<String>>,
    /// Sentences to show below it: what is undefined, what to distrust, and who was left out.
    pub notes: Vec<String>,
}

impl Table {
    pub(crate) fn new(
        title: impl Into<String>,
        words: &[&str],
        numbers: &[&str],
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> Self {
        Self {
            title: title.into(),
            header: words
                .iter()
                .chain(numbers)
                .map(|&name| name.to_owned())
                .collect(),
            text_columns: words.len(),
            rows: rows.into_iter().collect(),
            notes: Vec::new(),
        }
    }

    #[must_use]
    pub(crate) fn noting(mut self, notes: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.notes.extend(notes.into_iter().map(Into::into));
        self
    }

    /// Empties each first cell that repeats the one above.
    #[must_use]
    pub(crate) fn nested(mut self) -> Self {
        for index in (1..self.rows.len()).rev() {
            if self.rows[index][0] == self.rows[index - 1][0] {
                self.rows[index][0].clear();
            }
        }
        self
    }
}
