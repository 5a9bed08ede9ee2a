//! Who came, who counts, and what they said about themselves.

use std::collections::BTreeMap;

use analysis::{Dataset, Grouping};

use super::{ReportData, dropouts};
use crate::words::{codes, counted, percent};
use crate::{Result, Section, Table};

pub(super) fn sections(data: &ReportData) -> Result<Vec<Section>> {
    let dataset = data.dataset;
    let background = tally(
        "Background, and other answers given once",
        dataset,
        |grouping| grouping.background,
    );
    let background =
        (!background.rows.is_empty()).then(|| Section::new("Background").table(background));
    Ok([flow(dataset)]
        .into_iter()
        .chain(dropouts::section(data))
        .chain(background)
        .collect())
}

fn flow(dataset: &Dataset) -> Section {
    let whole: Vec<_> = dataset
        .left_out
        .iter()
        .filter(|entry| entry.part.is_none())
        .collect();
    let mut reasons = BTreeMap::from([
        ("Withdrew, and their data was erased", dataset.withdrawn),
        ("Did not count, and are not shared", dataset.unshared),
    ]);
    whole
        .iter()
        .for_each(|entry| *reasons.entry(entry.reason).or_default() += 1);
    reasons.retain(|_, count| *count > 0);
    let analysed = dataset.people.len();
    let all = dataset.people.len() + whole.len() + dataset.withdrawn + dataset.unshared;
    let row = |stage: &str, why: &str, count: usize| {
        vec![stage.to_owned(), why.to_owned(), count.to_string()]
    };
    let mut rows = Vec::new();
    if all > analysed {
        rows.push(row("On record", "", all));
        rows.extend(
            reasons
                .into_iter()
                .map(|(why, count)| row("Left out", why, count)),
        );
        rows.push(row("Analysed", "", analysed));
    }
    let text = format!(
        "The results use {analysed} of {} on record. The plan was for {}.{}",
        counted(all, "session"),
        dataset.planned_participants,
        if all == analysed && dataset.left_out.is_empty() {
            " Nothing was left out."
        } else {
            ""
        }
    );
    let table = Table::new("Flow of participants", &["Stage", "Reason"], &["n"], rows).nested();
    Section::new("Participant flow")
        .say(text)
        .table(table)
        .table(left_out(dataset))
}

fn left_out(dataset: &Dataset) -> Table {
    let mut people = BTreeMap::<_, Vec<&str>>::new();
    for entry in &dataset.left_out {
        people
            .entry((&entry.part, entry.reason, &entry.detail))
            .or_default()
            .push(entry.code.as_str());
    }
    let rows = people.into_iter().map(|((part, reason, detail), people)| {
        let why = if detail.is_empty() {
            reason.to_owned()
        } else {
            format!("{reason}: {detail}")
        };
        vec![
            part.as_deref().unwrap_or("Whole session").to_owned(),
            why,
            codes(&people),
            people.len().to_string(),
        ]
    });
    Table::new(
        "Sessions, games and answers that do not count",
        &["What", "Why", "Participants"],
        &["n"],
        rows,
    )
}

/// How many people gave each answer to the chosen questions.
pub(super) fn tally(title: &str, dataset: &Dataset, chosen: impl Fn(&Grouping) -> bool) -> Table {
    let mut rows = Vec::new();
    // Answers that are not shared were given, so they must not show as missing.
    let shared = dataset
        .groupings
        .iter()
        .filter(|it| !dataset.withheld.contains(&it.id));
    for grouping in shared.filter(|grouping| chosen(grouping)) {
        let size = |index| {
            grouping
                .members
                .iter()
                .filter(|&&member| member == Some(index))
                .count()
        };
        let groups = grouping
            .groups
            .iter()
            .enumerate()
            .map(|(index, group)| (group.label.as_str(), size(index)));
        let groups = groups.filter(|_| grouping.unanswered() < dataset.people.len());
        let silent = Some(("No answer", grouping.unanswered())).filter(|(_, count)| *count > 0);
        rows.extend(groups.chain(silent).map(|(answer, count)| {
            vec![
                grouping.label.clone(),
                answer.to_owned(),
                count.to_string(),
                percent(count, dataset.people.len()),
            ]
        }));
    }
    Table::new(title, &["Question", "Answer"], &["n", "Share"], rows).nested()
}
