//! The forms for the study as a whole, its pages of text, and its words.

use std::sync::Arc;

use data::protocol::{Value, english, word_groups};
use egui::Ui;

use super::conditions::HANDLINGS;
use super::form::Control::{Choice, Line, Number, Numbers, Optional, Prose, Switch};
use super::form::{Form, section};
use crate::widgets;

/// A longer word is a sentence or two, and gets a box that wraps.
const LINE_CHARS: usize = 60;

pub(super) fn study(ui: &mut Ui, form: &mut Form<'_>) {
    section(ui, "The study", "", |ui| {
        form.field(ui, ("title", "Title", Line));
        form.field(ui, ("contact", "Whom participants can turn to", Line));
        form.field(
            ui,
            ("target_participants", "Participants sought", Number("")),
        );
    });
    section(ui, "Design", "", |ui| design(ui, form));
    section(
        ui,
        "Analysis",
        "Decide these before the first participant.",
        |ui| analysis(ui, form),
    );
}

fn design(ui: &mut Ui, form: &mut Form<'_>) {
    let orders = [
        ("balanced", "Balanced across people"),
        ("fixed", "The same for everyone"),
    ];
    form.field(
        ui,
        (
            "order",
            "Order of the conditions",
            Choice(&orders, "balanced"),
        ),
    );
    form.field(
        ui,
        (
            "handling",
            "Handling: keys, timing, looks",
            Choice(&HANDLINGS[1..], "standard"),
        ),
    );
    let seeds = [
        ("fresh", "Fresh for each game"),
        ("pool", "From a rotated pool"),
    ];
    if form.field(
        ui,
        (
            "seeds",
            "Seeds, which deal the pieces",
            Choice(&seeds, "fresh"),
        ),
    ) {
        let games: u32 = form
            .draft
            .last_sound()
            .conditions
            .iter()
            .map(|condition| condition.games)
            .sum();
        let pool =
            (form.str("seeds") == "pool").then(|| Value::from((1..=games).collect::<Vec<_>>()));
        form.set("seed_pool", pool);
    }
    if form.str("seeds") == "pool" {
        form.field(ui, ("seed_pool", "The pool", Numbers));
    }
}

fn analysis(ui: &mut Ui, form: &mut Form<'_>) {
    let protocol = Arc::clone(form.draft.last_sound());
    let outcomes: Vec<_> = protocol
        .outcomes()
        .into_iter()
        .map(|id| (id.as_str().into(), id.replace('_', " ")))
        .collect();
    form.ticks(
        ui,
        ("primary_outcomes", "Primary outcomes"),
        &outcomes,
        &["score".into()],
    );
    let is_about_people = |id: &&str| {
        protocol
            .item(id)
            .is_some_and(|item| item.condition.is_none())
    };
    let ids = protocol
        .groupings()
        .filter(|id| is_about_people(id) || *id == form.str("group_by"));
    let named = ids.filter_map(|id| Some((id, protocol.item(id)?.question.label.as_str())));
    let groupings: Vec<_> = [("", "No groups")].into_iter().chain(named).collect();
    form.field(ui, ("group_by", "Group people by", Choice(&groupings, "")));
    form.field(
        ui,
        (
            "smallest_effect",
            "Smallest correlation that matters",
            Number("0.3"),
        ),
    );
}

pub(super) fn pages(ui: &mut Ui, form: &mut Form<'_>) {
    section(
        ui,
        "Consent",
        "Here and in briefings and questions, {contact} and {code} are filled in, and an empty line starts a paragraph.",
        |ui| {
            let fresh = [
                ("version", "1".into()),
                ("title", "Before you begin".into()),
                ("text", "".into()),
            ];
            if optional(ui, form, ("consent", "Ask for consent"), fresh) {
                form.field(
                    ui,
                    ("consent.version", "Version, to change with the text", Line),
                );
                form.field(ui, ("consent.title", "Consent title", Line));
                form.field(ui, ("consent.text", "Consent text", Prose));
            }
        },
    );
    section(ui, "Breaks", "", |ui| {
        let fresh = [
            ("every", 2.into()),
            ("title", "A short rest".into()),
            ("text", "Go on when you are ready.".into()),
        ];
        if optional(ui, form, ("breaks", "Offer breaks"), fresh) {
            form.field(
                ui,
                ("breaks.every", "Conditions between breaks", Number("")),
            );
            form.field(ui, ("breaks.seconds", "Least wait in seconds", Number("0")));
            form.field(ui, ("breaks.title", "Break title", Line));
            form.field(ui, ("breaks.text", "Break text", Prose));
        }
    });
    section(
        ui,
        "Debrief",
        "The participant's code is shown below the text. Say how they can withdraw.",
        |ui| {
            form.field(ui, ("debrief.title", "Debrief title", Line));
            form.field(ui, ("debrief.text", "Debrief text", Prose));
            form.field(
                ui,
                ("offer_replays", "Let them watch their games", Switch(true)),
            );
        },
    );
}

/// A switch for a whole section, which starts as `fresh`. Returns whether the section is there.
fn optional(
    ui: &mut Ui,
    form: &mut Form<'_>,
    (key, label): (&str, &str),
    fresh: [(&str, Value); 3],
) -> bool {
    let mut on = form.get(key).is_some();
    match (ui.checkbox(&mut on, label).changed(), on) {
        (true, true) => form
            .draft
            .set_all(key, fresh.map(|(key, value)| (key, Some(value)))),
        (true, false) => form.set(key, None),
        _ => {}
    }
    on
}

pub(super) fn words(ui: &mut Ui, form: &mut Form<'_>) {
    let (id, groups) = (ui.make_persistent_id("group"), word_groups());
    let mut shown = ui.data(|data| data.get_temp(id)).unwrap_or(0);
    widgets::segmented(
        ui,
        &mut shown,
        &groups
            .iter()
            .map(|(heading, _)| *heading)
            .enumerate()
            .collect::<Vec<_>>(),
    );
    ui.data_mut(|data| data.insert_temp(id, shown));
    let (heading, keys) = &groups[shown];
    section(
        ui,
        heading,
        "Type your own words beside the English ones, and keep anything in {braces}.",
        |ui| {
            for (key, original) in keys.iter().filter_map(|&key| english().get_key_value(key)) {
                let control = if original.len() > LINE_CHARS {
                    Prose
                } else {
                    Optional(original)
                };
                form.field(ui, (&format!("words.{key}"), original, control));
            }
        },
    );
}
