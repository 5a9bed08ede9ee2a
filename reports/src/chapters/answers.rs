//! The answers that are no outcome: checks of understanding, choices about a condition, and free text.

use analysis::{FreeText, Person};
use study::protocol::{Answer, Item};

use super::ReportData;
use super::participants::tally;
use crate::table::NONE;
use crate::words::{codes, counted, in_sentence, list, percent};
use crate::{Result, Section, Table};

pub(super) fn sections(data: &ReportData) -> Result<Vec<Section>> {
    let items = data.items();
    let is_choice = |item: &Item| {
        item.condition.is_some() && !item.is_outcome() && item.question.check.is_none()
    };
    let title = "Choices about each condition";
    let choices = tally(title, data.dataset, |by| {
        items.iter().any(|item| item.id == by.id && is_choice(item))
    });
    let choices = (!choices.rows.is_empty()).then(|| Section::new(title).table(choices));
    let texts = data
        .dataset
        .free_text
        .iter()
        .map(|question| free_text(data, question));
    Ok(checks(data, &items)
        .into_iter()
        .chain(choices)
        .chain(texts)
        .collect())
}

fn answers<'a>(data: &ReportData<'a>, item: &Item) -> Vec<(&'a Person, &'a Answer)> {
    data.dataset
        .people
        .iter()
        .filter_map(|person| Some((person, person.answers.get(&item.id)?)))
        .collect()
}

fn checks(data: &ReportData, items: &[&Item]) -> Option<Section> {
    let mut rows = Vec::new();
    let mut asked = Vec::new();
    let mut mistaken = Vec::new();
    for item in items.iter().filter(|item| item.question.check.is_some()) {
        // A revision may have made another option the right one.
        let is_right = |person: &Person, answer: &Answer| {
            let revision = data
                .study
                .revisions
                .iter()
                .find(|revision| revision.id == person.revision);
            let check = revision.and_then(|it| it.protocol.item(&item.id)?.question.check.as_ref());
            check.is_some_and(|check| answer.is(check.correct))
        };
        let all = answers(data, item);
        let wrong = all
            .iter()
            .filter(|(person, answer)| !is_right(person, answer));
        let wrong: Vec<_> = wrong.map(|(person, _)| person.code.as_str()).collect();
        let n = all.len();
        let right = all.len() - wrong.len();
        let condition = data.condition_of(item).unwrap_or(NONE).to_owned();
        rows.push(vec![
            condition,
            item.question.text.clone(),
            n.to_string(),
            right.to_string(),
            percent(right, n),
        ]);
        asked.extend(all.iter().map(|(person, _)| person.code.as_str()));
        mistaken.extend(wrong);
    }
    for people in [&mut asked, &mut mistaken] {
        people.sort_unstable();
        people.dedup();
    }
    let section = Some(Section::new("Checks of understanding")).filter(|_| !rows.is_empty())?;
    if asked.is_empty() {
        return Some(section.say("Nobody answered the protocol’s checks."));
    }
    let mut text = format!(
        "Of {} checked, {} made no mistake.",
        counted(asked.len(), "participant"),
        asked.len() - mistaken.len()
    );
    if !mistaken.is_empty() {
        text += &format!(
            " A mistake leaves nobody out of the results. Mistakes were made by {}.",
            codes(&mistaken)
        );
    }
    let table = Table::new(
        "Checks of understanding",
        &["Condition", "Question"],
        &["n", "Right", "Share"],
        rows,
    );
    Some(section.say(text).table(table).folded_after(0))
}

fn free_text(data: &ReportData, question: &FreeText) -> Section {
    let title = format!("In their words: {}", in_sentence(&question.label));
    let section = Section::new(&title);
    let asked = format!("The question was: “{}”", question.text);
    if data.study.shared {
        return section.say(format!(
            "{asked} The answers are withheld, because they could identify someone."
        ));
    }
    let shares = question.shares();
    let answered = question.answers.len();
    let themes = shares.iter().map(|it| {
        vec![
            it.theme.to_string(),
            it.count.to_string(),
            percent(it.count, answered),
        ]
    });
    let untagged = question.untagged();
    let themes = Table::new(
        format!("{}: themes", question.label),
        &["Theme"],
        &["n", "Share"],
        themes,
    )
    .noting([format!(
        "Shares are of {}, of which {untagged} {} no theme. An answer can have several.",
        counted(answered, "answer"),
        if untagged == 1 { "has" } else { "have" }
    )]);
    let mut answers: Vec<_> = question
        .answers
        .iter()
        .map(|it| (it.text.trim(), list(&it.themes), it.code.as_str()))
        .collect();
    answers.sort();
    let mut same: Vec<_> = answers
        .chunk_by(|a, b| (a.0, &a.1) == (b.0, &b.1))
        .collect();
    same.sort_by_key(|people| (std::cmp::Reverse(people.len()), people[0].2));
    let header = &["Answer", "Participants", "Themes"][..if shares.is_empty() { 2 } else { 3 }];
    let rows = same.into_iter().map(|people| {
        let who = codes(&people.iter().map(|person| person.2).collect::<Vec<_>>());
        [people[0].0.to_owned(), who, people[0].1.clone()][..header.len()].to_vec()
    });
    let count = format!(
        "{answered} of {} answered.",
        counted(data.dataset.people.len(), "participant")
    );
    section
        .say(format!("{asked} {count}"))
        .table(themes)
        .table(Table::new(title, header, &[], rows))
        .folded_after(usize::from(!shares.is_empty()))
}
