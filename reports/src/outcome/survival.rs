//! Rounds survived where games reached their limit, as Kaplan and Meier's estimates.

use analysis::{Grouping, Outcome, Sample};

use crate::Table;
use crate::table::NONE;
use crate::words::number;

const COLUMNS: [&str; 6] = ["n", "At the limit", "Q1", "Mdn", "Q3", "95% CI of Mdn"];
const NOTE: &str = "A game that reached its limit is censored: it is known only to have lasted that long. A dash is a \
                    number that the games did not reach. An entangled pair is one round.";

pub(super) fn by_condition(title: &str, outcome: &Outcome) -> Table {
    let row = |sample: &Sample| [vec![sample.condition.name.clone()], cells(sample)].concat();
    let title = format!("{title}: Kaplan–Meier estimates");
    Table::new(
        title,
        &["Condition"],
        &COLUMNS,
        outcome.samples.iter().map(row),
    )
    .noting([NOTE])
}

pub(super) fn by_group(title: &str, outcome: &Outcome, grouping: &Grouping) -> Table {
    let parts = outcome
        .samples
        .iter()
        .flat_map(|sample| grouping.split(sample));
    let rows = parts
        .filter(|(_, part)| !part.values.is_empty())
        .map(|(group, part)| {
            [
                vec![part.condition.name.clone(), group.label.clone()],
                cells(&part),
            ]
            .concat()
        });
    let title = format!("{title}: Kaplan–Meier estimates");
    Table::new(title, &["Condition", &grouping.label], &COLUMNS, rows)
        .nested()
        .noting([NOTE])
}

fn cells(sample: &Sample) -> Vec<String> {
    let curve = sample.curve();
    let rounds = |value: Option<f64>| value.map_or(NONE.to_owned(), number);
    let censored = sample.values.iter().filter(|value| value.censored).count();
    let [low, high] = curve.median_interval().map(rounds);
    let mut cells = vec![sample.values.len().to_string(), censored.to_string()];
    cells.extend([0.25, 0.5, 0.75].map(|share| rounds(curve.quantile(share))));
    cells.push(format!("[{low}, {high}]"));
    cells
}
