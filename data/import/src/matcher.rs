//! Which fields a heading can stand for.

use std::collections::{BTreeMap, BTreeSet};

use study::Protocol;
use study::protocol::{Condition, Item};

use crate::field::{CODE, Field, Slot, Target};
use crate::map::Map;
use crate::preview::Matched;
use crate::scale::Scale;
use crate::vocabulary::{Rule, VOCABULARY};
use crate::words::{has_digit, key, words};

pub(crate) const MAX_HEADING_BYTES: usize = 4_000;
/// The share of words that a heading must have in common with a question's text.
const LIKENESS: f64 = 0.8;
/// The most words in the name of a condition that are looked for.
const MAX_NAME_WORDS: usize = 6;

pub(crate) struct Matcher<'a> {
    pub(crate) protocol: &'a Protocol,
    pub(crate) map: &'a Map,
    pub(crate) targets: Vec<Target>,
    /// Keys, and the indices of the targets that go by them.
    names: BTreeMap<String, BTreeSet<(Matched, usize)>>,
    wordings: Vec<Wording>,
    /// For each condition, the keys that it goes by.
    conditions: Vec<Vec<String>>,
}

/// How one target is recognised loosely.
struct Wording {
    text: Vec<String>,
    rules: &'static [Rule],
    /// Keys of the row or condition, one of which must begin or end the heading. An empty key asks for none.
    qualifiers: Vec<String>,
}

impl<'a> Matcher<'a> {
    pub(crate) fn new(protocol: &'a Protocol, map: &'a Map) -> Self {
        let targets = Target::all(protocol);
        let mut known = BTreeMap::<_, BTreeSet<_>>::new();
        let mut wordings = Vec::new();
        for (index, target) in targets.iter().enumerate() {
            let (subject, item, qualifiers) = parts(target, protocol);
            let usual = VOCABULARY.names.get(subject);
            let mut stems: Vec<_> = usual.iter().flat_map(|it| it.entries()).collect();
            stems.push(subject);
            stems.extend(item.map(|item| item.question.label.as_str()));
            stems.extend(item.map(|item| item.question.text.as_str()));
            for stem in stems.into_iter().map(key) {
                let both_ways = |it| [format!("{stem}{it}"), format!("{it}{stem}")];
                for name in qualifiers.iter().flat_map(both_ways) {
                    known
                        .entry(name)
                        .or_default()
                        .insert((Matched::Name, index));
                }
            }
            let by_id = known.entry(key(&target.id)).or_default();
            by_id.insert((Matched::Id, index));
            wordings.push(Wording {
                text: words(item.map_or("", |item| &item.question.text)),
                rules: VOCABULARY.keywords.get(subject).map_or(&[], Vec::as_slice),
                qualifiers,
            });
        }
        known.remove("");
        let conditions = protocol.conditions.iter();
        Self {
            protocol,
            map,
            targets,
            names: known,
            wordings,
            conditions: conditions.map(|it| names(it, protocol)).collect(),
        }
    }

    pub(crate) fn index_of(&self, field: &Field) -> Option<usize> {
        self.targets.iter().position(|it| it.field == *field)
    }

