//! Whether ratings lean to one side of their scale, in words and as a table.

use analysis::{AgainstMidpoint, Dataset, Outcome, Source};

use crate::words::{number, sentences, some};
use crate::{Table, apa, notes};

pub(super) fn leanings(outcome: &Outcome, all: &[AgainstMidpoint]) -> String {
    let (Some(first), Source::Question { domain, .. }) = (all.first(), &outcome.source) else {
        return String::new();
    };
    let midpoint = number(first.midpoint);
    let levels = || domain.levels().iter();
    let leaning = |above: bool, side, end: Option<&study::protocol::Level>| {
        let leans = |one: &&AgainstMidpoint| {
            one.sign_test.is_significant() && (one.signs.above > one.signs.below) == above
        };
        let named = |one: &AgainstMidpoint| {
            format!("{} ({})", one.condition.name, apa::result(&one.sign_test))
        };
        let names = some(all.iter().filter(leans).map(named))?;
        let towards = end
            .filter(|end| !end.label.is_empty())
            .map(|end| format!(", towards “{}”,", end.label));
        Some(format!(
            "Ratings leaned {side} the midpoint of {midpoint}{} in {names}.",
            towards.unwrap_or_default()
        ))
    };
    let open = all
        .iter()
        .filter(|one| one.sign_test.test.is_ok() && !one.sign_test.is_significant());
    let open = some(open.map(|one| &one.condition.name));
    sentences([
        leaning(true, "above", levels().max_by_key(|level| level.code)),
        leaning(false, "below", levels().min_by_key(|level| level.code)),
        open.map(|names| {
            format!("In {names}, a lean to either side of {midpoint} is neither established nor ruled out.")
        }),
    ])
}

pub(super) fn table(dataset: &Dataset, outcome: &Outcome, all: &[AgainstMidpoint]) -> Table {
    let rows = all.iter().map(
        |AgainstMidpoint {
             condition,
             signs,
             sign_test,
             ..
         }| {
            let counts =
                [sign_test.n, signs.below, signs.at, signs.above].map(|count| count.to_string());
            [
                vec![condition.name.clone()],
                counts.into(),
                apa::cells(sign_test),
            ]
            .concat()
        },
    );
    let findings: Vec<_> = all
        .iter()
        .map(|one| (one.condition.name.clone(), &one.sign_test))
        .collect();
    let midpoint = all.first().map_or(0.0, |one| one.midpoint);
    let title = format!(
        "{}: sign tests against the midpoint of {}",
        outcome.label,
        number(midpoint)
    );
    Table::new(
        title,
        &["Condition"],
        &[
            "n",
            "Below",
            "At",
            "Above",
            "Share above",
            "95% CI",
            "p (Holm)",
        ],
        rows,
    )
    .noting(["The share is of those not at the midpoint. These tests are exploratory."])
    .noting(notes::of_findings(dataset, &findings))
}
