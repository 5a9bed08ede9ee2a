//! The parts that a report is made of.

use analysis::Dataset;
use serde::Serialize;

use crate::figure::titled;
use crate::{Figure, Result, Table};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Chapter {
    pub title: String,
    /// Never empty. One without a title introduces the others.
    pub sections: Vec<Section>,
}

/// Shown in the order of its fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Section {
    pub title: String,
    /// `None` if it tests nothing.
    pub role: Option<Role>,
    pub paragraphs: Vec<String>,
    pub figures: Vec<Figure>,
    pub tables: Vec<Table>,
    /// How many of its figures and tables the page shows before it folds the rest away. `None` is all.
    fold: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Role {
    Primary,
    Exploratory,
}

impl Section {
    pub(crate) fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            ..Self::default()
        }
    }

    pub(crate) fn exploratory(title: impl Into<String>) -> Self {
        Self {
            role: Some(Role::Exploratory),
            ..Self::new(title)
        }
    }

    #[must_use]
    pub(crate) fn folded_after(self, shown: usize) -> Self {
        Self {
            fold: Some(shown),
            ..self
        }
    }

    /// Says on every part that can be copied out alone whether the data is simulated or filtered.
    pub(crate) fn label(&mut self, dataset: &Dataset) -> Result<()> {
        for table in &mut self.tables {
            table.title = titled(dataset, &table.title);
            table.notes.extend(dataset.filtered.clone());
        }
        let Some(filter) = &dataset.filtered else {
            return Ok(());
        };
        self.figures
            .iter_mut()
            .try_for_each(|figure| figure.add_footnote(filter))
    }

    /// Adds a paragraph, unless it is empty.
    #[must_use]
    pub(crate) fn say(mut self, paragraph: impl Into<String>) -> Self {
        self.paragraphs
            .extend(Some(paragraph.into()).filter(|text| !text.is_empty()));
        self
    }

    /// Adds a table, unless it has no rows.
    #[must_use]
    pub(crate) fn table(mut self, table: Table) -> Self {
        self.tables
            .extend(Some(table).filter(|table| !table.rows.is_empty()));
        self
    }
}
