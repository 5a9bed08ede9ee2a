//! The scores that the thesis published, beside ours for the conditions that have its rules.

use analysis::{Condition, Descriptives};
use games::tetris::{Handling, Limit, Rules, Setup, Version};
use study::protocol::{Order, Setting};

use super::ReportData;
use crate::table::NONE;
use crate::words::{counted, list, number, percent, sentences};
use crate::{Result, Section, Table, notes};

const SOURCE: &str = "Evrenoglou, P. I. (2024). Quantum-inspired games: Gameplay in Quantum Tetris [Master’s thesis, \
                      Leiden University], section 7.3.";
const COLUMNS: [&str; 7] = [
    "n",
    "Low whisker",
    "Q1",
    "Mdn",
    "Q3",
    "High whisker",
    "Outliers",
];
/// What the text of section 7.3.1 states, in those columns. Nothing is read off its figures.
const PUBLISHED: [(Version, [&str; 7]); 4] = [
    (
        Version::Classical,
        ["20", "1100", "1200", "1600", "2600", NONE, "5300"],
    ),
    (
        Version::MinimalAge,
        ["20", NONE, "400", "600", "800", "800", "1400"],
    ),
    (
        Version::FixedAge,
        ["20", "100", NONE, "300", NONE, "700", "none"],
    ),
    (
        Version::Entangled,
        ["20", "0", NONE, NONE, NONE, "200", "400"],
    ),
];
const MAX_OUTLIERS: usize = 3;

pub(super) fn sections(data: &ReportData) -> Result<Vec<Section>> {
    let mut rows = Vec::new();
    let mut matching = Vec::new();
    let mut apart = Vec::new();
    for (condition, ours) in data.dataset.scores() {
        let Some(setup) = condition.tetris() else {
            continue;
        };
        let version = setup.rules().version;
        let Some((_, published)) = PUBLISHED.iter().find(|(known, _)| *known == version) else {
            apart.push((
                condition.name.clone(),
                vec![format!("the thesis did not test “{}”", version.label())],
            ));
            continue;
        };
        let differences = differences(setup);
        if differences.is_empty() {
            let row = |source: &str, cells| {
                [vec![condition.name.clone(), source.to_owned()], cells].concat()
            };
            rows.extend([
                row(
                    if data.dataset.simulated {
                        "Simulated"
                    } else {
                        "This study"
                    },
                    cells(&ours),
                ),
                row("Thesis", published.map(str::to_owned).into()),
            ]);
            matching.push(condition);
        } else {
            apart.push((condition.name.clone(), differences));
        }
    }
    let section = Section::default();
    if matching.is_empty() {
        let mut all: Vec<_> = apart
            .into_iter()
            .flat_map(|(_, differences)| differences)
            .collect();
        all.sort();
        all.dedup();
        let text = format!(
            "The scores in Evrenoglou’s 2024 thesis are not shown, because no condition here was played as in that study: \
             {}.",
            list(&all)
        );
        return Ok(Vec::from_iter((!all.is_empty()).then(|| section.say(text))));
    }
    let apart = apart.into_iter().map(|(name, all)| {
        (
            name,
            vec![format!("no comparison is made, as {}", list(all))],
        )
    });
    let apart = notes::gathered(apart.chain([(String::new(), Vec::new())]).collect());
    let table = Table::new(
        "Scores in this study and in the thesis",
        &["Condition", "Source"],
        &COLUMNS,
        rows,
    )
    .nested()
    .noting([format!(
        "A dash is a number that the text of the thesis does not give. Source: {SOURCE}"
    )]);
    let text = format!(
        "Evrenoglou’s 2024 thesis had 20 students play each version once. Its rules match those of {} here. It gives \
         summaries and no raw scores, so the two studies are set side by side without a test.",
        list(matching.iter().map(|condition| &condition.name))
    );
    let section = section
        .say(text)
        .say(what_differs(data, &matching))
        .say(apart.join(" "));
    Ok(vec![
        section
            .say(strategies(data, &matching).unwrap_or_default())
            .table(table),
    ])
}

/// What makes a condition's scores incomparable, as clauses.
fn differences(setup: &Setup) -> Vec<String> {
    let rules = *setup.rules();
    let preset = Setting::values(Rules::preset(rules.version, rules.handling));
    let changed = Setting::values(rules)
        .into_iter()
        .filter(|setting| !preset.contains(setting));
    let changed = changed
        .map(|(setting, value)| format!("“{}” is {}", setting.label, setting.describe(&value)));
    let handling = (rules.handling != Handling::Thesis)
        .then(|| "the handling of the pieces differs".to_owned());
    let limit = (setup.limit() != Limit::default()).then(|| "games have a limit".to_owned());
    let is_set =
        setup.start().field().rows().iter().any(|&row| row != 0) || !setup.script().is_empty();
    let set = is_set.then(|| "games start from a set board or set pieces".to_owned());
    handling
        .into_iter()
        .chain(limit)
        .chain(set)
        .chain(changed)
        .collect()
}

fn what_differs(data: &ReportData, matching: &[&Condition]) -> String {
    let planned = || {
        matching
            .iter()
            .filter_map(|condition| data.planned(condition))
    };
    let games = || data.dataset.people.iter().flat_map(|person| &person.games);
    let differences = [
        (
            true,
            "The studies still differ. Timing and keys are inferred from the game that the thesis built on.",
        ),
        (
            data.dataset.simulated,
            "This study’s data is simulated, so agreement confirms nothing.",
        ),
        (
            games().any(|game| game.played.is_none()),
            "Imported scores are taken to follow the protocol’s rules.",
        ),
        (
            planned().any(|it| it.practice.is_some()),
            "People practised here, and there they did not.",
        ),
        (
            !data.dataset.tasks.is_empty(),
            "People also played other games here.",
        ),
        (
            planned().any(|it| it.games > 1),
            "A score here is the median of several games, which narrows the spread.",
        ),
        (
            data.dataset.protocol.order == Order::Balanced,
            "The order is balanced here; the thesis reports none.",
        ),
    ];
    sentences(differences.map(|(applies, sentence)| applies.then(|| sentence.to_owned())))
}

fn strategies(data: &ReportData, matching: &[&Condition]) -> Option<String> {
    let grouping = data
        .dataset
        .groupings
        .iter()
        .find(|grouping| grouping.id == study::protocol::CHANGED_STRATEGY)?;
    let yes = grouping
        .groups
        .iter()
        .position(|group| group.label == "Yes")?;
    let changed = grouping
        .members
        .iter()
        .filter(|&&member| member == Some(yes))
        .count();
    let answered = grouping.members.iter().flatten().count();
    let has = |version| {
        matching.iter().any(|condition| {
            condition
                .scored_rules()
                .is_some_and(|it| it.version == version)
        })
    };
    (answered > 0 && Version::STUDY.into_iter().all(has)).then(|| {
        let of = counted(answered, "participant");
        let share = percent(changed, answered);
        format!("Here {changed} of {of} ({share}) said that they changed strategy. In the thesis, 80% did.")
    })
}

fn cells(ours: &Descriptives) -> Vec<String> {
    let outliers = match ours.outliers.len() {
        0 => "none".to_owned(),
        1..=MAX_OUTLIERS => ours
            .outliers
            .iter()
            .map(|&value| number(value))
            .collect::<Vec<_>>()
            .join(", "),
        many => format!("{many} values"),
    };
    let numbers = [
        ours.whisker_low,
        ours.q1,
        ours.median,
        ours.q3,
        ours.whisker_high,
    ]
    .map(number);
    [vec![ours.n.to_string()], numbers.into(), vec![outliers]].concat()
}
