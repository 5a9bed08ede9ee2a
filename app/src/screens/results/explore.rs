//! The report's section for any outcome, by any question.

use reports::Section;

use super::latest::Scope;
use super::section::SectionView;

#[derive(Clone, Default, PartialEq)]
pub(super) struct Exploring {
    pub(super) outcome: String,
    pub(super) by: Option<String>,
    /// The one panel to show of a grouped figure, since all of them are small in a low window.
    pub(super) condition: Option<String>,
}

pub(super) fn explore(
    (
        scope,
        Exploring {
            outcome,
            by,
            condition,
        },
    ): &(Scope, Exploring),
) -> anyhow::Result<SectionView> {
    let dataset = scope.dataset()?;
    let grouping = by
        .as_deref()
        .map(|id| dataset.grouping(Some(id)))
        .transpose()?
        .flatten();
    let absent =
        || analysis::Error::Filter("Nobody who passes the filter was asked this.".to_owned());
    let outcome = dataset.outcome(outcome).ok_or_else(absent)?;
    let mut section = Section::of_outcome(&dataset, outcome, grouping)?;
    // Only the figure narrows: tests of one condition alone would escape the correction for the others.
    if let (Some(condition), Some(_), Some(figure)) = (
        condition.as_ref().filter(|_| !outcome.is_personal()),
        grouping,
        section.figures.first_mut(),
    ) {
        let mut narrow = outcome.clone();
        narrow
            .samples
            .retain(|sample| sample.condition.id == *condition);
        match Section::of_outcome(&dataset, &narrow, grouping)?
            .figures
            .into_iter()
            .next()
        {
            Some(panel) => {
                *figure = panel;
                figure.id += &format!("-{condition}");
            }
            None => figure.caption.insert_str(
                0,
                "The chosen condition has no values, so the others are shown. ",
            ),
        }
    }
    Ok(SectionView::new(section))
}
