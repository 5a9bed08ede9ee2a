//! Findings as tidy data frames.

use std::collections::BTreeMap;

use polars::prelude::{DataFrame, df};
use stats::{Defined, Interval, Test};

use super::{column, marked};
use crate::{ByGroup, Dataset, Finding, Findings, GroupEffect, Kind, Omitted, Result};

#[derive(Clone, Copy)]
struct Row<'a> {
    outcome: &'a str,
    condition: Option<&'a str>,
    contrast: Option<[&'a str; 2]>,
    by: Option<&'a str>,
    primary: bool,
    finding: &'a Finding,
    /// For Jonckheere's test.
    effect: Option<&'a GroupEffect>,
}

/// Friedman, Wilcoxon, Kruskal-Wallis and Jonckheere, for each reported outcome.
pub fn tests(dataset: &Dataset, findings: &[Findings]) -> Result<DataFrame> {
    table(dataset, rows(dataset, findings).0)
}

/// Every other test, in the same columns.
pub fn further_tests(dataset: &Dataset, findings: &[Findings]) -> Result<DataFrame> {
    table(dataset, rows(dataset, findings).1)
}

/// A row for each outcome and condition.
pub fn medians(dataset: &Dataset, findings: &[Findings]) -> Result<DataFrame> {
    let rows = findings.iter().flat_map(|of| {
        of.comparison
            .medians
            .iter()
            .map(|median| (of.outcome.as_str(), median))
    });
    let rows: Vec<_> = rows.collect();
    let table = df!(
        "outcome" => column(&rows, |row| row.0),
        "condition" => column(&rows, |row| row.1.condition.id.as_str()),
        "n" => column(&rows, |row| row.1.n as u32),
        "median" => column(&rows, |row| row.1.value.ok()),
        "ci_low" => column(&rows, |row| low(row.1.interval)),
        "ci_high" => column(&rows, |row| high(row.1.interval)),
        "at_limit" => column(&rows, |row| row.1.at_limit as u32),
        "note" => column(&rows, |row| row.1.interval.err().map(|why| format!("no interval: {why}"))),
        "left_out" => column(&rows, |row| left_out(dataset, &row.1.left_out)),
    )?;
    marked(table, dataset)
}

/// The main rows and the further ones.
fn rows<'a>(dataset: &Dataset, findings: &'a [Findings]) -> (Vec<Row<'a>>, Vec<Row<'a>>) {
    let (mut main, mut further) = (Vec::new(), Vec::new());
    for of in findings {
        let (outcome, primary, finding) =
            (of.outcome.as_str(), of.primary, &of.comparison.friedman);
        let base = Row {
            outcome,
            condition: None,
            contrast: None,
            by: None,
            primary,
            finding,
            effect: None,
        };
        let pairs = of.comparison.pairs.iter().map(|pair| Row {
            contrast: Some([&pair.first.id, &pair.second.id]),
            finding: &pair.wilcoxon,
            ..base
        });
        let is_reported = dataset.reported().any(|reported| reported.id == outcome);
        for row in [base]
            .into_iter()
            .chain(pairs)
            .chain(of.by_group.iter().flat_map(|by| grouped(base, by)))
        {
            if is_reported && row.finding.kind != Kind::AdjustedTrend {
                &mut main
            } else {
                &mut further
            }
            .push(row);
        }
        further.extend(of.by_background.iter().flat_map(|by| grouped(base, by)));
        let signs = of
            .midpoint
            .iter()
            .map(|one| (&one.condition, &one.sign_test));
        for (condition, finding) in
            signs.chain(of.order.iter().map(|one| (&one.condition, &one.trend)))
        {
            further.push(Row {
                condition: Some(&condition.id),
                primary: false,
                finding,
                ..base
            });
        }
    }
    (main, further)
}

