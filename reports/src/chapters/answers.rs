//! The answers that are no outcome: checks and quizzes, choices about a condition, ticked options and free text.

use std::collections::BTreeMap;

use analysis::words::capitalised;
use analysis::{FreeText, Person};
use study::protocol::{Answer, Item, Kind, Part};

use super::ReportData;
use super::participants::tally;
use crate::figure::Ticked;
use crate::table::NONE;
use crate::words::{codes, counted, in_sentence, list, percent};
use crate::{Figure, Result, Section, Table};

pub(super) fn sections(data: &ReportData) -> Result<Vec<Section>> {
    let items = data.items();
    let is_choice = |item: &Item| {
        item.condition.is_some()
            && !item.is_outcome()
            && !item.is_a_test()
            && item.part == Part::Answer
            && item.question.kind != Kind::Several
    };

    let title = "Choices about each condition";
    let choices = tally(title, data.dataset, |by| {
        items.iter().any(|item| item.id == by.id && is_choice(item))
    });
    let choices = (!choices.rows.is_empty()).then(|| Section::new(title).table(choices));
    let (others, texts): (Vec<_>, Vec<_>) =
        data.dataset.free_text.iter().partition(|it| it.is_other);
    Ok(checks(data, &items)
        .into_iter()
        .chain(quiz(data, &items))
        .chain(choices)
        .chain(ticked(data, &items)?)
        .chain(other_options(&others))
        .chain(texts.into_iter().map(|question| free_text(data, question)))
        .collect())
}

/// The questions whose right answer people were not told.
fn quiz(data: &ReportData, items: &[&Item]) -> Option<Section> {
    let row = |item: &&Item| {
        let all = answers(data, item);
        let right = all
            .iter()
            .filter(|(person, answer)| is_right(data, item, person, answer))
            .count();
        let label = &data
            .dataset
            .groupings
            .iter()
            .find(|it| it.id == item.id)?
            .label;
        (!all.is_empty()).then(|| {
            vec![
                capitalised(label),
                item.question.text.clone(),
                all.len().to_string(),
                right.to_string(),
                percent(right, all.len()),
            ]
        })
    };
    let rows = items
        .iter()
        .filter(|item| item.question.correct.is_some())
        .filter_map(row);
    let table = Table::new(
        "Right answers to each quiz question",
        &["Name", "Question"],
        &["n", "Right", "Share"],
        rows,
    );
    (!table.rows.is_empty()).then(|| Section::new("Quiz questions").table(table).folded_after(0))
}

/// A revision may have made another option the right one.
fn is_right(data: &ReportData, item: &Item, person: &Person, answer: &Answer) -> bool {
    let revision = data
        .study
        .revisions
        .iter()
        .find(|it| it.id == person.revision);
    let right = revision.and_then(|it| it.protocol.item(&item.id)?.question.right_answer());
    right.is_some_and(|code| answer.is(code))
}

/// A section for each question of which several options could be ticked.
fn ticked(data: &ReportData, items: &[&Item]) -> Result<Vec<Section>> {
    let mut boxes: Vec<_> = items
        .iter()
        .filter(|it| it.question.kind == Kind::Several)
        .collect();
    boxes.sort_by_key(|it| (it.occasion.questionnaire, &it.question.id));
    let mut sections = Vec::new();
    for own in boxes.chunk_by(|a, b| a.question.id == b.question.id) {
        let option = |item: &&&Item| {
            let all = answers(data, item);
            let mut label = item.row.as_ref()?.text.clone();
            label.extend(data.condition_of(item).map(|name| format!(", {name}")));
            label.extend(
                item.occasion
                    .game
                    .filter(|&game| game > 1)
                    .map(|game| format!(", game {game}")),
            );
            let count = all.iter().filter(|(_, answer)| answer.is(1)).count();
            (!all.is_empty()).then_some(Ticked {
                label,
                count,
                answered: all.len(),
            })
        };
        let options: Vec<_> = own.iter().filter_map(option).collect();
        if !options.is_empty() {
            let question = &own[0].question;
            let title = capitalised(&question.label);
            let mut section =
                Section::new(&title).say(format!("The question was: “{}”", question.text));
            section.figures.push(Figure::ticked(
                data.dataset,
                &question.id,
                &title,
                &options,
            )?);
            sections.push(section);
        }
    }
    Ok(sections)
}

/// What people wrote beside “other”, for all questions together.
fn other_options(questions: &[&FreeText]) -> Option<Section> {
    let mut rows = Vec::new();
    for question in questions {
        let mut writers = BTreeMap::<_, Vec<_>>::new();
        for answer in &question.answers {
            writers
                .entry(&answer.text)
                .or_default()
                .push(answer.code.as_str());
        }
        rows.extend(
            writers
                .into_iter()
                .map(|(text, people)| vec![question.label.clone(), text.clone(), codes(&people)]),
        );
    }
    let title = "Options that people added";
    let table = Table::new(title, &["Question", "Answer", "Participants"], &[], rows).nested();
    (!table.rows.is_empty()).then(|| Section::new(title).table(table).folded_after(0))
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
        let all = answers(data, item);
        let wrong = all
            .iter()
            .filter(|(person, answer)| !is_right(data, item, person, answer));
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
        let effect = match data.dataset.protocol.exclusions.failed_checks() {
            0 => "A mistake leaves nobody out of the results.".to_owned(),
            least => format!(
                "Those with at least {} are excluded, and are not counted here.",
                counted(least, "mistake")
            ),
        };
        text += &format!(" {effect} Mistakes were made by {}.", codes(&mistaken));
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
