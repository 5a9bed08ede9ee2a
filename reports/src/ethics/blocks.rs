//! The blocks that most screens have.

use study::Protocol;
use study::protocol::{Audience, Kind, Question};

use super::{Block, Card};

/// Stands where a participant sees their own code.
pub(super) const CODE: &str = "(their code)";

/// A title and a text of the protocol, in paragraphs.
pub(super) fn page(protocol: &Protocol, title: &str, text: &str) -> Vec<Block> {
    let text = fill(protocol, text);
    let paragraphs = text
        .split("\n\n")
        .filter(|paragraph| !paragraph.trim().is_empty());
    [Block::Title(title.to_owned())]
        .into_iter()
        .chain(paragraphs.map(|text| Block::Text(text.to_owned())))
        .collect()
}

pub(super) fn fill(protocol: &Protocol, text: &str) -> String {
    protocol.fill(text, CODE)
}

pub(super) fn buttons(protocol: &Protocol, words: &[&str]) -> Block {
    Block::Buttons(
        words
            .iter()
            .map(|word| protocol.words.get(word).to_owned())
            .collect(),
    )
}

/// The code of each option or point, and what stands on it. The points count on from the first, whatever their codes.
pub(super) fn levels(question: &Question) -> impl Iterator<Item = (i32, String)> {
    let points = (question.first_point..).zip(question.domain.levels());
    points.map(|(point, level)| {
        let label = match question.kind {
            Kind::Choice => level.label.clone(),
            _ => format!("{point} {}", level.label).trim_end().to_owned(),
        };
        (level.code, label)
    })
}

/// Such as `“Yes” or “Maybe”`.
pub(super) fn named(question: &Question, codes: &[i32]) -> String {
    let meant = levels(question).filter(|(code, _)| codes.contains(code));
    let labels: Vec<_> = meant.map(|(_, label)| format!("“{label}”")).collect();
    labels.join(" or ")
}

/// `None` if it would be empty.
pub(super) fn table(name: &str, pairs: Vec<(String, String)>) -> Option<Card> {
    (!pairs.is_empty()).then(|| Card {
        name: name.to_owned(),
        blocks: vec![Block::Pairs(pairs)],
    })
}

/// Such as `In the arm “Control”, at visit 2`. `None` if the study has neither arms nor visits.
pub(super) fn audience(protocol: &Protocol, audience: &Audience) -> Option<String> {
    let arms = protocol
        .arms
        .iter()
        .filter(|arm| audience.arms.contains(&arm.id));
    let arms: Vec<_> = arms.map(|arm| format!("“{}”", arm.name)).collect();
    let by = match &arms[..] {
        [] if protocol.arms.is_empty() && protocol.visits() == 1 => return None,
        [] => "By everyone".to_owned(),
        [arm] => format!("In the arm {arm}"),
        _ => format!("In the arms {}", arms.join(", ")),
    };
    Some(match protocol.visits() {
        1 => by,
        _ => format!("{by}, at visit {}", audience.visit),
    })
}
