//! Whether an outcome differs between the conditions.

use stats::{Estimate, Undefined, Verdict};

use super::conclusion::{Conclusion, Question, judged, plain_answer, range, untested};
use crate::words::{self, capitalised, list, number, rough, sentences, some};
use crate::{
    AgainstMidpoint, Caution, Comparison, Dataset, Findings, Median, Outcome, Sample, Source,
};

pub(super) fn conclusion(
    dataset: &Dataset,
    outcome: &Outcome,
    findings: &Findings,
    tries: usize,
) -> Conclusion {
    let comparison = &findings.comparison;
    let main = comparison.main();
    let (verdict, found) = match main.test {
        _ if !outcome.has_values() => {
            (Verdict::Untested, "Nobody has a value for this.".to_owned())
        }
        Err(Undefined::OneCondition) => (Verdict::Untested, medians(outcome, comparison)),
        Err(why) => (
            Verdict::Untested,
            format!("{} {}", medians(outcome, comparison), untested(why)),
        ),
        Ok(test) => {
            let p = main.p().unwrap_or(test.p);
            match judged(p, tries, "", "A difference") {
                (Verdict::Effect, _) => (Verdict::Effect, differing(outcome, comparison, p)),
                (verdict, open) => (verdict, format!("{open} {}", widest(outcome, comparison))),
            }
        }
    };

    let is_frail = |caution: &&Caution| !matches!(caution, Caution::AtLimit(_));
    let care = some(main.cautions.iter().filter(is_frail))
        .map(|all| format!("Read this with care: {all}."));
    let (asked, answer) = match main.test {
        Err(Undefined::OneCondition) => (format!("What was {}?", outcome.noun), String::new()),
        _ => (
            format!("Does {} differ between the conditions?", outcome.noun),
            plain_answer(verdict),
        ),
    };
    Conclusion {
        question: Question::Conditions,
        outcome: outcome.id.clone(),
        primary: findings.primary,
        verdict,
        asked,
        answer,
        sentence: sentences(
            [Some(found), scope(dataset, comparison), care]
                .into_iter()
                .chain(leanings(outcome, &findings.midpoint)),
        ),
    }
}

/// Where the arms play different conditions, the test within people cannot take them all.
fn scope(dataset: &Dataset, comparison: &Comparison) -> Option<String> {
    let all = comparison.medians.iter().map(|it| &it.condition);
    let apart = some(
        all.filter(|it| dataset.is_for_some_arms(it))
            .map(|it| &it.name),
    )?;
    Some(if comparison.compared.len() < 2 {
        format!("Not every arm played {apart}, so these medians come from different people.")
    } else {
        format!("This leaves out {apart}, which not every arm played.")
    })
}

fn medians(outcome: &Outcome, comparison: &Comparison) -> String {
    let given = comparison.medians.iter().filter(|median| median.n > 0);
    let each = given.map(|median| {
        let value = median.value.map_or("not reached".to_owned(), number);
        if outcome.is_personal() {
            value
        } else {
            format!("{value} in {}", median.condition.name)
        }
    });
    let noun = outcome.noun.strip_prefix("the ").unwrap_or(&outcome.noun);
    format!("The median {noun} was {}.", list(each))
}

/// The highest and the lowest of the compared conditions.
fn extremes<'a>(
    outcome: &'a Outcome,
    comparison: &'a Comparison,
) -> Option<[(&'a Sample, &'a Median); 2]> {
    let mut ranked: Vec<_> = outcome.samples.iter().zip(&comparison.medians).collect();
    ranked.retain(|(sample, _)| comparison.compared.contains(&sample.condition));
    // A median that the games did not reach is above all that they did.
    let median = |median: &Median| median.value.unwrap_or(f64::INFINITY);
    ranked.sort_by(|a, b| {
        median(a.1)
            .total_cmp(&median(b.1))
            .then(mean(a.0).total_cmp(&mean(b.0)))
    });
    match ranked[..] {
        [low, .., high] => Some([high, low]),
        _ => None,
    }
}