fn grouped<'a>(base: Row<'a>, by: &'a ByGroup) -> impl Iterator<Item = Row<'a>> {
    by.conditions.iter().flat_map(move |effect| {
        let base = Row {
            condition: Some(&effect.condition.id),
            by: Some(&by.grouping),
            primary: by.primary,
            ..base
        };
        let adjusted = effect.adjusted.as_ref().map(|finding| Row {
            finding,
            primary: false,
            ..base
        });
        let trend = Row {
            finding: &effect.trend,
            effect: Some(effect),
            ..base
        };
        [
            Row {
                finding: &effect.kruskal_wallis,
                ..base
            },
            trend,
        ]
        .into_iter()
        .chain(adjusted)
    })
}

fn table(dataset: &Dataset, mut rows: Vec<Row>) -> Result<DataFrame> {
    rows.sort_by_key(|row| row.finding.kind);
    let number = |read: fn(Test) -> f64| column(&rows, |row| row.finding.test.ok().map(read));
    let equivalence =
        |read: fn(&GroupEffect) -> Option<f64>| column(&rows, |row| read(row.effect?));
    let table = df!(
        "test" => column(&rows, |row| row.finding.kind.id()),
        "outcome" => column(&rows, |row| row.outcome),
        "condition" => column(&rows, |row| row.condition),
        "contrast" => column(&rows, |row| row.contrast.map(|ids| ids.join("-"))),
        "n" => column(&rows, |row| row.finding.n as u32),
        "statistic" => number(|test| test.statistic),
        "df" => column(&rows, |row| Some(row.finding.test.ok()?.df? as u32)),
        "p" => number(|test| test.p),
        "p_adjusted" => column(&rows, |row| row.finding.p_adjusted),
        "effect" => column(&rows, |row| row.finding.kind.effect()),
        "effect_value" => number(|test| test.effect),
        "method" => column(&rows, |row| row.finding.test.ok().map(|test| test.method.id())),
        "ci_low" => column(&rows, |row| low(row.finding.interval)),
        "ci_high" => column(&rows, |row| high(row.finding.interval)),
        "by" => column(&rows, |row| row.by),
        "ci90_low" => equivalence(|effect| low(effect.equivalence_interval)),
        "ci90_high" => equivalence(|effect| high(effect.equivalence_interval)),
        "p_equivalence" => equivalence(|effect| effect.conclusion.equivalence_p),
        "p_equivalence_adjusted" => equivalence(|effect| effect.conclusion.equivalence_p_adjusted),
        "verdict" => column(&rows, |row| row.effect.map(|effect| effect.conclusion.verdict.id())),
        "role" => column(&rows, |row| if row.primary { "primary" } else { "exploratory" }),
        "note" => column(&rows, |row| note(row.finding)),
        "left_out" => column(&rows, |row| left_out(dataset, &row.finding.left_out)),
    )?;
    marked(table, dataset)
}

fn low(interval: Defined<Interval>) -> Option<f64> {
    Some(interval.ok()?.low)
}

fn high(interval: Defined<Interval>) -> Option<f64> {
    Some(interval.ok()?.high)
}

fn note(finding: &Finding) -> Option<String> {
    let missing = match (finding.test, finding.interval) {
        (Err(why), _) => Some(format!("undefined: {why}")),
        (_, interval) => interval.err().map(|why| format!("no interval: {why}")),
    };
    joined(
        missing
            .into_iter()
            .chain(finding.cautions.iter().map(ToString::to_string)),
    )
}

/// Each reason, with its people's codes.
fn left_out(dataset: &Dataset, omitted: &[Omitted]) -> Option<String> {
    let mut codes = BTreeMap::<_, Vec<_>>::new();
    for one in omitted {
        codes
            .entry(one.reason)
            .or_default()
            .push(dataset.people[one.person].code.as_str());
    }
    joined(
        codes
            .iter()
            .map(|(reason, codes)| format!("{reason}: {}", codes.join(" "))),
    )
}

fn joined(parts: impl Iterator<Item = String>) -> Option<String> {
    parts.reduce(|all, part| format!("{all}; {part}"))
}
