//! What a field may be called, and a heading without what survey tools add to it.

use std::collections::BTreeSet;

use study::Protocol;
use study::protocol::{Condition, Item, Kind, Part};

use crate::field::{Field, Slot, Target};
use crate::parts::siblings;
use crate::vocabulary::VOCABULARY;
use crate::words::{has_digit, key};

/// A name is a stem with a qualifier before or after it.
pub(super) struct Naming<'a> {
    /// What the vocabulary has it under.
    pub(super) subject: &'a str,
    /// The question's text, or nothing.
    pub(super) wording: &'a str,
    pub(super) stems: Vec<String>,
    /// Keys that tell it from the other fields with those stems. An empty one asks for none.
    pub(super) qualifiers: Vec<String>,
}

impl<'a> Naming<'a> {
    /// In the language of `protocol`.
    pub(super) fn of(target: &'a Target, protocol: &'a Protocol) -> Self {
        let plain = |subject: &'a str, qualifiers| Self {
            subject,
            wording: "",
            stems: vec![key(subject)],
            qualifiers,
        };
        let (index, slot) = match target.field.slot(protocol) {
            Some(Slot::Score { condition, game }) => {
                return plain("score", occasion(protocol, condition, game));
            }
            Some(slot @ (Slot::Item(index) | Slot::List(index))) => (index, slot),
            _ => return plain(&target.id, none()),
        };
        let item = &protocol.items[index];
        // “Other” and “prefer not to say” go by the names of the question that they are asked under.
        let question = &siblings(protocol, index)
            .next()
            .map_or(item, |(_, first)| first)
            .question;
        let suffix = protocol.questionnaires[item.occasion.questionnaire]
            .suffix
            .as_deref();
        let suffixed = suffix.map(|suffix| format!("{} {suffix}", question.text));
        let stems = [
            &question.id,
            &question.written_id,
            &question.label,
            &question.text,
        ];
        let is_long = matches!(target.field, Field::Measure(_));
        let which = match (&item.part, &item.row) {
            _ if matches!(slot, Slot::List(_)) => none(),
            (Part::Other(_), _) => other(protocol, index),
            (Part::Declined(_), _) => {
                let usual = VOCABULARY.cells.declined.entries().map(str::to_owned);
                usual
                    .chain([key(protocol.words.get(super::DECLINE))])
                    .collect()
            }
            (_, Some(row)) => match protocol.condition(&row.id).filter(|_| row.is_condition) {
                Some(_) if is_long && item.measure == question.id => none(),
                Some(condition) => condition_names(condition, protocol),
                None => vec![key(&row.id), key(&row.text)],
            },
            (_, None) => none(),
        };
        let when = match item.occasion.condition.filter(|_| !is_long) {
            Some(condition) => occasion(protocol, condition, item.occasion.game.unwrap_or(0)),
            None => none(),
        };
        Self {
            subject: &question.written_id,
            wording: &question.text,
            stems: stems
                .into_iter()
                .chain(&suffixed)
                .map(|stem| key(stem))
                .collect(),
            qualifiers: joined(&which, &when),
        }
    }
}

/// The keys of a score or a gain that is worked out, other than its id.
pub(super) fn derived_names(item: &Item, protocol: &Protocol) -> Vec<String> {
    let question = &item.question;
    let stems = [&question.id, &question.written_id, &question.label].map(|stem| key(stem));
    let stems = joined(
        &stems,
        &["", "score", "sum", "mean", "total"].map(str::to_owned),
    );
    let when = item
        .occasion
        .condition
        .map(|it| occasion(protocol, it, item.occasion.game.unwrap_or(0)));
    joined(&stems, &[none(), when.unwrap_or_default()].concat())
}

fn none() -> Vec<String> {
    vec![String::new()]
}

fn joined(starts: &[String], ends: &[String]) -> Vec<String> {
    starts
        .iter()
        .flat_map(|start| ends.iter().map(move |end| format!("{start}{end}")))
        .collect()
}

/// Games count from 1, and 0 stands for all.
fn occasion(protocol: &Protocol, condition: usize, game: u32) -> Vec<String> {
    let condition = &protocol.conditions[condition];
    let games = if game > 0 && condition.games > 1 {
        vec![format!("{game}"), format!("game{game}")]
    } else {
        none()
    };
    joined(&condition_names(condition, protocol), &games)
}

/// What follows a question in the heading of its words for “other, namely”, such as `other` or Qualtrics' `4_TEXT`.
fn other(protocol: &Protocol, index: usize) -> Vec<String> {
    let Some((_, first)) = siblings(protocol, index).next() else {
        return Vec::new();
    };
    let question = &first.question;
    let code = question.other.unwrap_or_default();
    let row = question.rows.iter().find(|row| row.id == code.to_string());
    let level = question
        .domain
        .levels()
        .iter()
        .find(|level| level.code == code);
    let label = key(row
        .map(|row| &row.text)
        .or(level.map(|level| &level.label))
        .map_or("", String::as_str));
    let mut names: Vec<_> = VOCABULARY
        .cells
        .other
        .entries()
        .map(str::to_owned)
        .collect();
    names.push(label.clone());
    names = joined(&names, &[String::new(), "text".to_owned()]);
    names.push(format!("{code}text"));
    // The bare label is the name of the option's own box.
    names.retain(|name| question.kind != Kind::Several || *name != label);
    names
}

/// The keys that a condition goes by, such as `fixedage`, `fixed` and `fixedageversion`.
pub(super) fn condition_names(condition: &Condition, protocol: &Protocol) -> Vec<String> {
    let version = condition.setup.id();
    let mut names = vec![condition.id.as_str(), &condition.name];
    let alike = protocol.conditions.iter();
    if alike.filter(|it| it.setup.id() == version).count() == 1 {
        names.push(version);
        names.extend(
            VOCABULARY
                .versions
                .get(version)
                .iter()
                .flat_map(|it| it.entries()),
        );
    }
    let names = names.into_iter().map(key).filter(|key| !key.is_empty());
    let endings = || VOCABULARY.headings.version.entries().chain([""]);
    let with_endings = |name: String| endings().map(move |ending| format!("{name}{ending}"));
    let all: BTreeSet<_> = names.flat_map(with_endings).collect();
    all.into_iter().collect()
}

/// The heading without a question's number, HTML tags, and brackets that explain how to answer.
pub(super) fn plain(heading: &str) -> String {
    // Qualtrics and REDCap put these between a question and one of its options.
    let mut text = heading
        .replace("- Selected Choice", "")
        .replace("(choice=", " ");
    for (open, close) in [('<', '>'), ('(', ')')] {
        let mut parts = text.split(open);
        let start = parts.next().unwrap_or_default().to_owned();
        text = parts.fold(start, |text, part| match part.split_once(close) {
            Some((inside, rest))
                if open == '<' || has_digit(inside) || inside.ends_with("that apply") =>
            {
                text + " " + rest
            }
            _ => text + " " + part,
        });
    }
    let is_number = |word: &str| word.len() <= 14 && has_digit(word);
    let text = text.trim();
    text.split_once([' ', '_'])
        .filter(|(first, _)| is_number(first))
        .map_or(text, |(_, rest)| rest)
        .to_owned()
}
