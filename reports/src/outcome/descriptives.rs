//! The numbers behind the boxes.

use analysis::{Comparison, Dataset, Descriptives, Grouping, Median, Outcome, Sample};

use crate::table::NONE;
use crate::words::{counted, fixed, number};
use crate::{Table, apa, notes};

pub(crate) const COLUMNS: [&str; 8] = ["n", "M", "SD", "Min", "Q1", "Mdn", "Q3", "Max"];

const CENSORED_COLUMNS: [&str; 6] = ["n", "At the limit", "Q1", "Mdn", "Q3", "95% CI of Mdn"];
const CENSORED_NOTE: &str = "A game that reached its limit is censored: it is known only to have lasted that long. A dash \
                             is a number that the games did not reach. An entangled pair is one round.";

/// A row for each of `samples`, which come with the cells under `words`.
fn table(
    title: &str,
    outcome: &Outcome,
    words: &[&str],
    samples: impl Iterator<Item = (Vec<String>, Sample)>,
) -> Table {
    if outcome.is_censored() {
        let rows = samples.map(|(names, sample)| [names, censored_cells(&sample)].concat());
        Table::new(
            format!("{title}: Kaplan–Meier estimates"),
            words,
            &CENSORED_COLUMNS,
            rows,
        )
        .noting([CENSORED_NOTE])
    } else {
        let rows =
            samples.map(|(names, sample)| [names, cells(outcome, sample.descriptives())].concat());
        Table::new(title, words, &COLUMNS, rows)
    }
}

pub(super) fn by_condition(
    dataset: &Dataset,
    title: &str,
    outcome: &Outcome,
    comparison: &Comparison,
) -> Table {
    let samples = outcome
        .samples
        .iter()
        .map(|it| (vec![it.condition.heading().to_owned()], it.clone()));
    let mut table = table(title, outcome, &["Condition"], samples);
    if outcome.is_censored() {
        return table;
    }
    table.header.push("95% CI of Mdn".to_owned());
    for (row, median) in table.rows.iter_mut().zip(&comparison.medians) {
        row.push(apa::interval(median.interval, number));
    }

    let clauses = |median: &Median| {
        let missing = median
            .interval
            .err()
            .map(|why| format!("there is no interval, because {why}"));
        let limited = (median.at_limit > 0).then(|| {
            format!(
                "{} reached a game’s limit and might have gone further",
                counted(median.at_limit, "participant")
            )
        });
        missing
            .into_iter()
            .chain(limited)
            .chain(notes::left_out(dataset, &median.left_out))
            .collect()
    };
    let clauses = comparison
        .medians
        .iter()
        .map(|median| (median.condition.name.clone(), clauses(median)));
    table.noting(notes::gathered(clauses.collect()))
}

pub(crate) fn by_group(title: &str, outcome: &Outcome, grouping: &Grouping) -> Table {
    let parts = outcome
        .samples
        .iter()
        .flat_map(|sample| grouping.split(sample));
    let parts = parts.filter(|(_, part)| !part.values.is_empty());
    let named = parts.map(|(group, part)| {
        (
            vec![part.condition.heading().to_owned(), group.label.clone()],
            part,
        )
    });
    let table = table(title, outcome, &["Condition", &grouping.label], named).nested();
    let is_whole = table.rows.len() == outcome.samples.len() * grouping.groups.len();
    table.noting((!is_whole).then_some("An empty group has no row."))
}

fn censored_cells(sample: &Sample) -> Vec<String> {
    let curve = sample.curve();
    let rounds = |value: Option<f64>| value.map_or(NONE.to_owned(), number);
    let censored = sample.values.iter().filter(|value| value.censored).count();
    let [low, high] = curve.median_interval().map(rounds);
    let mut cells = vec![sample.values.len().to_string(), censored.to_string()];
    cells.extend([0.25, 0.5, 0.75].map(|share| rounds(curve.quantile(share))));
    cells.push(format!("[{low}, {high}]"));
    cells
}

pub(crate) fn cells(outcome: &Outcome, numbers: Option<Descriptives>) -> Vec<String> {
    let Some(Descriptives {
        n,
        mean,
        sd,
        min,
        q1,
        median,
        q3,
        max,
        ..
    }) = numbers
    else {
        return std::iter::once("0")
            .chain([NONE; 7])
            .map(str::to_owned)
            .collect();
    };
    let is_small = outcome.is_rating()
        || outcome
            .samples
            .iter()
            .any(|sample| sample.condition.task().is_some());
    let decimals = if is_small { 2 } else { 1 };
    let spread = sd.map_or(NONE.to_owned(), |sd| fixed(sd, decimals));
    [n.to_string(), fixed(mean, decimals), spread]
        .into_iter()
        .chain([min, q1, median, q3, max].map(number))
        .collect()
}
