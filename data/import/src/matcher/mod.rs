//! Which fields a heading can stand for, in any of the protocol's languages.

mod names;
mod values;

use std::collections::{BTreeMap, BTreeSet};
use std::mem::discriminant;

use names::{Naming, condition_names, derived_names, plain};
use study::Protocol;
use study::protocol::{Item, Kind};

use crate::field::{CODE, Field, Slot, Target};
use crate::map::Map;
use crate::preview::Matched;
use crate::scale::{Labels, Scale};
use crate::vocabulary::{Rule, VOCABULARY};
use crate::words::{has_digit, key, words};

pub(crate) const MAX_HEADING_BYTES: usize = 4_000;
/// The share of words that a heading must have in common with a question's text.
const LIKENESS: f64 = 0.8;

/// The id of the word “prefer not to say”.
const DECLINE: &str = "question_decline";

pub(crate) struct Matcher<'a> {
    pub(crate) protocol: &'a Protocol,
    pub(crate) map: &'a Map,
    pub(crate) targets: Vec<Target>,
    /// Keys, and the indices of the targets that go by them.
    names: BTreeMap<String, BTreeSet<(Matched, usize)>>,
    wordings: Vec<Wording>,
    /// For each condition, the keys that it goes by.
    conditions: Vec<Vec<String>>,
    /// By the id of their item.
    labels: BTreeMap<&'a str, Labels>,
    /// The keys of the scales' scores and gains, and how surely each names one.
    derived: BTreeMap<String, Matched>,
}

/// How one target is recognised loosely.
struct Wording {
    target: usize,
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
            let mut add = |name, how| known.entry(name).or_default().insert((how, index));
            add(key(&target.id), Matched::Id);
            for shown in languages(protocol) {
                let Naming {
                    subject,
                    wording,
                    stems,
                    qualifiers,
                } = Naming::of(target, shown);
                let usual = VOCABULARY
                    .names
                    .get(subject)
                    .into_iter()
                    .flat_map(|it| it.entries());
                for stem in usual.chain(stems.iter().map(String::as_str)) {
                    let both_ways = |it| [format!("{stem}{it}"), format!("{it}{stem}")];
                    for name in qualifiers.iter().flat_map(both_ways) {
                        add(name, Matched::Name);
                    }
                }
                wordings.push(Wording {
                    target: index,
                    text: words(wording),
                    rules: VOCABULARY.keywords.get(subject).map_or(&[], Vec::as_slice),
                    qualifiers,
                });
            }
        }
        known.remove("");
        let names_of = |index: usize| {
            languages(protocol)
                .flat_map(|it| condition_names(&it.conditions[index], it))
                .collect()
        };
        let items = protocol.items.iter();
        let scores = items.clone().filter(|item| item.is_derived());
        let by_name = scores
            .clone()
            .flat_map(|it| derived_names(it, protocol))
            .map(|it| (it, Matched::Name));
        Self {
            protocol,
            map,
            targets,
            names: known,
            wordings,
            conditions: (0..protocol.conditions.len()).map(names_of).collect(),
            labels: items
                .enumerate()
                .map(|(index, it)| (it.id.as_str(), Labels::of(protocol, index)))
                .collect(),
            derived: by_name
                .chain(scores.map(|it| (key(&it.id), Matched::Id)))
                .collect(),
        }
    }

    pub(crate) fn index_of(&self, field: &Field) -> Option<usize> {
        self.targets.iter().position(|it| it.field == *field)
    }

    /// The item that a target holds, or one of those that it can hold.
    pub(crate) fn item(&self, field: &Field) -> Option<&'a Item> {
        self.protocol.items.get(field.slot(self.protocol)?.item()?)
    }

    /// `item` is one of the protocol's.
    pub(crate) fn scale(&self, item: &Item) -> Scale<'_> {
        self.labels[item.id.as_str()].scale()
    }

    /// Whether the text names a scale's score or gain more surely than `rival` names a field.
    pub(crate) fn is_derived(&self, text: &str, rival: Matched) -> bool {
        !self.derived.is_empty() && self.derived.get(&key(text)).is_some_and(|how| *how < rival)
    }

    /// Whether the target is one option's box.
    pub(crate) fn is_option(&self, target: usize) -> bool {
        let field = &self.targets[target].field;
        matches!(field.slot(self.protocol), Some(Slot::Item(_)))
            && self
                .item(field)
                .is_some_and(|item| item.question.kind == Kind::Several)
    }

    /// Each asking of the question that a heading names, whatever the map says of it.
    pub(crate) fn askings(&self, heading: &str) -> Vec<usize> {
        let asking = |target: usize| {
            let field = &self.targets[target].field;
            let item = self.item(field)?;
            let kinds = (
                discriminant(field),
                discriminant(&field.slot(self.protocol)?),
                discriminant(&item.part),
            );
            Some((
                kinds,
                &item.question.text,
                &item.row,
                item.occasion.condition,
                item.occasion.game,
            ))
        };
        let named: Vec<_> = self
            .unmapped(heading)
            .into_iter()
            .flat_map(|(_, it)| it)
            .filter_map(asking)
            .collect();
        (0..self.targets.len())
            .filter(|it| asking(*it).is_some_and(|it| named.contains(&it)))
            .collect()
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
        // A second row of headings has the options of which several can be ticked.
        let has = |item: &Item| {
            item.question.kind != Kind::Several && self.scale(item).labelled(text).is_some()
        };
        text.len() <= MAX_HEADING_BYTES && self.protocol.items.iter().any(has)
    }

    /// The targets that fit best, as indices.
    pub(crate) fn candidates(&self, heading: &str) -> Option<(Matched, Vec<usize>)> {
        let mapped = self.map.fields(heading).filter_map(|id| self.with_id(id));
        some(Matched::Map, mapped.collect()).or_else(|| self.unmapped(heading))
    }

    fn with_id(&self, id: &str) -> Option<usize> {
        self.targets.iter().position(|target| target.id == id)
    }

    fn unmapped(&self, heading: &str) -> Option<(Matched, Vec<usize>)> {
        if heading.is_empty() || heading.len() > MAX_HEADING_BYTES {
            return None;
        }
        let plain = plain(heading);
        some(Matched::Id, self.with_id(heading).into_iter().collect())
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
        let fitting = fits
            .iter()
            .zip(&self.wordings)
            .filter(|(fit, _)| best.is_some() && fit.as_ref() == best);
        let mut targets: Vec<_> = fitting.map(|(_, wording)| wording.target).collect();
        targets.dedup();
        targets
    }
}

/// The protocol as its participants see it, in each of its languages. Ids and indices are the same in all.
pub(crate) fn languages(protocol: &Protocol) -> impl Iterator<Item = &Protocol> {
    let translated = protocol.translations.iter().map(|it| &*it.protocol);
    [protocol].into_iter().chain(translated)
}

fn some(how: Matched, targets: Vec<usize>) -> Option<(Matched, Vec<usize>)> {
    (!targets.is_empty()).then_some((how, targets))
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
