//! Where people stopped, and whether the conclusions depend on leaving them out.

use std::collections::BTreeMap;

use analysis::Conclusion;

use super::ReportData;
use crate::words::{codes, counted};
use crate::{Section, Table};

pub(super) fn section(data: &ReportData) -> Option<Section> {
    let dropouts = data.dropouts;
    dropouts.people.first()?;
    let mut places = BTreeMap::<_, Vec<&str>>::new();
    for one in &dropouts.people {
        places
            .entry((&one.arm, one.finished_games, &one.step, one.state.label()))
            .or_default()
            .push(one.code.as_str());
    }
    let arms = data.dataset.arms.as_ref();
    let places = places
        .into_iter()
        .map(|((arm, games, step, state), people)| {
            let arm = arms.map(|arms| {
                let place = arms.ids.iter().position(|id| Some(id) == arm.as_ref());
                place.map_or("None yet", |it| arms.name(it)).to_owned()
            });
            let cells = [
                step.clone(),
                state.to_owned(),
                codes(&people),
                games.to_string(),
                people.len().to_string(),
            ];
            arm.into_iter().chain(cells).collect()
        });
    let words = &["Arm", "Screen", "State", "Participants"][usize::from(arms.is_none())..];
    let places = Table::new(
        "Where people stopped",
        words,
        &["Games finished", "n"],
        places,
    );

    let row = |usual: &Conclusion| {
        let other = dropouts
            .instead_of(usual)
            .filter(|_| !usual.answer.is_empty())?;
        let [without, with] = if usual.question.is_about_arms() {
            [other, usual]
        } else {
            [usual, other]
        };
        Some(vec![
            usual.asked.clone(),
            without.answer.clone(),
            with.answer.clone(),
        ])
    };

    let rows = data.results.conclusions.iter().filter_map(row);
    let answers = Table::new("The conclusions without and with those who dropped out", &["Question", "Without", "With"], &[], rows)
        .noting(["Someone who stopped before a question on their group is in no test by group. Strategy is not tested again."])
.noting(arms.map(|_| "The summary answers the questions on the arms with them, and all others without."));
    let games = dropouts.people.iter().map(|one| one.finished_games).sum();
    let effect = match dropouts.changes(&data.results.conclusions).len() {
        0 => "no conclusion".to_owned(),
        count => counted(count, "conclusion"),
    };
    let text = format!(
        "{} began and did not finish. Including their {} and their answers changes {effect}.",
        counted(dropouts.people.len(), "participant"),
        counted(games, "finished game")
    );
    Some(
        Section::new("Dropouts")
            .say(text)
            .table(places)
            .table(answers),
    )
}
