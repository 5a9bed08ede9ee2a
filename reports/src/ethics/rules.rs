//! What is decided beforehand: who is turned away or left out, and how answers are scored.

use study::protocol::{Consequence, Item, Part, Question, Score, Scoring, Term};
use study::{Protocol, counted};

use super::blocks::{fill, named, table};
use super::{Card, pair};

/// Screening, attention checks and planned exclusions.
pub(super) fn card(protocol: &Protocol) -> Option<Card> {
    let pages = protocol
        .questionnaires
        .iter()
        .filter(|page| page.repeats.is_none());
    let questions: Vec<_> = pages.flat_map(|page| &page.questions).collect();
    let mut pairs = Vec::new();
    for question in &questions {
        let text = fill(protocol, &question.text);
        pairs.extend(
            expectation(question).map(|(name, rule)| pair(name, format!("“{text}” {rule}"))),
        );
    }
    let rules = &protocol.exclusions;
    // The default speaks of attention checks even where there are none.
    let checks_attention = questions
        .iter()
        .any(|it| it.consequence() == Some(Consequence::Inattentive));
    let counts = [
        (
            if checks_attention {
                rules.failed_attention()
            } else {
                0
            },
            "fails",
            "attention check",
        ),
        (
            rules.failed_checks(),
            "wrongly answers",
            "comprehension check",
        ),
        (rules.idle_games(), "presses no key in", "game"),
    ];
    let mut excluded: Vec<_> = counts
        .into_iter()
        .filter(|(least, ..)| *least > 0)
        .map(|(least, does, what)| format!("{does} at least {}", counted(least, what)))
        .collect();
    if rules.least_minutes() > 0 {
        excluded.push(format!(
            "finishes in under {}",
            counted(rules.least_minutes() as usize, "minute")
        ));
    }
    if rules.outside_window() {
        excluded.push("comes for a visit outside its days".to_owned());
    }
    let exclusion = |who| format!("Whoever {who} is left out of the results.");
    pairs.extend(
        excluded
            .into_iter()
            .map(|who| pair("Planned exclusion", exclusion(who))),
    );
    table("Rules set beforehand", pairs)
}

/// What kind of rule the question has, and a sentence about it.
pub(super) fn expectation(question: &Question) -> Option<(&'static str, String)> {
    let expect = question.expect.as_ref()?;
    let passing = match (&expect.answers, expect.min, expect.max) {
        (Some(codes), ..) => named(question, codes),
        (None, Some(min), Some(max)) => format!("a number from {min} to {max}"),
        (None, Some(min), None) => format!("{min} or more"),
        (None, None, max) => format!("{} or less", max?),
    };
    let (name, outcome) = match expect.otherwise {
        Consequence::ScreenOut => ("Screening", "ends the session, and no answer is kept"),
        Consequence::Inattentive => (
            "Attention check",
            "fails it, and the participant is not told",
        ),
        Consequence::Exclude => (
            "Planned exclusion",
            "leaves the person out of the results, and the session goes on",
        ),
    };
    Some((name, format!("Any answer but {passing} {outcome}.")))
}

/// A card for each scale, however often it is asked.
pub(super) fn scales(protocol: &Protocol) -> Vec<Card> {
    let derived: Vec<_> = protocol.items.iter().filter(|it| it.is_derived()).collect();
    let scales = derived.chunk_by(|a, b| a.question.written_id == b.question.written_id);
    scales.filter_map(|items| scale(protocol, items)).collect()
}

/// `items` are its scores, and then its gains.
fn scale(protocol: &Protocol, items: &[&Item]) -> Option<Card> {
    let Part::Score(score) = &items[0].part else {
        return None;
    };
    let ids: Vec<_> = items.iter().map(|item| item.id.as_str()).collect();
    let mut pairs = vec![
        pair("Score", scoring(score)),
        pair("Worked out, and never shown or stored", ids.join(", ")),
    ];
    for (number, term) in (1..).zip(&score.terms) {
        pairs.extend(described(protocol, term).map(|text| pair(&format!("Item {number}"), text)));
    }
    table(&format!("Scale: {}", items[0].question.label), pairs)
}

fn scoring(score: &Score) -> String {
    let how = match score.scoring {
        Scoring::Mean => "mean",
        Scoring::Sum => "sum",
    };
    let gaps = match score.most_missing {
        0 => "each of which must be answered".to_owned(),
        most => format!("of which {most} may be left open"),
    };
    format!(
        "The {how} of {}, {gaps}",
        counted(score.terms.len(), "item")
    )
}

fn described(protocol: &Protocol, term: &Term) -> Option<String> {
    let item = protocol.item(&term.item)?;
    let mut text = format!("“{}”", fill(protocol, &item.question.text));
    text.extend(item.row.iter().map(|row| format!(", “{}”", row.text)));
    if let Some(code) = term.right_answer {
        text += &format!(" The right answer is {}.", named(&item.question, &[code]));
    }
    if term.reversed {
        text += " It counts in reverse.";
    }
    Some(text)
}
