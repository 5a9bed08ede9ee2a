//! The methods of an experiment: arms, visits, languages, and the rules that were set beforehand.

use study::Protocol;
use study::protocol::{Arm, Consequence, language_name};

use super::ReportData;
use crate::Section;
use crate::words::{counted, list, sentences, some};

pub(super) fn sections(data: &ReportData) -> Vec<Section> {
    let protocol = &data.dataset.protocol;
    let all = [
        (
            "Arms",
            vec![
                drawing(protocol),
                sentences(protocol.arms.iter().map(|arm| own(protocol, arm))),
            ],
        ),
        ("Visits", vec![visits(protocol)]),
        ("Languages", vec![languages(data)]),
        ("Rules set beforehand", vec![rules(protocol)]),
    ];
    let sections = all.map(|(title, paragraphs)| {
        paragraphs
            .into_iter()
            .fold(Section::new(title), Section::say)
    });
    sections
        .into_iter()
        .filter(|section| !section.paragraphs.is_empty())
        .collect()
}

fn drawing(protocol: &Protocol) -> String {
    let Some(names) = some(protocol.arms.iter().map(|arm| &arm.name)) else {
        return String::new();
    };
    let strata = protocol
        .stratify_by
        .as_ref()
        .and_then(|id| protocol.item(id));
    let strata = strata.map_or(String::new(), |item| {
        format!(", and so did each answer to “{}”", item.question.label)
    });
    let when = if protocol.opening_pages().next().is_some() {
        "after the pages that everyone has at the start"
    } else {
        "as the session began"
    };
    format!(
        "People were assigned at random, in equal shares, to the arms {names}. The program drew each person’s arm {when}, \
         from a block that held every arm once or twice, by chance. Each station had its own blocks{strata}. Nothing was \
         drawn ahead, and neither the participant’s screens nor the check-in named the arm. Orders of play were \
         balanced within each arm."
    )
}

/// What not every arm has.
fn own(protocol: &Protocol, arm: &Arm) -> Option<String> {
    let pages = protocol
        .questionnaires
        .iter()
        .filter(|page| page.audience.arms.contains(&arm.id));
    let pages = pages.map(|page| {
        let kind = if page.questions.is_empty() {
            "the reading"
        } else {
            "the page"
        };
        let id = page.id.as_ref().map(|id| format!("id {id}"));
        let time = (page.seconds > 0).then(|| format!("at least {} s", page.seconds));
        let details: Vec<_> = id.into_iter().chain(time).collect();
        let details = if details.is_empty() {
            String::new()
        } else {
            format!(" ({})", details.join(", "))
        };
        format!("{kind} “{}”{details}", page.title)
    });
    let conditions = protocol
        .conditions
        .iter()
        .filter(|it| it.audience.arms.contains(&arm.id));
    let conditions = conditions.map(|it| {
        format!(
            "the {} {}",
            if it.primer { "warm-up" } else { "condition" },
            it.name
        )
    });
    some(pages.chain(conditions)).map(|parts| format!("{} had {parts}.", arm.name))
}

fn visits(protocol: &Protocol) -> String {
    if protocol.later_visits.is_empty() {
        return String::new();
    }
    let played = |visit: u32| {
        let conditions = protocol
            .conditions
            .iter()
            .filter(|it| it.audience.visit == visit);
        some(conditions.map(|it| &it.name)).unwrap_or_else(|| "no game".to_owned())
    };
    let later = (2..).zip(&protocol.later_visits).map(|(number, visit)| {
        Some(format!(
            "Visit {number} was due {} to {} days after the one before, and had {}.",
            visit.earliest_day,
            visit.latest_day,
            played(number)
        ))
    });
    let first = format!(
        "The study had {} visits. Visit 1 had {}.",
        protocol.visits(),
        played(1)
    );
    let last = "Someone has finished once their last visit is done.".to_owned();
    sentences([Some(first)].into_iter().chain(later).chain([Some(last)]))
}

fn languages(data: &ReportData) -> String {
    let dataset = data.dataset;
    let protocol = &dataset.protocol;
    let main = language_name(protocol.main_language());
    let counts = protocol.languages().into_iter().map(|(tag, name)| {
        (
            name,
            dataset
                .people
                .iter()
                .filter(|it| it.language.as_deref() == Some(tag))
                .count(),
        )
    });
    let counts: Vec<_> = counts.collect();
    if counts.len() < 2 {
        return String::new();
    }
    let offered = counts
        .iter()
        .map(|(name, count)| format!("{name} (n = {count})"));
    format!(
        "Each session had one language, which the participant chose from {}. Answers are pooled across them, and this report quotes the wording in {main}.",
        list(offered)
    )
}

fn rules(protocol: &Protocol) -> String {
    let asked = |consequence| {
        let items = protocol
            .items
            .iter()
            .filter(|it| it.question.consequence() == Some(consequence));
        let mut labels: Vec<_> = items.map(|it| format!("“{}”", it.question.label)).collect();
        labels.dedup();
        some(labels)
    };
    let exclusions = &protocol.exclusions;
    let at_least =
        |least: usize, what| (least > 0).then(|| format!("at least {}", counted(least, what)));
    let minutes = exclusions.least_minutes() as usize;
    let grounds = [
        asked(Consequence::Exclude).map(|labels| format!("an unexpected answer to {labels}")),
        asked(Consequence::Inattentive)
            .zip(at_least(
                exclusions.failed_attention(),
                "failed attention check",
            ))
            .map(|(labels, ground)| format!("{ground} ({labels})")),
        at_least(exclusions.failed_checks(), "wrongly answered check"),
        at_least(exclusions.idle_games(), "unplayed game"),
        (minutes > 0).then(|| format!("finishing in under {}", counted(minutes, "minute"))),
        exclusions
            .outside_window()
            .then(|| "a visit outside its days".to_owned()),
    ];
    sentences([
        asked(Consequence::ScreenOut).map(|labels| format!("People were screened by {labels}, and no answer was kept of those who were turned away.")),
        some(grounds.into_iter().flatten()).map(|grounds| format!("The program excluded people by itself for {grounds}.")),
    ])
}
