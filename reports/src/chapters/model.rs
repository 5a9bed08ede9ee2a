//! The mixed model of score by condition and group.

use analysis::Grouping;
use analysis::models::{GroupModel, Term};

use super::ReportData;
use crate::words::{counted, fixed};
use crate::{Figure, Result, Section, Table, apa};

pub(super) fn sections(data: &ReportData) -> Result<Vec<Section>> {
    let mut sections = Vec::new();
    for grouping in data
        .dataset
        .groupings
        .iter()
        .filter(|_| data.dataset.score().has_values())
    {
        let section = Section::exploratory(format!(
            "A mixed model of score by condition and {}",
            grouping.noun
        ));
        match data.results.model(grouping) {
            None => {}
            Some(Err(why)) => {
                sections.push(section.say(format!("It could not be fitted, because {why}.")))
            }
            Some(Ok(model)) => {
                let mut section = section
                    .say(fitted(model))
                    .say(interaction(grouping, model))
                    .table(table(model));
                section
                    .figures
                    .push(Figure::estimates(data.dataset, grouping, model)?);
                sections.push(section);
            }
        }
    }
    Ok(sections)
}

fn fitted(model: &GroupModel) -> String {
    let has_order = model.terms.iter().any(|term| term.id == "position");
    format!(
        "The model takes log(score + 100) in {} of {}, with a random intercept for each person. {}",
        counted(model.games, "game"),
        counted(model.people, "participant"),
        if has_order {
            "It allows for each game’s position in the session."
        } else {
            "The order of play is unknown or the same for everyone, so it has no term."
        }
    )
}

fn interaction(grouping: &Grouping, model: &GroupModel) -> String {
    let subject = format!("The interaction of condition and {}", grouping.noun);
    match (model.interaction, model.interaction_check) {
        (Err(why), _) => format!("{subject} could not be tested, because {why}."),
        (Ok(test), Err(why)) => format!(
            "{subject} gave {}. No conclusion is drawn, because {why}.",
            apa::joint(test)
        ),
        (Ok(test), Ok(check)) => format!(
            "{subject} gave {}. A jackknife over people, which does not assume equal variances, gave {}. The \
             conclusion takes the larger p.",
            apa::joint(test),
            apa::joint(check)
        ),
    }
}

fn table(model: &GroupModel) -> Table {
    let row = |Term {
                   label, estimate, ..
               }: &Term| {
        vec![
            label.clone(),
            fixed(estimate.value, 3),
            fixed(estimate.error, 3),
            fixed(estimate.df, 1),
            fixed(estimate.t(), 2),
            apa::p_cell(Some(estimate.p())),
        ]
    };
    let columns = ["Estimate", "SE", "df", "t", "p"];
    Table::new("The mixed model of log(score + 100)", &["Term"], &columns, model.terms.iter().map(row)).noting([format!(
        "Fitted by REML, with Satterthwaite’s degrees of freedom and no correction. The standard deviation is {} \
         between people and {} within them.",
        fixed(model.sd_person, 3),
        fixed(model.sd_residual, 3)
    )])
}
