//! The questions as they were asked.

use analysis::words::capitalised;
use study::Protocol;
use study::protocol::{Domain, Item, Kind, Part, Question, When};

use super::ReportData;
use crate::words::{list, slider, some};
use crate::{Section, Table};

pub(super) fn section(data: &ReportData) -> Option<Section> {
    let mut rows = Vec::new();
    for revision in data.revisions().rev() {
        let protocol = &revision.protocol;
        for item in protocol
            .items
            .iter()
            .filter(|it| it.part == Part::Answer && it.question.check.is_none())
        {
            let question = &item.question;
            let page = &protocol.questionnaires[item.occasion.questionnaire];
            let wording = match item
                .row
                .as_ref()
                .filter(|row| !row.is_condition && question.kind != Kind::Several)
            {
                Some(row) => format!("{} [{}]", question.text, row.text),
                None => question.text.clone(),
            };
            let row = vec![
                question.label.clone(),
                wording,
                answers(question),
                when(protocol, item),
            ];
            if page.repeats.is_none() && !rows.contains(&row) {
                rows.push(row);
            }
        }
    }
    let table = Table::new(
        "The questions as asked",
        &["Name", "Wording", "Answers", "When"],
        &[],
        rows,
    );
    (!table.rows.is_empty()).then(|| Section::new("Questions").table(table).folded_after(0))
}

/// With each page that asks it again.
fn when(protocol: &Protocol, item: &Item) -> String {
    let first = item.occasion.questionnaire;
    let pages = protocol.questionnaires.iter().enumerate();
    let pages = pages.filter(|(index, page)| *index == first || page.repeats == Some(first));
    let times = pages.map(|(_, page)| {
        let mut time = match page.when {
            When::Start => "at the start",
            When::AfterBriefing => "after a briefing",
            When::AfterGame => "after a game",
            When::End => "at the end",
        }
        .to_owned();
        if protocol.visits() > 1 && !page.when.follows_a_condition() {
            time += &format!(" of visit {}", page.audience.visit);
        }
        let arms = page
            .audience
            .arms
            .iter()
            .filter_map(|id| Some(&protocol.arm(id)?.name));
        time.extend(some(arms).map(|names| format!(" in {names}")));
        time.extend(
            page.suffix
                .as_ref()
                .map(|suffix| format!(" ({})", suffix.replace('_', " "))),
        );
        time
    });
    capitalised(&list(times))
}

fn answers(question: &Question) -> String {
    let mut text = match &question.domain {
        _ if question.kind == Kind::Several => {
            let options: Vec<_> = question.rows.iter().map(|row| row.text.as_str()).collect();
            format!("Any of: {}", options.join(", "))
        }
        domain if question.kind == Kind::Slider => slider(domain, &question.ends),
        Domain::Levels { levels, .. } => {
            let levels = levels.iter().map(|level| {
                format!("{} {}", level.code, level.label)
                    .trim_end()
                    .to_owned()
            });
            levels.collect::<Vec<_>>().join(", ")
        }
        Domain::Number { min, max, .. } => format!("A number from {min} to {max}"),
        Domain::Text => "Free text".to_owned(),
    };
    text.extend(question.correct.map(|code| format!("; {code} is right")));
    text.extend(question.shuffle.then_some("; in a random order"));
    text.extend(question.may_decline.then_some("; or “prefer not to say”"));
    text
}
