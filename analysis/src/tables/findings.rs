//! Findings as tidy data frames.

use std::collections::BTreeMap;

use polars_core::prelude::{DataFrame, df};
use stats::{Defined, Interval, Test, Undefined};

use super::{column, marked, role};
use crate::{ByGroup, Dataset, Finding, Findings, GroupEffect, Omitted, Outcome, Result};

#[derive(Clone, Copy)]
struct TestRow<'a> {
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
        "condition" => column(&rows, |row| row.1.condition.cell()),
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
fn rows<'a>(dataset: &Dataset, findings: &'a [Findings]) -> (Vec<TestRow<'a>>, Vec<TestRow<'a>>) {
    let mut main = Vec::new();
    let mut further = Vec::new();
    for of in findings {
        let base = TestRow {
            outcome: &of.outcome,
            condition: None,
            contrast: None,
            by: None,
            primary: of.primary,
            finding: &of.comparison.overall,
            effect: None,
        };
        let is_reported = dataset.reported().any(|reported| reported.id == of.outcome);
        let table = if is_reported { &mut main } else { &mut further };
        let is_personal = dataset
            .outcome(&of.outcome)
            .is_some_and(Outcome::is_personal);
        if is_reported && !is_personal || base.finding.test.is_ok() {
            table.push(base);
        }
        table.extend(of.comparison.pairs.iter().map(|pair| TestRow {
            contrast: Some([&pair.first.id, &pair.second.id]),
            finding: &pair.finding,
            ..base
        }));
        table.extend(
            of.by_group
                .iter()
                .flat_map(|by| grouped(base, by, is_reported)),
        );
        further.extend(
            of.by_others
                .iter()
                .flat_map(|by| grouped(base, by, by.primary)),
        );
        let signs = of
            .midpoint
            .iter()
            .map(|one| (&one.condition, &one.sign_test));
        let order = of.order.iter().map(|one| (&one.condition, &one.trend));
        further.extend(signs.chain(order).map(|(condition, finding)| TestRow {
            condition: condition.cell(),
            primary: false,
            finding,
            ..base
        }));
    }
    (main, further)
}

/// Both tests of each condition, or only the one that answers the question.
fn grouped<'a>(
    base: TestRow<'a>,
    by: &'a ByGroup,
    both: bool,
) -> impl Iterator<Item = TestRow<'a>> {
    by.conditions.iter().flat_map(move |effect| {
        let difference = TestRow {
            condition: effect.condition.cell(),
            by: Some(&by.grouping),
            primary: by.primary,
            finding: &effect.difference,
            ..base
        };
        let trend = TestRow {
            finding: &effect.trend,
            effect: Some(effect),
            ..difference
        };
        [difference, trend]
            .into_iter()
            .filter(move |row| both || row.finding.kind == effect.main().kind)
    })
}

fn table(dataset: &Dataset, mut rows: Vec<TestRow>) -> Result<DataFrame> {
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
        "effect_value" => column(&rows, |row| row.finding.effect()),
        "method" => column(&rows, |row| row.finding.test.ok().map(|test| test.method.id())),
        "ci_low" => column(&rows, |row| low(row.finding.interval)),
        "ci_high" => column(&rows, |row| high(row.finding.interval)),
        "by" => column(&rows, |row| row.by),
        "ci90_low" => equivalence(|effect| low(effect.equivalence_interval)),
        "ci90_high" => equivalence(|effect| high(effect.equivalence_interval)),
        "p_equivalence" => equivalence(|effect| effect.conclusion.equivalence_p),
        "p_equivalence_adjusted" => equivalence(|effect| effect.conclusion.equivalence_p_adjusted),
        "verdict" => column(&rows, |row| row.effect.map(|effect| effect.conclusion.verdict.id())),
        "role" => column(&rows, |row| role(row.primary)),
        "note" => column(&rows, |row| note(row.finding)),
        "left_out" => column(&rows, |row| left_out(dataset, &row.finding.left_out)),
    "zero_differences" => column(&rows, |row| row.finding.zero_differences.map(|count| count as u32)),
    )?;
    marked(table, dataset)
}

fn low(interval: Defined<Interval>) -> Option<f64> {
    Some(interval.ok()?.low)
}

fn high(interval: Defined<Interval>) -> Option<f64> {
    Some(interval.ok()?.high).filter(|high| high.is_finite())
}

fn note(finding: &Finding) -> Option<String> {
    let missing = match (finding.test, finding.interval) {
        (Err(why), _) => Some(format!("undefined: {why}")),
        (_, Err(Undefined::Skipped)) => None,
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
