//! How the counted games went, and which of them may not show how the person plays.

use std::collections::BTreeMap;

use analysis::{Condition, Dataset, Descriptives};
use recorder::{EndReason, InterruptionKind};
use study::GameRecord;

use super::{ReportData, modes, reliability};
use crate::table::NONE;
use crate::words::{codes, counted, fixed, sentences};
use crate::{Result, Section, Table};

pub(super) fn sections(data: &ReportData) -> Result<Vec<Section>> {
    let dataset = data.dataset;
    let all = || dataset.people.iter().flat_map(|person| &person.games);
    let imported = all().filter(|game| game.played.is_none()).count();
    let recorded = all().count() - imported;
    let doubted = all().filter(|game| !game.doubts().is_empty()).count();
    let text = sentences([
        Some(format!(
            "The results rest on {}.",
            counted(all().count(), "game")
        )),
        (imported > 0).then(|| {
            format!("For {imported}, only an imported score is known, which cannot be checked.")
        }),
        (recorded > 0).then(|| match doubted {
            0 => "No recorded game had a technical fault or went without a key press.".to_owned(),
            _ => format!(
                "Something may have disturbed {doubted} of {}.",
                counted(recorded, "recorded game")
            ),
        }),
        (doubted > 0).then(|| "A game counts until someone excludes it.".to_owned()),
    ]);
    let mut columns = vec!["Games", "Imported", "At the limit", "Paused", "Mdn seconds"];
    columns.extend(dataset.scored().next().map(|_| "Scored 0"));
    let rows = dataset
        .played()
        .map(|condition| row(dataset, condition)[..=columns.len()].to_vec());
    let table = Table::new("The games that count", &["Condition"], &columns, rows).noting(
        (imported > 0).then_some("Only a recorded game has a known length, limit or pause."),
    );
    let games = Section::default()
        .say(text)
        .table(table)
        .table(doubts(dataset));
    Ok([games]
        .into_iter()
        .chain(modes::section(dataset))
        .chain(reliability::section(data))
        .collect())
}

fn row(dataset: &Dataset, condition: &Condition) -> Vec<String> {
    let people = dataset
        .people
        .iter()
        .filter(|person| condition.applies_to(person));
    let games: Vec<_> = people.flat_map(|person| condition.games(person)).collect();
    let count =
        |test: fn(&GameRecord) -> bool| games.iter().filter(|game| test(game)).count().to_string();
    let seconds = Descriptives::of(
        games
            .iter()
            .filter(|game| game.played.is_some())
            .map(|game| game.seconds()),
    );
    let count_recorded = |test| {
        if seconds.is_some() {
            count(test)
        } else {
            NONE.to_owned()
        }
    };
    vec![
        condition.name.clone(),
        games.len().to_string(),
        count(|game| game.played.is_none()),
        count_recorded(|game| game.progress.end == Some(EndReason::Limit)),
        count_recorded(|game| game.interruptions.contains(&InterruptionKind::Pause)),
        seconds.map_or(NONE.to_owned(), |seconds| fixed(seconds.median, 0)),
        condition
            .task()
            .map_or(count(|game| game.score() == Some(0)), |_| NONE.to_owned()),
    ]
}

fn doubts(dataset: &Dataset) -> Table {
    let mut people = BTreeMap::<_, Vec<_>>::new();
    for person in &dataset.people {
        for condition in dataset
            .played()
            .filter(|condition| condition.applies_to(person))
        {
            for doubt in condition.games(person).flat_map(GameRecord::doubts) {
                people
                    .entry((condition.index, &condition.name, doubt))
                    .or_default()
                    .push(person.code.as_str());
            }
        }
    }
    let rows = people.into_iter().map(|((_, name, doubt), mut people)| {
        let games = people.len().to_string();
        people.dedup();
        vec![name.clone(), doubt.to_owned(), codes(&people), games]
    });
    Table::new(
        "Games that may have been disturbed",
        &["Condition", "What happened", "Participants"],
        &["Games"],
        rows,
    )
    .nested()
}
