//! From the sessions on record to the people who are analysed.

use std::collections::BTreeMap;

use analysis::{Dataset, LeftOut};

use crate::words::{codes, counted, sentences};
use crate::{Section, Table};

/// The id of each person's arm, where that is known.
type People<'a> = Vec<Option<&'a str>>;

pub(super) fn section(dataset: &Dataset) -> Section {
    let mut reasons = BTreeMap::<String, People>::from([
        (
            "Withdrew, and their data was erased".to_owned(),
            vec![None; dataset.withdrawn],
        ),
        (
            "Did not count, and are not shared".to_owned(),
            vec![None; dataset.unshared],
        ),
    ]);
    for entry in dataset.left_out.iter().filter(|entry| entry.part.is_none()) {
        let why = if entry.reason == LeftOut::BY_RULE {
            told(entry)
        } else {
            entry.reason.to_owned()
        };
        reasons.entry(why).or_default().push(entry.arm.as_deref());
    }
    reasons.retain(|_, people| !people.is_empty());
    let analysed = arms_of(dataset);
    let all: People = reasons
        .values()
        .flatten()
        .chain(&analysed)
        .copied()
        .collect();
    let mut assigned = arms_of(dataset.as_assigned());
    assigned.retain(Option::is_some);

    let mut stages = vec![("On record", "", &all)];
    stages.extend(
        reasons
            .iter()
            .map(|(why, people)| ("Left out", why.as_str(), people)),
    );
    stages.push(("Analysed", "", &analysed));
    if dataset.arms.is_some() && assigned != analysed {
        stages.push(("Compared by arm", "With an arm, finished or not", &assigned));
    }
    stages.retain(|_| dataset.arms.is_some() || !reasons.is_empty());
    let dropouts = dataset
        .as_assigned()
        .people
        .iter()
        .filter(|it| !it.finished && it.arm.is_some())
        .count();
    let text = sentences([
        Some(format!("The results use {} of {} on record.", analysed.len(), counted(all.len(), "session"))),
        (!dataset.pilots).then(|| format!("The plan was for {}.", dataset.planned_participants)),
        (dropouts > 0).then(|| format!("The comparison of the arms also takes {dropouts} who stopped after being given an arm.")),
        (reasons.is_empty() && dataset.left_out.is_empty()).then(|| "Nothing was left out.".to_owned()),
    ]);
    Section::new("Participant flow")
        .say(text)
        .table(table(dataset, &all, &stages))
        .table(left_out(dataset))
}

fn arms_of(dataset: &Dataset) -> People<'_> {
    dataset
        .people
        .iter()
        .map(|person| person.arm.as_deref())
        .collect()
}

/// With a column for each arm, if there are any.
fn table(dataset: &Dataset, all: &People, stages: &[(&str, &str, &People)]) -> Table {
    let mut columns: Vec<(Option<&str>, &str)> = Vec::new();
    if let Some(arms) = &dataset.arms {
        columns.extend(
            arms.ids
                .iter()
                .enumerate()
                .map(|(arm, id)| (Some(id.as_str()), arms.name(arm))),
        );
        columns.extend(all.contains(&None).then_some((None, "No arm")));
    }
    let row = |&(stage, why, people): &(&str, &str, &People)| {
        let counts = columns
            .iter()
            .map(|(arm, _)| people.iter().filter(|it| *it == arm).count());
        let counts = counts.chain([people.len()]).map(|count| count.to_string());
        [stage.to_owned(), why.to_owned()]
            .into_iter()
            .chain(counts)
            .collect()
    };
    let total = if columns.is_empty() { "n" } else { "All" };
    let header: Vec<_> = columns
        .iter()
        .map(|(_, name)| *name)
        .chain([total])
        .collect();
    let unknown = dataset.arms.is_some() && dataset.withdrawn + dataset.unshared > 0;
    Table::new(
        "Flow of participants",
        &["Stage", "Reason"],
        &header,
        stages.iter().map(row),
    )
    .nested()
    .noting(unknown.then_some("The arm of someone whose data is erased or not shared is unknown."))
}

/// The reason, with its detail.
fn told(entry: &LeftOut) -> String {
    let detail = match entry.reason {
        LeftOut::BY_RULE => entry.detail.trim_start_matches("Planned: "),
        _ => &entry.detail,
    };
    match detail {
        "" => entry.reason.to_owned(),
        _ => format!("{}: {detail}", entry.reason),
    }
}

fn left_out(dataset: &Dataset) -> Table {
    let mut people = BTreeMap::<_, Vec<&str>>::new();
    for entry in &dataset.left_out {
        people
            .entry((&entry.part, told(entry)))
            .or_default()
            .push(entry.code.as_str());
    }
    let rows = people.into_iter().map(|((part, why), people)| {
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
