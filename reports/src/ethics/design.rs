//! The design: who takes part, what chance decides, and when people come.

use study::protocol::{Audience, Order, Questionnaire, Seeds};
use study::{Protocol, counted};

use super::blocks::table;
use super::{Block, Card, Part, conditions, pair, rules};

pub(super) fn part(protocol: &Protocol) -> Part {
    let cards = [
        outline(protocol),
        arms(protocol),
        visits(protocol),
        rules::card(protocol),
        pages(protocol),
    ];
    let cards = cards
        .into_iter()
        .flatten()
        .chain(rules::scales(protocol))
        .chain(
            protocol
                .conditions
                .iter()
                .map(|it| conditions::card(protocol, it)),
        );
    let is_for_all = protocol
        .conditions
        .iter()
        .all(|it| it.audience.arms.is_empty());
    let whose = if is_for_all {
        "every condition"
    } else {
        "the conditions of their arm"
    };
    let when = match protocol.visits() {
        1 => "one session".to_owned(),
        visits => format!("{visits} visits"),
    };
    Part {
        title: "The study".to_owned(),
        language: protocol.main_language().to_owned(),
        introduction: format!("Each participant meets {whose}, at a computer, in {when}."),
        cards: cards.collect(),
    }
}

fn outline(protocol: &Protocol) -> Option<Card> {
    let order = match protocol.order {
        Order::Balanced => "Varies between participants, by a balanced Latin square",
        Order::Fixed => "The same for everyone",
    };
    let seeds = match &protocol.seeds {
        Seeds::Fresh => "Drawn at random for each game".to_owned(),
        Seeds::Pool(pool) => format!(
            "One of {} prepared sequences, rotated across the conditions",
            pool.len()
        ),
    };
    let consent = protocol
        .consent
        .as_ref()
        .map(|consent| format!("Version {}, asked first", consent.version));
    let languages: Vec<_> = protocol
        .languages()
        .into_iter()
        .map(|(_, name)| name)
        .collect();
    let pairs = vec![
        pair("Title that participants see", &protocol.participant_title),
        pair("Planned participants", protocol.target_participants),
        pair(
            "Contact",
            Some(protocol.contact.as_str())
                .filter(|it| !it.is_empty())
                .unwrap_or("Not given"),
        ),
        pair("Consent", consent.as_deref().unwrap_or("Not asked")),
        pair("Languages", languages.join(", ")),
        pair("Order of the conditions", order),
        pair("Pieces and chance events", seeds),
        pair(
            "Sound in the games",
            if protocol.sound { "On" } else { "Off" },
        ),
        pair("Primary outcomes", protocol.primary_outcomes.join(", ")),
    ];
    let mut card = table("Design", pairs)?;
    card.blocks
        .extend(protocol.warnings().into_iter().map(Block::Note));
    Some(card)
}

fn arms(protocol: &Protocol) -> Option<Card> {
    let own = |arm: &str| {
        let is_own = |audience: &Audience| audience.arms.iter().any(|it| it == arm);
        let pages = protocol
            .questionnaires
            .iter()
            .enumerate()
            .filter(|(_, it)| is_own(&it.audience));
        let conditions = protocol.conditions.iter().filter(|it| is_own(&it.audience));
        let own: Vec<_> = pages
            .map(|(index, page)| format!("page {}, “{}”", index + 1, page.title))
            .chain(conditions.map(|it| format!("the condition “{}”", it.name)))
            .collect();
        match &own[..] {
            [] => "Has what everyone has, and no more".to_owned(),
            _ => format!("Has what everyone has, and {}", own.join("; ")),
        }
    };
    let mut card = table(
        "Arms",
        protocol
            .arms
            .iter()
            .map(|arm| pair(&arm.name, own(&arm.id)))
            .collect(),
    )?;
    let stratum = protocol
        .stratify_by
        .as_ref()
        .and_then(|id| protocol.item(id));
    let within =
        stratum.map(|item| format!(", and within each answer to “{}”", item.question.text));
    card.blocks.push(Block::Text(format!(
        "The computer draws each participant's arm at random, after the pages that everyone has at the start. It \
         draws in blocks that hold each arm once or twice, by chance, so the arms stay even and nobody can foresee \
         the next. They are kept even on each computer{}. Neither the participant's screens nor the check-in show \
         the arm.",
        within.unwrap_or_default()
    )));
    Some(card)
}

fn visits(protocol: &Protocol) -> Option<Card> {
    let days = (2..)
        .zip(&protocol.later_visits)
        .map(|(number, visit): (u32, _)| {
            let days = format!(
                "From {} to {} after the day on which visit {} ended, under the same code",
                visit.earliest_day,
                counted(visit.latest_day as usize, "day"),
                number - 1
            );
            pair(&format!("Visit {number}"), days)
        });
    table("Later visits", days.collect())
}

/// The pages that hold people for a time, or that not everyone sees in the same order.
fn pages(protocol: &Protocol) -> Option<Card> {
    let about = |(index, page): (usize, &Questionnaire)| {
        let mut facts = Vec::new();
        if page.seconds > 0 {
            facts.push(format!(
                "It cannot be left for {}.",
                counted(page.seconds as usize, "second")
            ));
        }
        if page.shuffle {
            facts.push("Its questions come in a random order.".to_owned());
        }
        let shuffled = page.questions.iter().filter(|it| it.shuffle).count();
        if shuffled > 0 {
            facts.push(format!(
                "The options or rows of {} come in a random order.",
                counted(shuffled, "question")
            ));
        }
        (!facts.is_empty()).then(|| {
            pair(
                &format!("Page {}, “{}”", index + 1, page.title),
                facts.join(" "),
            )
        })
    };
    let pages = protocol.questionnaires.iter().enumerate();
    table(
        "Least reading times and random orders",
        pages.filter_map(about).collect(),
    )
}
