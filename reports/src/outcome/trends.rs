//! Whether an outcome depends on people's answers to a question, in words and as tables.

use analysis::stats::{ALPHA, MIN_GROUP};
use analysis::{ByGroup, Dataset, Finding, GroupEffect, Grouping, Outcome, Verdict};

use crate::table::NONE;
use crate::words::{in_sentence, list, sentences, some};
use crate::{Table, apa, notes};

/// A word for a table or a figure.
pub(crate) fn verdict(effect: &GroupEffect) -> &'static str {
    match effect.conclusion.verdict {
        _ if effect.trend.test.is_err() => "No test",
        Verdict::Effect => "Effect",
        Verdict::Equivalent => "Equivalent",
        Verdict::Inconclusive => "Inconclusive",
    }
}

/// What each condition shows. Only a test of equivalence ever says that the grouping does not matter.
pub(crate) fn conclusion(outcome: &Outcome, grouping: &Grouping, found: &ByGroup) -> String {
    let (what, by) = (super::noun(outcome), in_sentence(&grouping.label));
    let findings: Vec<_> = found
        .conditions
        .iter()
        .map(|it| (it.condition.name.as_str(), it.main()))
        .collect();
    let mut said = if grouping.ordered {
        of_trends(&what, &by, found)
    } else {
        of_differences(&what, &by, &findings)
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
    let bound = apa::bounded(found.smallest_effect);
    let with = |verdict| -> Vec<&GroupEffect> {
        found
            .conditions
            .iter()
            .filter(|it| it.trend.test.is_ok() && it.conclusion.verdict == verdict)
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
    let equivalent = with(Verdict::Equivalent).into_iter().map(|it| {
        let (tau, range) = (
            apa::effect(&it.trend),
            apa::interval(it.equivalence_interval, apa::bounded),
        );
        let chance = apa::p(it.conclusion.equivalence_p_adjusted.unwrap_or(1.0));
        let yet = if it.trend.is_significant() {
            ", though it differs from zero"
        } else {
            ""
        };
        format!(
            "{} (τ = {tau}, 90% CI {range}, equivalence {chance}{yet})",
            it.condition.name
        )
    });
    let equivalent = some(equivalent).map(|names| {
        format!(
            "Any trend of {what} with {by} is smaller than the smallest effect of interest, τ = ±{bound}, in {names}."
        )
    });
    let open = inconclusive(what, by, found, &with(Verdict::Inconclusive));
    with(Verdict::Effect)
        .into_iter()
        .map(effect)
        .chain([equivalent, open])
        .collect()
}

fn inconclusive(what: &str, by: &str, found: &ByGroup, open: &[&GroupEffect]) -> Option<String> {
    let taus = || {
        open.iter()
            .filter_map(|it| Some(it.trend.test.ok()?.effect))
    };
    let (low, high) = (
        apa::bounded(taus().reduce(f64::min)?),
        apa::bounded(taus().reduce(f64::max)?),
    );
    let estimates = match open {
        [only] => apa::result(&only.trend),
        _ if low == high => format!("τ = {low} in each"),
        _ => format!("τ from {low} to {high}"),
    };
    let names = match open.len() {
        all @ 3.. if all == found.conditions.len() => "every condition".to_owned(),
        _ => list(open.iter().map(|it| &it.condition.name)),
    };
    Some(format!(
        "Whether {what} changes with {by} is inconclusive in {names} ({estimates}): the data neither establish a trend \
         nor rule out one large enough to matter (τ = ±{}).",
        apa::bounded(found.smallest_effect)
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

/// What becomes of the trends among people who are equally good at classical Tetris.
pub(super) fn adjusted(found: &ByGroup) -> String {
    let tested: Vec<_> = adjusted_findings(found)
        .into_iter()
        .filter(|(_, finding)| finding.test.is_ok())
        .collect();
    let clear = tested
        .iter()
        .filter(|(_, finding)| finding.is_significant());
    match list(clear.map(|(name, finding)| format!("{name} ({})", apa::result(finding)))) {
        _ if tested.is_empty() => String::new(),
        names if names.is_empty() => {
            "An exploratory check that adjusts for classical score neither establishes a trend nor rules one out."
                .to_owned()
        }
        names => format!("An exploratory check that adjusts for classical score finds a trend in {names}."),
    }
}

pub(super) fn trend_table(dataset: &Dataset, title: &str, found: &ByGroup) -> Table {
    let rows = found.conditions.iter().map(|it| {
        let names = vec![
            it.condition.name.clone(),
            verdict(it).to_owned(),
            it.trend.n.to_string(),
        ];
        let equivalence = apa::p_cell(it.conclusion.equivalence_p_adjusted);
        [
            names,
            vec![apa::statistic(&it.trend)],
            apa::cells(&it.trend),
            vec![equivalence],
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
    let columns = ["n", "J", "τ", "95% CI", "Trend p", "Equivalence p"];
    let bound = apa::bounded(found.smallest_effect);
    Table::new(
        format!("{title}: Jonckheere’s test of trend"),
        &["Condition", "Conclusion"],
        &columns,
        rows,
    )
    .noting([format!(
        "Both tests have Holm’s correction. Equivalence is tested against τ = ±{bound}."
    )])
    .noting(notes::gathered(withheld.collect()))
    .noting(notes::of_findings(
        dataset,
        &named(found, |it| Some(&it.trend)),
    ))
}

pub(super) fn difference_table(dataset: &Dataset, title: &str, found: &ByGroup) -> Table {
    let findings = named(found, |it| Some(&it.kruskal_wallis));
    let rows = findings.iter().map(|(name, finding)| {
        let df = finding
            .test
            .ok()
            .and_then(|test| test.df)
            .map_or(NONE.to_owned(), |df| df.to_string());
        [
            vec![
                name.clone(),
                finding.n.to_string(),
                apa::statistic(finding),
                df,
            ],
            apa::cells(finding),
        ]
        .concat()
    });
    let title = format!("{title}: Kruskal–Wallis test of any difference between the groups");
    Table::new(
        title,
        &["Condition"],
        &["n", "H", "df", "ε²", "95% CI", "p (Holm)"],
        rows,
    )
    .noting(notes::of_findings(dataset, &findings))
}

pub(super) fn adjusted_table(
    dataset: &Dataset,
    title: &str,
    grouping: &Grouping,
    found: &ByGroup,
) -> Table {
    let findings = if grouping.ordered {
        adjusted_findings(found)
    } else {
        Vec::new()
    };
    let rows = findings
        .iter()
        .map(|(name, it)| [vec![name.clone(), it.n.to_string()], apa::cells(it)].concat());
    let title = format!("{title}: the trend adjusted for classical score (exploratory)");
    Table::new(
        title,
        &["Condition"],
        &["n", "Partial ρ", "95% CI", "p (Holm)"],
        rows,
    )
    .noting(notes::of_findings(dataset, &findings))
}

fn adjusted_findings(found: &ByGroup) -> Vec<(String, &Finding)> {
    named(found, |it| it.adjusted.as_ref())
}

fn named(found: &ByGroup, pick: fn(&GroupEffect) -> Option<&Finding>) -> Vec<(String, &Finding)> {
    found
        .conditions
        .iter()
        .filter_map(|it| Some((it.condition.name.clone(), pick(it)?)))
        .collect()
}
