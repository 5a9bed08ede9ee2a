//! Which fields a heading can stand for.

use std::collections::{BTreeMap, BTreeSet};

use crate::Protocol;
use crate::import::field::{Field, Slot};
use crate::import::words::{VOCABULARY, key, words};
use crate::import::{Map, Matched, Target};
use crate::protocol::{Condition, Item};

const MAX_HEADING_BYTES: usize = 4_000;
/// The share of words that a heading must have in common with a question's text.
const LIKENESS: f64 = 0.8;

pub(in crate::import) struct Matcher<'a> {
    pub(in crate::import) protocol: &'a Protocol,
    pub(in crate::import) map: &'a Map,
    pub(in crate::import) targets: Vec<Target>,
    /// Keys, and the indices of the targets that go by them.
    names: BTreeMap<String, BTreeSet<(Matched, usize)>>,
    wordings: Vec<Wording>,
}

/// How one target is recognised loosely.
struct Wording {
    text: Vec<String>,
    rules: &'static [String],
    /// Keys of the row or condition, one of which must begin or end the heading. An empty key asks for none.
    qualifiers: Vec<String>,
}

impl<'a> Matcher<'a> {
    pub(in crate::import) fn new(protocol: &'a Protocol, map: &'a Map) -> Self {
        let targets = Target::all(protocol);
        let (mut names, mut wordings) = (BTreeMap::<_, BTreeSet<_>>::new(), Vec::new());
        for (index, target) in targets.iter().enumerate() {
            let (subject, item, qualifiers) = parts(target, protocol);
            let question = item
                .iter()
                .flat_map(|item| [&item.question.label, &item.question.text]);
            let others = VOCABULARY
                .names
                .get(subject)
                .into_iter()
                .flatten()
                .chain(question);
            for stem in others.map(String::as_str).chain([subject]).map(key) {
                for name in qualifiers
                    .iter()
                    .flat_map(|it| [format!("{stem}{it}"), format!("{it}{stem}")])
                {
                    names
                        .entry(name)
                        .or_default()
                        .insert((Matched::Name, index));
                }
            }
            names
                .entry(key(&target.id))
                .or_default()
                .insert((Matched::Id, index));
            let text = item
                .map(|item| words(&item.question.text))
                .unwrap_or_default();
            let rules = VOCABULARY
                .keywords
                .get(subject)
                .map_or(&[][..], Vec::as_slice);
            wordings.push(Wording {
                text,
                rules,
                qualifiers,
            });
        }
        names.remove("");
        Self {
            protocol,
            map,
            targets,
            names,
            wordings,
        }
    }

    /// Whether the text is a heading beyond doubt.
    pub(in crate::import) fn knows(&self, text: &str) -> bool {
        text.len() <= MAX_HEADING_BYTES
            && (self.names.contains_key(&key(text)) || self.map.fields(text).count() > 0)
    }

    /// The targets that fit best, as indices.
    pub(in crate::import) fn candidates(&self, heading: &str) -> Option<(Matched, Vec<usize>)> {
        if heading.len() > MAX_HEADING_BYTES {
            return None;
        }
        let mapped = self
            .map
            .fields(heading)
            .filter_map(|id| self.targets.iter().position(|target| target.id == id));
        let plain = plain(heading);
        let named = |text: &str| {
            let found = self.names.get(&key(text))?;
            let best = found.first()?.0;
            Some((
                best,
                found
                    .iter()
                    .filter(|(how, _)| *how == best)
                    .map(|(_, target)| *target)
                    .collect(),
            ))
        };
        let some = |how, targets: Vec<usize>| (!targets.is_empty()).then_some((how, targets));
        some(Matched::Map, mapped.collect())
            .or_else(|| {
                some(
                    Matched::Id,
                    self.targets
                        .iter()
                        .position(|it| it.id == heading)
                        .into_iter()
                        .collect(),
                )
            })
            .or_else(|| named(heading))
            .or_else(|| named(&plain).map(|(_, targets)| (Matched::Name, targets)))
            .or_else(|| some(Matched::Wording, self.similar(&plain)))
    }

    fn similar(&self, heading: &str) -> Vec<usize> {
        let (key, words) = (key(heading), words(heading));
        let fit = |wording: &Wording| {
            let at_an_end = wording
                .qualifiers
                .iter()
                .filter(|it| key.ends_with(*it) || key.starts_with(*it));
            let qualifier = at_an_end.map(String::len).max()?;
            let likeness = likeness(&wording.text, &words, if qualifier > 0 { 2 } else { 0 });
            let by_rule = wording.rules.iter().any(|rule| follows(rule, &words));
            let likeness = if likeness >= LIKENESS {
                (likeness * 100.0) as usize
            } else {
                0
            };
            (by_rule || likeness > 0).then_some((qualifier, likeness))
        };
        let fits: Vec<_> = self.wordings.iter().map(fit).collect();
        let best = fits.iter().flatten().max();
        (0..fits.len())
            .filter(|&index| best.is_some() && fits[index].as_ref() == best)
            .collect()
    }

