//! Whether an outcome depends on people's answers to a question, in words and as tables.

use analysis::stats::{ALPHA, MIN_GROUP};
use analysis::{ByGroup, Dataset, Finding, GroupEffect, Grouping, Outcome, TestKind, Verdict};

use crate::table::NONE;
use crate::verdicts::verdict;
use crate::words::{fixed, list, sentences, some};
use crate::{Table, apa, notes};

/// What each condition shows. Only a test of equivalence ever says that the grouping does not matter.
pub(crate) fn conclusion(outcome: &Outcome, grouping: &Grouping, found: &ByGroup) -> String {
    let what = &outcome.noun;
    let by = &grouping.noun;
    let findings: Vec<_> = found
        .conditions
        .iter()
        .map(|it| (it.condition.name.as_str(), it.main()))
        .collect();
    let mut said = if grouping.ordered {
        of_trends(what, by, found)
    } else {
        of_differences(what, by, &findings)
    };
    let mut reasons = Vec::new();
    for why in findings
        .iter()
        .filter_map(|(_, finding)| finding.test.err())
    {
        if !reasons.contains(&why) {
            reasons.push(why);
            let names: Vec<_> = findings
                .iter()
                .filter(|(_, it)| it.test == Err(why))
                .map(|(name, _)| name)
                .collect();
            let names = if names.len() == findings.len().max(3) {
                "every condition".to_owned()
            } else {
                list(names)
            };
            said.push(Some(format!(
                "In {names}, {what} could not be tested against {by}, because {why}."
            )));
        }
    }
    sentences(said.into_iter().chain([notes::care(&findings)]))
}

fn of_trends(what: &str, by: &str, found: &ByGroup) -> Vec<Option<String>> {
    let with = |passes: fn(Verdict) -> bool| -> Vec<&GroupEffect> {
        found
            .conditions
            .iter()
            .filter(|it| passes(it.verdict()))
            .collect()
    };
    let effect = |it: &GroupEffect| {
        let way = if it.trend.is_positive() {
            "rose"
        } else {
            "fell"
        };
        Some(format!(
            "In {}, {what} {way} with {by}, {}.",
            it.condition.name,
            apa::result(&it.trend)
        ))
    };
    let bounded = with(Verdict::is_bounded).into_iter().map(|it| {
        let tau = apa::effect(&it.trend);
        let range = apa::interval(it.equivalence_interval, apa::bounded);
        let chance = apa::p(it.conclusion.equivalence_p_adjusted.unwrap_or(1.0));
        format!(
            "{} (τ = {tau}, 90% CI {range}, equivalence {chance})",
            it.condition.name
        )
    });
    let bounded = some(bounded).zip(found.smallest_effect.ok()).map(|(names, bound)| {
        format!(
            "Any trend of {what} with {by} is smaller than the smallest effect of interest, τ = ±{}, in {names}.",
            apa::bounded(bound)
        )
    });
    let open = inconclusive(
        what,
        by,
        found,
        &with(|verdict| verdict == Verdict::Inconclusive),
    );
    with(Verdict::is_detected)
        .into_iter()
        .map(effect)
        .chain([bounded, open])
        .collect()
}

fn inconclusive(what: &str, by: &str, found: &ByGroup, open: &[&GroupEffect]) -> Option<String> {
    let taus = || {
        open.iter()
            .filter_map(|it| Some(it.trend.test.ok()?.effect))
    };
    let is_ratio = open.first()?.trend.kind == TestKind::LogRankTrend;
    let least = taus().reduce(f64::min)?;
    let most = taus().reduce(f64::max)?;
    let [low, high] = [least, most].map(apa::bounded);
    let estimates = match open {
        [only] => apa::result(&only.trend),
        _ if is_ratio => format!(
            "hazard ratios from {} to {}",
            fixed(least, 2),
            fixed(most, 2)
        ),
        _ if low == high => format!("τ = {low} in each"),
        _ => format!("τ from {low} to {high}"),
    };
    let names = match open.len() {
        all @ 3.. if all == found.conditions.len() => "every condition".to_owned(),
        _ => list(open.iter().map(|it| &it.condition.name)),
    };
    let why = match found.smallest_effect {
        Ok(bound) => format!(
            "the data neither establish a trend nor rule out one large enough to matter (τ = ±{})",
            apa::bounded(bound)
        ),
        Err(why) => format!("no trend is established, and none can be ruled out because {why}"),
    };
    Some(format!(
        "Whether {what} changes with {by} is inconclusive in {names} ({estimates}): {why}."
    ))
}

