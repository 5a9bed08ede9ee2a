//! The methods that the protocol fixes: conditions, settings, order, seeds and revisions.

use std::collections::{BTreeMap, BTreeSet};

use analysis::Condition;
use games::tetris::{Setup, Version};
use study::Origin;
use study::protocol::{Order, Seeds, Setting};

use super::ReportData;
use crate::words::{counted, in_sentence, limit, list, sentences, some};
use crate::{Section, Table};

pub(super) fn procedure(data: &ReportData) -> Section {
    let dataset = data.dataset;
    let protocol = &data.dataset.protocol;
    let has_own = protocol
        .compared()
        .any(|(_, it)| !it.audience.arms.is_empty());
    let which = if has_own {
        "every condition of their arm"
    } else {
        "every condition"
    };
    let order = match protocol.order {
        _ if protocol.compared().count() == 1 => "The design has one condition.".to_owned(),
        Order::Balanced => format!(
            "Each participant was to play {which}, in an order from a balanced Latin square (Williams, 1949)."
        ),
        Order::Fixed => format!("Each participant was to play {which}, in the same order."),
    };

    let seeds = match &protocol.seeds {
        Seeds::Fresh => "a fresh random seed for each game".to_owned(),
        Seeds::Pool(pool) => format!(
            "a pool of seeds ({}), rotated across the conditions",
            list(pool)
        ),
    };
    let fixed = protocol
        .conditions
        .iter()
        .filter_map(|it| Some(format!("{} always had seed {}.", it.name, it.seed?)));
    let breaks = protocol.breaks.as_ref().map(|breaks| {
        format!(
            "A break of at least {} s came after every {}.",
            breaks.seconds,
            counted(breaks.every, "condition")
        )
    });
    let consent = protocol.consent.as_ref().map(|it| {
        format!(
            "The protocol asks for consent first (version {}).",
            it.version
        )
    });
    let imported = dataset
        .people
        .iter()
        .filter(|person| person.games.iter().all(|game| game.played.is_none()))
        .count();
    let imported = (imported > 0).then(|| {
        format!(
            "There is no recorded game for {}, so the procedure cannot be confirmed for them.",
            counted(imported, "participant")
        )
    });
    let primers = some(
        protocol
            .conditions
            .iter()
            .filter(|it| it.primer)
            .map(|it| &it.name),
    );
    let primers = primers.map(|primers| {
        format!("Before that, and outside that order, people played {primers} as a warm-up.")
    });
    let drawn = if dataset.scored().next().is_some() {
        "Pieces and collapses"
    } else {
        "Chance events"
    };
    let lead = [order]
        .into_iter()
        .chain(primers)
        .chain([format!("{drawn} were drawn from {seeds}.")])
        .chain(fixed);
    let text = sentences(
        lead.map(Some)
            .chain([breaks, consent, dates(data), imported]),
    );
    let section = Section::new("Procedure").say(text).table(revisions(data));
    let shown = section.tables.len();
    section.table(orders(data)).folded_after(shown)
}

fn dates(data: &ReportData) -> Option<String> {
    let people: BTreeSet<_> = data.dataset.people.iter().map(|it| it.session).collect();
    let played = data
        .study
        .sessions
        .iter()
        .filter(|it| people.contains(&it.id) && it.origin == Origin::Played);
    let days: BTreeSet<_> = played
        .map(|session| session.started_at.to_string()[..10].to_owned())
        .collect();
    let (first, last) = days
        .first()
        .zip(days.last())
        .filter(|_| !data.study.shared)?;
    let span = if first == last {
        format!("on {first}")
    } else {
        format!("from {first} to {last}")
    };
    Some(format!("Sessions took place {span} (UTC)."))
}

fn orders(data: &ReportData) -> Table {
    let counted: BTreeSet<_> = data
        .dataset
        .people
        .iter()
        .map(|person| person.session)
        .collect();
    let mut orders = BTreeMap::<_, usize>::new();
    for session in data
        .study
        .sessions
        .iter()
        .filter(|session| counted.contains(&session.id))
    {
        let protocol = &data.study.revision_of(session).protocol;
        if let Some(order) = session.order(protocol).filter(|order| order.len() > 1) {
            let names = order
                .into_iter()
                .map(|index| protocol.conditions[index].name.as_str());
            *orders
                .entry(names.collect::<Vec<_>>().join(", "))
                .or_default() += 1;
        }
    }
    let rows = orders
        .into_iter()
        .map(|(order, people)| vec![order, people.to_string()]);
    Table::new("Orders of play", &["Order"], &["n"], rows)
}

