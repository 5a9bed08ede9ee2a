//! The games that were not played for a Tetris score, a section each.

use analysis::{Condition, TaskResults};
use games::AnySettings;
use study::task;

use super::{ReportData, design};
use crate::outcome::descriptives::{COLUMNS, cells};
use crate::words::{counted, list, percent, puzzle};
use crate::{Figure, Result, Section, Table};

pub(super) fn sections(data: &ReportData) -> Result<Vec<Section>> {
    let tasks = &data.dataset.tasks;
    let has_primer = data.dataset.played().any(|condition| condition.primer);
    let primers = if has_primer {
        " A warm-up came before the conditions. It is described here, and is in no test."
    } else {
        ""
    };
    let text = format!(
        "Each game has outcomes of its own, which are never pooled with Tetris scores or with another game’s.{primers}"
    );
    let introduction = tasks.first().map(|_| Ok(Section::default().say(text)));
    introduction
        .into_iter()
        .chain(tasks.iter().map(|results| section(data, results)))
        .collect()
}

fn section(data: &ReportData, results: &TaskResults) -> Result<Section> {
    let task = results.task;
    let label = results.task.label();
    let tallies: Vec<_> = results
        .tallies
        .iter()
        .map(|(condition, counts)| (name(condition), &counts[..]))
        .collect();
    let told = tallies
        .iter()
        .map(|(name, counts)| told(name, task.results(), counts));
    let mut section = Section::new(label)
        .say(task.explanation())
        .say(told.collect::<Vec<_>>().join(" "));
    section
        .figures
        .push(Figure::task_results(data.dataset, task, &tallies)?);

    let rows = tallies.iter().map(|(name, counts)| {
        let games = counts.iter().sum();
        let cells = counts
            .iter()
            .map(|&count| format!("{count} ({})", percent(count, games)));
        [name.clone(), games.to_string()]
            .into_iter()
            .chain(cells)
            .collect()
    });
    let tally = Table::new(
        format!("{label}: how the games ended"),
        &["Condition"],
        &[&["Games"], task.results()].concat(),
        rows,
    );
    Ok(section
        .table(as_played(data, results))
        .table(tally)
        .table(described(results))
        .folded_after(2))
}

fn name(condition: &Condition) -> String {
    let name = &condition.name;
    if condition.primer && !name.to_lowercase().contains("warm-up") {
        format!("{name} (warm-up)")
    } else {
        name.clone()
    }
}

/// Such as `Warm-up had 9 counted games: 2 won and 7 lost.`
fn told(name: &str, results: &[&str], counts: &[usize]) -> String {
    let had = results
        .iter()
        .zip(counts)
        .rev()
        .filter(|(_, count)| **count > 0);
    match counts.iter().sum() {
        0 => format!("No game of {name} counts."),
        games => {
            let parts = had.map(|(result, count)| format!("{count} {}", result.to_lowercase()));
            format!(
                "{name} had {}: {}.",
                counted(games, "counted game"),
                list(parts)
            )
        }
    }
}

fn described(results: &TaskResults) -> Table {
    let rows = results
        .task
        .measures()
        .iter()
        .zip(&results.outcomes)
        .flat_map(|(measure, outcome)| {
            outcome.samples.iter().map(|sample| {
                [
                    vec![measure.label.to_owned(), name(&sample.condition)],
                    cells(outcome, sample.descriptives()),
                ]
                .concat()
            })
        });
    let shares = if results.outcomes.iter().any(|it| it.is_share) {
        ", or for a rate their mean"
    } else {
        ""
    };
    Table::new(
        format!("{}: outcomes", results.task.label()),
        &["Outcome", "Condition"],
        &COLUMNS,
        rows,
    )
    .nested()
    .noting([format!(
        "Each participant has one value, the median of their counted games{shares}."
    )])
}

fn as_played(data: &ReportData, results: &TaskResults) -> Table {
    let rows = results.tallies.iter().map(|(condition, _)| {
        let settings = match &condition.setup {
            Some(AnySettings::Turns(game)) => [vec![task::sides(game)], task::rules(game)]
                .concat()
                .join("; "),
            Some(AnySettings::Tetris(setup)) => puzzle(setup),
            None => String::new(),
        };
        [name(condition), settings]
            .into_iter()
            .chain(design::amounts(data, condition))
            .collect()
    });
    let title = format!("{} as played", results.task.label());
    Table::new(
        title,
        &["Condition", "Settings", "Practice", "Limit"],
        &["Games"],
        rows,
    )
}
