//! `answers`: a row for each answer that was given.

use study::protocol::{Answer, Item};

use super::variants::ProtocolColumns;
use super::{ExportedPerson, participants};
use crate::export::table::{Table, flag, integer, number, text};

pub(super) fn table<'a>(from_protocol: ProtocolColumns<'a>) -> Table<'a, ExportedPerson<'a>> {
    let condition = super::condition(
        from_protocol.study,
        "The condition that the question is about, if any.",
    );
    let item = "The column of `participants` that has this answer. Its codebook entry gives the wording and levels.";
    let measure = "What items that differ only in their condition or game have in common.";
    let position = "Its place among the items of its page, from 1, if anything there was in a random order. A row of a grid, or an option of which several can be ticked, is an item.";
    let options = "The codes of its options from top to bottom, with spaces between, if they were in a random order.";
    let column = move |person: &ExportedPerson<'a>, item: &Item| {
        let variant = from_protocol
            .items
            .iter()
            .find(|variant| participants::belongs(item, person, variant));
        format!(
            "{}{}",
            item.id,
            variant.map_or("", |variant| &variant.suffix)
        )
    };
    super::of_person("answers", "One row for each answer that was given.", |it| {
        it.answers.len()
    })
    .same(super::revision(), |it| it.revision.label.as_str().into())
    .each(text("item", item), move |it, row| {
        column(it, it.answers[row].0).into()
    })
    .each(text("measure", measure), |it, row| {
        it.answers[row].0.measure.as_str().into()
    })
    .each(condition, |it, row| {
        it.answers[row].0.condition.as_deref().into()
    })
    .each(
        integer(
            "after_game",
            "The game of that condition that it followed, from 1.",
        ),
        |it, row| it.answers[row].0.occasion.game.into(),
    )
    .each(
        number(
            "value",
            "The number given, or the code of the level chosen.",
        ),
        |it, row| it.answers[row].1.number().into(),
    )
    .each(
        text("label", "The label of the level chosen."),
        |it, row| label(it.answers[row]).into(),
    )
    .each(
        text("text", "The answer, if it is free text.").private(),
        |it, row| match it.answers[row].1 {
            Answer::Text(text) => text.as_str().into(),
            Answer::Number(_) => "".into(),
        },
    )
    .each(
        flag(
            "correct",
            "For a check of understanding or a quiz question, whether the answer is right.",
        ),
        |it, row| {
            let (item, answer) = it.answers[row];
            item.question
                .right_answer()
                .map(|code| answer.is(code))
                .into()
        },
    )
    .each(super::visit(), |it, row| it.answers[row].0.visit.into())
    .each(integer("item_position", position), |it, row| {
        it.session
            .shown(&it.answers[row].0.id)
            .map(|(place, _)| place as u32)
            .into()
    })
    .each(text("option_order", options), |it, row| {
        let shown = it.session.shown(&it.answers[row].0.id);
        let codes = shown.into_iter().flat_map(|(_, shown)| &shown.options);
        codes
            .map(i32::to_string)
            .collect::<Vec<_>>()
            .join(" ")
            .into()
    })
}

fn label<'a>((item, answer): (&'a Item, &Answer)) -> Option<&'a str> {
    item.question
        .domain
        .levels()
        .iter()
        .find(|level| answer.is(level.code))
        .map(|level| level.label.as_str())
}
