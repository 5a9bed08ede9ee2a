//! Whether an outcome differs between the conditions, in words and as a table.

use analysis::{Comparison, Dataset, Finding, Outcome, Pair, Undefined};

use crate::words::{list, number, sentences, some};
use crate::{Table, apa, notes};

/// The medians and the test of all conditions, and if that rejects, which pairs differ.
pub(crate) fn told(dataset: &Dataset, outcome: &Outcome, comparison: &Comparison) -> String {
    let pairs = comparison
        .main()
        .is_significant()
        .then(|| pairs(dataset, outcome, comparison));
    sentences([
        Some(overall(outcome, comparison)),
        pairs.filter(|pairs| !pairs.is_empty()),
    ])
}

/// The medians, and the one test of all conditions.
pub(super) fn overall(outcome: &Outcome, comparison: &Comparison) -> String {
    let name = super::noun(outcome);
    let (start, rest) = name.split_at(name.chars().next().map_or(0, char::len_utf8));
    let (subject, name) = (
        start.to_uppercase() + rest,
        name.strip_prefix("the ").unwrap_or(&name),
    );
    let unit = if let analysis::Source::Measure(measure) = outcome.source {
        measure.suffix()
    } else {
        ""
    };
    let medians = comparison.medians.iter();
    let medians = medians.filter_map(|it| {
        Some(format!(
            "{}{unit} in {}",
            number(it.value.ok()?),
            it.condition.name
        ))
    });
    let between = match &comparison.pairs[..] {
        [Pair { first, second, .. }] => format!("{} and {}", first.name, second.name),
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
        Some(format!("The median {name} was {}.", list(medians))),
        verdict,
        notes::care(&[("", finding)]),
    ])
}

/// Which pairs differ, and whom the test of all conditions leaves out.
pub(super) fn pairs(dataset: &Dataset, outcome: &Outcome, comparison: &Comparison) -> String {
    if comparison.pairs.len() < 2 {
        return String::new();
    }
    let differing = || {
        comparison
            .pairs
            .iter()
            .filter(|pair| pair.wilcoxon.is_significant())
    };
    let ranked = |pair: &Pair| match pair.wilcoxon.is_positive() {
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
        .filter(|pair| pair.wilcoxon.test.is_ok() && pair.wilcoxon.n > 1)
        .count();
    let found = (tested > 0).then(|| match differing().count() {
        0 => "After Holm’s correction, no difference within a pair of conditions is established."
            .to_owned(),
        count => format!(
            "After Holm’s correction, {} was higher {clauses}.{}",
            super::noun(outcome),
            if count < tested {
                " For any other pair, a difference is neither established nor ruled out."
            } else {
                ""
            }
        ),
    });
    let left_out = notes::left_out(dataset, &comparison.friedman.left_out);
    sentences([
        (!left_out.is_empty()).then(|| format!("In Friedman’s test, {}.", left_out.join("; "))),
        found,
    ])
}

pub(super) fn table(dataset: &Dataset, outcome: &Outcome, comparison: &Comparison) -> Table {
    let name = |pair: &Pair| format!("{} vs. {}", pair.first.name, pair.second.name);
    let findings: Vec<(_, &Finding)> = comparison
        .pairs
        .iter()
        .map(|pair| (name(pair), &pair.wilcoxon))
        .collect();
    let rows = findings.iter().map(|(name, finding)| {
        [
            vec![name.clone(), finding.n.to_string(), apa::statistic(finding)],
            apa::cells(finding),
        ]
        .concat()
    });
    let title = format!(
        "{}: Wilcoxon’s test of each pair of conditions",
        outcome.label
    );
    Table::new(
        title,
        &["Pair"],
        &["n", "V", "r", "95% CI", "p (Holm)"],
        rows,
    )
    .noting(["The rank-biserial correlation is positive if the first condition is higher."])
    .noting(notes::of_findings(dataset, &findings))
}
