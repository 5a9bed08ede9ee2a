//! The numbers behind the boxes.

use analysis::{Comparison, Dataset, Descriptives, Grouping, Median, Outcome};

use crate::table::NONE;
use crate::words::{counted, fixed, number};
use crate::{Table, apa, notes};

pub(crate) const COLUMNS: [&str; 8] = ["n", "M", "SD", "Min", "Q1", "Mdn", "Q3", "Max"];

pub(super) fn by_condition(
    dataset: &Dataset,
    title: &str,
    outcome: &Outcome,
    comparison: &Comparison,
) -> Table {
    let rows = outcome
        .samples
        .iter()
        .zip(&comparison.medians)
        .map(|(sample, median)| {
            let name = sample.condition.name.clone();
            let interval = apa::interval(median.interval, number);
            [
                vec![name],
                cells(outcome, sample.descriptives()),
                vec![interval],
            ]
            .concat()
        });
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
    let columns = [&COLUMNS[..], &["95% CI of Mdn"]].concat();
    Table::new(title, &["Condition"], &columns, rows).noting(notes::gathered(clauses.collect()))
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
                cells(outcome, part.descriptives()),
            ]
            .concat()
        });
    Table::new(title, &["Condition", &grouping.label], &COLUMNS, rows)
        .nested()
        .noting(["An empty group has no row, and a group of one has no standard deviation."])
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