fn revisions(data: &ReportData) -> Table {
    let revisions = &data.study.revisions;
    let rows = revisions
        .iter()
        .enumerate()
        .filter(|_| revisions.len() > 1)
        .map(|(index, revision)| {
            let old = &revisions[index.saturating_sub(1)].protocol;
            let new = &revision.protocol;
            let play = |it: &study::Protocol| -> Vec<_> {
                it.conditions
                    .iter()
                    .map(|it| {
                        (
                            it.id.clone(),
                            it.setup.clone(),
                            it.practice.clone(),
                            it.games,
                            it.seed,
                            it.primer,
                            it.audience.clone(),
                        )
                    })
                    .collect()
            };
            let changes = [
                (play(old) != play(new), "conditions"),
                (
                    (&old.arms, &old.stratify_by) != (&new.arms, &new.stratify_by),
                    "arms",
                ),
                (old.later_visits != new.later_visits, "visits"),
                (old.exclusions != new.exclusions, "rules for exclusion"),
                (old.items != new.items, "questions"),
                (
                    (old.order, &old.seeds) != (new.order, &new.seeds),
                    "order or seeds",
                ),
                (
                    old.target_participants != new.target_participants,
                    "number of participants",
                ),
                (
                    old.primary_outcomes != new.primary_outcomes,
                    "primary outcomes",
                ),
                (old.group_by != new.group_by, "grouping question"),
                (
                    old.smallest_effect != new.smallest_effect,
                    "smallest effect of interest",
                ),
            ];
            let changes = match list(
                changes
                    .iter()
                    .filter(|(changed, _)| *changed)
                    .map(|(_, what)| what),
            ) {
                _ if index == 0 => "The first protocol".to_owned(),
                none if none.is_empty() => "Changed only texts or breaks".to_owned(),
                changes => format!("Changed the {changes}"),
            };
            let people = data
                .dataset
                .people
                .iter()
                .filter(|person| person.revision == revision.id);
            vec![revision.label.clone(), changes, people.count().to_string()]
        });
    Table::new(
        "Revisions of the protocol",
        &["Revision", "Against the row above"],
        &["n"],
        rows,
    )
}

pub(super) fn conditions(data: &ReportData) -> Option<Section> {
    let scored = data.dataset.scored();
    let (conditions, setups): (Vec<_>, Vec<_>) =
        scored.filter_map(|it| Some((it, it.tetris()?))).unzip();
    let settings = |setup: &&Setup| -> Vec<_> {
        let values = Setting::values(*setup.rules()).into_iter();
        values
            .map(|(it, value)| format!("{}: {}", in_sentence(it.label), it.describe(&value)))
            .collect()
    };
    let all: Vec<_> = setups.iter().map(settings).collect();
    let is_common = |setting: &&String| all.iter().all(|others| others.contains(setting));
    let common: Vec<_> = all
        .first()
        .into_iter()
        .flatten()
        .filter(is_common)
        .cloned()
        .collect();
    let rows = conditions
        .iter()
        .zip(&setups)
        .zip(&all)
        .map(|((condition, setup), settings)| {
            let rules = setup.rules();
            let own = settings
                .iter()
                .zip(Setting::values(*rules))
                .filter(|(_, (it, _))| it.belongs_to(rules.version));
            let own = own
                .filter(|(setting, _)| !is_common(setting))
                .map(|(setting, _)| format!("; {setting}"));
            let rules = format!(
                "{}, {} handling{}",
                rules.version.label(),
                rules.handling.id(),
                own.collect::<String>()
            );
            [condition.name.clone(), rules]
                .into_iter()
                .chain(amounts(data, condition))
                .collect()
        });
    let table = Table::new(
        "The conditions as played",
        &["Condition", "Rules", "Practice", "Limit"],
        &["Games"],
        rows,
    )
    .noting([format!(
        "Settings of every condition, with 60 ticks to a second: {}.",
        common.join("; ")
    )]);
    let text = "The game follows Evrenoglou (2024). Clearing one to four rows at once scores 100, 300, 500 or 800 \
                points. A game ends when the stack reaches the top, or at its limit. Rounds survived are the rounds \
                completed by then, and they separate people whose scores tie.";
    (!conditions.is_empty()).then(|| {
        Section::new("Conditions")
            .say(text)
            .say(scenarios(&setups))
            .table(table)
    })
}

/// The rules that a reader of the thesis would not know.
fn scenarios(setups: &[&Setup]) -> String {
    let has = |version| setups.iter().any(|setup| setup.rules().version == version);
    let scenarios = [
        (
            has(Version::MaximalAge),
            "In maximal age, superpositions wait until the stack reaches the top. Then all collapse, the field settles \
             and full rows clear, and the game goes on if that made room.",
        ),
        (
            has(Version::EntangledSequential),
            "In entangled sequential, the piece that a superposition did not become is dealt next.",
        ),
        (
            setups.iter().any(|setup| setup.rules().cascade),
            "Under cascade gravity the field settles after each collapse and clear, and each clear scores on its own.",
        ),
    ];
    sentences(scenarios.map(|(applies, sentence)| applies.then(|| sentence.to_owned())))
}

/// A condition's cells under Practice, Limit and Games.
pub(super) fn amounts(data: &ReportData, condition: &Condition) -> [String; 3] {
    let planned = data.planned(condition);
    let none = || "None".to_owned();
    [
        planned
            .and_then(|it| limit(it.practice.as_ref()?))
            .unwrap_or_else(none),
        condition
            .setup
            .as_ref()
            .and_then(limit)
            .unwrap_or_else(none),
        planned.map_or(1, |it| it.games).to_string(),
    ]
}