fn differing(outcome: &Outcome, comparison: &Comparison, p: f64) -> String {
    let Some(ends @ [(high, _), (low, _)]) = extremes(outcome, comparison) else {
        return medians(outcome, comparison);
    };
    let [top, bottom] = named(outcome, ends);
    let subject = capitalised(&outcome.noun);
    let ends = match comparison.compared.len() {
        2 => format!(
            "{subject} is higher in {top} than in {bottom}, {}.",
            words::p(p)
        ),
        _ => format!(
            "{subject} is highest in {top} and lowest in {bottom}, {}.",
            words::p(p)
        ),
    };
    sentences([
        Some(ends),
        gap(outcome, high, low, 1).map(|gap| format!("They are {gap}.")),
    ])
}

/// Where nothing is established, so that its interval must allow for picking the widest of the pairs.
fn widest(outcome: &Outcome, comparison: &Comparison) -> String {
    let Some(ends @ [(high, _), (low, _)]) = extremes(outcome, comparison) else {
        return medians(outcome, comparison);
    };
    let [top, bottom] = named(outcome, ends);
    match gap(outcome, high, low, comparison.pairs.len()) {
        Some(gap) => format!("{top} and {bottom} are {gap}."),
        None => format!("The extremes are {top} and {bottom}."),
    }
}

fn mean(sample: &Sample) -> f64 {
    sample.values.iter().map(|it| it.value).sum::<f64>() / sample.values.len() as f64
}

/// Each with its median, or with its mean where the medians cannot tell them apart.
fn named(outcome: &Outcome, ends: [(&Sample, &Median); 2]) -> [String; 2] {
    let are_tied = ends[0].1.value == ends[1].1.value && !outcome.is_censored();
    ends.map(|(sample, median)| {
        if are_tied {
            format!("{} (mean {})", sample.condition.name, rough(mean(sample)))
        } else {
            with_median(outcome, median)
        }
    })
}

/// Such as `Classical (median 1600)`. A censored outcome has no mean gap, so its medians have their intervals.
fn with_median(outcome: &Outcome, median: &Median) -> String {
    let value = median.value.map_or("not reached".to_owned(), number);
    let interval = median.interval.ok().filter(|_| outcome.is_censored());
    let interval = interval.map_or(String::new(), |it| format!(", {}", range(it)));
    format!("{} (median {value}{interval})", median.condition.name)
}

/// Such as `1400 points apart on average (95% CI 1050 to 1760)`, for one of this many `pairs`.
fn gap(outcome: &Outcome, high: &Sample, low: &Sample, pairs: usize) -> Option<String> {
    if outcome.is_censored() {
        return None;
    }
    let differences: Vec<f64> = high
        .values
        .iter()
        .filter_map(|it| Some(it.value - low.of(it.person)?.value))
        .collect();
    let unit = outcome.unit();
    Some(match Estimate::mean(&differences) {
        Ok(mean) => {
            format!(
                "{}{unit} apart on average ({})",
                rough(mean.value),
                range(mean.interval_among(pairs.max(1)))
            )
        }
        Err(_) => format!("{}{unit} apart for everyone", number(*differences.first()?)),
    })
}

/// Where ratings lean below their scale's midpoint, and where above.
fn leanings(outcome: &Outcome, all: &[AgainstMidpoint]) -> [Option<String>; 2] {
    let Source::Question { domain, .. } = &outcome.source else {
        return [None, None];
    };
    let lowest = domain.levels().iter().min_by_key(|level| level.code);
    let highest = domain.levels().iter().max_by_key(|level| level.code);
    [(false, "below", lowest), (true, "above", highest)].map(|(is_above, side, end)| {
        let leaning = all
            .iter()
            .filter(|it| it.sign_test.is_significant() && it.sign_test.is_positive() == is_above);
        let names = some(leaning.map(|it| &it.condition.name))?;
        Some(match end.filter(|end| !end.label.is_empty()) {
            Some(end) => format!("Ratings lean towards “{}” in {names}.", end.label),
            None => format!("Ratings lean {side} the midpoint in {names}."),
        })
    })
}
