//! What a report says, apart from how it is shown.

use analysis::{Dataset, Dropouts, MeasuredStudy, Results};
use serde::Serialize;
use study::Study;

use crate::{Chapter, Figure, Options, Result, Section, Summary, Table, chapters};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    pub title: String,
    pub simulated: bool,
    /// Whether it is of the pilots.
    pub pilots: bool,
    /// Whether fewer people count than the protocol plans for.
    pub interim: bool,
    pub summary: Summary,
    /// The first has what the summary rests on.
    pub chapters: Vec<Chapter>,
}

impl Report {
    pub fn new(measured: &MeasuredStudy, options: &Options) -> Result<Self> {
        let MeasuredStudy { study, summaries } = measured;
        let dataset = Dataset::filtered(study, summaries, &options.filters)?;
        let results = Results::new(&dataset, dataset.grouping(options.by.as_deref())?);
        Self::of(study, &dataset, &results, options)
    }

    /// `dataset` has the options' filters.
    pub(crate) fn of(
        study: &Study,
        dataset: &Dataset,
        results: &Results,
        options: &Options,
    ) -> Result<Self> {
        let grouping = dataset.grouping(options.by.as_deref())?;
        options.progress.check()?;
        let dropouts = &Dropouts::new(study, dataset);
        let mut chapters = chapters::all(&chapters::ReportData {
            study,
            dataset,
            grouping,
            results,
            dropouts,
            progress: &options.progress,
        })?;
        chapters
            .iter_mut()
            .flat_map(|chapter| &mut chapter.sections)
            .try_for_each(|section| section.label(dataset))?;
        Ok(Self {
            title: dataset.protocol.title.clone(),
            simulated: dataset.simulated,
            pilots: dataset.pilots,
            interim: dataset.is_interim(),
            summary: Summary::new(study, dataset, &results.conclusions, dropouts),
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
