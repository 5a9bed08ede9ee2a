//! The report's chapters: a file each, and one list.

mod answers;
mod arms;
mod assignment;
mod design;
mod dropouts;
mod flow;
mod learning;
mod methods;
mod model;
mod modes;
mod order;
mod participants;
mod quality;
mod questions;
mod reliability;
mod results;
mod scales;
mod strategy;
mod tasks;
mod thesis;

use std::collections::BTreeSet;

use analysis::{Condition, Dataset, Dropouts, Grouping, Results};
use study::protocol::{self, Item};
use study::{Progress, Revision, Study};

use crate::{Chapter, Result, Section};

type WriteChapter = fn(&ReportData) -> Result<Vec<Section>>;

/// In the order of reading. A chapter with no section is left out.
const CHAPTERS: &[(&str, WriteChapter)] = &[
    ("Primary outcomes", results::primary),
    ("Participants", participants::sections),
    ("Data quality", quality::sections),
    ("Scales", scales::sections),
    ("Exploratory results", results::exploratory),
    ("Learning", learning::sections),
    ("Other games", tasks::sections),
    ("Skill, luck and strategy", strategy::sections),
    ("Comparison with the thesis", thesis::sections),
    ("Other answers", answers::sections),
    ("Methods", methods::sections),
];

/// What the chapters are written about.
pub(crate) struct ReportData<'a> {
    pub study: &'a Study,
    pub dataset: &'a Dataset,
    /// The one that was asked for, or else the protocol's.
    pub grouping: Option<&'a Grouping>,
    pub results: &'a Results,
    pub dropouts: &'a Dropouts,
    pub progress: &'a Progress,
}

pub(crate) fn all(data: &ReportData) -> Result<Vec<Chapter>> {
    let chapter = |(title, write): &(&str, WriteChapter)| {
        Ok(Chapter {
            title: (*title).to_owned(),
            sections: write(data)?,
        })
    };
    let mut chapters = crate::watched(CHAPTERS, data.progress, chapter)?;
    chapters.retain(|chapter| !chapter.sections.is_empty());
    Ok(chapters)
}

impl ReportData<'_> {
    /// The revisions that someone who counts took part under, oldest first.
    fn revisions(&self) -> impl DoubleEndedIterator<Item = &Revision> {
        self.study.revisions.iter().filter(|it| {
            self.dataset
                .people
                .iter()
                .any(|person| person.revision == it.id)
        })
    }

    /// Each item in the newest form that anyone was asked.
    fn items(&self) -> Vec<&Item> {
        let mut seen = BTreeSet::new();
        self.revisions()
            .rev()
            .flat_map(|it| &it.protocol.items)
            .filter(|item| seen.insert(&item.id))
            .collect()
    }

    /// What the protocol last said about a condition with these rules.
    fn planned(&self, condition: &Condition) -> Option<&protocol::Condition> {
        let forms = self
            .revisions()
            .rev()
            .filter_map(|it| it.protocol.condition(&condition.protocol_id));
        forms
            .into_iter()
            .find(|planned| Some(&planned.setup) == condition.setup.as_ref())
    }

    /// The name of the condition that an item is about.
    fn condition_of(&self, item: &Item) -> Option<&str> {
        let id = item.condition.as_ref()?;
        Some(
            &self
                .revisions()
                .rev()
                .find_map(|it| it.protocol.condition(id))?
                .name,
        )
    }
}
