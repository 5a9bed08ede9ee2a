//! The measures of play in each condition: described, and not tested.

use analysis::measures::{EVALUATOR, PlayMeasure};
use analysis::{Dataset, Outcome, Source};

use crate::table::NONE;
use crate::words::fixed;
use crate::{Figure, Result, Section, Table};

pub(super) fn section(dataset: &Dataset) -> Result<Section> {
    let mut section = Section::new("Skill, luck and pace")
        .say(format!(
            "These measures differ between versions even if nobody plays differently, so they are described and not \
             tested across them. Accuracy, regret, risk and luck rest on one evaluator, {EVALUATOR}. Its regret favours \
             survival over stacking for four rows, and its accuracy allows for both. The app’s Results tab \
             plots any measure by any question."
        ))
        .table(medians(dataset));
    if let Some(accuracy) = dataset.outcome(&PlayMeasure::ACCURACY.id()) {
        let figure = Figure::boxes(dataset, "Accuracy by condition", accuracy, None)?;
        section = section.say(PlayMeasure::ACCURACY.meaning);
        section.figures.push(figure);
    }
    Ok(section)
}

fn medians(dataset: &Dataset) -> Table {
    let row = |outcome: &Outcome| {
        let Source::Measure(measure) = outcome.source else {
            return None;
        };
        let mut row = vec![measure.axis.to_owned()];
        for condition in dataset.scored() {
            let mut samples = outcome.samples.iter();
            let sample = samples.find(|it| it.condition.index == condition.index);
            let numbers = sample.and_then(|it| it.descriptives());
            row.push(numbers.map_or(NONE.to_owned(), |it| fixed(it.median, 1)));
        }
        Some(row)
    };
    let columns: Vec<_> = dataset.scored().map(|it| it.name.as_str()).collect();
    let rows = dataset.measured().filter_map(row);
    Table::new("The median of each measure, by condition", &["Measure"], &columns, rows).noting([
        "The evaluator’s units mean something else in each version. Risk, luck and the use of the sides need \
         superpositions. The export’s codebook defines each measure.",
    ])
}
