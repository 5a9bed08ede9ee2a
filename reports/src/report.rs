//! What a report says, apart from how it is shown.

use analysis::Dataset;
use data::Study;
use serde::Serialize;

use crate::figure::titled;
use crate::{Figure, Options, Result, Summary, Table, chapters};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    pub title: String,
    pub simulated: bool,
    /// Whether fewer people count than the protocol plans for.
    pub interim: bool,
    pub summary: Summary,
    /// The first has what the summary rests on.
    pub chapters: Vec<Chapter>,
}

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

impl Report {
    pub fn new(study: &Study, options: &Options) -> Result<Self> {
        Self::of(study, &Dataset::filtered(study, &options.filters)?, options)
    }

    /// `dataset` has the options' filters.
    pub(crate) fn of(study: &Study, dataset: &Dataset, options: &Options) -> Result<Self> {
        let grouping = dataset.grouping(options.by.as_deref())?;
        let mut chapters = chapters::all(&chapters::Subject {
            study,
            dataset,
            grouping,
            progress: &options.progress,
        })?;
        chapters
            .iter_mut()
            .flat_map(|chapter| &mut chapter.sections)
            .try_for_each(|section| section.label(dataset))?;
        Ok(Self {
            title: dataset.protocol.title.clone(),
            simulated: dataset.simulated,
            interim: dataset.is_interim(),
            summary: Summary::new(study, dataset),
            chapters,
        })
    }

    pub fn sections(&self) -> impl Iterator<Item = &Section> {
        self.chapters.iter().flat_map(|chapter| &chapter.sections)
    }

    /// In the order of their numbers.
    pub fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.sections().flat_map(|section| &section.figures)
    }

    /// In the order of their numbers.
    pub fn tables(&self) -> impl Iterator<Item = &Table> {
        self.sections().flat_map(|section| &section.tables)
    }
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
