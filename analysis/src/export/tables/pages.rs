//! `pages`: a row for each page that someone has left, with its time on screen.

use study::flow::Step;
use study::protocol::Questionnaire;
use study::{DoneStep, Study};

use super::ExportedPerson;
use crate::export::table::{Table, integer, number, text};

const KINDS: [(&str, &str); 5] = [
    ("consent", "The consent"),
    ("reading", "A text to read"),
    ("questions", "Questions, with or without a text"),
    ("briefing", "The briefing of a condition"),
    ("break", "A break"),
];

pub(super) fn table<'a>(study: &Study) -> Table<'a, ExportedPerson<'a>> {
    let page =
        "The page's id in the protocol, or else its name in the study, such as `questionnaire 2`.";
    let seconds =
        "How long it was on screen, across interruptions. Empty where it was not recorded.";
    let order = "Its items from top to bottom, with spaces between, if anything on it was in a random order.";
    super::of_person(
        "pages",
        "One row for each page that a person has left. Games are not among them.",
        |it| it.pages.len(),
    )
    .same(super::revision(), |it| it.revision.label.as_str().into())
    .each(
        integer(
            "step",
            "Its place among the session's pages and games, from 1.",
        ),
        |it, row| (it.pages[row].place as u32 + 1).into(),
    )
    .each(super::visit(), |it, row| it.pages[row].visit.into())
    .each(
        text("kind", "What kind of page it is.").levels(KINDS),
        |it, row| kind(it, row).into(),
    )
    .each(text("page", page), |it, row| {
        let id = questionnaire(it, row).and_then(|page| page.id.as_deref());
        id.unwrap_or(&done(it, row).id).into()
    })
    .each(
        text("title", "Its title, if it has questions or a text to read."),
        |it, row| {
            questionnaire(it, row)
                .map(|page| page.title.as_str())
                .into()
        },
    )
    .each(
        super::condition(study, "The condition that it goes with, if any."),
        |it, row| {
            let index = match it.pages[row].step {
                Step::Questions(occasion) => occasion.condition,
                Step::Briefing(index) => Some(index),
                _ => None,
            };
            index
                .map(|index| it.revision.protocol.conditions[index].id.as_str())
                .into()
        },
    )
    .each(number("seconds", seconds).units("seconds"), |it, row| {
        done(it, row).ms.map(|ms| f64::from(ms) / 1000.0).into()
    })
    .each(text("item_order", order), |it, row| {
        let items: Vec<_> = done(it, row)
            .shown
            .iter()
            .map(|shown| shown.item.as_str())
            .collect();
        items.join(" ").into()
    })
}

fn done<'a>(person: &ExportedPerson<'a>, row: usize) -> &'a DoneStep {
    &person.session.steps[person.pages[row].place]
}

fn questionnaire<'a>(person: &ExportedPerson<'a>, row: usize) -> Option<&'a Questionnaire> {
    match person.pages[row].step {
        Step::Questions(occasion) => person
            .revision
            .protocol
            .questionnaires
            .get(occasion.questionnaire),
        _ => None,
    }
}

fn kind(person: &ExportedPerson<'_>, row: usize) -> Option<&'static str> {
    Some(match person.pages[row].step {
        Step::Consent => "consent",
        Step::Questions(_) if questionnaire(person, row)?.questions.is_empty() => "reading",
        Step::Questions(_) => "questions",
        Step::Briefing(_) => "briefing",
        Step::Break => "break",
        _ => return None,
    })
}
