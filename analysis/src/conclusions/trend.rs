//! Whether an outcome changes with the protocol's grouping.

use stats::{Undefined, Verdict};

use super::conclusion::{Conclusion, Question, may_be_chance, plain_answer, range, untested};
use crate::models::Reliability;
use crate::words::{self, bounded, capitalised, fixed, sentences, signed_rough, some};
use crate::{ByGroup, GroupEffect, Grouping, NoEquivalence, Outcome};

pub(super) fn conclusion(
    outcome: &Outcome,
    grouping: &Grouping,
    found: &ByGroup,
    reliability: Option<Reliability>,
    tries: usize,
) -> Conclusion {
    let doubt = clearest(found)
        .filter(|effect| effect.verdict().is_detected())
        .and_then(|effect| {
            may_be_chance(
                &format!("A trend in {}", effect.condition.name),
                effect.main().p()?,
                tries,
            )
        });
    let verdict = if doubt.is_some() {
        Verdict::Inconclusive
    } else {
        found.verdict()
    };
    let way = if grouping.ordered {
        "rise or fall with"
    } else {
        "differ by"
    };
    let answer = match verdict {
        Verdict::Effect => format!("It {}", directions(found)),
        Verdict::Small => format!("It {}, a little", directions(found)),
        _ => plain_answer(verdict),
    };
    let sentence = if verdict == Verdict::Untested {
        let why = found
            .conditions
            .iter()
            .filter(|it| it.main().n > 0)
            .find_map(|it| it.main().test.err());
        untested(why.unwrap_or(Undefined::Nobody))
    } else if doubt.is_some() {
        sentences([doubt, size(outcome, found, tries)])
    } else {
        sentences([
            verdict.is_detected().then(|| {
                format!(
                    "{} {}.",
                    capitalised(&outcome.noun),
                    directions_by(found, grouping)
                )
            }),
            bounded_in(found),
            open_in(found),
            size(outcome, found, 1),
            withheld(found),
            uneven(found, grouping),
            reliability.and_then(|it| noise(verdict, it)),
        ])
    };
    Conclusion {
        question: Question::Trend,
        outcome: outcome.id.clone(),
        primary: found.primary,
        verdict,
        asked: format!("Does {} {way} {}?", outcome.noun, grouping.noun),
        answer,
        sentence,
    }
}

/// The conditions that pass, such as `Classical and Entangled` or `every condition`.
fn places(found: &ByGroup, passes: impl Fn(&GroupEffect) -> bool) -> Option<String> {
    if found.conditions.len() > 1 && found.conditions.iter().all(&passes) {
        return Some("every condition".to_owned());
    }
    some(
        found
            .conditions
            .iter()
            .filter(|it| passes(it))
            .map(|it| &it.condition.name),
    )
}

/// Each way in which a trend was detected, and where.
fn ways(found: &ByGroup) -> impl Iterator<Item = (&'static str, String)> {
    let way_of = |effect: &GroupEffect| match effect.trend.test {
        Err(_) => "differs",
        Ok(_) if effect.trend.is_positive() => "rises",
        Ok(_) => "falls",
    };
    ["rises", "falls", "differs"]
        .into_iter()
        .filter_map(move |way| {
            Some((
                way,
                places(found, |it| it.verdict().is_detected() && way_of(it) == way)?,
            ))
        })
}

/// Such as `rises in Classical, and falls in Entangled`.
fn directions(found: &ByGroup) -> String {
    let clauses: Vec<_> = ways(found)
        .map(|(way, names)| format!("{way} in {names}"))
        .collect();
    clauses.join(", and ")
}

/// The same, with the grouping named in each clause.
fn directions_by(found: &ByGroup, grouping: &Grouping) -> String {
    let link = if grouping.ordered { "with" } else { "by" };
    let clauses: Vec<_> = ways(found)
        .map(|(way, names)| format!("{way} {link} {} in {names}", grouping.noun))
        .collect();
    clauses.join(", and ")
}

fn bounded_in(found: &ByGroup) -> Option<String> {
    let names = places(found, |it| it.verdict().is_bounded())?;
    let bound = bounded(found.smallest_effect.ok()?);
    Some(format!(
        "In {names}, any trend is below the smallest effect of interest (τ = ±{bound})."
    ))
}

fn open_in(found: &ByGroup) -> Option<String> {
    let names = places(found, |it| it.verdict() == Verdict::Inconclusive)?;
    Some(match found.smallest_effect {
        Ok(_) => format!("In {names}, a trend is neither established nor ruled out."),
        Err(NoEquivalence::Unordered) => {
            format!("In {names}, a difference is neither established nor ruled out.")
        }
        Err(why) => {
            format!("In {names}, no trend is established. Nor can one be ruled out, because {why}.")
        }
    })
}

/// The condition with the least p, among those with a trend if any has one.
fn clearest(found: &ByGroup) -> Option<&GroupEffect> {
    let is_detected = found.verdict().is_detected();
    let tested = found
        .conditions
        .iter()
        .filter_map(|it| Some((it, it.main().test.ok()?.p)));
    let (effect, _) = tested
        .filter(|(it, _)| it.verdict().is_detected() == is_detected)
        .min_by(|a, b| a.1.total_cmp(&b.1))?;
    Some(effect)
}

/// Of the clearest trend. Unless that is established, its interval allows for picking it from the conditions, and from
/// `tries` outcomes if it is only their number that leaves it in doubt.
fn size(outcome: &Outcome, found: &ByGroup, tries: usize) -> Option<String> {
    let effect = clearest(found)?;
    let name = &effect.condition.name;
    let (place, picked_from) = match found.conditions.len() {
        count if tries > 1 || count == 1 => ("Its size".to_owned(), count * tries),
        _ if found.verdict().is_detected() => (format!("It is clearest in {name}"), 1),
        count => (format!("The strongest hint is in {name}"), count),
    };
    let value = effect.trend.effect()?;
    let p = words::p(effect.trend.p()?);
    if outcome.is_censored() {
        let interval = range(effect.trend.interval.ok()?);
        return Some(format!(
            "{place}: each step multiplies the risk of topping out by {} ({interval}), {p}.",
            fixed(value, 2)
        ));
    }
    let slope = effect.slope.ok()?;
    Some(format!(
        "{place}: {}{} a step on average ({}), τ = {}, {p}.",
        signed_rough(slope.value),
        outcome.unit(),
        range(slope.interval_among(picked_from)),
        bounded(value)
    ))
}

/// Why a test that rejects gives no verdict.
fn withheld(found: &ByGroup) -> Option<String> {
    let names = places(found, |it| {
        it.verdict() == Verdict::Inconclusive && it.trend.is_significant()
    })?;
    Some(format!(
        "In {names}, too few people differ from the rest to draw a conclusion."
    ))
}

/// A trend that is ruled out says nothing against a peak in the middle groups.
fn uneven(found: &ByGroup, grouping: &Grouping) -> Option<String> {
    let names = places(found, |it| {
        it.verdict() == Verdict::Equivalent && it.difference.is_significant()
    })?;
    Some(format!(
        "In {names} the groups do differ, though not steadily with {}.",
        grouping.noun
    ))
}

fn noise(verdict: Verdict, reliability: Reliability) -> Option<String> {
    (verdict.is_bounded() && reliability.icc < Reliability::POOR).then(|| {
        let icc = bounded(reliability.icc);
        format!(
            "This outcome is noisy (ICC {icc}), so the trend in what it measures may be larger."
        )
    })
}