    /// The item that a target holds, or one of those that it can hold.
    pub(crate) fn item(&self, field: &Field) -> Option<&'a Item> {
        let items = &self.protocol.items;
        match field {
            Field::Slot(Slot::Item(index)) => items.get(*index),
            Field::Measure(measure) => items.iter().find(|item| item.measure == *measure),
            _ => None,
        }
    }

    /// Whether the text is a heading beyond doubt.
    pub(crate) fn knows(&self, text: &str) -> bool {
        text.len() <= MAX_HEADING_BYTES
            && (self.names.contains_key(&key(text)) || self.map.fields(text).count() > 0)
    }

    /// Whether the text is a heading for the participant's code, and so no code.
    pub(crate) fn names_code(&self, text: &str) -> bool {
        self.candidates(text).is_some_and(|(how, targets)| {
            targets.contains(&CODE) && (how <= Matched::Name || !has_digit(text))
        })
    }

    /// Whether the text is the label of some question's level.
    pub(crate) fn is_label(&self, text: &str) -> bool {
        let has = |item| Scale::of(item).labelled(text).is_some();
        text.len() <= MAX_HEADING_BYTES && self.protocol.items.iter().any(has)
    }

    /// The targets that fit best, as indices.
    pub(crate) fn candidates(&self, heading: &str) -> Option<(Matched, Vec<usize>)> {
        if heading.is_empty() || heading.len() > MAX_HEADING_BYTES {
            return None;
        }
        let with_id = |id| self.targets.iter().position(|target| target.id == id);
        let some = |how, targets: Vec<usize>| (!targets.is_empty()).then_some((how, targets));
        let mapped = self.map.fields(heading).filter_map(with_id);
        let plain = plain(heading);
        some(Matched::Map, mapped.collect())
            .or_else(|| some(Matched::Id, with_id(heading).into_iter().collect()))
            .or_else(|| self.named(heading))
            .or_else(|| self.named(&plain).map(|(_, it)| (Matched::Name, it)))
            .or_else(|| some(Matched::Wording, self.similar(&plain)))
    }

    fn named(&self, heading: &str) -> Option<(Matched, Vec<usize>)> {
        let found = self.names.get(&key(heading))?;
        let (best, _) = *found.first()?;
        let equals = found.iter().filter(|(how, _)| *how == best);
        Some((best, equals.map(|(_, target)| *target).collect()))
    }

    /// The targets with a name that is a slip of the finger away.
    pub(crate) fn misspelt(&self, heading: &str) -> Vec<usize> {
        let heading = key(heading);
        let slips = heading.len() / 8;
        let is_near = |name: &String| {
            name.len().abs_diff(heading.len()) <= slips
                && (1..=5).contains(&slips)
                && strsim::osa_distance(name, &heading) <= slips
        };
        let near = self.names.iter().filter(|(name, _)| is_near(name));
        let targets = near.flat_map(|(_, found)| found.iter().map(|(_, target)| *target));
        targets.collect::<BTreeSet<_>>().into_iter().collect()
    }

    fn similar(&self, heading: &str) -> Vec<usize> {
        let key = key(heading);
        let words = words(heading);
        let fit = |wording: &Wording| {
            let is_at_an_end = |it: &&String| key.ends_with(*it) || key.starts_with(*it);
            let at_an_end = wording.qualifiers.iter().filter(is_at_an_end);
            let qualifier = at_an_end.map(String::len).max()?;
            let likeness = likeness(&wording.text, &words, if qualifier > 0 { 2 } else { 0 });
            if likeness >= LIKENESS {
                return Some((qualifier, (likeness * 100.0) as usize));
            }
            let by_rule = wording.rules.iter().any(|rule| rule.fits(&words));
            by_rule.then_some((qualifier, 0))
        };
        let fits: Vec<_> = self.wordings.iter().map(fit).collect();
        let best = fits.iter().flatten().max();
        (0..fits.len())
            .filter(|&index| best.is_some() && fits[index].as_ref() == best)
            .collect()
    }

    /// The condition that `text` names, as an index.
    pub(crate) fn condition(&self, text: &str) -> Option<usize> {
        let text = key(text);
        let conditions = &self.protocol.conditions;
        let by_id = conditions.iter().position(|it| key(&it.id) == text);
        let mut named = (0..conditions.len()).filter(|&it| self.conditions[it].contains(&text));
        by_id.or_else(|| named.next().filter(|_| named.next().is_none()))
    }

    /// The conditions that are named somewhere in `text`.
    pub(crate) fn conditions_in(&self, text: &str) -> Vec<usize> {
        let words = words(text);
        let runs = (1..=MAX_NAME_WORDS).flat_map(|length| words.windows(length));
        let unnumbered = |run: String| [run.trim_end_matches(char::is_numeric).to_owned(), run];
        let runs: BTreeSet<_> = runs.map(<[_]>::concat).flat_map(unnumbered).collect();
        (0..self.conditions.len())
            .filter(|&it| self.conditions[it].iter().any(|name| runs.contains(name)))
            .collect()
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

/// The keys that a condition goes by, such as `fixedage`, `fixed` and `fixedageversion`.
fn names(condition: &Condition, protocol: &Protocol) -> Vec<String> {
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

/// The heading without a question's number, HTML tags, and brackets that explain a scale.
fn plain(heading: &str) -> String {
    let mut text = heading.to_owned();
    for (open, close) in [('<', '>'), ('(', ')')] {
        let mut parts = text.split(open);
        let start = parts.next().unwrap_or_default().to_owned();
        text = parts.fold(start, |text, part| match part.split_once(close) {
            Some((inside, rest)) if open == '<' || has_digit(inside) => text + " " + rest,
            _ => text + " " + part,
        });
    }
    let is_number = |word: &str| word.len() <= 14 && has_digit(word);
    let text = text.trim().trim_end_matches("- Selected Choice");
    text.split_once([' ', '_'])
        .filter(|(first, _)| is_number(first))
        .map_or(text, |(_, rest)| rest)
        .to_owned()
}

/// Dice's coefficient, with `spare` words of the heading not held against it.
pub(crate) fn likeness(text: &[String], heading: &[String], spare: usize) -> f64 {
    let shared = text.iter().filter(|word| heading.contains(word)).count();
    // In a short question, one other word makes another question.
    if text.len() < 6 {
        return 0.0;
    }
    2.0 * shared as f64 / (text.len() + heading.len().saturating_sub(spare).max(shared)) as f64
}