fn of_differences(what: &str, by: &str, findings: &[(&str, &Finding)]) -> Vec<Option<String>> {
    let differing = findings
        .iter()
        .filter(|(_, finding)| finding.is_significant());
    let differing = differing.map(|(name, it)| {
        Some(format!(
            "In {name}, {what} differed by {by}, {}.",
            apa::result(it)
        ))
    });
    let open = findings
        .iter()
        .filter(|(_, finding)| finding.test.is_ok() && !finding.is_significant());
    let open = some(open.map(|(name, _)| name));
    let open = open.map(|names| {
        format!("In {names}, a difference in {what} by {by} is neither established nor ruled out.")
    });
    differing.chain([open]).collect()
}

pub(super) fn trend_table(
    dataset: &Dataset,
    title: &str,
    outcome: &Outcome,
    found: &ByGroup,
) -> Table {
    let rows = found.conditions.iter().map(|it| {
        let names = vec![
            it.condition.heading().to_owned(),
            verdict(it).to_owned(),
            it.trend.n.to_string(),
        ];
        let equivalence = found
            .smallest_effect
            .map(|_| apa::p_cell(it.conclusion.equivalence_p_adjusted));
        [
            names,
            vec![apa::statistic(&it.trend)],
            apa::cells(&it.trend),
            Vec::from_iter(equivalence),
        ]
        .concat()
    });
    let withheld = found.conditions.iter().map(|it| {
        let rejects = it.trend.is_significant()
            || it
                .conclusion
                .equivalence_p_adjusted
                .is_some_and(|p| p < ALPHA);
        let clause = format!(
            "no conclusion is drawn, because fewer than {MIN_GROUP} people differ from the rest"
        );
        let is_withheld = rejects && it.conclusion.verdict == Verdict::Inconclusive;
        (
            it.condition.name.clone(),
            Vec::from_iter(is_withheld.then_some(clause)),
        )
    });
    let (test, mut columns) = if outcome.is_censored() {
        (
            "log-rank",
            vec!["n", "χ²", "Hazard ratio", "95% CI", "Trend p"],
        )
    } else {
        ("Jonckheere’s", vec!["n", "J", "τ", "95% CI", "Trend p"])
    };
    columns.extend(found.smallest_effect.map(|_| "Equivalence p"));
    let correction = match found.smallest_effect {
        Ok(bound) if found.conditions.len() == 1 => format!(
            "Equivalence is tested against τ = ±{}.",
            apa::bounded(bound)
        ),
        Ok(bound) => format!(
            "Both tests have Holm’s correction. Equivalence is tested against τ = ±{}.",
            apa::bounded(bound)
        ),
        Err(why) => {
            format!("The test has Holm’s correction. Equivalence is not tested, because {why}.")
        }
    };
    Table::new(
        format!("{title}: {test} test of trend"),
        &["Condition", "Conclusion"],
        &columns,
        rows,
    )
    .noting([correction])
    .noting(notes::gathered(withheld.collect()))
    .noting(notes::of_findings(dataset, &named(found, |it| &it.trend)))
}

pub(super) fn difference_table(
    dataset: &Dataset,
    title: &str,
    outcome: &Outcome,
    found: &ByGroup,
) -> Table {
    let findings = named(found, |it| &it.difference);
    let rows = found.conditions.iter().map(|effect| {
        let finding = &effect.difference;
        let df = finding
            .test
            .ok()
            .and_then(|test| test.df)
            .map_or(NONE.to_owned(), |df| df.to_string());
        let mut cells = apa::cells(finding);
        if outcome.is_censored() {
            cells = vec![apa::p_cell(finding.p())];
        }
        [
            vec![
                effect.condition.heading().to_owned(),
                finding.n.to_string(),
                apa::statistic(finding),
                df,
            ],
            cells,
        ]
        .concat()
    });
    let (test, columns): (_, &[_]) = if outcome.is_censored() {
        ("log-rank", &["n", "χ²", "df", "p (Holm)"])
    } else {
        (
            "Kruskal–Wallis",
            &["n", "H", "df", "ε²", "95% CI", "p (Holm)"],
        )
    };
    let title = format!("{title}: {test} test of any difference between the groups");
    Table::new(title, &["Condition"], columns, rows).noting(notes::of_findings(dataset, &findings))
}

fn named(found: &ByGroup, pick: fn(&GroupEffect) -> &Finding) -> Vec<(String, &Finding)> {
    found
        .conditions
        .iter()
        .map(|it| (it.condition.name.clone(), pick(it)))
        .collect()
}
