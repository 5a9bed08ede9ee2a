//! Whether an outcome differs between the conditions, in words and as a table.

use analysis::words::{capitalised, rough};
use analysis::{Comparison, Dataset, Finding, Outcome, Pair, Undefined};

use crate::words::{list, number, sentences, some};
use crate::{Table, apa, notes};

/// The medians, and the one test of all conditions.
pub(super) fn overall(outcome: &Outcome, comparison: &Comparison) -> String {
    let subject = capitalised(&outcome.noun);
    let name = outcome.noun.strip_prefix("the ").unwrap_or(&outcome.noun);
    let unit = if let analysis::Source::Measure(measure) = outcome.source {
        measure.suffix()
    } else {
        ""
    };
    let medians = comparison.medians.iter().filter(|it| it.n > 0).map(|it| {
        let value = it
            .value
            .map_or("not reached".to_owned(), |value| number(value) + unit);
        format!("{value} in {}", it.condition.name)
    });
    let kind = if outcome.is_censored() {
        "Kaplan–Meier median"
    } else {
        "median"
    };
    let between = match &comparison.pairs[..] {
        [Pair { first, second, .. }] if comparison.compared.len() <= 2 => {
            format!("{} and {}", first.name, second.name)
        }
        _ if comparison.compared.len() == comparison.medians.len() => "the conditions".to_owned(),
        _ => list(comparison.compared.iter().map(|condition| &condition.name)),
    };
    let finding = comparison.main();
    let result = apa::result(finding);
    let verdict = match finding.test {
        Err(Undefined::OneCondition) => None,
        Err(why) => Some(format!(
            "No difference between {between} could be tested, because {why}."
        )),
        Ok(_) if finding.is_significant() => {
            Some(format!("{subject} differed between {between}, {result}."))
        }
        Ok(_) => Some(format!(
            "The data do not establish a difference between {between}, {result}. That does not show that there is none."
        )),
    };
    sentences([
        Some(format!(
            "The {kind} {name} was {}.",
            tied(outcome).unwrap_or_else(|| list(medians))
        )),
        verdict,
        notes::care(&[("", finding)]),
    ])
}

/// Where every condition has the same median, the means say what it cannot.
fn tied(outcome: &Outcome) -> Option<String> {
    let all: Vec<_> = outcome
        .samples
        .iter()
        .filter_map(|it| Some((&it.condition.name, it.descriptives()?)))
        .collect();
    let median = all.get(1)?.1.median;
    let means = all
        .iter()
        .map(|(name, numbers)| format!("{} in {name}", rough(numbers.mean)));
    let are_tied =
        !outcome.is_censored() && all.iter().all(|(_, numbers)| numbers.median == median);
    are_tied.then(|| {
        format!(
            "{} in every condition, and the mean {}",
            number(median),
            list(means)
        )
    })
}

/// Which pairs differ, and whom the test of all conditions leaves out.
pub(super) fn pairs(dataset: &Dataset, outcome: &Outcome, comparison: &Comparison) -> String {
    // One pair is all there is to say, unless it is of one arm alone.
    if comparison.pairs.is_empty() || comparison.pairs.len() == 1 && comparison.compared.len() == 2
    {
        return String::new();
    }
    let differing = || {
        comparison
            .pairs
            .iter()
            .filter(|pair| pair.finding.is_significant())
    };
    let ranked = |pair: &Pair| match pair.finding.is_positive() {
        true => (pair.first.index, pair.second.name.clone()),
        false => (pair.second.index, pair.first.name.clone()),
    };
    let clauses = comparison.medians.iter().filter_map(|median| {
        let lower = differing()
            .map(ranked)
            .filter(|(higher, _)| *higher == median.condition.index);
        let lower = some(lower.map(|(_, name)| name))?;
        Some(format!("in {} than in {lower}", median.condition.name))
    });
    let clauses = clauses.collect::<Vec<_>>().join("; it was higher ");
    let tested = comparison
        .pairs
        .iter()
        .filter(|pair| pair.finding.test.is_ok() && pair.finding.n > 1)
        .count();
    let found = (tested > 0).then(|| match differing().count() {
        0 => "After Holm’s correction, no difference within a pair of conditions is established."
            .to_owned(),
        count => format!(
            "After Holm’s correction, {} was higher {clauses}.{}",
            outcome.noun,
            if count < tested {
                " For any other pair, a difference is neither established nor ruled out."
            } else {
                ""
            }
        ),
    });
    let mut left_out = notes::left_out(dataset, &comparison.overall.left_out);
    left_out.retain(|_| comparison.overall.test.is_ok());
    sentences([
        (!left_out.is_empty())
            .then(|| format!("In the test of all conditions, {}.", left_out.join("; "))),
        found,
    ])
}

pub(super) fn table(dataset: &Dataset, outcome: &Outcome, comparison: &Comparison) -> Table {
    let name = |pair: &Pair| format!("{} vs. {}", pair.first.name, pair.second.name);
    let findings: Vec<(_, &Finding)> = comparison
        .pairs
        .iter()
        .map(|pair| (name(pair), &pair.finding))
        .collect();
    let rows = findings.iter().map(|(name, finding)| {
        let tied = finding.zero_differences.map(|count| count.to_string());
        let counts = [name.clone(), finding.n.to_string()]
            .into_iter()
            .chain(tied);
        counts
            .chain([apa::statistic(finding)])
            .chain(apa::cells(finding))
            .collect()
    });
    let (test, columns, note): (_, &[_], _) = if outcome.is_censored() {
        (
            "log-rank",
            &["n", "χ²", "Share", "95% CI", "p (Holm)"],
            "The test is stratified by person. The share is of those known to have lasted longer in one of the two, \
             who did so in the first.",
        )
    } else {
        (
            "Wilcoxon’s",
            &["n", "Tied", "V", "r", "95% CI", "p (Holm)"],
            "The test drops tied pairs. The rank-biserial correlation is positive if the first condition is higher.",
        )
    };
    let title = format!("{}: {test} test of each pair of conditions", outcome.label);
    Table::new(title, &["Pair"], columns, rows)
        .noting([note])
        .noting(notes::of_findings(dataset, &findings))
}