    /// The condition that `text` names, as an index.
    pub(in crate::import) fn condition(&self, text: &str) -> Option<usize> {
        let (conditions, text) = (&self.protocol.conditions, key(text));
        let by_id = conditions
            .iter()
            .position(|condition| key(&condition.id) == text);
        let named: Vec<_> = (0..conditions.len())
            .filter(|&it| names(&conditions[it], self.protocol).contains(&text))
            .collect();
        by_id.or(named.first().copied().filter(|_| named.len() == 1))
    }
}

/// What the target is about, its item if it has one, and the keys that tell it from the others about the same.
fn parts<'a>(
    target: &'a Target,
    protocol: &'a Protocol,
) -> (&'a str, Option<&'a Item>, Vec<String>) {
    let none = || vec![String::new()];
    let joined = |a: Vec<String>, b: Vec<String>| {
        a.iter()
            .flat_map(|a| b.iter().map(move |b| format!("{a}{b}")))
            .collect()
    };
    let occasion = |condition: usize, game: u32| -> Vec<String> {
        let condition = &protocol.conditions[condition];
        let games = if game > 0 && condition.games > 1 {
            vec![format!("{game}"), format!("game{game}")]
        } else {
            none()
        };
        joined(names(condition, protocol), games)
    };
    let row = |item: &Item| {
        item.row
            .as_ref()
            .map_or_else(none, |row| vec![key(&row.id), key(&row.text)])
    };
    match &target.field {
        Field::Slot(Slot::Score { condition, game }) => {
            ("score", None, occasion(*condition, *game))
        }
        Field::Slot(Slot::Item(index)) => {
            let item = &protocol.items[*index];
            let about = item
                .row
                .as_ref()
                .filter(|row| row.is_condition)
                .and_then(|row| protocol.condition(&row.id));
            let rows = about.map_or_else(|| row(item), |condition| names(condition, protocol));
            let when = item
                .occasion
                .condition
                .map_or_else(none, |it| occasion(it, item.occasion.game.unwrap_or(0)));
            (&item.question.id, Some(item), joined(rows, when))
        }
        Field::Measure(measure) => {
            match protocol.items.iter().find(|item| item.measure == *measure) {
                Some(item) if item.question.id == *measure => (measure, Some(item), none()),
                Some(item) => (&item.question.id, Some(item), row(item)),
                None => (measure, None, none()),
            }
        }
        _ => (&target.id, None, none()),
    }
}

fn names(condition: &Condition, protocol: &Protocol) -> Vec<String> {
    let version = |condition: &Condition| condition.setup.id();
    let is_alone = protocol
        .conditions
        .iter()
        .filter(|other| version(other) == version(condition))
        .count()
        == 1;
    let others = VOCABULARY
        .versions
        .get(version(condition))
        .into_iter()
        .flatten()
        .map(String::as_str);
    let others = others.chain([version(condition)]).filter(|_| is_alone);
    [condition.id.as_str(), &condition.name]
        .into_iter()
        .chain(others)
        .map(key)
        .filter(|key| !key.is_empty())
        .collect()
}

/// The heading without a question's number, HTML tags, and brackets that explain a scale.
fn plain(heading: &str) -> String {
    let mut text = heading.to_owned();
    for (open, close) in [('<', '>'), ('(', ')')] {
        let mut parts = text.split(open);
        let start = parts.next().unwrap_or_default().to_owned();
        text = parts.fold(start, |text, part| match part.split_once(close) {
            Some((inside, rest))
                if open == '<' || inside.contains(|c: char| c.is_ascii_digit()) =>
            {
                text + " " + rest
            }
            _ => text + " " + part,
        });
    }
    let is_number = |word: &str| word.len() <= 14 && word.contains(|c: char| c.is_ascii_digit());
    let text = text.trim().trim_end_matches("- Selected Choice");
    text.split_once([' ', '_'])
        .filter(|(first, _)| is_number(first))
        .map_or(text, |(_, rest)| rest)
        .to_owned()
}

/// Dice's coefficient, with `spare` words of the heading not held against it.
fn likeness(text: &[String], heading: &[String], spare: usize) -> f64 {
    let shared = text.iter().filter(|word| heading.contains(word)).count();
    // In a short question, one other word makes another question.
    if text.len() < 6 {
        return 0.0;
    }
    2.0 * shared as f64 / (text.len() + heading.len().saturating_sub(spare).max(shared)) as f64
}

fn follows(rule: &str, heading: &[String]) -> bool {
    let fits = |word: &String, start: &str| {
        if start.len() <= 3 {
            word == start
        } else {
            word.starts_with(start)
        }
    };
    let has = |term: &str| {
        term.split('|')
            .any(|start| heading.iter().any(|word| fits(word, start)))
    };
    rule.split(' ').all(|term| {
        term.strip_prefix('!')
            .map_or_else(|| has(term), |term| !has(term))
    })
}
