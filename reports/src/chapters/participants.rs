//! Who came, who counts, and what they said about themselves.

use analysis::{Dataset, Grouping};
use study::protocol::Part;

use super::{ReportData, dropouts, flow};
use crate::words::percent;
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
    Ok([flow::section(dataset)]
        .into_iter()
        .chain(dropouts::section(data))
        .chain(background)
        .collect())
}

/// How many people gave each answer to the chosen questions, in each arm and in all.
pub(super) fn tally(title: &str, dataset: &Dataset, chosen: impl Fn(&Grouping) -> bool) -> Table {
    let arms = dataset.arms.as_ref().map_or(&[][..], |arms| &arms.ids);
    let mut rows = Vec::new();
    // Answers that are not shared were given, so they must not show as missing.
    let shared = dataset
        .groupings
        .iter()
        .filter(|it| !dataset.withheld.contains(&it.id));
    for grouping in shared.filter(|grouping| chosen(grouping)) {
        for (answer, people) in answers(dataset, grouping) {
            let in_arm = |id| {
                people
                    .iter()
                    .filter(|&&it| dataset.people[it].arm.as_ref() == Some(id))
                    .count()
            };
            let mut row = vec![grouping.label.clone(), answer.to_owned()];
            row.extend(
                arms.iter()
                    .map(in_arm)
                    .chain([people.len()])
                    .map(|count| count.to_string()),
            );
            row.push(percent(people.len(), dataset.people.len()));
            rows.push(row);
        }
    }
    let names = dataset
        .arms
        .iter()
        .flat_map(|arms| &arms.grouping.groups)
        .map(|it| it.label.as_str());
    let columns: Vec<_> = names
        .chain([if arms.is_empty() { "n" } else { "All" }, "Share"])
        .collect();
    Table::new(title, &["Question", "Answer"], &columns, rows).nested()
}

/// Each answer, with the indices of those who gave it.
fn answers<'a>(dataset: &Dataset, grouping: &'a Grouping) -> Vec<(&'a str, Vec<usize>)> {
    let members =
        |group| (0..dataset.people.len()).filter(move |&person| grouping.members[person] == group);
    let mut all = Vec::new();
    if grouping.unanswered() < dataset.people.len() {
        let groups = grouping.groups.iter().enumerate();
        all.extend(
            groups.map(|(index, group)| (group.label.as_str(), members(Some(index)).collect())),
        );
    }
    let refusal = dataset.item(&grouping.id).and_then(|item| {
        let declined = Part::Declined(item.question.id.clone());
        dataset
            .items
            .iter()
            .find(|it| it.part == declined && it.occasion == item.occasion)
    });
    let (declined, silent): (Vec<_>, Vec<_>) = members(None).partition(|&person| {
        let answer = refusal.and_then(|item| dataset.people[person].answers.get(&item.id));
        answer.is_some_and(|it| it.is(1))
    });
    let others = [("Preferred not to say", declined), ("No answer", silent)];
    all.extend(others.into_iter().filter(|(_, people)| !people.is_empty()));
    all
}
