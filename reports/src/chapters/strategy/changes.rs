//! Whether people chose differently in the quantum versions than their twins would have.

use analysis::stats::MIN_GROUP;
use analysis::strategy::{SelfReport, StrategyChanges, Tendency, TendencyTest};
use analysis::{Dataset, Verdict};

use crate::table::NONE;
use crate::words::{fixed, list, sentences, some};
use crate::{Figure, Result, Section, Table, apa};

const METHOD: &str = "The rules alone change which placements are on offer. So each person is compared with their \
    twin: a model of how they chose in their classical games, set before the very placements that they met in the \
    quantum versions.";

pub(super) fn section(dataset: &Dataset) -> Result<Section> {
    let changes = StrategyChanges::new(dataset);
    let conclusion = changes.conclusion();
    let section = Section::exploratory("Did people change their strategy?");
    if conclusion.verdict == Verdict::Untested {
        return Ok(section.say(conclusion.sentence));
    }
    let mut section = section
        .say(METHOD)
        .say(findings(&changes))
        .table(tests(&changes))
        .table(themes(&changes));
    section.figures.push(Figure::departures(dataset, &changes)?);
    Ok(section)
}

fn findings(changes: &StrategyChanges) -> String {
    let overall = match deeds(changes.departures.iter().map(|it| &it.test)) {
        Some(deeds) => format!("People {deeds} than their twins."),
        None => "No mean departure from the twins is shown to exceed its margin.".to_owned(),
    };
    let changed = changes.changed.iter();
    let changed = changed.map(|it| against_others("said that they changed strategy", it));
    let themes = changes
        .themes
        .iter()
        .map(|(theme, report)| against_others(&format!("wrote on the theme “{theme}”"), report));
    sentences([overall].into_iter().chain(changed).chain(themes).map(Some))
}

fn against_others(did: &str, report: &SelfReport) -> String {
    let asked = report.said.iter().flatten().count();
    let said = report.said.iter().flatten().filter(|&&said| said).count();
    let is_tested = report.contrasts.iter().any(|test| test.p.is_some());
    let who = format!("Those who {did} ({said} of {asked})");
    match deeds(&report.contrasts) {
        Some(deeds) => format!("{who} {deeds} than the others."),
        None if is_tested => format!("{who} are not shown to differ from the others."),
        None => {
            format!("{who} could not be compared with the others, which takes {MIN_GROUP} of each.")
        }
    }
}

/// What the established tests say that people did.
fn deeds<'a>(tests: impl IntoIterator<Item = &'a TendencyTest>) -> Option<String> {
    let deed = |test: &TendencyTest| Some(test.tendency.deed(test.established()?.value));
    some(tests.into_iter().filter_map(deed))
}

fn tests(changes: &StrategyChanges) -> Table {
    let overall = changes.departures.iter();
    let overall = overall.map(|it| row("People less their twins", &it.test));
    let by_answer = changes.changed.iter().flat_map(|it| &it.contrasts);
    let by_answer = by_answer
        .filter(|test| test.p.is_some())
        .map(|test| row("Said “changed” less the others", test));
    let margins = Tendency::ALL.map(Tendency::margin);
    table("Departures from the twins", overall.chain(by_answer)).noting([
        "Single rows are in percent of the chances to complete one row. The others are percentiles among the places \
         on offer: distance from the middle for superpositions less that for classical pieces, cells in narrow gaps, \
         and how much the collapse matters."
            .to_owned(),
        format!(
            "A twin is not exact, so a mean departure is tested against a margin, and not against zero: {} points, \
             in this order. Groups are compared by Welch’s test. Holm’s correction covers the table’s tests, and not its \
             intervals.", list(margins)
        ),
    ])
}

fn themes(changes: &StrategyChanges) -> Table {
    let rows = changes.themes.iter().flat_map(|(theme, report)| {
        let name = format!("“{theme}” less the others");
        report.contrasts.iter().map(move |test| row(&name, test))
    });
    table("Departures from the twins, by what people wrote", rows)
        .noting(["The tests are Welch’s, and Holm’s correction covers the table."])
}

fn table(title: &str, rows: impl Iterator<Item = Vec<String>>) -> Table {
    let numbers = ["n", "Points", "95% CI", "p (Holm)"];
    Table::new(title, &["Comparison", "Tendency"], &numbers, rows).nested()
}

fn row(comparison: &str, test: &TendencyTest) -> Vec<String> {
    let points = |value| fixed(value, 1);
    vec![
        comparison.to_owned(),
        test.tendency.label().to_owned(),
        test.n.to_string(),
        test.estimate.map_or(NONE.to_owned(), |it| points(it.value)),
        apa::interval(test.estimate.map(|it| it.interval()), points),
        apa::p_cell(test.p),
    ]
}
