//! A questionnaire on paper, with the questions that only some people get.

use std::sync::Arc;

use study::Protocol;
use study::protocol::{Domain, Item, Kind, Level, Occasion};

use super::blocks::{buttons, fill, page};
use super::picture::BoardPicture;
use super::{Block, Briefing};

pub(super) fn questionnaire(
    protocol: &Protocol,
    occasion: Occasion,
    briefings: &[Briefing],
) -> Vec<Block> {
    let questionnaire = &protocol.questionnaires[occasion.questionnaire];
    let mut blocks = page(protocol, &questionnaire.title, &questionnaire.text);
    let items: Vec<_> = protocol
        .items
        .iter()
        .filter(|item| item.occasion == occasion)
        .collect();
    for items in items.chunk_by(|a, b| Arc::ptr_eq(&a.question, &b.question)) {
        blocks.extend(question(protocol, items, briefings));
    }
    if items.iter().any(|item| item.question.required) {
        let missing = protocol.words.get("question_missing");
        blocks.push(Block::Note(format!(
            "A question that is not optional must be answered: “{missing}”"
        )));
    }
    blocks.push(buttons(protocol, &["session_continue"]));
    blocks
}

/// One question: a single item, or the rows of a grid.
fn question(protocol: &Protocol, items: &[&Item], briefings: &[Briefing]) -> Vec<Block> {
    let question = &items[0].question;
    let optional = if question.required {
        String::new()
    } else {
        format!(" ({})", protocol.words.get("question_optional"))
    };
    let mut blocks = vec![Block::Question(fill(protocol, &question.text) + &optional)];
    let trigger = items[0]
        .depends_on
        .as_ref()
        .and_then(|id| protocol.item(id));
    if let (Some(show_if), Some(trigger)) = (&question.show_if, trigger) {
        let text = fill(protocol, &trigger.question.text);
        let answers = named(trigger, &show_if.answers);
        blocks.push(Block::Note(format!(
            "Shown only if the answer to “{text}” is {answers}."
        )));
    }
    if question.pictures {
        let picture = |item: &&Item| {
            let row = item.row.as_ref()?;
            let index = protocol
                .conditions
                .iter()
                .position(|condition| condition.id == row.id)?;
            Some(BoardPicture::new(
                &row.text,
                &briefings.get(index)?.shots.first()?.1,
            ))
        };
        blocks.push(Block::Pictures(items.iter().filter_map(picture).collect()));
    }
    let options = || {
        question
            .domain
            .levels()
            .iter()
            .map(|level| label(question.kind, level))
    };
    match question.domain {
        Domain::Levels { .. } if question.rows.is_empty() => {
            blocks.push(Block::Options(options().collect()))
        }
        Domain::Levels { .. } => {
            for row in &question.rows {
                blocks.extend([
                    Block::Text(row.text.clone()),
                    Block::Options(options().collect()),
                ]);
            }
        }
        Domain::Number { min, max, whole } => {
            let word = if whole {
                "question_whole"
            } else {
                "question_range"
            };
            let range = protocol.words.fill(word, &[("min", &min), ("max", &max)]);
            blocks.push(Block::Note(format!("A box for a number: “{range}”")));
        }
        Domain::Text => blocks.push(Block::Note("A box for their own words.".to_owned())),
    }
    if let Some(check) = &question.check {
        let [right, wrong] =
            ["question_right", "question_wrong"].map(|word| protocol.words.get(word));
        let correct = named(items[0], &[check.correct]);
        blocks.push(buttons(protocol, &["question_check"]));
        blocks.push(Block::Note(format!(
            "{correct} gets “{right}” Any other answer gets “{wrong}” Both go on:"
        )));
        blocks.push(Block::Text(check.explanation.clone()));
    }
    blocks
}

fn label(kind: Kind, level: &Level) -> String {
    match kind {
        Kind::Choice => level.label.clone(),
        _ => format!("{} {}", level.code, level.label)
            .trim_end()
            .to_owned(),
    }
}

/// Such as `“Yes” or “Maybe”`.
fn named(item: &Item, codes: &[i32]) -> String {
    let levels = item
        .question
        .domain
        .levels()
        .iter()
        .filter(|level| codes.contains(&level.code));
    levels
        .map(|level| format!("“{}”", label(item.question.kind, level)))
        .collect::<Vec<_>>()
        .join(" or ")
}
