//! What a reader must know about a set of results: which are undefined or frail, and whom they leave out.

use std::collections::BTreeMap;

use analysis::{Caution, Dataset, Finding, Omission, Omitted, Undefined};

use crate::words::{codes, list};

/// The notes under a table with a named row for each of `findings`.
pub(crate) fn of_findings(dataset: &Dataset, findings: &[(String, &Finding)]) -> Vec<String> {
    let notes = |finding: &Finding| {
        let missing = match (finding.test, finding.interval) {
            (Err(why), _) => Some(format!("there is no test, because {why}")),
            (_, Err(Undefined::Skipped)) => None,
            (_, interval) => interval
                .err()
                .map(|why| format!("there is no interval, because {why}")),
        };
        // The text and the descriptives have said who reached a limit.
        let cautions = finding
            .cautions
            .iter()
            .filter(|it| !matches!(it, Caution::AtLimit(_)))
            .map(ToString::to_string);
        missing
            .into_iter()
            .chain(cautions)
            .chain(left_out(dataset, &finding.left_out))
            .collect()
    };
    gathered(
        findings
            .iter()
            .map(|(name, finding)| (name.clone(), notes(finding)))
            .collect(),
    )
}

/// A sentence for each different clause, which names the rows that it is true of.
pub(crate) fn gathered(rows: Vec<(String, Vec<String>)>) -> Vec<String> {
    let mut clauses: Vec<(&String, Vec<&String>)> = Vec::new();
    for (name, clause) in rows
        .iter()
        .flat_map(|(name, clauses)| clauses.iter().map(move |clause| (name, clause)))
    {
        match clauses.iter_mut().find(|(known, _)| *known == clause) {
            Some((_, names)) => names.push(name),
            None => clauses.push((clause, vec![name])),
        }
    }
    let sentence = |(clause, names): (&String, Vec<&String>)| match names.len() {
        all @ 2.. if all == rows.len() => format!("In every row, {clause}."),
        _ => format!("For {}, {clause}.", list(names)),
    };
    clauses.into_iter().map(sentence).collect()
}

/// A clause for each reason.
pub(crate) fn left_out(dataset: &Dataset, omitted: &[Omitted]) -> Vec<String> {
    let mut reasons = BTreeMap::<_, Vec<_>>::new();
    for one in omitted {
        reasons
            .entry(one.reason)
            .or_default()
            .push(dataset.people[one.person].code.as_str());
    }
    let clause = |(reason, people): (_, Vec<&str>)| match people.len() {
        _ if reason == Omission::OtherArm => "only the arms that played it are used".to_owned(),
        all if all == dataset.people.len() => format!("everyone is left out ({reason})"),
        1 => format!("{} is left out ({reason})", codes(&people)),
        _ => format!("{} are left out ({reason})", codes(&people)),
    };
    reasons.into_iter().map(clause).collect()
}

/// A sentence with the reasons to trust named findings less, if there are any.
pub(crate) fn care(findings: &[(&str, &Finding)]) -> Option<String> {
    let mut cautions = BTreeMap::<_, Vec<_>>::new();
    for (name, finding) in findings {
        finding
            .cautions
            .iter()
            .for_each(|caution| cautions.entry(caution).or_default().push(*name));
    }
    let tested = findings
        .iter()
        .filter(|(_, finding)| finding.test.is_ok())
        .count();
    let clauses = cautions
        .into_iter()
        .map(|(caution, names)| match names.len() == tested {
            true => caution.to_string(),
            false => format!("in {}, {caution}", list(names)),
        });
    clauses
        .reduce(|all, clause| format!("{all}; {clause}"))
        .map(|all| format!("Read this with care: {all}."))
}
